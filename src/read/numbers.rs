//! One reply of a Moo, split into four-digit numbers and the lone numbers that may be a score.

use std::ops::Range;

use playgrade::moo::Digits;

use crate::transcript::tokens::{Kind, Token, singular, tokens};

/// Four or more numbers in a row, or one number of four or more digits.
#[derive(Clone, Debug)]
pub struct Run {
    pub digits: Vec<u8>,
    pub span: Range<usize>,
    pub line: usize,
}

pub struct Reply<'a> {
    pub text: &'a str,
    /// Everything but the runs.
    pub tokens: Vec<Token<'a>>,
    pub runs: Vec<Run>,
}

impl<'a> Reply<'a> {
    /// `guesses` are those typed so far: a program may echo them right next to their scores.
    pub fn split(text: &'a str, guesses: &[Digits]) -> Self {
        let all: Vec<Token> = tokens(text).collect();
        let (mut kept, mut runs, mut at) = (Vec::with_capacity(all.len()), Vec::new(), 0);
        while at < all.len() {
            let members = run_at(&all, at, guesses);
            let Some(&last) = members.last() else {
                kept.push(all[at]);
                at += 1;
                continue;
            };
            let digits = match members[..] {
                [only] => all[only].text.bytes().map(|digit| digit - b'0').collect(),
                _ => members.iter().map(|&member| small(&all[member])).collect(),
            };
            runs.push(Run {
                digits,
                span: all[at].start..all[last].span().end,
                line: all[at].line,
            });
            at = last + 1;
        }
        Self { text, tokens: kept, runs }
    }

    pub fn line(&self, number: usize) -> &'a str {
        self.text.split('\n').nth(number).unwrap_or_default()
    }

    /// Leaves only the tokens that can hold a score.
    pub fn keep_lines(&mut self, keep: impl Fn(usize, &str) -> bool) {
        let kept: Vec<bool> =
            self.text.split('\n').enumerate().map(|(number, line)| keep(number, line)).collect();
        self.tokens.retain(|token| kept[token.line]);
    }
}

fn small(token: &Token) -> u8 {
    token.text.parse().unwrap_or(u8::MAX)
}

/// The number tokens of the run that starts at `start`, if one does.
fn run_at(all: &[Token], start: usize, guesses: &[Digits]) -> Vec<usize> {
    if all[start].kind != Kind::Number {
        return Vec::new();
    } else if all[start].text.len() >= 4 {
        return vec![start];
    }
    let (mut members, mut separator) = (vec![start], None);
    loop {
        let last = members[members.len() - 1];
        let next = (last + 1..all.len().min(last + 5)).find(|&at| all[at].kind != Kind::Symbol);
        let Some(next) = next.filter(|&at| all[at].kind == Kind::Number && all[at].text.len() < 4)
        else {
            break;
        };
        let alone =
            all.get(next + 1).is_none_or(|after| after.line > all[next].line) && next == last + 1;
        let between: String = all[last + 1..next].iter().map(|token| token.text).collect();
        if all[next].line != all[last].line && !alone
            || *separator.get_or_insert_with(|| between.clone()) != between
        {
            break;
        }
        members.push(next);
    }
    let digits: Vec<u8> = members.iter().map(|&member| small(&all[member])).collect();
    let word_follows = all
        .get(members[members.len() - 1] + 1)
        .is_some_and(|next| next.kind == Kind::Word && next.line == all[start].line);
    // A row of a table, such as `3  1 2 3 4  0 2`, has a guess among other numbers.
    match digits
        .windows(4)
        .position(|four| digits.len() <= 7 && guesses.iter().any(|guess| guess == four))
    {
        Some(0) => members.truncate(4),
        Some(1) if digits.len() > 5 => members.clear(),
        _ if members.len() == 5 && word_follows => members.truncate(4),
        _ if members.len() < 4 => members.clear(),
        _ => {}
    }
    members
}

/// Where in a reply one number of the score stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// The next number after the last use of a word: `bulls = 1`.
    After(String),
    /// The number just before the last use of a word: `1 bull`, `1A`.
    Before(String),
    /// The same two, by the word's first use.
    AfterFirst(String),
    BeforeFirst(String),
    /// By position among the lone numbers.
    Nth(usize),
    NthFromEnd(usize),
    /// How often a word is used, less how often it always is: `BULL BULL COW`.
    Words(String, usize),
    /// The same for a character: `++-`.
    Marks(char, usize),
}

/// A number that was read, and where it stands if it is written out.
pub type Reading = (i64, Option<Range<usize>>);

pub fn stem(word: &str) -> String {
    let lower = word.to_lowercase();
    if lower.len() > 2 { singular(&lower).into() } else { lower }
}

fn is_word(token: &Token, stem: &str) -> bool {
    let text = if token.text.len() > 2 { singular(token.text) } else { token.text };
    text.eq_ignore_ascii_case(stem) || !text.is_ascii() && text.to_lowercase() == stem
}

fn amount(token: &Token) -> Option<i64> {
    let is = |words: &[&str]| {
        token.kind == Kind::Word && words.iter().any(|word| word.eq_ignore_ascii_case(token.text))
    };
    token
        .value()
        .map(|value| value.min(i64::MAX as usize) as i64)
        .or(is(&["no", "none"]).then_some(0))
}

impl Slot {
    pub fn read(&self, reply: &Reply) -> Option<Reading> {
        let all = &reply.tokens;
        let number = |at: usize| Some((amount(&all[at])?, Some(all[at].span())));
        let uses = |stem| (0..all.len()).filter(move |&at| is_word(&all[at], stem));
        let after = |word: usize| {
            let mut same_line =
                (word + 1..all.len()).take_while(|&at| all[at].line == all[word].line);
            let at = same_line.find(|&at| amount(&all[at]).is_some())?;
            let negative =
                reply.text[..all[at].start].ends_with(" -") && all[word].kind == Kind::Word;
            number(at).map(|(value, span)| {
                if negative {
                    (-value, span.map(|span| span.start - 1..span.end))
                } else {
                    (value, span)
                }
            })
        };
        let before = |word: usize| {
            let article =
                |at: usize| at + 1 == word && ["a", "an", "A", "An"].contains(&all[at].text);
            let mut same_line = (0..word).rev().take_while(|&at| all[at].line == all[word].line);
            // A comma or an `and` ends the phrase that a number belongs to.
            let at = same_line.find(|&at| {
                article(at) || amount(&all[at]).is_some() || [",", "and"].contains(&all[at].text)
            })?;
            number(at).or(article(at).then(|| (1, Some(all[at].span()))))
        };
        let mut numbers = (0..all.len()).filter(|&at| all[at].value().is_some());
        let tally = |count: usize, always: usize| Some((count as i64 - always as i64, None));
        match self {
            Self::After(stem) => uses(stem).rev().find_map(after),
            Self::Before(stem) => uses(stem).rev().find_map(before),
            Self::AfterFirst(stem) => uses(stem).find_map(after),
            Self::BeforeFirst(stem) => uses(stem).find_map(before),
            Self::Nth(nth) => number(numbers.nth(*nth)?),
            Self::NthFromEnd(nth) => number(numbers.nth_back(*nth)?),
            Self::Words(stem, always) => tally(uses(stem).count(), *always),
            Self::Marks(mark, always) => {
                tally(all.iter().map(|token| token.text.matches(*mark).count()).sum(), *always)
            }
        }
    }
}

#[cfg(test)]
mod tests {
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
        assert_eq!(
            reply.tokens.iter().map(|token| token.text).collect::<Vec<_>>(),
            ["7", "0", "2"]
        );
    }
}
