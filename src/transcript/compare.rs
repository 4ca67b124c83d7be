//! Whether two texts say the same, under an assignment's rules of comparison.

use std::borrow::Cow;

use regex::{Captures, Regex};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::game::Transcript;
use super::mask::Mask;
pub use super::same_wording::same_wording;
use super::tokens::evenly_spaced;
use crate::text::pattern;

/// How far a number may be from the right one.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    /// This share of the right number, or this much outright if the right number is below 1.
    Scaled(f64),
    Absolute(f64),
}

impl Tolerance {
    pub fn allows(self, right: f64, given: f64) -> bool {
        let allowed = match self {
            Self::Scaled(share) => share * right.abs().max(1.0),
            Self::Absolute(amount) => amount,
        };
        // The slack keeps a difference of exactly the tolerance inside it after rounding.
        let slack = allowed * 1e-9 + right.abs() * f64::EPSILON;
        right.is_finite() && (right - given).abs() <= allowed + slack
    }
}

/// How a scripted assignment compares a program's text with the expected text.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub exact_white_space: bool,
    /// Even where white space counts, blanks at the end of a line and blank lines at the end do not.
    pub ignore_line_ends: bool,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// What these match is not compared.
    pub masks: Vec<Mask>,
}

impl Comparison {
    /// `text` with each masked part replaced by a placeholder.
    pub fn masked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::from(text);
        for mask in &self.masks {
            text = mask.hide(&text).into_owned().into();
        }
        text
    }

    /// A game's text with the masks applied to each reply apart, so that none touches a typed line.
    pub fn masked_game(&self, game: &Transcript) -> String {
        self.masked_replies(game).text()
    }

    pub fn masked_replies(&self, game: &Transcript) -> Transcript {
        let last_turn = game.exchanges.len();
        let mut masked = game.clone();
        for turn in 0..=last_turn {
            // A snapshot does not keep the white space at its end, so no mask may depend on that.
            let reply =
                if turn == last_turn { game.reply(turn).trim_end() } else { game.reply(turn) };
            *masked.reply_mut(turn) = self.masked(reply).into_owned();
        }
        masked
    }

    /// One spelling for all dialogues that differ only in what is ignored, tolerance aside.
    pub fn normal_form(&self, text: &str) -> String {
        let text = self.folded(text);
        if self.exact_white_space {
            return text.trim_end().to_owned();
        }
        evenly_spaced(&text)
    }

    /// For a dialogue, where `Sum:5` and `Sum: 5` are the same.
    pub fn same_dialogue(&self, expected: &str, actual: &str) -> bool {
        self.same_tokens(expected, actual)
            || self.same_tokens(&usual_form(expected), &usual_form(actual))
    }

    fn same_tokens(&self, expected: &str, actual: &str) -> bool {
        if self.tolerance.is_none() {
            return self.normal_form(expected) == self.normal_form(actual);
        }
        self.is_near(&self.folded(expected), &self.folded(actual))
    }

    /// For piped output, whose tokens are what white space separates.
    pub fn same_output(&self, expected: &str, actual: &str) -> bool {
        self.same_words(expected, actual)
            || self.same_words(&usual_form(expected), &usual_form(actual))
    }

    fn same_words(&self, expected: &str, actual: &str) -> bool {
        let (expected, actual) = (self.folded(expected), self.folded(actual));
        let has_same_words =
            all_pairs(expected.split_whitespace(), actual.split_whitespace(), |right, given| {
                right == given || (self.tolerance.is_some() && self.is_near(right, given))
            });
        has_same_words && (!self.exact_white_space || self.same_spacing(&expected, &actual))
    }

    /// For texts with the same words. Under a tolerance their numbers may be spelled differently.
    fn same_spacing(&self, expected: &str, actual: &str) -> bool {
        if self.tolerance.is_none() {
            return expected == actual;
        }
        expected.matches(char::is_whitespace).eq(actual.matches(char::is_whitespace))
    }

    /// `text` masked, and without the letter case and the line ends that are ignored.
    fn folded<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = self.masked(text);
        if self.ignore_line_ends {
            text = text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n").into();
        }
        if self.ignore_case { text.to_lowercase().into() } else { text }
    }

    /// Whether two texts are the same but for numbers within the tolerance.
    fn is_near(&self, expected: &str, actual: &str) -> bool {
        // Millions of bare numbers are the usual large test, and need no splitting.
        if self.are_near_numbers(expected, actual) {
            return true;
        }
        // A piece is a number, a word or any other character. A `-` or `+` before a number may be
        // its sign or may be punctuation, so both readings are tried.
        let with_signs =
            pattern!(r"((?-u:\B)[-+])?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?|\p{L}+|(?s:.)");
        let without_signs = pattern!(r"[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?|\p{L}+|(?s:.)");
        [with_signs, without_signs].into_iter().any(|piece| {
            all_pairs(self.pieces(expected, piece), self.pieces(actual, piece), |right, given| {
                right == given || self.are_near_numbers(right, given)
            })
        })
    }

    fn are_near_numbers(&self, right: &str, given: &str) -> bool {
        match (self.tolerance, right.parse(), given.parse()) {
            (Some(tolerance), Ok(right), Ok(given)) => tolerance.allows(right, given),
            _ => false,
        }
    }

    /// The matches of `piece`, without those of white space unless it counts.
    fn pieces<'a>(&self, text: &'a str, piece: &Regex) -> impl Iterator<Item = &'a str> {
        let all = piece.find_iter(text.trim_end()).map(|found| found.as_str());
        all.filter(|piece| self.exact_white_space || !is_blank(piece))
    }

    /// `expected` with each line that `actual` has right in `actual`'s own spelling, so that a
    /// diff of the two shows only what counts.
    pub fn respelled(&self, expected: &str, actual: &str) -> String {
        let is_usual = usual_form(expected) == expected && usual_form(actual) == actual;
        if self.tolerance.is_none() && !self.ignore_case && !self.ignore_line_ends && is_usual {
            return expected.into();
        }
        let mut actual_lines = actual.lines().filter(|line| !is_blank(line));
        let mut respelled = String::new();
        for line_and_end in expected.split_inclusive('\n') {
            let line = line_and_end.trim_end_matches('\n');
            let actual_line = if is_blank(line) { None } else { actual_lines.next() };
            respelled += match actual_line {
                Some(given) if given != line && self.same_output(line, given) => given,
                _ => line,
            };
            respelled += &line_and_end[line.len()..];
        }
        respelled
    }
}

/// `text` with one spelling for what has two: `-0.00` is `0.00`, and an `e` followed by an accent
/// is `é`.
pub fn usual_form(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if !is_nfc(&text) {
        text = text.nfc().collect::<String>().into();
    }
    if text.contains("-0") {
        // Not the `-0` in a date, in a subtraction such as `5-0`, or at the start of `-0.5`.
        let number = pattern!(r"(?-u:\B)-([$€£]?[0-9]+([.,][0-9]+)?)");
        let unsigned = number.replace_all(&text, |found: &Captures| {
            let (signed, unsigned) = (&found[0], &found[1]);
            let is_zero = !unsigned.contains(|digit| ('1'..='9').contains(&digit));
            if is_zero { unsigned } else { signed }.to_owned()
        });
        text = unsigned.into_owned().into();
    }
    text
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Whether both have as many items, and each is the same as the one beside it.
fn all_pairs<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
    is_same: impl Fn(&str, &str) -> bool,
) -> bool {
    let all_match = expected.all(|right| actual.next().is_some_and(|given| is_same(right, given)));
    all_match && actual.next().is_none()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn tolerance_applies_to_numbers_inside_sentences() {
        let rules = Comparison { tolerance: Some(Tolerance::Scaled(0.01)), ..Default::default() };
        assert!(rules.same_dialogue("Total: $0.50.", "Total:$0.51."));
        assert!(!rules.same_dialogue("Total: $0.50.", "Total: $0.52."));
        assert!(!rules.same_dialogue("-3.0", "3.0"));
        assert!(rules.same_output("1000 x", "1e3\nx"));
        assert!(rules.same_output("Total: $3.50,", "Total: $3.5,"));
    }

    #[test]
    fn punctuation_beside_a_number_is_not_part_of_it() {
        let rules = Comparison { tolerance: Some(Tolerance::Scaled(0.01)), ..Default::default() };
        for (a, b) in [
            ("It is 85.00.", "It is 85."),
            ("-40.00-32.00", "-40.0 - 32.0"),
            ("1+2", "1 + 2.0"),
            ("is 4.44", "is +4.44"),
            ("is 0.00", "is -0.00"),
        ] {
            assert!(rules.same_dialogue(a, b) && rules.same_dialogue(b, a), "{a}");
        }
        assert!(!rules.same_dialogue("1+2", "1 2") && !rules.same_dialogue("85.00.", "85"));
    }

    #[test]
    fn a_line_within_the_tolerance_is_no_difference() {
        let rules = Comparison { tolerance: Some(Tolerance::Scaled(0.01)), ..Default::default() };
        assert_eq!(rules.respelled("a 1.00\n\nb 2.00\n", "a 1\nb 3"), "a 1\n\nb 2.00\n");
    }

    #[test]
    fn an_absolute_tolerance_does_not_grow_with_the_number() {
        let rules = Comparison { tolerance: Some(Tolerance::Absolute(0.01)), ..Default::default() };
        assert!(rules.same_output("1000.00", "1000.01"));
        assert!(!rules.same_output("1000", "1009"));
    }

    #[test]
    fn two_spellings_of_one_thing_are_the_same() {
        let rules = Comparison::default();
        assert!(rules.same_output("0.00", "-0.00") && rules.same_dialogue("x=-0", "x = 0"));
        assert!(rules.same_dialogue("caf\u{e9}", "cafe\u{301}"));
        assert!(rules.same_dialogue("5 - 0", "5 -0"));
        assert!(!rules.same_output("0.05", "-0.05") && !rules.same_output("50", "5-0"));
    }

    #[test]
    fn by_lines_only_the_blanks_at_the_ends_are_free() {
        let rules =
            Comparison { exact_white_space: true, ignore_line_ends: true, ..Default::default() };
        assert!(
            rules.same_output(" *\n***\n", " * \n***  \n\n")
                && rules.same_dialogue(" *\n***", " * \n***\n")
        );
        assert!(
            !rules.same_output(" *\n***\n", "*\n***\n")
                && !rules.same_dialogue(" *\n***", " * ***")
        );
    }

    #[test]
    fn piped_tokens_end_only_at_white_space() {
        let rules = Comparison::default();
        assert!(rules.same_output("1 2\n", "1\n\n2"));
        assert!(!rules.same_output("-1", "- 1"));
        assert!(!rules.same_output("1 2", "1 2 3"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_text_is_the_same_as_itself_and_any_other_can_be_compared(
            text in "(.|[-+.e01 \n]|inf|NaN){0,20}",
            other in "(.|[-+.e01 \n]){0,20}",
            exact_white_space: bool,
            ignore_case: bool,
            tolerance in prop::option::of(0.0..1.0),
        ) {
            let tolerance = tolerance.map(Tolerance::Scaled);
            let masks = vec![Mask::new("1+e", ignore_case).unwrap()];
            let rules = Comparison { exact_white_space, ignore_line_ends: ignore_case, ignore_case, tolerance, masks };
            prop_assert!(rules.same_dialogue(&text, &text) && rules.same_output(&text, &text));
            prop_assert!(same_wording(&text, &text, exact_white_space));
            prop_assert_eq!(&rules.respelled(&text, &text), &text);
            rules.same_dialogue(&text, &other);
            rules.respelled(&text, &other);
            same_wording(&text, &other, exact_white_space);
        }
    }
}
