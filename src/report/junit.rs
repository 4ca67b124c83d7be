//! JUnit XML: a suite for each submission, a case for each check.

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Results, text};
use crate::text::one_line;
use crate::verdict::Status;

pub fn render(results: &Results) -> Result<String> {
    let mut xml = quick_junit::Report::new(results.title.as_str());
    xml.set_time(std::time::Duration::ZERO);
    for report in &results.submissions {
        let mut suite = TestSuite::new(one_line(&report.name));
        let mut add = |name: &str, mut status: TestCaseStatus, message: String, details: String| {
            // GitHub's readers show the message, and GitLab shows the text.
            status.set_message(message).set_description(details);
            let mut case = TestCase::new(one_line(name), status);
            case.set_classname(one_line(&report.id)).set_time(std::time::Duration::ZERO);
            suite.add_test_case(case);
        };
        if let Some(error) = &report.error {
            add(
                "graded",
                TestCaseStatus::non_success(NonSuccessKind::Error),
                one_line(error),
                error.clone(),
            );
        }
        for check in &report.checks {
            let status = match check.status {
                Status::Passed => TestCaseStatus::success(),
                _ if !check.is_lost() => TestCaseStatus::skipped(),
                Status::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
                _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            add(&check.id, status, text::summary(check), text::plain(check));
        }
        // Some readers print a missing time as `NaN`.
        suite.set_time(std::time::Duration::ZERO);
        suite.add_property(("mark".to_owned(), report.mark()));
        xml.add_test_suite(suite);
    }
    Ok(xml.to_string()?)
}
