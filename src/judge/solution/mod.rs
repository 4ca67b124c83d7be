//! The judge that takes the instructor's Python solution as the rules of a random game.
//!
//! Rust keeps the terminal, the seeds and the verdicts. The search for the draws that explain a game
//! is in Python, under `referee/`, because it has to run the solution.

mod judge;
mod playing;
mod record;
mod referee;
mod stored;
mod verdicts;

pub use judge::SolutionJudge;
pub use record::{RecordedSolution, record_rules};
