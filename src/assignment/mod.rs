//! An assignment as data: its folder, its manifest and its checks. Nothing here plays or judges.

mod check;
mod folder;
pub mod manifest;
mod opened;
pub mod student_copy;

pub use check::{Check, DEFAULT_POINTS};
pub use folder::{Folder, SOLUTION_FILE};
pub use manifest::{Manifest, Wording};
pub use opened::{Assignment, WORDING};

/// The folder in which a starter kit or a Gradescope export has the assignment.
pub const FOLDER_IN_AN_EXPORT: &str = "assignment";
