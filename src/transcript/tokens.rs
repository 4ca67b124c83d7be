//! Splitting text into words, numbers and symbols. White space only separates.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// One character of punctuation.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Byte offset in the text.
    pub start: usize,
    /// Counted from 0.
    pub line: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The value of a number, in digits or in English.
    pub fn value(&self) -> Option<usize> {
        const WORDS: [&str; 13] = [
            "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
            "eleven", "twelve",
        ];
        match self.kind {
            Kind::Number => Some(self.text.parse().unwrap_or(usize::MAX)),
            Kind::Word => WORDS.iter().position(|word| word.eq_ignore_ascii_case(self.text)),
            Kind::Symbol => None,
        }
    }
}

fn kind_of(c: char) -> Kind {
    if c.is_ascii_digit() {
        Kind::Number
    } else if c.is_alphabetic() {
        Kind::Word
    } else {
        Kind::Symbol
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut chars = text.char_indices().peekable();
    let mut line = 0;
    std::iter::from_fn(move || {
        while let Some((_, space)) = chars.next_if(|(_, c)| c.is_whitespace()) {
            line += usize::from(space == '\n');
        }
        let (start, first) = chars.next()?;
        let kind = kind_of(first);
        let mut end = start + first.len_utf8();
        if kind != Kind::Symbol {
            while let Some((_, next)) = chars.next_if(|&(_, c)| kind_of(c) == kind) {
                end += next.len_utf8();
            }
        }
        Some(Token { kind, text: &text[start..end], start, line })
    })
}

/// The tokens with a space after each, so that `Sum:5` and `Sum : 5` come out the same.
pub fn evenly_spaced(text: &str) -> String {
    tokens(text).flat_map(|token| [token.text, " "]).collect()
}

/// What stays the same in a line from turn to turn: no numbers, plurals or ordinal endings.
pub fn shape(line: &str) -> String {
    let mut shape = String::new();
    for token in tokens(line) {
        match token.text {
            "st" | "nd" | "rd" | "th" => continue,
            _ if token.value().is_some() => shape.push('#'),
            word => shape.push_str(singular(word)),
        }
        shape.push(' ');
    }
    shape
}

/// `word` without a plural ending. `guess` and `guesses` give the same stem, which is all that
/// callers need.
pub fn singular(word: &str) -> &str {
    word.strip_suffix("sses").unwrap_or(word).trim_end_matches(['s', 'S'])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_shape_ignores_what_changes_with_the_numbers() {
        assert_eq!(shape("1st guess: one bull"), shape("22nd  guesses : 3 bulls"));
        assert_ne!(shape("Your Guess?"), shape("Play again?"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn tokens_cover_all_but_the_white_space(text in "(.|[a1 \n]){0,30}") {
            let mut joined = String::new();
            for token in tokens(&text) {
                prop_assert_eq!(&text[token.span()], token.text);
                prop_assert_eq!(token.line, text[..token.start].matches('\n').count());
                joined += token.text;
            }
            prop_assert_eq!(joined, text.replace(char::is_whitespace, ""));
        }
    }
}
