//! Hiding the parts of a text that are not compared, such as a time or a random ticket number.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::Result;
use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_syntax::hir::{Hir, HirKind};

/// What stands for masked text.
pub const MASKED: &str = "░";

/// A regular expression, kept as its alternatives.
///
/// Searched whole, `.*ms|\d+` would scan the rest of a long line for `ms` again at every number in
/// it. Searched apart, an alternative that is not there is looked for only once.
#[derive(Clone, Debug)]
pub struct Mask {
    alternatives: Vec<Regex>,
    fixed_start: String,
}

impl Mask {
    pub fn new(pattern: &str, ignore_case: bool) -> Result<Self> {
        let mut parser = regex_syntax::ParserBuilder::new();
        let parsed =
            parser.multi_line(true).case_insensitive(ignore_case).build().parse(pattern)?;
        let mut alternatives = Vec::new();
        for alternative in alternatives_of(&parsed) {
            alternatives.push(Regex::builder().build_from_hir(alternative)?);
        }
        Ok(Self { alternatives, fixed_start: fixed_start_of(&parsed) })
    }

    /// The plain text that every match starts with, such as `Password:`. It may be empty.
    pub fn fixed_start(&self) -> &str {
        &self.fixed_start
    }

    pub fn matches_empty_text(&self) -> bool {
        self.alternatives.iter().any(|alternative| alternative.is_match(""))
    }

    /// Where its matches are, in order.
    pub fn spans_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut next_matches: Vec<Option<Range<usize>>> =
            self.alternatives.iter().map(|alternative| next_match(alternative, text, 0)).collect();
        let mut spans = Vec::new();
        // The leftmost match wins, and of two at one place, the earlier alternative's.
        while let Some(found) = next_matches.iter().flatten().min_by_key(|found| found.start) {
            spans.push(found.clone());
            let done = found.end;
            for (next, alternative) in next_matches.iter_mut().zip(&self.alternatives) {
                if next.as_ref().is_some_and(|next| next.start < done) {
                    *next = next_match(alternative, text, done);
                }
            }
        }
        spans
    }

    /// `text` with a placeholder for each match.
    pub fn hide<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let edits: Vec<_> =
            self.spans_in(text).into_iter().map(|span| (span, MASKED.into())).collect();
        if edits.is_empty() { text.into() } else { crate::text::replace(text, edits).into() }
    }
}

fn fixed_start_of(pattern: &Hir) -> String {
    match pattern.kind() {
        HirKind::Literal(text) => String::from_utf8_lossy(&text.0).into(),
        HirKind::Concat(parts) => fixed_start_of(&parts[0]),
        _ => String::new(),
    }
}

fn alternatives_of(pattern: &Hir) -> Vec<&Hir> {
    match pattern.kind() {
        HirKind::Alternation(parts) => parts.iter().flat_map(alternatives_of).collect(),
        HirKind::Capture(group) => alternatives_of(&group.sub),
        _ => vec![pattern],
    }
}

/// The first match from `start` on that is not empty.
fn next_match(pattern: &Regex, text: &str, mut start: usize) -> Option<Range<usize>> {
    loop {
        let found = pattern.find(Input::new(text).range(start..))?;
        if !found.is_empty() {
            return Some(found.range());
        }
        start = found.end() + text[found.end()..].chars().next()?.len_utf8();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternatives_hide_what_the_whole_pattern_would() {
        let text = "took 12 ms\n7 left, abc ab\n";
        for pattern in
            [r".*ms|\d+", r"(ab|abc)|left", r"^\d|\w+$", r"(?i)TOOK \d+|LEFT", r"k(?: *)?\d*"]
        {
            let whole = regex::Regex::new(&format!("(?m){pattern}")).unwrap();
            let hidden = Mask::new(pattern, false).unwrap().hide(text);
            assert_eq!(hidden, whole.replace_all(text, MASKED), "{pattern}");
        }
    }

    #[test]
    fn an_alternative_is_searched_apart_from_the_others() {
        let mask = Mask::new(r"(.*ms|\d+)", false).unwrap();
        assert_eq!(mask.alternatives.len(), 2);
        assert_eq!(mask.hide(&"12 ".repeat(50_000)), "░ ".repeat(50_000));
    }
}
