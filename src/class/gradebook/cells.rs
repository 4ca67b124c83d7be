//! What single cells of a gradebook mean.

use super::lms::Lms;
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
    let found = pattern!(r"^[^0-9]+([0-9]+)$").captures(cell)?;
    Some(found.get(1)?.as_str())
}

#[test]
fn what_an_lms_writes_for_no_mark_is_no_mark() {
    assert!(!is_mark("N/A", Lms::Canvas) && !is_mark("Beoordeling vereist", Lms::Blackboard));
    assert!(is_mark("B+", Lms::Blackboard) && is_mark("complete", Lms::Canvas));
}
