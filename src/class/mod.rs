//! A whole class: graded in parallel, saved as it goes, marked by people, and written out.
//!
//! ```text
//! download -> record (the grader's verdicts) -> marks (with overrides.csv and lateness) -> files
//! ```
//!
//! `pipeline` does all of that for `grade class`. `grade review` starts from the record.

mod answering;
mod enrolment;
mod feedback_zip;
mod file_names;
mod gradebook;
mod grading;
mod identical;
mod last_run;
mod lateness;
mod marks;
mod out;
mod overrides;
mod pipeline;
mod publishing;
mod record;
mod results_folder;
mod sheet;
mod summary;
mod unpacked;

pub use answering::{add_answer, regrade_answered};
pub use gradebook::GivenColumns;
pub use marks::Marks;
pub use overrides::{ADJUST, Change, EXTENSION, Entry, TOTAL};
pub use pipeline::{ClassRequest, grade_class};
pub use publishing::Publisher;
pub use results_folder::ResultsFolder;
