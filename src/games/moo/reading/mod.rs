//! Learning how a Moo words its replies, and reading its games with that. Nothing here judges.

mod dialect;
mod facts;
mod fitting;
mod refusal;
mod samples;
mod turn;
mod unlabelled;

pub use dialect::Dialect;
pub use facts::{MooGame, Reveal};
pub use turn::MooTurn;
