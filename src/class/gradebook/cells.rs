//! What single cells of a gradebook mean.

use unicode_normalization::UnicodeNormalization;

use super::columns::Lms;
use crate::text::pattern;

pub fn is_excused(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("EX")
}

/// Canvas writes this for a student who was not given the assignment.
pub fn is_not_assigned(cell: &str, lms: Lms) -> bool {
    lms == Lms::Canvas && cell.eq_ignore_ascii_case("N/A")
}

/// A mark need not be a number: `B+`, `complete`.
pub fn is_mark(cell: &str, lms: Lms) -> bool {
    // Blackboard writes `Needs Grading` or `In Progress`, in the instructor's language.
    let is_a_state =
        lms == Lms::Blackboard && cell.contains(' ') && !cell.contains(char::is_numeric);
    let needs_grading = cell.eq_ignore_ascii_case("Needs Grading");
    !(cell.is_empty()
        || is_excused(cell)
        || is_not_assigned(cell, lms)
        || is_a_state
        || needs_grading)
}

/// The number in Moodle's `Participant 7301`, in any language.
pub fn participant(cell: &str) -> Option<&str> {
    Some(pattern!(r"^[^0-9]+([0-9]+)$").captures(cell)?.get(1)?.as_str())
}

/// The words of a name, without letter case, accents or punctuation.
pub fn name_words(name: &str) -> Vec<String> {
    let plain: String =
        name.nfd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)).collect();
    let lower = plain.to_lowercase().replace(['\'', '’'], "");
    lower
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Whether two spellings can be one person's: `quillada`, `Quill, Ada` and `Ada B. Quill` can.
pub fn may_be_one_person(a: &str, b: &str) -> bool {
    let (a, b) = (name_words(a), name_words(b));
    is_part_of(&a, &b) || is_part_of(&b, &a)
}

fn is_part_of(part: &[String], whole: &[String]) -> bool {
    match whole {
        // Canvas runs a name's words together.
        [joined] => part.iter().all(|word| joined.contains(word)),
        _ => part.iter().all(|word| whole.contains(word)) || part.concat() == whole.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_however_an_lms_spells_it() {
        for spelling in ["oneiljosé", "O'Neil, Jose", "Team Red-José ONeil"] {
            let known = may_be_one_person(spelling, "O’Neil, José");
            assert!(known, "{spelling}");
        }
        assert!(!may_be_one_person("Ada Reed", "Ada Quill"));
        assert!(!may_be_one_person("Team Red", "Ed"));
    }

    #[test]
    fn what_an_lms_writes_for_no_mark_is_no_mark() {
        assert!(!is_mark("N/A", Lms::Canvas) && !is_mark("Beoordeling vereist", Lms::Blackboard));
        assert!(is_mark("B+", Lms::Blackboard) && is_mark("complete", Lms::Canvas));
    }
}
