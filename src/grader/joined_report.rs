//! Making one report from those of an assignment's several programs and drivers.

use crate::assignment::Assignment;
use crate::report::{CheckReport, Report};
use crate::verdict::{Status, Verdict};

/// Each of `parts` has only its own checks. `wording` and `variety` may be in several.
pub fn join(assignment: &Assignment, parts: Vec<Report>) -> Report {
    let mut report = Report::default();
    for check in &assignment.checks {
        let results =
            parts.iter().flat_map(|part| &part.checks).filter(|result| result.id == check.id);
        // `max_by_key` gives the last of equals, and the first is wanted.
        report.checks.push(match results.rev().max_by_key(|result| result.status.gravity()) {
            Some(gravest) => gravest.clone(),
            None if check.manual => CheckReport::marked_later(check),
            None => CheckReport::new(
                check,
                &Verdict::new(Status::Skipped, "no check here shows the program's own words"),
            ),
        });
    }
    for part in parts {
        report.diagnostics.games += part.diagnostics.games;
        report.diagnostics.lines += part.diagnostics.lines;
        report.sample_games.extend(part.sample_games);
        for note in part.notes {
            if !report.notes.contains(&note) {
                report.notes.push(note);
            }
        }
    }
    report.add_up();
    report
}
