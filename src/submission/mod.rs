//! From what a student handed in to a program that can be run.

pub mod archive;
mod build;
mod entry_point;
mod files;
pub mod known_good;
mod language;
pub mod lms;
mod source;
mod toolchain;

pub use build::{Build, Builder, Options, Program, Purpose, RANDOMGRID, UnsetVariables};
pub use files::{File, Submission};
pub use language::Language;
pub use source::{SEVERAL_PROGRAMS, Source, Work};
