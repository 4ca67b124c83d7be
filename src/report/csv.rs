//! `grades.csv`: a row for each student, a column for each check.

use anyhow::Result;

use super::Results;
use crate::assignment::Check;
use crate::text::one_line;
use crate::verdict::Status;

/// A text cell that a spreadsheet will not run as a formula.
fn defused(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub fn render(results: &Results, checks: &[Check]) -> Result<Vec<u8>> {
    // Excel reads UTF-8 only after a byte-order mark.
    let mut sheet = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let headings = ["id", "name", "score", "max_score", "needs_review", "late"].into_iter();
    sheet.write_record(
        headings
            .chain(checks.iter().map(|check| &*check.id))
            .chain(["error", "sha256"])
            .map(defused),
    )?;
    for report in &results.submissions {
        let number =
            |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
        let yes = |is: bool| if is { "yes" } else { "no" }.to_owned();
        let mut row = vec![
            defused(&report.id),
            defused(&report.name),
            number(report.score),
            report.max_score.to_string(),
        ];
        row.extend([yes(report.needs_review), yes(report.late)]);
        for check in checks {
            let result = report.checks.iter().find(|result| result.id == check.id);
            row.push(number(
                result
                    .filter(|result| !matches!(result.status, Status::Undecided | Status::Skipped))
                    .map(|result| result.points),
            ));
        }
        row.extend(
            [&report.error, &report.sha256]
                .map(|text| defused(text.as_deref().unwrap_or_default())),
        );
        sheet.write_record(row)?;
    }
    Ok(sheet.into_inner()?)
}
