//! What a decision rests on: the student's files, and the grader's verdict on them.
//!
//! It is written as `files 3fa91c2e failed`, so that a person can read it and a spreadsheet leaves it alone.

use super::row::Ruling;
use crate::report::Report;

pub const OTHER_FILES: &str = "the student handed in other files";
const HASH_DIGITS: usize = 8;

/// `verdicts` is the grader's own report, with no decision applied.
pub fn basis_of(ruling: Ruling, verdicts: &Report) -> String {
    let files = basis_of_files(verdicts.sha256.as_deref());
    match ruling {
        Ruling::Check(at, _) => match verdicts.checks.get(at) {
            Some(check) if !check.manual => format!("{files} {}", check.status.name()),
            _ => files,
        },
        Ruling::Total(_) if verdicts.error.is_none() => {
            format!("{files} {} points", verdicts.points())
        }
        Ruling::Total(_) | Ruling::Adjust(_) => files,
        // More time is given in advance, for whatever is handed in.
        Ruling::Extension(_) => String::new(),
    }
}

/// A basis that says nothing of the verdict.
pub fn basis_of_files(sha256: Option<&str>) -> String {
    format!("files {}", sha256.and_then(|hash| hash.get(..HASH_DIGITS)).unwrap_or("none"))
}

/// Why a decision that was made on the basis `then` must be confirmed, if it must.
pub fn what_changed(then: &str, now: &str) -> Option<String> {
    let ((old_files, old_verdict), (files, verdict)) = (parts_of(then), parts_of(now));
    if now.is_empty() {
        None
    } else if old_files != files {
        Some(OTHER_FILES.into())
    } else if !old_verdict.is_empty() && !verdict.is_empty() && old_verdict != verdict {
        Some(format!("the grader's verdict changed from {old_verdict} to {verdict}"))
    } else {
        None
    }
}

fn parts_of(basis: &str) -> (&str, &str) {
    let rest = basis.strip_prefix("files ").unwrap_or(basis);
    rest.split_once(' ').unwrap_or((rest, ""))
}
