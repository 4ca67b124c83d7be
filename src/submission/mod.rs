//! From what a student handed in to a program that can be run.

pub mod archive;
mod build;
mod entry_point;
mod files;
pub mod known_good;
mod language;
mod library;
pub mod lms;
mod source;
mod toolchain;

pub use build::{Build, BuildOptions, Builder, Program, Purpose, UnsetVariables};
pub use files::{File, Submission};
pub use language::Language;
pub use library::Library;
pub use source::{Project, SEVERAL_PROGRAMS, Source};
