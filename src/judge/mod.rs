//! The judges that need no code of an assignment's own, and what all judges share.

mod any_solution;
pub mod functions;
mod interface;
mod mismatch;
pub mod outputs;
pub mod piped;
mod readings;
pub mod runs;
pub mod script;
mod script_check;
pub mod scripted;
pub mod solution;

pub use interface::{Judge, Trial};
pub use script_check::by_entry;
