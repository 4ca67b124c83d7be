//! The folder that a class's results are written to.

mod folder;
mod hand_ins;
mod sharing;

pub use folder::{OutFile, OutFolder};
pub use sharing::{claim_for_grading, replace_persons_file, wait_for_turn};
