//! An assignment as data: its folder, its manifest and its checks. Nothing here plays or judges.

mod check;
mod folder;
pub mod manifest;
mod opened;
pub mod student_copy;

pub use check::{Check, DEFAULT_POINTS};
pub use folder::{Folder, SOLUTION_FILE};
pub use manifest::Manifest;
pub use manifest::Wording;
pub use opened::Assignment;
pub use opened::WORDING;
