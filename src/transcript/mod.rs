//! The record of a game, and ways to read, store and compare one.

pub mod clean;
pub mod compare;
pub mod diff;
mod ending;
mod game;
pub mod mask;
mod same_wording;
pub mod snapshot;
pub mod tokens;

pub use ending::{Ending, Limit};
pub use game::{END_OF_INPUT, Exchange, Transcript, last_line};
