//! How a class did as a whole: its scores, and the checks that it failed most.

use std::cmp::Reverse;

use super::student_report::Report;
use crate::assignment::Check;
use crate::verdict::Status;

/// One bar of a chart.
pub struct Bar {
    pub label: String,
    pub count: usize,
    /// Its length, in per cent.
    pub length: usize,
}

/// A score in per cent, rounded down.
pub fn percent(report: &Report) -> Option<usize> {
    /// Keeps a whole percentage that comes out as 56.99999999999999 from being rounded down.
    const NUDGE: f64 = 1e-9;
    let score = report.score?;
    if report.max_score > 0.0 {
        Some((100.0 * score / report.max_score + NUDGE) as usize)
    } else {
        Some(100)
    }
}

/// The middle score, in per cent. Of two in the middle, it is the higher.
pub fn median(reports: &[Report]) -> Option<usize> {
    let mut scores: Vec<usize> = reports.iter().filter_map(percent).collect();
    scores.sort_unstable();
    scores.get(scores.len() / 2).copied()
}

/// A bar for each band of ten per cent, and a last one for full marks and above.
pub fn histogram(reports: &[Report]) -> Vec<Bar> {
    const TOP_BAND: usize = 10;
    let mut counts = [0; TOP_BAND + 1];
    for score in reports.iter().filter_map(percent) {
        counts[(score / 10).min(TOP_BAND)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let mut bars = Vec::new();
    for (band, count) in counts.into_iter().enumerate() {
        let label = if band == TOP_BAND { "100+".into() } else { (10 * band).to_string() };
        bars.push(Bar { label, count, length: 100 * count / tallest });
    }
    bars
}

/// A bar for each required check, the most failed first.
pub fn failure_rates(reports: &[Report], checks: &[Check]) -> Vec<Bar> {
    let required = checks.iter().filter(|check| !check.extra);
    let mut bars: Vec<Bar> = required.map(|check| failure_rate(reports, check)).collect();
    bars.sort_by_key(|bar| Reverse(bar.length));
    bars
}

/// Only the students who passed or failed the check count.
fn failure_rate(reports: &[Report], check: &Check) -> Bar {
    let (mut judged, mut failed) = (0, 0);
    for result in reports.iter().flat_map(|report| &report.checks) {
        if result.id == check.id && matches!(result.status, Status::Passed | Status::Failed) {
            judged += 1;
            failed += usize::from(result.status == Status::Failed);
        }
    }
    let nearest_percent = (100 * failed + judged / 2) / judged.max(1);
    Bar { label: check.id.to_string(), count: failed, length: nearest_percent }
}

#[test]
fn scores_fall_into_bands_and_undecided_ones_are_left_out() {
    let reports = [Some(0.57), Some(0.5), Some(1.2), None].map(|score| Report {
        score,
        max_score: 1.0,
        ..Report::default()
    });
    let counts: Vec<usize> = histogram(&reports).iter().map(|bar| bar.count).collect();
    assert_eq!(counts, [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]);
    assert_eq!(median(&reports), Some(57));
}
