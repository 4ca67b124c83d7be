//! Whether two texts say the same, under an assignment's rules of comparison.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Transcript;
use super::mask::Mask;
use super::tokens::{Kind, singular, tokens};
use crate::text::pattern;

/// How far a number may be from the right one.
#[derive(Clone, Copy, Debug)]
pub enum Tolerance {
    /// This share of the right number, or this much outright if the right number is below 1.
    Scaled(f64),
    Absolute(f64),
}

impl Tolerance {
    fn allows(self, right: f64, given: f64) -> bool {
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
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// What these match is not compared.
    pub masks: Vec<Mask>,
}

impl Comparison {
    /// `text` with each masked part replaced by a placeholder.
    pub fn masked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.masks.iter().fold(text.into(), |text, mask| mask.hide(&text).into_owned().into())
    }

    /// A game's text with the masks applied to each reply apart, so that none touches a typed line.
    pub fn masked_game(&self, game: &Transcript) -> String {
        let (mut game, last) = (game.clone(), game.exchanges.len());
        for lines in 0..=last {
            // A snapshot does not keep the white space at its end, so no mask may depend on that.
            let reply =
                if lines == last { game.reply(lines).trim_end() } else { game.reply(lines) };
            *game.reply_mut(lines) = self.masked(reply).into_owned();
        }
        game.text()
    }

    /// One spelling for all dialogues that differ only in what is ignored, tolerance aside.
    pub fn normal_form(&self, text: &str) -> String {
        let text = self.folded(text);
        if self.exact_white_space {
            return text.trim_end().to_owned();
        }
        tokens(&text).flat_map(|token| [token.text, " "]).collect()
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
        let spacing = |text| str::matches(text, char::is_whitespace);
        let is_same = |a: &str, b: &str| a == b || self.tolerance.is_some() && self.is_near(a, b);
        all_pairs(expected.split_whitespace(), actual.split_whitespace(), is_same)
            && match (self.exact_white_space, self.tolerance) {
                (false, _) => true,
                (true, None) => expected == actual,
                (true, Some(_)) => spacing(&expected).eq(spacing(&actual)),
            }
    }

    fn folded<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = self.masked(text);
        if self.ignore_case { text.to_lowercase().into() } else { text }
    }

    /// The same but for numbers within the tolerance. A `-` or `+` may be a sign or punctuation.
    fn is_near(&self, expected: &str, actual: &str) -> bool {
        let near = |a: &str, b: &str| match (self.tolerance, a.parse::<f64>(), b.parse::<f64>()) {
            (Some(tolerance), Ok(a), Ok(b)) => tolerance.allows(a, b),
            _ => false,
        };
        let with_signs =
            pattern!(r"((?-u:\B)[-+])?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?|\p{L}+|(?s:.)");
        let without = pattern!(r"[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?|\p{L}+|(?s:.)");
        // Millions of bare numbers are the usual large test, and need no splitting.
        near(expected, actual)
            || [with_signs, without].iter().any(|piece| {
                let pieces = |text| {
                    let pieces = piece.find_iter(str::trim_end(text)).map(|found| found.as_str());
                    pieces.filter(|piece| self.exact_white_space || !piece.trim().is_empty())
                };
                all_pairs(pieces(expected), pieces(actual), |a, b| a == b || near(a, b))
            })
    }

    /// `expected` with each line that `actual` has right in `actual`'s own spelling, so that a
    /// diff of the two shows only what counts.
    pub fn respelled(&self, expected: &str, actual: &str) -> String {
        let is_usual = usual_form(expected) == expected && usual_form(actual) == actual;
        if self.tolerance.is_none() && !self.ignore_case && is_usual {
            return expected.into();
        }
        let is_text = |line: &&str| !line.trim().is_empty();
        let mut theirs = actual.lines().filter(is_text);
        let mut respelled = String::new();
        for line in expected.split_inclusive('\n') {
            let own = line.trim_end_matches('\n');
            let other = is_text(&line).then(|| theirs.next()).flatten();
            let is_right = |other: &&str| own != *other && self.same_output(own, other);
            respelled.extend([other.filter(is_right).unwrap_or(own), &line[own.len()..]]);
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
        let unsigned = number.replace_all(&text, |found: &regex::Captures| {
            let is_zero = !found[1].contains(|c| ('1'..='9').contains(&c));
            found[usize::from(is_zero)].to_owned()
        });
        text = unsigned.into_owned().into();
    }
    text
}

fn all_pairs<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
    is_same: impl Fn(&str, &str) -> bool,
) -> bool {
    expected.all(|a| actual.next().is_some_and(|b| is_same(a, b))) && actual.next().is_none()
}

/// The built-in games' `wording`: the same words and symbols, whatever the numbers.
///
/// After a 1, the singular and the plural are both right. Under `strict` the white space must be
/// the same too, though a wider number may take some of its padding.
pub fn same_wording(expected: &str, actual: &str, strict: bool) -> bool {
    let (mut wanted, mut found) = (tokens(expected), tokens(actual));
    let (mut after_one, mut ends) = (false, (0, 0));
    let same = wanted.all(|a| {
        // A negative number is a wrong number, not a wrong word.
        let Some(b) = found.find(|b| {
            !(a.kind == Kind::Number
                && b.text == "-"
                && actual[b.start + 1..].starts_with(char::is_numeric))
        }) else {
            return false;
        };
        let numbers = a.kind == Kind::Number && b.kind == Kind::Number;
        let alike =
            a.text == b.text || numbers || after_one && singular(a.text) == singular(b.text);
        let spaced = expected[ends.0..a.start] == actual[ends.1..b.start]
            || numbers && a.span().end - ends.0 == b.span().end - ends.1;
        (after_one, ends) = (b.text == "1", (a.span().end, b.span().end));
        alike && (spaced || !strict)
    });
    let tail = |text: &'_ str, end: usize| text[end..].trim_end_matches('\n').to_owned();
    same && found.next().is_none() && (!strict || tail(expected, ends.0) == tail(actual, ends.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording_ignores_numbers_and_spacing_but_not_case() {
        assert!(same_wording("bulls = 1 cows = 0\n", "\n\tbulls=3  cows = 0", false));
        assert!(same_wording("in 1 guesses", "in 1 guess", false));
        assert!(!same_wording("in 2 guesses", "in 2 guess", false));
        assert!(!same_wording("Your Guess?", "Your guess?", false));
        assert!(!same_wording("1 6 7 8", "1678", false));
        assert!(!same_wording("Move? ", "Move?", true));
    }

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
    fn piped_tokens_end_only_at_white_space() {
        let rules = Comparison::default();
        assert!(rules.same_output("1 2\n", "1\n\n2"));
        assert!(!rules.same_output("-1", "- 1"));
        assert!(!rules.same_output("1 2", "1 2 3"));
    }
}
