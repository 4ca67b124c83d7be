//! The difference between a right answer and a program's, as lines to show.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::tokens::tokens;
use crate::text::{clip, count, printable};

/// Lines that are compared, from the first that differs. It bounds the time that a diff takes.
const WINDOW: usize = 60;
/// Equal lines kept beside a change: enough for the largest board and its heading.
const CONTEXT: usize = 9;
const LONGEST_LINE: usize = 160;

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

/// White space is shown as a difference only where nothing else differs.
pub fn diff(expected: &str, actual: &str) -> Vec<Line> {
    if !tokens(expected).map(|token| token.text).eq(tokens(actual).map(|token| token.text)) {
        let lines = |text| str::lines(text).filter(|line| !line.trim().is_empty());
        let key = |line: &str| tokens(line).flat_map(|token| [token.text, " "]).collect();
        return diff_lines(lines(expected), lines(actual), key, str::to_owned);
    }
    let visible = |line: &str| line.replace(' ', "·").replace('\t', "→").replace('\n', "↵");
    diff_lines(expected.split_inclusive('\n'), actual.split_inclusive('\n'), str::to_owned, visible)
}

fn diff_lines<'a>(
    expected: impl Iterator<Item = &'a str> + Clone,
    actual: impl Iterator<Item = &'a str> + Clone,
    key: impl Fn(&str) -> String,
    show: impl Fn(&str) -> String,
) -> Vec<Line> {
    let pairs = expected.clone().zip(actual.clone());
    let skipped =
        pairs.take_while(|(a, b)| a == b || key(a) == key(b)).count().saturating_sub(CONTEXT);
    let old: Vec<&str> = expected.skip(skipped).take(WINDOW).collect();
    let new: Vec<&str> = actual.skip(skipped).take(WINDOW).collect();
    let keys = |lines: &[&str]| lines.iter().map(|line| key(line)).collect::<Vec<_>>();
    let (old_keys, new_keys) = (keys(&old), keys(&new));
    let mut lines = Vec::new();
    if skipped > 0 {
        lines.push(Line::new(Side::Both, &format!("... ({} the same)", count(skipped, "line"))));
    }
    // A board's rows look alike, so where the line counts agree, each row is held against its own.
    let blocks: Vec<_> = if old.len() == new.len() {
        let tag = |at: usize| {
            if old_keys[at] == new_keys[at] { DiffTag::Equal } else { DiffTag::Replace }
        };
        (0..old.len()).map(|at| (tag(at), at..at + 1, at..at + 1)).collect()
    } else {
        let changes = capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);
        changes.iter().map(|change| change.as_tag_tuple()).collect()
    };
    for (tag, wanted, found) in blocks {
        let (wanted, found) = (&old[wanted], &new[found]);
        if tag == DiffTag::Equal {
            lines.extend(found.iter().map(|line| Line::new(Side::Both, &show(line))));
        } else if wanted.len() == found.len() {
            lines.extend(wanted.iter().zip(found).flat_map(|(a, b)| changed(&show(a), &show(b))));
        } else {
            lines.extend(wanted.iter().map(|line| Line::new(Side::Expected, &show(line))));
            lines.extend(found.iter().map(|line| Line::new(Side::Actual, &show(line))));
        }
    }
    let last_change = lines.iter().rposition(|line| line.side != Side::Both).unwrap_or(0);
    lines.truncate(last_change + 1 + CONTEXT);
    lines
}

/// A pair of lines, scrolled to their first difference and with the differences marked.
fn changed(expected: &str, actual: &str) -> [Line; 2] {
    let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let scrolled = |text: &str| match same.checked_sub(LONGEST_LINE - 40) {
        Some(_) => "...".chars().chain(text.chars().skip(same - 40).take(LONGEST_LINE)).collect(),
        None => text.to_owned(),
    };
    let expected = Line::new(Side::Expected, &scrolled(expected));
    let mut actual = Line::new(Side::Actual, &scrolled(actual));
    let (old, new): (Vec<char>, Vec<char>) =
        (expected.text.chars().collect(), actual.text.chars().collect());
    let mut marks = vec![' '; new.len() + 1];
    if old.len() == new.len() {
        (0..new.len()).filter(|&at| old[at] != new[at]).for_each(|at| marks[at] = '^');
    } else {
        for (tag, _, found) in
            capture_diff_slices(Algorithm::Myers, &old, &new).iter().map(|op| op.as_tag_tuple())
        {
            if tag != DiffTag::Equal {
                marks[found.start..found.end.max(found.start + 1)].fill('^');
            }
        }
    }
    // Marks under most of a line say no more than its sign does.
    if marks.iter().filter(|&&mark| mark == '^').count() <= (new.len() / 3).max(4) {
        actual.marks = marks.into_iter().collect::<String>().trim_end().to_owned();
    }
    [expected, actual]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, actual: &str) -> Vec<String> {
        diff(expected, actual)
            .iter()
            .map(|l| format!("{}{}|{}", l.sign(), l.text, l.marks))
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
}
