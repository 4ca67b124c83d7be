//! One submission's way through the stages, the same for `grade`, `grade class` and every export.

mod crash;
mod explain;
mod machine;
mod replays;
mod rubric;
mod sanitize;
mod stages;
pub mod token;
mod unset;

pub use machine::with_low_limits;
pub use rubric::Rubric;
pub use stages::{Grader, Settings};
