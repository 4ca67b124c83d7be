//! One line of a student's report: something that earns points or does not.

use serde::{Deserialize, Serialize};

use crate::verdict::CheckId;

/// What a check is worth unless its judge or the manifest says otherwise.
pub const DEFAULT_POINTS: f64 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub id: CheckId,
    pub description: String,
    pub points: f64,
    /// Extra credit, which is left out of the maximum.
    pub extra: bool,
    /// Students see only its verdict.
    pub hidden: bool,
    /// A person gives its points.
    pub manual: bool,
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
            manual: false,
            hint: None,
        }
    }
}
