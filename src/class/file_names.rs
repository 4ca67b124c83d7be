//! What the files in a class's output folder are called.

use std::collections::HashSet;

use crate::submission::Language;
use crate::text::fingerprint;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const OVERRIDES: &str = "overrides.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
/// The folders of the students' own pages, of the markers' pages about them, and of their files.
pub const FEEDBACK: &str = "feedback";
pub const STUDENTS: &str = "students";
pub const SUBMISSIONS: &str = "submissions";
pub const PRIVATE: &str = ".playgrade";
pub const RECORD: &str = ".playgrade/class.json";
pub const SHEET_COPY: &str = ".playgrade/sheet.csv";

/// At four bytes a character, this leaves room for the rest within a file name's 255 bytes.
const LONGEST_STEM: usize = 48;
const HASH_DIGITS: usize = 8;

/// What each student's files are named by: safe on any system, and unique even where letter case
/// does not tell files apart. An id that will not do as it is gets a hash added.
pub fn stems<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut stems = Vec::new();
    for id in ids {
        let mut stem: String = id.chars().map(safe_character).take(LONGEST_STEM).collect();
        let is_safe = stem == id && !stem.is_empty() && !stem.starts_with(['.', '-']);
        if !is_safe || !taken.insert(stem.to_lowercase()) {
            let hash = fingerprint([(id, &[][..])]);
            stem = format!("{}-{}", stem.trim_start_matches(['.', '-']), &hash[..HASH_DIGITS]);
        }
        stems.push(stem.trim_start_matches('-').into());
    }
    stems
}

/// A student's own page, and the markers' page about them.
pub fn pages_of(stem: &str) -> [String; 2] {
    [FEEDBACK, STUDENTS].map(|folder| format!("{folder}/{stem}.html"))
}

/// `aquill` for `aquill.c`, but `None` for `ada.quill`, which is no file's name.
pub fn without_extension(id: &str) -> Option<&str> {
    let (stem, extension) = id.rsplit_once('.')?;
    let is_known = Language::of(id).is_some() || ["zip", "sh"].contains(&extension);
    if is_known { Some(stem) } else { None }
}

fn safe_character(c: char) -> char {
    if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' }
}
