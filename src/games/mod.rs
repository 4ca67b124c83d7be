//! The built-in assignments, each with a judge of its own.
//!
//! All other code reaches them through the registry, and never by name.

mod built_in;
mod findings;
mod hints;
mod memoryquiz;
mod moo;
pub mod recognise;
mod registry;
mod wording;

pub use built_in::BuiltIn;
pub use registry::{for_manifest, named, names, names_in_words, provided};
