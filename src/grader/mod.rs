//! One submission's way through the stages, the same for `grade`, `grade class` and every export.

mod confirming;
mod crash;
mod explain;
mod joined_report;
mod machine;
mod mutant_trial;
mod replays;
mod rubric;
mod sanitize;
mod stages;
pub mod token;
mod unbuilt;
mod unset;

pub use machine::with_low_limits;
pub use mutant_trial::Fate;
pub use rubric::{Rubric, request_for};
pub use stages::{Grader, Settings};
