//! Groups of students who failed one check in the same way.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::check_report::CheckReport;
use super::student_report::Report;
use crate::text::short_hash;
use crate::verdict::Status;

pub struct Mistake<'a> {
    /// Tells it from the others, in an address.
    pub key: String,
    /// As the first of the students failed it.
    pub check: &'a CheckReport,
    pub students: Vec<&'a Report>,
}

impl Mistake<'_> {
    pub fn what(&self) -> &str {
        self.check.cause.as_deref().unwrap_or(self.check.first_line())
    }
}

/// The failures of required checks that are surely alike, the commonest first. A student who
/// failed in a way of their own is listed only if the cause is known.
pub fn shared_mistakes(reports: &[Report]) -> Vec<Mistake<'_>> {
    let mut by_key: BTreeMap<String, Mistake> = BTreeMap::new();
    for report in reports {
        for check in &report.checks {
            if check.graders_status() == Status::Failed && !check.extra {
                let key = key_of(check);
                let group = Mistake { key: key.clone(), check, students: Vec::new() };
                by_key.entry(key).or_insert(group).students.push(report);
            }
        }
    }
    let mut mistakes: Vec<Mistake> = by_key.into_values().collect();
    mistakes.retain(|mistake| mistake.students.len() > 1 || mistake.check.cause.is_some());
    mistakes.sort_by_key(|mistake| (Reverse(mistake.students.len()), &mistake.check.id));
    mistakes
}

/// Without a known cause, two failures are alike only if the same input got the same wrong output.
fn key_of(check: &CheckReport) -> String {
    let mut parts = vec![&*check.id];
    match &check.cause {
        Some(cause) => parts.push(cause),
        None => {
            parts.push(&check.message);
            parts.extend(check.exchange.iter().map(|line| &*line.text));
        }
    }
    short_hash(parts)
}

#[test]
fn unlike_faults_in_one_check_are_not_grouped() {
    use crate::assignment::Check;
    use crate::verdict::{CheckId, Verdict};

    let reports = ["got 3", "it crashed", "got 3"].map(|message| Report {
        checks: vec![CheckReport::new(
            &Check::new(CheckId::named("sum"), "", 1.0),
            &Verdict::failed(message),
        )],
        ..Report::default()
    });
    let mistakes = shared_mistakes(&reports);
    assert_eq!((mistakes.len(), mistakes[0].what(), mistakes[0].students.len()), (1, "got 3", 2));
}
