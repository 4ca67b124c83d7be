//! The judge of typed scripts: each is a check, against what the solution did when it was recorded.

mod debug_lines;
mod departure;
mod dialogue;
mod judge;
mod loose_values;
mod near_outcomes;
mod nudge;
mod odds;
mod outcomes;
mod player;
mod record;
mod recording;
mod repeats;
mod solution_source;
mod study;
mod tally;
mod too_varied;
mod typed_script;
mod variety;
mod words;

pub use judge::ScriptJudge;
pub use odds::too_many_to_be_missed;
pub use record::record;
pub use recording::Recording;
pub use solution_source::may_be_random;
pub use typed_script::TypedScript;
pub use variety::{VARIETY, Variety};
