//! From what a student handed in to a program that can be run.
//!
//! `lms` says whose files are whose. A [`Submission`] is one student's files, a [`Project`] is the
//! program among them, and a [`Builder`] turns that into a [`Program`].

pub mod archive;
mod binary;
mod build;
mod called_files;
mod clutter;
mod comments;
mod definitions;
mod entry_point;
mod file;
mod folder;
pub mod known_good;
mod language;
pub mod lms;
mod mutants;
mod other_copies;
mod problem_set;
mod project;
mod provided;
mod request;
mod source;
mod student_files;
mod toolchain;

pub use build::{
    Build, BuildOptions, Builder, DRIVER_LANGUAGES, Program, Purpose, UnsetVariables, is_nearly,
    plain_words_for,
};
pub use entry_point::SEVERAL_PROGRAMS;
pub use file::File;
pub use folder::FileOnDisk;
pub use language::Language;
pub use mutants::{Mutant, mutants_of};
pub use project::Project;
pub use provided::Provided;
pub use request::{Entry, Request};
pub use source::Source;
pub use student_files::Submission;
pub use toolchain::Release;
