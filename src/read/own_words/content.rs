//! The words that carry a line's meaning, without its fillers and with one word for each of a few common ideas.

use std::collections::BTreeSet;

use super::words::{Phrase, Word};

/// Words that any sentence may have or lack without a change of meaning.
const FILLERS: [&str; 30] = [
    "they", "these", "do", "doe", "did", "will", "contain", "at", "a", "an", "the", "is", "are",
    "was", "it", "its", "s", "this", "that", "your", "number", "of", "to", "be", "has", "have",
    "in", "for", "and", "re",
];
/// All of these are read as "not".
const NEGATIONS: [&str; 7] = ["not", "no", "nope", "never", "nor", "neither", "non"];
/// Other words for how a game comes out, each with the word that it is read as.
const RESULTS: [(&str, &str); 12] = [
    ("missed", "miss"),
    ("push", "draw"),
    ("victory", "win"),
    ("defeat", "lose"),
    ("stalemate", "draw"),
    ("won", "win"),
    ("winner", "win"),
    ("lost", "lose"),
    ("loss", "lose"),
    ("tie", "draw"),
    ("tied", "draw"),
    ("drawn", "draw"),
];
/// Names for whoever plays against the player.
const OPPONENTS: [&str; 10] =
    ["computer", "cpu", "pc", "i", "dealer", "house", "opponent", "machine", "bot", "ai"];
/// Each of these is read as "not" and its opposite.
const NEGATED: [(&str, &str); 5] = [
    ("unable", "able"),
    ("invalid", "valid"),
    ("impossible", "possible"),
    ("incorrect", "correct"),
    ("illegal", "legal"),
];
/// "Go higher" and "your guess is higher" mean opposite things, so shared words alone cannot match such a message.
const COMPARATIVES: [&str; 12] = [
    "higher", "lower", "bigger", "smaller", "larger", "greater", "less", "more", "above", "below",
    "over", "under",
];
const SPELLED_NUMBERS: [&str; 4] = ["zero", "one", "two", "three"];

/// The words that carry a phrase's meaning.
pub type Content = BTreeSet<String>;

/// The words of a phrase that carry its meaning, in their order.
pub fn content_in_order(phrase: &[Word]) -> impl Iterator<Item = String> {
    let mut words = Vec::new();
    for word in phrase {
        if let Word::Plain(text) = word {
            words.extend(meaning_of(text));
            see_result_as_the_player(&mut words);
            see_size_as_height(&mut words);
        }
    }
    words.into_iter()
}

/// Reads "too small" as "too low", and "too big" as "too high".
fn see_size_as_height(words: &mut [String]) {
    match words {
        [.., too, size] if too == "too" && ["small", "little"].contains(&size.as_str()) => {
            *size = "low".into();
        }
        [.., too, size] if too == "too" && ["big", "large"].contains(&size.as_str()) => {
            *size = "high".into();
        }
        _ => {}
    }
}

/// If the words end in a result, such as "computer wins", makes it the player's: "you lose".
fn see_result_as_the_player(words: &mut Vec<String>) {
    let [.., who, result] = &words[..] else { return };
    let seen: &[&str] = match (who.as_str(), result.as_str()) {
        (who, "win") if OPPONENTS.contains(&who) => &["you", "lose"],
        (who, "lose") if OPPONENTS.contains(&who) => &["you", "win"],
        ("nobody", "win") => &["draw"],
        ("player", "win") => &["you", "win"],
        ("player", "lose") => &["you", "lose"],
        _ => return,
    };
    words.truncate(words.len() - 2);
    words.extend(seen.iter().map(|word| word.to_string()));
}

fn meaning_of(word: &str) -> Vec<String> {
    if FILLERS.contains(&word) {
        Vec::new()
    } else if NEGATIONS.contains(&word) {
        vec!["not".into()]
    } else if let Some((_, opposite)) = NEGATED.iter().find(|(negated, _)| *negated == word) {
        vec!["not".into(), opposite.to_string()]
    } else if let Some((_, usual)) = RESULTS.iter().find(|(other, _)| *other == word) {
        vec![usual.to_string()]
    } else if let Some(number) = SPELLED_NUMBERS.iter().position(|spelled| *spelled == word) {
        vec![number.to_string()]
    } else {
        vec![word.into()]
    }
}

pub fn content(phrase: &[Word]) -> Content {
    content_in_order(phrase).collect()
}

pub fn content_of_all(phrases: &[Phrase]) -> Content {
    phrases.iter().flat_map(|phrase| content_in_order(phrase)).collect()
}

pub fn is_negation(word: &str) -> bool {
    word == "not" || word == "false"
}

pub fn is_comparative(word: &str) -> bool {
    COMPARATIVES.contains(&word)
}
