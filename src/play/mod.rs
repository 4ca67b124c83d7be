//! Playing many games of one program: their seeds, their order, and what they may cost.
//!
//! Nothing here knows what a game means. A judge says what to type, and reads the transcripts.

mod budget;
mod dice;
mod driver_end;
mod endings;
mod files_left;
mod forks;
mod host;
mod live_game;
mod real_clock;
mod setup;

pub(crate) use dice::Dice;
pub use endings::what_went_wrong;
pub use files_left::RunWithFiles;
pub use host::{GAMES, GameHost, PipedRun};
pub use live_game::{LiveGame, MOST_SIDE_QUESTIONS};
pub use real_clock::reads_real_clock;
pub use setup::{Input, Script, Setup};
