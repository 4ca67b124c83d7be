//! One build, as each language's file is given it and answers it.

use anyhow::Result;

use super::options::{BuildOptions, Purpose};
use crate::submission::source::Source;
use crate::terminal::{Launch, Scratch};

#[derive(Clone, Copy)]
pub struct BuildJob<'a> {
    /// The file where the program starts comes first.
    pub sources: &'a [Source],
    pub options: &'a BuildOptions,
    pub purpose: Purpose,
    /// Where the sources are put, and the program is written.
    pub folder: &'a Scratch,
}

impl BuildJob<'_> {
    pub fn main_source(&self) -> &Source {
        &self.sources[0]
    }

    /// Writes the sources into the folder, unchanged.
    pub fn put_sources(&self) -> Result<()> {
        for source in self.sources {
            self.folder.put(&source.name, source.text.as_bytes())?;
        }
        Ok(())
    }
}

pub enum Compiled {
    Ready(Launch),
    /// The compiler's complaint about the student's code.
    Refused(String),
}
