//! The headings that each LMS gives to its assignments' columns.

use super::lms::Lms;
use crate::class::sheet::Row;
use crate::text::pattern;

pub struct AssignmentColumn {
    pub column: usize,
    /// The assignment's title, as [`spaced_words`] gives it.
    title: String,
}

impl AssignmentColumn {
    pub fn has_title(&self, title: &str) -> bool {
        self.title == spaced_words(title)
    }
}

pub fn all_assignment_columns(headings: &Row, lms: Lms) -> Vec<AssignmentColumn> {
    let form = match lms {
        // `Moo (5150)`
        Lms::Canvas => pattern!(r"^(.*)\([0-9]+\)$"),
        // `Moo [Total Pts: 20 Score] |664617`
        Lms::Blackboard => pattern!(r"^(.*)\[[^\]]*\] *\|[0-9]+$"),
        // `Moo Points Grade <Numeric MaxPoints:20>`
        Lms::Brightspace => pattern!(r"^(.*) Points Grade *(?:<.*>)?$"),
        Lms::Moodle | Lms::Other => return Vec::new(),
    };
    let mut columns = Vec::new();
    for column in 0..headings.cells.len() {
        if let Some(found) = form.captures(headings.cell(column)) {
            columns.push(AssignmentColumn { column, title: spaced_words(&found[1]) });
        }
    }
    columns
}

/// The assignment columns with exactly this title, or else those whose title holds it.
pub fn columns_like(headings: &Row, lms: Lms, title: &str) -> Vec<AssignmentColumn> {
    let mut columns = all_assignment_columns(headings, lms);
    if columns.iter().any(|column| column.has_title(title)) {
        columns.retain(|column| column.has_title(title));
    } else {
        columns.retain(|column| column.title.contains(&spaced_words(title)));
    }
    columns
}

/// The 20 in `Total Pts: 20` or `MaxPoints:20`, or in Blackboard's brackets in any language.
pub fn maximum_in_heading(heading: &str) -> Option<&str> {
    let maximum = pattern!(
        r"(?:Total Pts|MaxPoints): ?([0-9][0-9.,]*)|\[[^\]:]*: ?([0-9][0-9.,]*)[^\]]*\] *\|"
    );
    let found = maximum.captures(heading)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// A title's words in lower case, with a space on both sides of each, so that `Lab 1` is found in
/// `Lab 1: Sums` and not in `Lab 12`.
fn spaced_words(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}
