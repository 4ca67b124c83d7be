//! Which games of Moo are played, and what is typed in them.

mod extra_games;
mod plans;
mod player;
mod scouting;

pub use extra_games::{plans_for_known_seeds, see_enough_secrets, try_compact};
pub use plans::thorough_plans;
pub use player::{Approach, play_all};
pub use scouting::scout;
