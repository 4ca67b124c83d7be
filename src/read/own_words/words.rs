//! Splitting a line into words and numbers, without its punctuation, letter case or plurals.

use std::ops::Range;

use crate::text::pattern;

/// One word of a line, with what varies from game to game taken out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word {
    /// A word, or a number that is only a name, as in "Player 1".
    Plain(String),
    AnyNumber,
    /// A number that repeats one that was typed.
    TypedNumber,
    /// Repeats the whole of the line that was typed this many turns ago.
    TypedText(usize),
}

/// A line as its words.
pub type Phrase = Vec<Word>;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// The digits after its decimal point.
    pub decimals: usize,
    pub text: String,
}

impl Number {
    /// The number as a name. `2` and `2.0` are one name.
    pub fn as_word(&self) -> Word {
        Word::Plain((self.value + 0.0).to_string())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Word(String),
    Number(Number),
}

/// The words and numbers of a line, each with its place in the line.
pub fn pieces(line: &str) -> Vec<(Piece, Range<usize>)> {
    let piece = pattern!(
        r"(?<number>(?:-[$€£]?)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)|\p{L}[\p{L}\p{M}]*(?:['’][tT]\b)?| [<>]=? "
    );
    let mut found = Vec::new();
    for captured in piece.captures_iter(line) {
        let span = captured.get_match().range();
        if captured.name("number").is_some() {
            found.push(number_at(line, span));
        } else {
            found.extend(
                words_at(line, span.clone())
                    .into_iter()
                    .map(|word| (Piece::Word(word), span.clone())),
            );
        }
    }
    found
}

fn number_at(line: &str, mut span: Range<usize>) -> (Piece, Range<usize>) {
    // In `1-6`, `Total-5` and `--5`, the dash is no minus sign.
    let follows_closely =
        line[..span.start].ends_with(|c: char| c.is_alphanumeric() || ".)-".contains(c));
    if follows_closely && line[span.clone()].starts_with('-') {
        span.start += 1;
    }
    let text = line[span.clone()].replace(['$', '€', '£'], "");
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction);
    let number = Number {
        value: text.replace(',', "").parse().unwrap_or(f64::MAX),
        decimals: fraction.chars().take_while(char::is_ascii_digit).count(),
        text,
    };
    (Piece::Number(number), span)
}

/// Usually one word, but `isn't` gives `is` and `not`.
fn words_at(line: &str, span: Range<usize>) -> Vec<String> {
    let (written, after) = (line[span.clone()].trim(), &line[span.end..]);
    let is_one_capital = written.len() == 1 && written.starts_with(char::is_uppercase);
    if is_one_capital && let Some(sign) = pattern!(r"^([+-])(\s|[.!,]|$)").captures(after) {
        return vec![written.to_lowercase() + &sign[1]];
    }
    // A capital A that no word follows, or only a verb, is a grade or a choice, and not the filler word.
    let is_before_a_verb = pattern!(r"^ (is|was|has|wins|won|costs|and|or)\b").is_match(after);
    if written == "A" && (is_before_a_verb || !pattern!(r"^ \p{L}").is_match(after)) {
        return vec!["A".into()];
    }
    let (word, before) = (written.to_lowercase().replace('’', "'"), &line[..span.start]);
    let is_before_than = after.starts_with(" than") || after.starts_with(" then");
    let is_before_a_number = after.trim_start_matches([' ', '-']).starts_with(char::is_numeric);
    let is_between_numbers = before.ends_with(char::is_numeric) && is_before_a_number;
    match word.as_str() {
        "cannot" | "can't" | "cant" => vec!["can".into(), "not".into()],
        "won't" => vec!["will".into(), "not".into()],
        "isnt" | "arent" | "aren't" => vec!["is".into(), "not".into()],
        "dont" | "doesnt" | "didnt" => vec!["do".into(), "not".into()],
        "no" if pattern!(r"^\. ?of\b").is_match(after) => vec!["number".into()],
        "bigger" | "larger" if is_before_than => vec!["greater".into()],
        "smaller" if is_before_than => vec!["less".into()],
        "then" if pattern!(r"(?i)(er|less|more) $").is_match(before) && is_before_a_number => {
            vec!["than".into()]
        }
        ">" if is_between_numbers => ["is", "greater", "than"].map(String::from).into(),
        "<" if is_between_numbers => ["is", "less", "than"].map(String::from).into(),
        "to" if is_slip_for_too(line, after) => vec!["too".into()],
        // `There is 1 bag` and `There are 2 bags` are one line.
        "are" => vec!["is".into()],
        "were" => vec!["was".into()],
        _ => match word.strip_suffix("n't") {
            Some(verb) => vec![verb.into(), "not".into()],
            None => vec![singular(word)],
        },
    }
}

/// Beginners write `to low`. In `from low to high` they mean it.
fn is_slip_for_too(line: &str, after: &str) -> bool {
    pattern!(r"(?i)^ (low|high|small|big|large|little|short|long|young|old)\b").is_match(after)
        && !pattern!(r"(?i)\bfrom\b|\b(low|high|small|big|large|short|long|young|old)\w* to ")
            .is_match(line)
}

fn singular(word: String) -> String {
    if let Some(stem) =
        word.strip_suffix("es").filter(|stem| pattern!("(ss|x|ch|sh)$").is_match(stem))
    {
        return stem.into();
    }
    if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        return format!("{stem}y");
    }
    let keeps_its_s = word.len() <= 3 || word.ends_with("ss") || word == "this";
    match word.strip_suffix('s') {
        Some(stem) if !keeps_its_s => stem.into(),
        _ => word,
    }
}

/// A text's words, with each number as a name and each `#` left out.
pub fn phrase_of(text: &str) -> Phrase {
    let word = |(piece, _)| match piece {
        Piece::Word(word) => Word::Plain(word),
        Piece::Number(number) => number.as_word(),
    };
    pieces(text).into_iter().map(word).collect()
}

pub fn has_number(phrases: &[Phrase]) -> bool {
    phrases.iter().flatten().any(|word| *word == Word::AnyNumber)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(line: &str) -> String {
        let text = |(piece, _): (Piece, _)| match piece {
            Piece::Word(word) => word,
            Piece::Number(number) => number.value.to_string(),
        };
        pieces(line).into_iter().map(text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn case_plurals_and_contractions_are_taken_out() {
        assert_eq!(split("It ISN'T 3 Squares!"), "it is not 3 square");
        assert_eq!(split("A guess of less: grade A, or B+."), "a guess of less grade A or b+");
    }

    #[test]
    fn a_dash_is_a_sign_only_where_it_can_be() {
        assert_eq!(split("From 1-6: -4.50, -$2 and 1,234.5"), "from 1 6 -4.5 -2 and 1234.5");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn every_piece_lies_in_its_line(line in r"[-$0-9a-zA-Z.,' é<]{0,30}|\PC{0,20}") {
            for (_, span) in pieces(&line) {
                prop_assert!(line.get(span).is_some_and(|text| !text.is_empty()));
            }
        }
    }
}
