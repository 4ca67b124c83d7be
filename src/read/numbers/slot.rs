//! The places in a reply where a program may put a number.

use std::ops::Range;

use super::reply::Reply;
use crate::transcript::tokens::{Kind, Token, singular};

/// A word this short has no plural ending: in `1A 2s`, the `s` is the label.
const LONGEST_ABBREVIATION: usize = 2;

/// Where in a reply one number stands. Words are given as their [`stem`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// The next number after the last use of a word: `hits = 1`.
    After(String),
    /// The number just before the last use of a word: `1 hit`, `1A`.
    Before(String),
    /// The same two, by the word's first use.
    AfterFirst(String),
    BeforeFirst(String),
    /// By position among the lone numbers.
    Nth(usize),
    NthFromEnd(usize),
    /// How often a word is used, less the uses that every reply has: `HIT HIT MISS`.
    WordTally {
        word: String,
        always: usize,
    },
    /// The same for a character: `++-`.
    MarkTally {
        mark: char,
        always: usize,
    },
}

/// A number that was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub value: i64,
    /// Where it stands, if it is written out. A tally is not.
    pub span: Option<Range<usize>>,
}

impl Reading {
    pub fn implied(value: i64) -> Self {
        Self { value, span: None }
    }

    fn written(value: i64, span: Range<usize>) -> Self {
        Self { value, span: Some(span) }
    }
}

impl Slot {
    pub fn read(&self, reply: &Reply) -> Option<Reading> {
        let tokens = &reply.tokens[..];
        let mut numbers = tokens.iter().filter(|token| token.value().is_some());
        match self {
            Self::After(word) => uses(tokens, word).rev().find_map(|at| number_after(reply, at)),
            Self::Before(word) => uses(tokens, word).rev().find_map(|at| number_before(tokens, at)),
            Self::AfterFirst(word) => uses(tokens, word).find_map(|at| number_after(reply, at)),
            Self::BeforeFirst(word) => uses(tokens, word).find_map(|at| number_before(tokens, at)),
            Self::Nth(nth) => number_in(numbers.nth(*nth)?),
            Self::NthFromEnd(nth) => number_in(numbers.nth_back(*nth)?),
            Self::WordTally { word, always } => {
                Some(Reading::implied(uses(tokens, word).count() as i64 - *always as i64))
            }
            Self::MarkTally { mark, always } => {
                let marks = tokens.iter().flat_map(|token| token.text.matches(*mark)).count();
                Some(Reading::implied(marks as i64 - *always as i64))
            }
        }
    }

    pub fn is_tally(&self) -> bool {
        matches!(self, Self::WordTally { .. } | Self::MarkTally { .. })
    }
}

/// A word in lower case, without a plural ending.
pub fn stem(word: &str) -> String {
    without_plural(&word.to_lowercase()).into()
}

fn without_plural(word: &str) -> &str {
    if word.len() > LONGEST_ABBREVIATION { singular(word) } else { word }
}

/// The indices of the tokens that are this word.
fn uses(tokens: &[Token], stem: &str) -> impl DoubleEndedIterator<Item = usize> {
    (0..tokens.len()).filter(move |&at| {
        let text = without_plural(tokens[at].text);
        text.eq_ignore_ascii_case(stem) || !text.is_ascii() && text.to_lowercase() == stem
    })
}

/// The number that a token gives, in digits or in words. `no` and `none` are 0.
fn number_in(token: &Token) -> Option<Reading> {
    if let Some(value) = token.value() {
        return Some(Reading::written(i64::try_from(value).unwrap_or(i64::MAX), token.span()));
    }
    let means_zero = ["no", "none"].iter().any(|word| word.eq_ignore_ascii_case(token.text));
    if means_zero { Some(Reading::written(0, token.span())) } else { None }
}

/// The first number after the token at `label_at`, on its line.
fn number_after(reply: &Reply, label_at: usize) -> Option<Reading> {
    let label = &reply.tokens[label_at];
    for token in reply.tokens[label_at + 1..].iter().take_while(|token| token.line == label.line) {
        let Some(number) = number_in(token) else { continue };
        let is_negative = label.kind == Kind::Word && reply.text[..token.start].ends_with(" -");
        if is_negative {
            return Some(Reading::written(-number.value, token.start - 1..token.span().end));
        }
        return Some(number);
    }
    None
}

/// The last number before the token at `label_at`, in its phrase. `a hit` is 1.
fn number_before(tokens: &[Token], label_at: usize) -> Option<Reading> {
    let line = tokens[label_at].line;
    let earlier = tokens[..label_at].iter().rev().take_while(|token| token.line == line);
    for (tokens_between, token) in earlier.enumerate() {
        if let Some(number) = number_in(token) {
            return Some(number);
        }
        if tokens_between == 0 && ["a", "an", "A", "An"].contains(&token.text) {
            return Some(Reading::written(1, token.span()));
        }
        // A comma or an `and` ends the phrase that a number belongs to.
        if [",", "and"].contains(&token.text) {
            break;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(slot: Slot, text: &str) -> Option<i64> {
        slot.read(&Reply::split(text, &[])).map(|reading| reading.value)
    }

    #[test]
    fn a_number_before_a_word_may_be_a_word_but_stays_in_its_phrase() {
        let hits = |text| read(Slot::Before("hit".into()), text);
        assert_eq!(["2 Hits", "a hit", "no hits", "three hits"].map(hits), [2, 1, 0, 3].map(Some));
        assert_eq!(["1 miss and hits", "1\nhit"].map(hits), [None, None]);
    }

    #[test]
    fn a_word_that_is_used_twice_has_two_slots() {
        let text = "hits = -1\nhits so far: 7";
        assert_eq!(read(Slot::AfterFirst("hit".into()), text), Some(-1));
        assert_eq!(read(Slot::After("hit".into()), text), Some(7));
    }

    #[test]
    fn a_tally_leaves_out_what_every_reply_has() {
        assert_eq!(read(Slot::MarkTally { mark: '+', always: 1 }, "(+) ++-"), Some(2));
        assert_eq!(read(Slot::WordTally { word: "hit".into(), always: 0 }, "HIT HIT"), Some(2));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_reading_lies_within_its_reply(text in "(hit|a|no|[0-9 ,é\n-]){0,20}") {
            let reply = Reply::split(&text, &[]);
            for slot in [Slot::After("hit".into()), Slot::Before("hit".into()), Slot::NthFromEnd(1)] {
                if let Some(reading) = slot.read(&reply) {
                    prop_assert!(text.get(reading.span.unwrap()).is_some());
                }
            }
        }
    }
}
