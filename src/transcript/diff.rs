//! The difference between a right answer and a program's, as lines to show.

use std::ops::Range;

use super::tokens::{evenly_spaced, tokens};
use crate::text::{clip, count, printable};
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Lines that are compared, from the first that differs. It bounds the time that a diff takes.
const WINDOW: usize = 60;
/// Equal lines kept beside a change: enough for the largest board and its heading.
const CONTEXT: usize = 9;
/// A longer line is clipped.
const LONGEST_LINE: usize = 160;
/// A long line is scrolled so that this many characters show on each side of its first difference.
const SCROLL_MARGIN: usize = 40;
/// Marks under more than a third of a line say no more than its sign does. A short line may always
/// have a few.
const CHARACTERS_PER_MARK: usize = 3;
const MARKS_ALWAYS_ALLOWED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Both,
    Expected,
    Actual,
}

/// One printable line of a diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub side: Side,
    pub text: String,
    /// `^` under each character that differs from the expected line. Empty if there is none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marks: String,
}

impl Line {
    pub fn new(side: Side, text: &str) -> Self {
        Self {
            side,
            text: printable(&with_unseen_named(&clip(text, LONGEST_LINE))),
            marks: String::new(),
        }
    }

    pub fn sign(&self) -> char {
        match self.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Actual => '+',
        }
    }
}

/// `text` with each character that takes no room on a screen written out.
fn with_unseen_named(text: &str) -> String {
    let mut named = String::new();
    for c in text.chars() {
        let name = match c {
            '\u{ad}' => "soft hyphen",
            '\u{200b}' => "zero-width space",
            '\u{200c}' => "zero-width non-joiner",
            '\u{200d}' | '\u{2060}' | '\u{34f}' => "joiner",
            '\u{200e}' | '\u{200f}' | '\u{61c}' => "direction mark",
            '\u{2061}'..='\u{2064}' | '\u{180e}' => "invisible character",
            '\u{fe00}'..='\u{fe0f}' => "variation selector",
            '\u{feff}' => "byte-order mark",
            _ => {
                named.push(c);
                continue;
            }
        };
        named += &format!("<U+{:04X} {name}>", c as u32);
    }
    named
}

/// What a diff is about. White space is shown as a difference only where nothing else differs.
#[derive(Clone, Copy)]
enum Focus {
    Words,
    WhiteSpace,
}

impl Focus {
    fn lines(self, text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Words => Box::new(text.lines().filter(|line| !line.trim().is_empty())),
            Self::WhiteSpace => Box::new(text.split_inclusive('\n')),
        }
    }

    /// The form in which a line is compared.
    fn key(self, line: &str) -> String {
        match self {
            Self::Words => evenly_spaced(line),
            Self::WhiteSpace => line.into(),
        }
    }

    fn shown(self, line: &str) -> String {
        match self {
            Self::Words => line.into(),
            Self::WhiteSpace => line.replace(' ', "·").replace('\t', "→").replace('\n', "↵"),
        }
    }
}

pub fn diff(expected: &str, actual: &str) -> Vec<Line> {
    let has_same_words =
        tokens(expected).map(|token| token.text).eq(tokens(actual).map(|token| token.text));
    let focus = if has_same_words { Focus::WhiteSpace } else { Focus::Words };
    let pairs = focus.lines(expected).zip(focus.lines(actual));
    let same_at_start = pairs
        .take_while(|(right, given)| right == given || focus.key(right) == focus.key(given))
        .count();
    let skipped = same_at_start.saturating_sub(CONTEXT);
    let expected: Vec<&str> = focus.lines(expected).skip(skipped).take(WINDOW).collect();
    let actual: Vec<&str> = focus.lines(actual).skip(skipped).take(WINDOW).collect();

    let mut lines = Vec::new();
    if skipped > 0 {
        lines.push(Line::new(Side::Both, &format!("... ({} the same)", count(skipped, "line"))));
    }
    let expected_keys: Vec<String> = expected.iter().map(|line| focus.key(line)).collect();
    let actual_keys: Vec<String> = actual.iter().map(|line| focus.key(line)).collect();
    for block in blocks(&expected_keys, &actual_keys) {
        lines.extend(lines_of(block, &expected, &actual, focus));
    }
    let last_change = lines.iter().rposition(|line| line.side != Side::Both).unwrap_or(0);
    lines.truncate(last_change + 1 + CONTEXT);
    lines
}

/// A stretch of two lists that is the same in both, or in which nothing matches.
struct Block {
    is_same: bool,
    expected: Range<usize>,
    actual: Range<usize>,
}

/// A board's rows look alike, and so do its cells. So where the counts agree, each item is held
/// against the one in its own place, and not against a like one elsewhere.
fn blocks<T: Ord + std::hash::Hash>(expected: &[T], actual: &[T]) -> Vec<Block> {
    let mut blocks = Vec::new();
    if expected.len() != actual.len() {
        for change in capture_diff_slices(Algorithm::Myers, expected, actual) {
            let (tag, expected, actual) = change.as_tag_tuple();
            blocks.push(Block { is_same: tag == DiffTag::Equal, expected, actual });
        }
        return blocks;
    }
    for (at, (right, given)) in expected.iter().zip(actual).enumerate() {
        blocks.push(Block { is_same: right == given, expected: at..at + 1, actual: at..at + 1 });
    }
    blocks
}

fn lines_of(block: Block, expected: &[&str], actual: &[&str], focus: Focus) -> Vec<Line> {
    let expected = expected[block.expected].iter().map(|line| focus.shown(line));
    let actual = actual[block.actual].iter().map(|line| focus.shown(line));
    if block.is_same {
        actual.map(|line| Line::new(Side::Both, &line)).collect()
    } else if expected.len() == actual.len() {
        expected.zip(actual).flat_map(|(right, given)| changed_pair(&right, &given)).collect()
    } else {
        let missing = expected.map(|line| Line::new(Side::Expected, &line));
        missing.chain(actual.map(|line| Line::new(Side::Actual, &line))).collect()
    }
}

/// A pair of lines, scrolled to their first difference and with the differences marked.
fn changed_pair(expected: &str, actual: &str) -> [Line; 2] {
    let first_difference = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let expected = Line::new(Side::Expected, &scrolled_to(first_difference, expected));
    let mut actual = Line::new(Side::Actual, &scrolled_to(first_difference, actual));
    actual.marks = marks(&expected.text, &actual.text);
    [expected, actual]
}

fn scrolled_to(position: usize, line: &str) -> String {
    if position + SCROLL_MARGIN < LONGEST_LINE {
        return line.into();
    }
    let visible: String = line.chars().skip(position - SCROLL_MARGIN).take(LONGEST_LINE).collect();
    format!("...{visible}")
}

/// What goes under the actual line. It is empty if too much differs.
fn marks(expected: &str, actual: &str) -> String {
    let expected: Vec<char> = expected.chars().collect();
    let actual: Vec<char> = actual.chars().collect();
    // Something missing is marked where it should have begun, which may be just past the end.
    let mut marks = vec![' '; actual.len() + 1];
    for block in blocks(&expected, &actual) {
        if !block.is_same {
            marks[block.actual.start] = '^';
            marks[block.actual].fill('^');
        }
    }
    let most = (actual.len() / CHARACTERS_PER_MARK).max(MARKS_ALWAYS_ALLOWED);
    if marks.iter().filter(|&&mark| mark == '^').count() > most {
        return String::new();
    }
    String::from_iter(marks).trim_end().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn shown(expected: &str, actual: &str) -> Vec<String> {
        diff(expected, actual)
            .iter()
            .map(|line| format!("{}{}|{}", line.sign(), line.text, line.marks))
            .collect()
    }

    #[test]
    fn the_differing_character_is_marked() {
        assert_eq!(shown("a = 1\nb\n", "a = 2\n\n b"), ["-a = 1|", "+a = 2|    ^", "  b|"]);
    }

    #[test]
    fn white_space_is_shown_when_it_alone_differs() {
        assert_eq!(shown("a \n", "a\n"), ["-a·↵|", "+a↵| ^"]);
    }

    #[test]
    fn a_late_difference_in_a_long_text_is_found() {
        let start = "x\n".repeat(5000) + &"y ".repeat(5000);
        let lines = shown(&format!("{start}1"), &format!("{start}2"));
        assert_eq!(lines[0], " ... (4991 lines the same)|");
        assert!(lines[11].starts_with("+...y y") && lines[11].contains("y 2|"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_diff_shows_a_change_exactly_when_there_is_one(
            expected in "(.|[ab \t\n]){0,20}",
            actual in "(.|[ab \t\n]){0,20}",
        ) {
            prop_assert!(diff(&expected, &expected).iter().all(|line| line.side == Side::Both));
            let has_change = diff(&expected, &actual).iter().any(|line| line.side != Side::Both);
            prop_assert_eq!(has_change, expected != actual);
        }
    }
}
