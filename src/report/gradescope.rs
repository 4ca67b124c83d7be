//! Gradescope's `results.json`.

use serde_json::json;

use super::check_report::CheckReport;
use super::student_report::Report;
use super::text;
use crate::verdict::Status;

pub fn render(report: &Report) -> String {
    let mut paragraphs = Vec::from_iter(report.error.clone());
    paragraphs.extend(report.notes.clone());
    for check in report.checks.iter().filter(|check| check.manual) {
        paragraphs.push(format!("{}: {}", check.id, check.message));
    }
    paragraphs.push(report.mark());
    let tests: Vec<_> =
        report.checks.iter().filter(|check| check.status != Status::Skipped).map(test).collect();
    // The default format is HTML, in which a student's text would not stay text.
    let mut results = json!({
        "output": paragraphs.join("\n\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
        "extra_data": {"needs_review": report.needs_review, "max_score": report.max_score, "sha256": report.sha256},
    });
    // Gradescope shows no message without a score, and a student who sent the wrong file needs the
    // message. The grader's own trouble gets none, so that it shows as an error and not as a zero.
    if let Some(score) = report.score {
        results["score"] = score.into();
    } else if report.error.is_some() && !report.is_trouble {
        results["score"] = 0.0.into();
    }
    format!("{results:#}\n")
}

fn test(check: &CheckReport) -> serde_json::Value {
    let mut test = json!({"name": check.id, "output": text::plain(check), "visibility": "visible"});
    if check.status != Status::Undecided {
        test["score"] = check.points.into();
        test["max_score"] = if check.extra { 0.0 } else { check.max_points }.into();
    }
    if check.is_lost() {
        test["status"] = "failed".into();
    } else if check.status == Status::Passed {
        test["status"] = "passed".into();
    }
    test
}
