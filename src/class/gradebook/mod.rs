//! Filling in the sheet that an LMS exported.

mod assignment_columns;
mod cells;
mod columns;
mod comments;
mod fill;
mod lms;
mod names;
mod owners;
mod remarks;
mod roster;
mod status;
mod status_words;

pub use columns::GivenColumns;
pub use fill::{FilledSheet, Gradebook, possible_ids};
pub use roster::SheetRow;
