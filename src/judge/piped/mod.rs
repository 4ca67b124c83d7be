//! The judge of tests whose input is piped in, and whose output is compared with a file.

mod attempt;
mod judge;
mod prompts;
mod test;

pub use judge::PipedJudge;
pub use test::PipedTest;
