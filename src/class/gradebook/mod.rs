//! Filling in the sheet that an LMS exported.

mod assignment_columns;
mod cells;
mod columns;
mod fill;
mod lms;
mod names;
mod owners;
mod remarks;
mod roster;
mod status;

pub use columns::GivenColumns;
pub use fill::{FilledSheet, Gradebook, possible_ids};
