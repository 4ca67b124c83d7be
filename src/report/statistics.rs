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

/// The middle score in per cent, to two decimals. Of an even number, it is halfway between two.
pub fn median(reports: &[Report]) -> Option<f64> {
    let mut scores: Vec<f64> = reports.iter().filter_map(Report::per_cent).collect();
    scores.sort_by(f64::total_cmp);
    let (lower, upper) = (scores.get(scores.len().checked_sub(1)? / 2)?, scores[scores.len() / 2]);
    Some((lower.midpoint(upper) * 100.0).round() / 100.0)
}

/// A bar for each band of ten per cent, and a last one for full marks and above.
pub fn histogram(reports: &[Report]) -> Vec<Bar> {
    const TOP_BAND: usize = 10;
    let mut counts = [0; TOP_BAND + 1];
    for score in reports.iter().filter_map(Report::per_cent) {
        counts[(score as usize / 10).min(TOP_BAND)] += 1;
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
    assert_eq!([&reports[..], &reports[..2], &[]].map(median), [Some(57.0), Some(53.5), None]);
}
