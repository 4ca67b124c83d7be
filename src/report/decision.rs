//! What people decided about a submission, kept apart from what the grader found.

use serde::{Deserialize, Serialize};

use crate::verdict::Status;

/// One row of `overrides.csv`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    /// A check's id, or `total`, `adjust` or `extension`.
    pub check: String,
    /// As it is written, such as `7.5` or `-10%`. It is empty for a comment alone.
    pub points: String,
    pub comment: String,
    pub by: String,
    /// What has changed since it was made. It still applies, but someone must confirm it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outdated: Option<String>,
    /// What its `for` must say to confirm it.
    #[serde(skip)]
    pub basis: String,
}

/// What the grader gave a check whose points a person then set.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct GradersVerdict {
    pub status: Status,
    pub points: f64,
}

/// A person's word on the whole mark.
#[derive(Clone, Serialize, Deserialize)]
pub struct Total {
    /// In place of the sum of the checks. `None` for a comment alone.
    pub points: Option<f64>,
    /// The comment, and what was set.
    pub words: String,
}

/// A change to the mark, after the checks are added up.
#[derive(Clone, Serialize, Deserialize)]
pub struct Adjustment {
    pub points: f64,
    pub reason: String,
}

impl Adjustment {
    pub fn new(points: f64, reason: String) -> Self {
        // A tenth of 73.5 is 7.3500000000000005, and adding 0 turns -0 into 0.
        Self { points: (points * 1e6).round() / 1e6 + 0.0, reason }
    }

    /// `-4: late`
    pub fn text(&self) -> String {
        format!("{:+}: {}", self.points, self.reason)
    }
}
