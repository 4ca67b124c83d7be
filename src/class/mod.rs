//! A whole class: graded in parallel, saved as it goes, and written out for the instructor.

mod file_names;
mod gradebook;
mod grading;
mod out;
mod overrides;
mod pipeline;
mod sheet;
mod summary;

pub use gradebook::GivenColumns;
pub use pipeline::{ClassRequest, grade_class};
