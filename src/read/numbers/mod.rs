//! The numbers in a reply: rows of digits, such as a secret code, and lone numbers, such as a score.

mod reply;
mod slot;

pub use reply::{DigitRun, Reply};
pub use slot::{Reading, Slot, stem};
