//! Calling a student's own C or C++ functions.
//!
//! A few lines, the harness, are added to the end of the student's file, where static functions and
//! any compatible signature are in reach. They run before `main`, and only when the environment
//! asks. So one build is both the game and the harness, and `main` is left exactly as it was.

mod build;
mod calls;
mod function;

pub use build::build;
pub use calls::{Callables, skipped};
pub use function::{Function, copy_cells, declared_parameters};
