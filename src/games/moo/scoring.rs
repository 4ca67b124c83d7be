//! Secrets, guesses, and their right scores.

use std::ops::{Index, IndexMut, RangeInclusive};

use playgrade::moo::{Digits, score};

use super::check::MooCheck;
use crate::assignment::manifest::Repeats;

/// The bulls of a guess that wins.
pub const ALL_BULLS: i64 = 4;

/// If each digit is in one secret in five, one is missing from this many with a chance of at most
/// 10 x 0.8^73, which is under one in a million.
pub const SECRETS_NEEDED: usize = 73;

/// One of the two numbers in a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScorePart {
    Bulls,
    Cows,
}

impl ScorePart {
    pub const BOTH: [Self; 2] = [Self::Bulls, Self::Cows];

    pub fn other(self) -> Self {
        match self {
            Self::Bulls => Self::Cows,
            Self::Cows => Self::Bulls,
        }
    }

    pub fn check(self) -> MooCheck {
        match self {
            Self::Bulls => MooCheck::Bulls,
            Self::Cows => MooCheck::Cows,
        }
    }

    /// In the singular.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bulls => "bull",
            Self::Cows => "cow",
        }
    }
}

/// Something for each part of a score, such as its number or its place in a reply.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BullsAndCows<T> {
    pub bulls: T,
    pub cows: T,
}

impl<T> BullsAndCows<T> {
    pub fn from_fn(of_part: impl Fn(ScorePart) -> T) -> Self {
        Self { bulls: of_part(ScorePart::Bulls), cows: of_part(ScorePart::Cows) }
    }
}

impl<T> BullsAndCows<Option<T>> {
    pub fn has_either(&self) -> bool {
        self.bulls.is_some() || self.cows.is_some()
    }
}

impl<T> Index<ScorePart> for BullsAndCows<T> {
    type Output = T;

    fn index(&self, part: ScorePart) -> &T {
        match part {
            ScorePart::Bulls => &self.bulls,
            ScorePart::Cows => &self.cows,
        }
    }
}

impl<T> IndexMut<ScorePart> for BullsAndCows<T> {
    fn index_mut(&mut self, part: ScorePart) -> &mut T {
        match part {
            ScorePart::Bulls => &mut self.bulls,
            ScorePart::Cows => &mut self.cows,
        }
    }
}

/// One guess at a known secret.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub secret: Digits,
    pub guess: Digits,
    /// The score that the program gave the guess before. A counter that is never reset adds to it.
    pub previous_score: BullsAndCows<i64>,
}

impl Attempt {
    pub fn new(secret: Digits, guess: Digits) -> Self {
        Self { secret, guess, previous_score: BullsAndCows::default() }
    }

    pub fn right_score(&self) -> BullsAndCows<i64> {
        let score = score(self.secret, self.guess);
        BullsAndCows { bulls: score.bulls.into(), cows: score.cows.into() }
    }

    /// The numbers that are right for one part. A guess that repeats a digit may have several right
    /// counts of cows, unless the instructor has chosen one rule.
    pub fn right_range(&self, part: ScorePart, rule: Option<Repeats>) -> RangeInclusive<i64> {
        let by_mastermind = self.right_score()[part];
        match (part, rule) {
            (ScorePart::Bulls, _) | (_, Some(Repeats::Mastermind)) => by_mastermind..=by_mastermind,
            (_, Some(Repeats::EachGuessDigit)) => self.misplaced_copies()..=self.misplaced_copies(),
            (_, None) => by_mastermind..=self.misplaced_copies(),
        }
    }

    /// The cows, if every copy of a digit counts.
    pub fn misplaced_copies(&self) -> i64 {
        self.matches_where(|in_secret, in_guess| in_secret != in_guess)
    }

    /// How many pairs of a place in the secret and a place in the guess hold the same digit, among
    /// the pairs that are compared.
    pub fn matches_where(&self, is_compared: fn(usize, usize) -> bool) -> i64 {
        let mut matches = 0;
        for (in_secret, digit) in self.secret.iter().enumerate() {
            for (in_guess, guessed) in self.guess.iter().enumerate() {
                if digit == guessed && is_compared(in_secret, in_guess) {
                    matches += 1;
                }
            }
        }
        matches
    }
}

/// Whether these are four different digits. A faulty secret may hold a 10, which is no digit.
pub fn is_distinct(digits: &Digits) -> bool {
    (0..4).all(|place| digits[place] <= 9 && !digits[..place].contains(&digits[place]))
}

pub fn digits_missing_from<'a>(secrets: impl IntoIterator<Item = &'a Digits>) -> Vec<u8> {
    let mut missing: Vec<u8> = (0..10).collect();
    for secret in secrets {
        missing.retain(|digit| !secret.contains(digit));
    }
    missing
}

/// `4 5 6 7`.
pub fn spaced(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// `4567`.
pub fn unspaced(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect()
}

/// The two ways to type a guess.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum GuessForm {
    #[default]
    Spaced,
    Compact,
}

impl GuessForm {
    pub fn write(self, guess: &[u8]) -> String {
        match self {
            Self::Spaced => spaced(guess),
            Self::Compact => unspaced(guess),
        }
    }
}

#[test]
fn a_repeated_digit_has_a_range_of_cows_unless_a_rule_is_named() {
    let attempt = Attempt::new([1, 6, 7, 8], [1, 1, 1, 1]);
    assert_eq!(attempt.right_range(ScorePart::Bulls, None), 1..=1);
    assert_eq!(attempt.right_range(ScorePart::Cows, None), 0..=3);
    assert_eq!(attempt.right_range(ScorePart::Cows, Some(Repeats::Mastermind)), 0..=0);
    assert_eq!(attempt.right_range(ScorePart::Cows, Some(Repeats::EachGuessDigit)), 3..=3);
}
