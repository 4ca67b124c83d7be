//! Building a student's work into a program, in a scratch folder and in the sandbox.
//!
//! `builder` hands a job to the file for its language, which runs its compiler through `compilers`.

mod builder;
mod c_family;
mod c_flags;
mod c_provided;
mod c_support;
mod compilers;
mod driver;
mod executable;
mod interpreted;
mod java;
mod job;
mod options;
mod precompiled;
mod program;
mod rust;
mod visual_studio;

pub use builder::Builder;
pub use driver::{DRIVER_LANGUAGES, is_nearly, plain_words_for};
pub use options::{BuildOptions, Purpose, UnsetVariables};
pub use program::{Build, Program};
