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

    /// A student's files without those that it takes the place of. A header keeps its path, by which
    /// it may be included, and gets the course's text.
    pub(super) fn put_in_place_of(&self, students: &[File]) -> Vec<File> {
        let mut files = Vec::new();
        for file in students {
            let own = self.files.iter().find(|own| own.base_name() == file.base_name());
            if !self.takes_the_place_of(&file.name) {
                files.push(file.clone());
            } else if let Some(own) =
                own.filter(|own| Source::read(own).is_some_and(|header| header.language.is_none()))
            {
                files.push(File { name: file.name.clone(), bytes: own.bytes.clone() });
            }
        }
        files
    }

    /// The files that are source in `language`, with C and C++ taken as one. Headers are not among them.
    pub fn sources_in(&self, language: Language) -> Vec<Source> {
        let sources = self.files.iter().filter_map(Source::read);
        sources
            .filter(|source| source.language.is_some_and(|own| own.mixes_with(language)))
            .collect()
    }
}
