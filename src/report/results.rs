//! The reports of one run of the grader, in the shape of `results.json`.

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
}
