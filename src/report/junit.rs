//! JUnit XML: a suite for each submission, a case for each check.
//!
//! Every time is given as zero, because some readers print a missing time as `NaN`.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::check_report::CheckReport;
use super::results::Results;
use super::student_report::Report;
use super::text;
use crate::text::one_line;
use crate::verdict::Status;

pub fn render(results: &Results) -> Result<String> {
    let mut xml = quick_junit::Report::new(results.title.as_str());
    xml.set_time(Duration::ZERO);
    for report in &results.submissions {
        xml.add_test_suite(suite(report));
    }
    Ok(xml.to_string()?)
}

/// Each case has a message and a description, because GitHub's readers show the first and GitLab
/// shows the second.
fn suite(report: &Report) -> TestSuite {
    let mut suite = TestSuite::new(one_line(&report.name));
    if let Some(error) = &report.error {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(one_line(error)).set_description(error.clone());
        suite.add_test_case(case(report, "graded", status));
    }
    for check in &report.checks {
        let mut status = status_of(check);
        status.set_message(check.summary()).set_description(text::plain(check));
        suite.add_test_case(case(report, &check.id, status));
    }
    suite.set_time(Duration::ZERO);
    suite.add_property(("mark".to_owned(), report.mark()));
    suite
}

fn case(report: &Report, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(one_line(name), status);
    case.set_classname(one_line(&report.id)).set_time(Duration::ZERO);
    case
}

fn status_of(check: &CheckReport) -> TestCaseStatus {
    match check.status {
        Status::Passed => TestCaseStatus::success(),
        _ if !check.is_lost() => TestCaseStatus::skipped(),
        Status::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    }
}
