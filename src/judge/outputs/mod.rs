//! The files that a run must leave. They are part of the check of the script that is run.

mod judge;
mod record;
mod stored;

pub use judge::OutputsJudge;
pub use record::{RecordedOutputs, record_outputs};
