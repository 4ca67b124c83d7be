//! One line of a student's report: something that earns points or does not.

use crate::verdict::CheckId;

#[derive(Clone, Debug)]
pub struct Check {
    pub id: CheckId,
    pub description: String,
    pub points: f64,
    /// Extra credit, which is left out of the maximum.
    pub extra: bool,
    /// Students see only its verdict.
    pub hidden: bool,
    /// Shown when it fails.
    pub hint: Option<String>,
}

impl Check {
    pub fn new(id: CheckId, description: &str, points: f64) -> Self {
        Self {
            id,
            description: description.into(),
            points,
            extra: false,
            hidden: false,
            hint: None,
        }
    }
}
