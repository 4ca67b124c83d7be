//! The judge of typed scripts: each is a check, against what the solution did when it was recorded.

mod debug_lines;
mod departure;
mod dialogue;
mod judge;
mod nudge;
mod odds;
mod outcomes;
mod player;
mod record;
mod recording;
mod study;
mod tally;
mod typed_script;
mod variety;
mod words;

pub use judge::ScriptJudge;
pub use record::record;
pub use recording::Recording;
pub use typed_script::TypedScript;
pub use variety::{VARIETY, Variety};
