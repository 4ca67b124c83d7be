//! The first line in which a program's text differs from the right text.

use crate::text::clip;
use crate::transcript::diff::{Line, Side};

const LONGEST_QUOTE: usize = 70;

#[derive(Debug, PartialEq)]
pub enum Difference<'a> {
    Changed { expected: &'a str, actual: &'a str },
    Missing(&'a str),
    Extra(&'a str),
}

impl<'a> Difference<'a> {
    fn between(expected: Option<&'a str>, actual: Option<&'a str>) -> Option<Self> {
        match (expected.map(str::trim), actual.map(str::trim)) {
            (Some(expected), Some(actual)) => Some(Self::Changed { expected, actual }),
            (Some(expected), None) => Some(Self::Missing(expected)),
            (None, Some(actual)) => Some(Self::Extra(actual)),
            (None, None) => None,
        }
    }

    /// The first line on each side of a diff.
    pub fn in_diff(lines: &'a [Line]) -> Option<Self> {
        let first_on = |side| lines.iter().find(|line| line.side == side).map(|line| &*line.text);
        Self::between(first_on(Side::Expected), first_on(Side::Actual))
    }

    /// The first pair of lines that are not the same, for texts whose numbers may rightly differ,
    /// which a diff would show. Blank lines are passed over.
    pub fn line_by_line(
        expected: &'a str,
        actual: &'a str,
        is_same: impl Fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let mut expected = expected.lines().filter(|line| !line.trim().is_empty());
        let mut actual = actual.lines().filter(|line| !line.trim().is_empty());
        loop {
            match (expected.next(), actual.next()) {
                (Some(expected), Some(actual)) if is_same(expected, actual) => {}
                (expected, actual) => return Self::between(expected, actual),
            }
        }
    }
}

/// A line as a message quotes it.
pub fn quoted(line: &str) -> String {
    format!("`{}`", clip(line.trim(), LONGEST_QUOTE))
}

#[test]
fn the_first_difference_is_a_changed_a_missing_or_an_extra_line() {
    let first = |expected, actual| Difference::line_by_line(expected, actual, |a, b| a == b);
    assert_eq!(first("a\n\nb", "a\n c"), Some(Difference::Changed { expected: "b", actual: "c" }));
    assert_eq!(first("a\nb", "a"), Some(Difference::Missing("b")));
    assert_eq!(first("a", "a\nb"), Some(Difference::Extra("b")));
    assert_eq!(first("a\n", "\na"), None);
}
