//! `grades.csv`: a row for each student, a column for each check.

use anyhow::Result;

use super::results::Results;
use super::student_report::Report;
use crate::assignment::Check;
use crate::text::one_line;
use crate::verdict::Status;

/// A text cell that a spreadsheet will not run as a formula.
pub fn defused(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn cell(text: &str) -> String {
    defused(&one_line(text))
}

pub fn render(results: &Results, checks: &[Check]) -> Result<Vec<u8>> {
    // Excel reads UTF-8 only after a byte-order mark.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    sheet.write_record(headings(checks))?;
    for report in &results.submissions {
        sheet.write_record(row(report, checks))?;
    }
    Ok(sheet.into_inner()?)
}

fn headings(checks: &[Check]) -> Vec<String> {
    let mut headings = vec!["id", "name", "score", "max_score", "needs_review", "late"];
    headings.extend(checks.iter().map(|check| &*check.id));
    headings.extend(["error", "sha256"]);
    headings.into_iter().map(cell).collect()
}

fn row(report: &Report, checks: &[Check]) -> Vec<String> {
    let mut row = vec![
        cell(&report.id),
        cell(&report.name),
        report.score.map(|score| score.to_string()).unwrap_or_default(),
        report.max_score.to_string(),
        yes_or_no(report.needs_review),
        yes_or_no(report.late),
    ];
    row.extend(checks.iter().map(|check| points_cell(report, check)));
    row.push(cell(report.error.as_deref().unwrap_or_default()));
    row.push(cell(report.sha256.as_deref().unwrap_or_default()));
    row
}

/// A check that was not judged is blank, so that it does not count as a zero.
fn points_cell(report: &Report, check: &Check) -> String {
    match report.checks.iter().find(|result| result.id == check.id) {
        Some(result) if !matches!(result.status, Status::Undecided | Status::Skipped) => {
            result.points.to_string()
        }
        _ => String::new(),
    }
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}

#[test]
fn a_name_is_never_a_formula() {
    assert_eq!(["=1+1", " @a", "Ada-Lee"].map(defused), ["'=1+1", "' @a", "Ada-Lee"]);
}
