//! Noticing that a program refuses some valid guesses, so that a refusal is not read as a score.

use std::fmt;

use playgrade::moo::Digits;

/// The guesses that a program refuses, and what it says to them.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub guesses: RefusedGuesses,
    pub words: String,
}

/// The rules that students make up for what a valid guess is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefusedGuesses {
    LeadingZero,
    Holding(u8),
}

impl RefusedGuesses {
    fn all() -> impl Iterator<Item = Self> {
        [Self::LeadingZero].into_iter().chain((0..10).map(Self::Holding))
    }

    fn covers(self, guess: Digits) -> bool {
        match self {
            Self::LeadingZero => guess[0] == 0,
            Self::Holding(digit) => guess.contains(&digit),
        }
    }
}

impl fmt::Display for RefusedGuesses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LeadingZero => write!(f, "starts with 0"),
            Self::Holding(digit) => write!(f, "holds a {digit}"),
        }
    }
}

impl Refusal {
    /// Looks among replies to guesses of distinct digits for words that depend on the guess alone:
    /// every guess under some rule gets them, and no other guess does. A score cannot do that.
    pub fn learn(replies: &[(Digits, &str)]) -> Option<Self> {
        for rule in RefusedGuesses::all() {
            let covered: Vec<_> = replies.iter().filter(|(guess, _)| rule.covers(*guess)).collect();
            // One reply is no pattern, and a rule that covers every guess was never put to the test.
            if covered.len() < 2 || covered.len() == replies.len() {
                continue;
            }
            let (_, first_reply) = covered[0];
            let words = without_prompt(first_reply);
            let is_a_score = ["bull", "cow"].iter().any(|word| words.to_lowercase().contains(word));
            let follows_rule = replies
                .iter()
                .all(|(guess, reply)| rule.covers(*guess) == (without_prompt(reply) == words));
            if follows_rule && !is_a_score {
                return Some(Self { guesses: rule, words: words.into() });
            }
        }
        None
    }

    pub fn is_reply(&self, guess: Digits, reply: &str) -> bool {
        self.guesses.covers(guess) && without_prompt(reply) == self.words
    }
}

fn without_prompt(reply: &str) -> &str {
    reply.rsplit_once('\n').map_or("", |(before, _)| before.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_every_leading_zero_gets_are_a_refusal() {
        let replies = [
            ([0, 1, 2, 3], "Again.\n1> "),
            ([4, 0, 2, 3], "1A2B\n2> "),
            ([0, 5, 6, 7], "Again.\n3> "),
        ];
        let refusal = Refusal { guesses: RefusedGuesses::LeadingZero, words: "Again.".into() };
        assert_eq!(Refusal::learn(&replies), Some(refusal));
    }

    #[test]
    fn words_that_other_guesses_get_too_are_a_score() {
        let replies = [
            ([0, 1, 2, 3], "Nothing\n> "),
            ([0, 5, 6, 7], "Nothing\n> "),
            ([8, 9, 1, 5], "Nothing\n> "),
            ([8, 9, 2, 0], "1A\n> "),
            ([1, 5, 6, 3], "2B\n> "),
        ];
        assert_eq!(Refusal::learn(&replies), None);
    }
}
