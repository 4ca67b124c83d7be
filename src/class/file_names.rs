//! What the files in a class's output folder are called.

use std::collections::HashSet;

use crate::submission::lms::HandIn;
use crate::text::fingerprint;

pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const OVERRIDES: &str = "overrides.csv";
/// The folder of the students' pages.
pub const FEEDBACK: &str = "feedback";

/// At four bytes a character, this leaves room for the rest within a file name's 255 bytes.
const LONGEST_STEM: usize = 48;
const HASH_DIGITS: usize = 8;

/// A feedback page's path for each hand-in: safe on any system, and unique even where letter case
/// does not tell files apart. An id that will not do as it is gets a hash added.
pub fn feedback_pages(hand_ins: &[HandIn]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut pages = Vec::new();
    for HandIn { id, .. } in hand_ins {
        let mut stem: String = id.chars().map(safe_character).take(LONGEST_STEM).collect();
        let is_safe = stem == *id && !stem.starts_with(['.', '-']);
        if !is_safe || !taken.insert(stem.to_lowercase()) {
            let hash = fingerprint([(id.as_str(), &[][..])]);
            stem = format!("{}-{}", stem.trim_start_matches(['.', '-']), &hash[..HASH_DIGITS]);
        }
        pages.push(format!("{FEEDBACK}/{stem}.html"));
    }
    pages
}

fn safe_character(c: char) -> char {
    if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' }
}
