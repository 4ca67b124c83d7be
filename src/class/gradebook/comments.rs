//! The feedback comment in Moodle's worksheet.

use crate::class::sheet::Row;
use crate::report::{Adjustment, Report};
use crate::text::pattern;

/// `row` with the mark explained in `column`. It holds no text of the student's.
pub fn with_comment(row: Row, column: Option<usize>, report: &Report) -> Row {
    let Some(column) = column else { return row };
    if report.score.is_none() {
        return row;
    }
    // The brackets tell an earlier comment of ours from a person's own, which is kept.
    let persons_own = pattern!(r"\s*\[Points earned: [^\]]*\]").replace_all(row.cell(column), "");
    let comment =
        format!("{persons_own} [Points earned: {}]", as_html(explanation(report).trim_end()));
    row.with(column, comment.trim().into())
}

fn explanation(report: &Report) -> String {
    let mut parts = vec![report.mark()];
    parts.extend(report.total.iter().map(|total| total.words.clone()));
    for check in &report.checks {
        parts.extend(check.comment.iter().map(|comment| format!("{}: {comment}", check.id)));
    }
    parts.extend(report.adjustments.iter().map(Adjustment::text));
    let lost = report.ids_of(|check| check.is_lost() && check.comment.is_none());
    if !lost.is_empty() && report.total_set().is_none() {
        parts.push(format!("Not passed: {lost}"));
    }
    parts.iter().map(|part| format!("{}. ", part.trim_end_matches('.'))).collect()
}

/// Moodle shows the comment as HTML, in which `#include <stdio.h>` would lose its name.
fn as_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(']', "&#93;")
        .replace('\n', " ")
}
