//! The checks of a program that is missing, or that does not compile.

use super::rubric::Rubric;
use crate::judge::functions;
use crate::report::{CheckReport, Report};
use crate::submission::{Project, plain_words_for};
use crate::text::first_lines;
use crate::verdict::{Status, Verdict};

/// After the plain words, this much of the compiler's own is enough.
const LINES_AFTER_PLAIN_WORDS: usize = 8;

pub fn missing(rubric: &Rubric, entry: usize, why: &anyhow::Error) -> Report {
    charged_once(rubric, entry, None, format!("{why:#}"), "nothing to judge without the program")
}

pub fn not_compiled(rubric: &Rubric, entry: usize, project: &Project, complaint: &str) -> Report {
    let plain_words = project
        .driver
        .as_ref()
        .and_then(|driver| plain_words_for(complaint, driver, &project.sources));
    let message = match plain_words {
        Some(words) => format!("{words}\n{}", first_lines(complaint, LINES_AFTER_PLAIN_WORDS)),
        None => match &project.driver {
            Some(driver)
                if complaint.starts_with(driver.base_name())
                    || !complaint.contains(&project.name()) =>
            {
                format!(
                    "{} cannot be called as {} calls it:\n{complaint}",
                    project.name(),
                    driver.base_name()
                )
            }
            _ => format!("{} does not compile:\n{complaint}", project.name()),
        },
    };
    charged_once(rubric, entry, Some(project), message, "nothing to judge until it compiles")
}

/// The first required check that a student can see pays, and blocks the program's other checks.
fn charged_once(
    rubric: &Rubric,
    entry: usize,
    project: Option<&Project>,
    message: String,
    blocked: &str,
) -> Report {
    let checks = rubric.checks_of(entry);
    let own = checks.iter().filter(|check| !rubric.is_shared(&check.id));
    let payer = own.min_by_key(|check| check.hidden || check.extra).map(|check| &check.id);
    let mut report = Report::default();
    for check in &checks {
        let verdict = if Some(&check.id) == payer {
            Verdict::failed(&message)
        } else if project.is_none_or(|project| rubric.applies(&check.id, project.language)) {
            Verdict::new(Status::Blocked, blocked)
        } else {
            functions::skipped()
        };
        report.checks.push(CheckReport::new(check, &verdict));
    }
    report
}
