//! Whether two spellings are the name of one person, or of one group.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The name that Canvas gives everyone in an anonymous download.
pub const ANONYMOUS: &str = "anon";

/// The words of a name, without letter case, accents or punctuation.
fn name_words(name: &str) -> Vec<String> {
    let unaccented: String = name.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let plain = unaccented.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether two spellings can be one person's: `quillada`, `Quill, Ada` and `Ada B. Quill` can.
pub fn may_be_one_person(one: &str, other: &str) -> bool {
    let (one, other) = (name_words(one), name_words(other));
    is_part_of(&one, &other) || is_part_of(&other, &one)
}

fn is_part_of(part: &[String], whole: &[String]) -> bool {
    match whole {
        // Canvas runs a name's words together.
        [joined] => part.iter().all(|word| joined.contains(word)),
        _ => part.iter().all(|word| whole.contains(word)) || part.concat() == whole.concat(),
    }
}

/// `Li, Wei` has the order of `Wei Li`, since the comma shows that the last name was put first.
pub fn has_same_words_in_order(one: &str, other: &str) -> bool {
    let words = words_from_first_name(one);
    !words.is_empty() && words == words_from_first_name(other)
}

fn words_from_first_name(name: &str) -> Vec<String> {
    match name.split_once(',') {
        Some((last, first)) => name_words(&format!("{first} {last}")),
        None => name_words(name),
    }
}

pub fn has_same_words_in_any_order(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (name_words(one), name_words(other));
    one.sort();
    other.sort();
    !one.is_empty() && one == other
}

/// Moodle drops some punctuation from a folder's name.
pub fn may_be_one_group(in_sheet: &str, in_download: &str) -> bool {
    let letters = letters_and_digits(in_sheet);
    in_sheet == in_download || (!letters.is_empty() && letters == letters_and_digits(in_download))
}

fn letters_and_digits(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

#[test]
fn a_name_is_known_however_an_lms_spells_it() {
    for spelling in ["oneiljosé", "O'Neil, Jose", "Team Red-José ONeil"] {
        let known = may_be_one_person(spelling, "O’Neil, José");
        assert!(known, "{spelling}");
    }
    assert!(!may_be_one_person("Ada Reed", "Ada Quill"));
    assert!(!may_be_one_person("Team Red", "Ed"));
}
