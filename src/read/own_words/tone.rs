//! Whether words sound like a complaint, a refusal, an empty result or a farewell.

use super::content::{Content, content_of_all};
use super::words::{Phrase, Word};

/// Words with which a program turns input down.
const COMPLAINTS: [&str; 6] = ["faulty", "invalid", "error", "wrong", "incorrect", "illegal"];

pub fn is_complaint(phrase: &Phrase) -> bool {
    phrase
        .iter()
        .any(|word| matches!(word, Word::Plain(text) if COMPLAINTS.contains(&text.as_str())))
}

/// Whether these words call the input invalid.
pub fn is_about_bad_input(phrases: &[Phrase]) -> bool {
    let words = content_of_all(phrases);
    words.contains("error")
        || words.contains("faulty")
        || words.contains("out") && words.contains("range")
        || words.contains("not") && (words.contains("valid") || words.contains("possible"))
}

/// Whether these words turn something down.
pub fn is_refusal(phrases: &[Phrase]) -> bool {
    const REFUSALS: [&str; 14] = [
        "range",
        "bad",
        "must",
        "oops",
        "unrecognised",
        "unrecognized",
        "not",
        "sorry",
        "too",
        "denied",
        "refused",
        "rejected",
        "insufficient",
        "unknown",
    ];
    phrases.iter().any(is_complaint)
        || content_of_all(phrases).iter().any(|word| REFUSALS.contains(&word.as_str()))
}

/// `No songs`, `You did not add any` or `The list is empty`.
pub fn sounds_empty(lines: &[Phrase]) -> bool {
    const LACKS: [&str; 6] = ["no", "any", "anything", "nothing", "none", "empty"];
    lines
        .iter()
        .flatten()
        .any(|word| matches!(word, Word::Plain(word) if LACKS.contains(&word.as_str())))
}

/// Whether these words are only politeness, as `Thanks for playing, bye!` is.
pub fn is_farewell(words: &Content) -> bool {
    const POLITENESS: [&str; 11] = [
        "bye", "goodbye", "good", "thank", "you", "playing", "see", "later", "nice", "day",
        "exiting",
    ];
    ["bye", "goodbye", "thank", "exiting"].iter().any(|word| words.contains(*word))
        && words.iter().all(|word| POLITENESS.contains(&word.as_str()))
}
