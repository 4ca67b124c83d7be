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

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let kind_of = |c: char| match c {
        _ if c.is_ascii_digit() => Kind::Number,
        _ if c.is_alphabetic() => Kind::Word,
        _ => Kind::Symbol,
    };
    let (mut chars, mut line) = (text.char_indices().peekable(), 0);
    std::iter::from_fn(move || {
        while let Some((_, space)) = chars.next_if(|(_, c)| c.is_whitespace()) {
            line += usize::from(space == '\n');
        }
        let (start, first) = chars.next()?;
        let kind = kind_of(first);
        while kind != Kind::Symbol && chars.next_if(|&(_, c)| kind_of(c) == kind).is_some() {}
        let end = chars.peek().map_or(text.len(), |&(end, _)| end);
        Some(Token { kind, text: &text[start..end], start, line })
    })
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
    word.strip_suffix("sses").map_or(word, |stem| stem).trim_end_matches(['s', 'S'])
}

#[test]
fn a_shape_ignores_what_changes_with_the_numbers() {
    assert_eq!(shape("1st guess: one bull"), shape("22nd  guesses : 3 bulls"));
    assert_ne!(shape("Your Guess?"), shape("Play again?"));
}
