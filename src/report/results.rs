//! The reports of one run of the grader, in the shape of `results.json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::student_report::Report;
use crate::assignment::Assignment;
use crate::text::one_line;

/// The version of the JSON's shape, which scripts may rely on.
const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Results {
    format: u32,
    /// `None` if it could not be told.
    pub assignment: Option<String>,
    pub title: String,
    pub submissions: Vec<Report>,
}

impl Results {
    pub fn new(assignment: Option<&Assignment>, submissions: Vec<Report>) -> Self {
        let title = one_line(assignment.map_or("", Assignment::title));
        Self {
            format: FORMAT,
            assignment: assignment.map(|assignment| assignment.name.clone()),
            title,
            submissions,
        }
    }

    /// For a class whose assignment need not be at hand.
    pub fn of_class(name: &str, title: &str, submissions: Vec<Report>) -> Self {
        Self { format: FORMAT, assignment: Some(name.into()), title: one_line(title), submissions }
    }

    pub(super) fn for_scripts(&self) -> Self {
        Self {
            format: self.format,
            assignment: self.assignment.clone(),
            title: self.title.clone(),
            submissions: self.submissions.iter().cloned().map(Report::for_scripts).collect(),
        }
    }

    /// Each group of students who handed in the same files.
    pub fn identical_groups(&self) -> Vec<Vec<&Report>> {
        let mut by_first_id: BTreeMap<&String, Vec<&Report>> = BTreeMap::new();
        for report in &self.submissions {
            if let Some(other) = report.identical_to.iter().min() {
                by_first_id.entry(other.min(&report.id)).or_default().push(report);
            }
        }
        by_first_id.into_values().collect()
    }
}
