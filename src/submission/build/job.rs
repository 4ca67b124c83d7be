//! One build, as each language's file is given it and answers it.

use anyhow::Result;

use super::options::{BuildOptions, Purpose};
use crate::submission::provided::Provided;
use crate::submission::source::Source;
use crate::terminal::{Launch, Scratch};

#[derive(Clone, Copy)]
pub struct BuildJob<'a> {
    /// The file where the program starts comes first.
    pub sources: &'a [Source],
    pub provided: &'a Provided,
    /// One of the sources is a driver, which may leave most of the student's code unused.
    pub has_driver: bool,
    pub options: &'a BuildOptions,
    pub purpose: Purpose,
    /// Where the sources are put, and the program is written.
    pub folder: &'a Scratch,
}

impl BuildJob<'_> {
    pub fn main_source(&self) -> &Source {
        &self.sources[0]
    }

    /// Writes the provided files beside the one where the program starts, from where it imports.
    pub fn put_provided_beside_main(&self) -> Result<()> {
        let main = self.main_source();
        let folder = main.name.trim_end_matches(main.base_name());
        let is_in_package = |name: &str| name.ends_with("__init__.py");
        let has_package = self.provided.files.iter().any(|file| is_in_package(&file.name));
        for file in &self.provided.files {
            self.folder.put(&format!("{folder}{}", file.name), &file.bytes)?;
            // `lib/course.py` may be only how the instructor keeps the assignment's folder tidy.
            if !has_package {
                self.folder.put(&format!("{folder}{}", file.base_name()), &file.bytes)?;
            }
        }
        Ok(())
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
