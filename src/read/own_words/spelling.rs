//! Reading a program's words in the solution's spelling: `pallindrome`, `over weight`, `leapyear`.

use super::content::Content;
use super::expected::Message;
use super::words::{Phrase, Word};

/// A shorter word with one letter changed is too often another word, as `lose` and `love` are.
const SHORTEST_MISSPELLED: usize = 6;
/// Endings that leave a word's meaning as it is: `critically`, `saved`.
const ENDINGS: [&str; 5] = ["y", "ly", "ed", "d", "ing"];
/// Each says "not" of what follows it, unless the solution uses the word itself.
const LACKS: [&str; 4] = ["missing", "lack", "lacking", "without"];

/// `phrase` with each word that is a slip for one of the words of `messages` put right.
pub fn respelled(phrase: &Phrase, messages: &[&Message]) -> Phrase {
    let lines: Vec<&Phrase> = messages.iter().flat_map(|message| &message.phrases).collect();
    let known: Content = lines.iter().copied().flatten().filter_map(plain).cloned().collect();
    let mut respelled = Phrase::new();
    for word in phrase {
        let Some(text) = plain(word) else {
            respelled.push(word.clone());
            continue;
        };
        if let Some(Word::Plain(before)) = respelled.last_mut()
            && known.contains(&format!("{before}{text}"))
        {
            before.push_str(text);
        } else if known.contains(text) {
            respelled.push(word.clone());
        } else if let Some(halves) = halves_of(text, &lines) {
            respelled.extend_from_slice(halves);
        } else if LACKS.contains(&text.as_str()) {
            respelled.push(Word::Plain("not".into()));
        } else {
            respelled.push(Word::Plain(meant_word(text, &known).unwrap_or(text).clone()));
        }
    }
    respelled
}

fn plain(word: &Word) -> Option<&String> {
    if let Word::Plain(text) = word { Some(text) } else { None }
}

/// The two words of the solution's that `text` runs together.
fn halves_of<'a>(text: &str, lines: &[&'a Phrase]) -> Option<&'a [Word]> {
    let mut pairs = lines.iter().flat_map(|line| line.windows(2));
    pairs.find(|pair| matches!(pair, [Word::Plain(a), Word::Plain(b)] if format!("{a}{b}") == text))
}

/// The one known word that `text` is a slip for, or another form of.
fn meant_word<'a>(text: &str, known: &'a Content) -> Option<&'a String> {
    let alike: Vec<&String> =
        known.iter().filter(|word| is_slip(text, word) || is_other_form(text, word)).collect();
    if let [only] = alike[..] { Some(only) } else { None }
}

/// The first letter must stay, because `atypical` is no slip for `typical`.
fn is_slip(text: &str, word: &str) -> bool {
    word.len() >= SHORTEST_MISSPELLED
        && word.chars().all(char::is_alphabetic)
        && text.chars().next() == word.chars().next()
        && strsim::damerau_levenshtein(text, word) == 1
}

fn is_other_form(one: &str, other: &str) -> bool {
    const SHORTEST_STEM: usize = 4;
    let (stem, longer) = if one.len() < other.len() { (one, other) } else { (other, one) };
    stem.len() >= SHORTEST_STEM
        && longer.strip_prefix(stem).is_some_and(|ending| ENDINGS.contains(&ending))
}
