//! The exit statuses.

use std::process::ExitCode;

/// From the best to the worst, which are statuses 0, 1 and 2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every required check that applies passed.
    Passed,
    /// A required check did not pass.
    Failed,
    /// Wrong usage, or the grader could not judge.
    Trouble,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
