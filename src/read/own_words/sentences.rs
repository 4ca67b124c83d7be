//! Splitting a line into its clauses.

use super::content::content;
use super::words::{Phrase, Word, phrase_of};
use crate::text::pattern;

/// The clauses of a message, from its text.
pub fn clauses_of(text: &str) -> Vec<Phrase> {
    text.split(" / ").flat_map(split).map(|clause| with_numbers_for_blanks(&clause)).collect()
}

pub fn with_numbers_for_blanks(text: &str) -> Phrase {
    let between_blanks: Vec<Phrase> = text.split('#').map(phrase_of).collect();
    between_blanks.join(&Word::AnyNumber)
}

pub fn split(line: &str) -> Vec<String> {
    let pause = pattern!(r"(?i)[,;:.!?]+\s|\s(?:-+|[-=]+>|and|but|so|because|vs\.?)\s|[()]");
    let mut clauses: Vec<String> = Vec::new();
    let mut follows_a_label = false;
    let pauses = pause.find_iter(line).map(|found| found.as_str()).chain([""]);
    for (text, after) in pause.split(line).zip(pauses) {
        match clauses.last_mut() {
            Some(before) if follows_a_label || answers(text) || is_a_bare_value(text) => {
                *before += &format!(" {text}")
            }
            _ if text.contains(char::is_alphanumeric) => clauses.push(text.into()),
            _ => {}
        }
        // One word before a colon or a dash is a label for what follows, as in `Loser: Ada`.
        follows_a_label = after.contains([':', '-', '>']) && content(&phrase_of(text)).len() == 1;
    }
    clauses
}

fn is_a_bare_value(text: &str) -> bool {
    text.contains('#') && !text.contains(char::is_alphanumeric)
}

/// Whether it answers the clause before it, as in `Prime? No` and `Prime: not at all`.
fn answers(text: &str) -> bool {
    pattern!(r"(?i)^\W*(no|nope|not( at all| really)?|never|false|none|n|0|fail(ed)?)\W*$")
        .is_match(text)
}

#[test]
fn a_label_and_an_answer_stay_with_their_clause() {
    assert_eq!(split("It is fine, no need to charge"), ["It is fine", "no need to charge"]);
    assert_eq!(split("Is it a leap year? No."), ["Is it a leap year No."]);
    assert_eq!(split("Winner: Ada"), ["Winner Ada"]);
}
