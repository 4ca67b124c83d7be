//! Gradescope's `results.json`.

use serde_json::json;

use super::{CheckReport, Report, text};
use crate::verdict::Status;

pub fn render(report: &Report) -> String {
    let output = report
        .error
        .iter()
        .chain(&report.notes)
        .cloned()
        .chain([report.mark()])
        .collect::<Vec<_>>()
        .join("\n\n");
    let tests: Vec<_> =
        report.checks.iter().filter(|check| check.status != Status::Skipped).map(test).collect();
    // The default format is HTML, in which a student's text would not stay text.
    let mut results = json!({
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
        "extra_data": {"needs_review": report.needs_review, "max_score": report.max_score, "sha256": report.sha256},
    });
    // Gradescope shows no message without a score, and a student who sent the wrong file needs the
    // message. The grader's own trouble gets none, so that it shows as an error and not as a zero.
    if let Some(score) =
        report.score.or((report.error.is_some() && !report.is_trouble).then_some(0.0))
    {
        results["score"] = score.into();
    }
    format!("{results:#}\n")
}

fn test(check: &CheckReport) -> serde_json::Value {
    let mut test = json!({"name": check.id, "output": text::plain(check), "visibility": "visible"});
    if check.status != Status::Undecided {
        test["score"] = check.points.into();
        test["max_score"] = if check.extra { 0.0 } else { check.max_points }.into();
    }
    if check.status == Status::Passed || check.is_lost() {
        test["status"] = if check.is_lost() { "failed" } else { "passed" }.into();
    }
    test
}
