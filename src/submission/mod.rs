//! From what a student handed in to a program that can be run.
//!
//! `lms` says whose files are whose. A [`Submission`] is one student's files, a [`Project`] is the
//! program among them, and a [`Builder`] turns that into a [`Program`].

pub mod archive;
mod binary;
mod build;
mod clutter;
mod comments;
mod entry_point;
mod file;
mod folder;
pub mod known_good;
mod language;
mod library;
pub mod lms;
mod project;
mod source;
mod student_files;
mod toolchain;

pub use build::{Build, BuildOptions, Builder, Program, Purpose, UnsetVariables};
pub use entry_point::SEVERAL_PROGRAMS;
pub use file::File;
pub use language::Language;
pub use library::Library;
pub use project::Project;
pub use source::Source;
pub use student_files::Submission;
