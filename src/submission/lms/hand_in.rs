//! One student's share of a download, and what a path says about whose it is.

use std::fs;

use crate::moment::Moment;
use crate::submission::folder::FileOnDisk;
use crate::submission::language::Language;
use crate::text;

/// One student's hand-in. The files stay on disk until it is graded.
#[derive(Clone, Debug, Default)]
pub struct HandIn {
    pub id: String,
    pub name: String,
    pub late: bool,
    /// When it was handed in, if the download says.
    pub time: Option<Moment>,
    pub files: Vec<FileOnDisk>,
    /// The files' paths in the download, the latest last.
    pub stored_paths: Vec<String>,
    /// What became of files that are not graded.
    pub notes: Vec<String>,
    /// Orders one student's attempts.
    pub(super) attempt: String,
}

/// What one file's path says about its owner.
#[derive(Debug, Default, PartialEq)]
pub struct Claim {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub attempt: String,
    pub time: Option<Moment>,
    /// Orders the files of one attempt, where the LMS numbers or dates them as they come.
    pub order: Option<u64>,
    /// The name that the student gave it. Empty for a file that the LMS itself wrote.
    pub file: String,
}

impl Claim {
    pub fn new(id: &str, name: &str, file: &str) -> Self {
        Self { id: id.into(), name: name.into(), file: file.into(), ..Self::default() }
    }

    /// For a file or a folder that is simply named for its student.
    pub fn plain(path: &str) -> Self {
        let (student, file) = path.split_once('/').unwrap_or((path, path));
        Self::new(student, student, file)
    }
}

/// A file's language and text, if it is source. A link is never read.
pub fn source_code(file: &FileOnDisk) -> Option<(Language, String)> {
    let language = Language::of(&file.name)?;
    if !file.path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    Some((language, text::decode(&fs::read(&file.path).ok()?)))
}

#[cfg(test)]
impl HandIn {
    pub(super) fn file_names(&self) -> Vec<&str> {
        self.files.iter().map(|file| &*file.name).collect()
    }
}
