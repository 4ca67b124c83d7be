//! One reply, split into runs of digits and everything else.

use std::ops::Range;

use crate::transcript::tokens::{Kind, Token, tokens};

/// The digits in a guess. Fewer numbers in a row than this are lone numbers.
const GUESS_LENGTH: usize = 4;
/// A row of a table has at most the number of the turn, a guess, and a score of two numbers.
const LONGEST_TABLE_ROW: usize = 1 + GUESS_LENGTH + 2;
/// The punctuation between two numbers of a run, as in `'1', '6'`.
const LONGEST_SEPARATOR: usize = 3;

/// Four or more numbers in a row, or one number of four or more digits: `1 6 7 8`, `1678`.
#[derive(Clone, Debug)]
pub struct DigitRun {
    pub digits: Vec<u8>,
    pub span: Range<usize>,
    pub line: usize,
}

pub struct Reply<'a> {
    pub text: &'a str,
    /// Everything but the runs.
    pub tokens: Vec<Token<'a>>,
    pub runs: Vec<DigitRun>,
}

impl<'a> Reply<'a> {
    /// `guesses` are those typed so far: a program may echo them right next to their scores.
    pub fn split(text: &'a str, guesses: &[[u8; 4]]) -> Self {
        let all: Vec<Token> = tokens(text).collect();
        let mut reply = Self { text, tokens: Vec::with_capacity(all.len()), runs: Vec::new() };
        let mut at = 0;
        while at < all.len() {
            let members = run_at(&all, at, guesses);
            if let Some(&last) = members.last() {
                reply.runs.push(DigitRun {
                    digits: digits_of(&all, &members),
                    span: all[at].start..all[last].span().end,
                    line: all[at].line,
                });
                at = last + 1;
            } else {
                reply.tokens.push(all[at]);
                at += 1;
            }
        }
        reply
    }

    pub fn line(&self, number: usize) -> &'a str {
        self.text.split('\n').nth(number).unwrap_or_default()
    }

    /// Drops the tokens of the other lines. `keep` is given each line's number and text.
    pub fn keep_lines(&mut self, keep: impl Fn(usize, &str) -> bool) {
        let is_kept: Vec<bool> =
            self.text.split('\n').enumerate().map(|(number, line)| keep(number, line)).collect();
        self.tokens.retain(|token| is_kept[token.line]);
    }
}

/// The digits of one long number, or the values of several short ones.
fn digits_of(all: &[Token], members: &[usize]) -> Vec<u8> {
    if let [only] = *members {
        return all[only].text.bytes().map(|digit| digit - b'0').collect();
    }
    members.iter().map(|&member| all[member].text.parse().unwrap_or(u8::MAX)).collect()
}

/// The indices of the numbers in the run that starts at `start`. Empty if none starts there.
fn run_at(all: &[Token], start: usize, guesses: &[[u8; 4]]) -> Vec<usize> {
    if all[start].kind != Kind::Number {
        return Vec::new();
    }
    if all[start].text.len() >= GUESS_LENGTH {
        return vec![start];
    }
    let mut members = numbers_in_a_row(all, start);
    if members.len() < GUESS_LENGTH {
        return Vec::new();
    }
    let echo_at = echo_in_table_row(&digits_of(all, &members), guesses);
    if echo_at == Some(1) && members.len() > 1 + GUESS_LENGTH {
        // This number is the turn's, and the run starts at the next one.
        return Vec::new();
    }
    // In `1 6 7 8 5 guesses`, the last number belongs to the word.
    let after = all.get(members[members.len() - 1] + 1);
    let word_follows =
        after.is_some_and(|next| next.kind == Kind::Word && next.line == all[start].line);
    if echo_at == Some(0) || members.len() == GUESS_LENGTH + 1 && word_follows {
        members.truncate(GUESS_LENGTH);
    }
    members
}

/// Where a guess starts among the numbers of a row of a table, such as `3  1 2 3 4  0 2`.
fn echo_in_table_row(numbers: &[u8], guesses: &[[u8; 4]]) -> Option<usize> {
    if numbers.len() > LONGEST_TABLE_ROW {
        return None;
    }
    numbers.windows(GUESS_LENGTH).position(|four| guesses.iter().any(|guess| guess == four))
}

/// The indices of the short numbers from `start` on that have the same separator between them.
fn numbers_in_a_row(all: &[Token], start: usize) -> Vec<usize> {
    let mut members = vec![start];
    let mut first_separator = None;
    let mut last = start;
    while let Some(next) = next_short_number(all, last) {
        let separator: String = all[last + 1..next].iter().map(|token| token.text).collect();
        // A run goes on over a line break only if it is printed one number to a line.
        let ends_its_line = all.get(next + 1).is_none_or(|after| after.line > all[next].line);
        let is_alone = ends_its_line && separator.is_empty();
        if all[next].line != all[last].line && !is_alone {
            break;
        }
        if *first_separator.get_or_insert_with(|| separator.clone()) != separator {
            break;
        }
        members.push(next);
        last = next;
    }
    members
}

/// The short number that follows the token at `last`, with at most a separator between.
fn next_short_number(all: &[Token], last: usize) -> Option<usize> {
    let mut within_reach = (last + 1..all.len()).take(LONGEST_SEPARATOR + 1);
    let next = within_reach.find(|&at| all[at].kind != Kind::Symbol)?;
    let is_short_number = all[next].kind == Kind::Number && all[next].text.len() < GUESS_LENGTH;
    is_short_number.then_some(next)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn runs(text: &str) -> Vec<Vec<u8>> {
        Reply::split(text, &[[1, 2, 3, 4]]).runs.into_iter().map(|run| run.digits).collect()
    }

    #[test]
    fn a_secret_is_found_however_it_is_spaced() {
        for text in [
            "is 1 6 7 8",
            "is 1678!",
            "[1, 6, 7, 8], 5 tries",
            "1-6-7-8",
            "is\n1\n6\n7\n8\nok",
            "1 6 7 8 5 guesses",
        ] {
            assert_eq!(runs(text), [[1, 6, 7, 8]], "{text}");
        }
        assert_eq!(runs("is 1 6 7 8 3\n"), [[1, 6, 7, 8, 3]]);
    }

    #[test]
    fn an_echo_in_a_table_leaves_the_score() {
        let reply = Reply::split(" 7   1 2 3 4   0   2\n", &[[1, 2, 3, 4]]);
        let left: Vec<&str> = reply.tokens.iter().map(|token| token.text).collect();
        assert_eq!(left, ["7", "0", "2"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn four_digits_are_read_back(digits in prop::array::uniform4(0..10u8), gap in "|, | |-") {
            let written = digits.map(|digit| digit.to_string()).join(&gap);
            prop_assert_eq!(runs(&format!("It was {written}.\n")), [digits]);
        }

        #[test]
        fn every_run_starts_and_ends_with_a_digit(text in "[0-9 ,é\na-]{0,40}") {
            for run in Reply::split(&text, &[[1, 2, 3, 4]]).runs {
                let written = text[run.span].as_bytes();
                prop_assert!(written[0].is_ascii_digit() && written[written.len() - 1].is_ascii_digit());
                prop_assert!(run.digits.len() >= GUESS_LENGTH);
            }
        }
    }
}
