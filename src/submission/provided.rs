//! The files that a course provides, which are built and imported with each student's program.

use super::file::{self, File};
use super::language::Language;
use super::source::Source;

#[derive(Clone, Default)]
pub struct Provided {
    pub files: Vec<File>,
    /// The base names, in lower case, of the files of a hand-in that are left out in their favour.
    pub replaces: Vec<String>,
}

impl Provided {
    /// Files that win over a student's files of the same names.
    pub fn replacing_copies(files: Vec<File>) -> Self {
        let replaces = files.iter().map(|file| file.base_name().to_lowercase()).collect();
        Self { files, replaces }
    }

    /// These files and then `others`, unless one of these has the same name.
    pub fn and(mut self, mut others: Self) -> Self {
        others.files.retain(|other| self.files.iter().all(|file| file.name != other.name));
        self.files.extend(others.files);
        self.replaces.extend(others.replaces);
        self
    }

    pub(super) fn takes_the_place_of(&self, name: &str) -> bool {
        let name = file::base_name(name).to_lowercase();
        self.replaces
            .iter()
            .any(|replaced| *replaced == name || *replaced == name.trim_end_matches(".txt"))
    }

    /// The files that are source in `language`, with C and C++ taken as one. Headers are not among them.
    pub fn sources_in(&self, language: Language) -> Vec<Source> {
        let sources = self.files.iter().filter_map(Source::read);
        sources
            .filter(|source| source.language.is_some_and(|own| own.mixes_with(language)))
            .collect()
    }
}
