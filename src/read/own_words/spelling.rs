//! Reading a program's words in the solution's spelling: `pallindrome`, `over weight`, `leapyear`.

use super::expected::Message;
use super::words::{Content, Phrase, Word, phrase_of};
use crate::text::pattern;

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
    let phrase = advice_as_verdict(phrase).unwrap_or(phrase.clone());
    let mut respelled = Phrase::new();
    for word in &phrase {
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

/// `Go higher` as `too low`. A line must say which number is higher, so a bare `Higher` is left as it is.
fn advice_as_verdict(phrase: &Phrase) -> Option<Phrase> {
    let words: Vec<&str> = phrase.iter().filter_map(plain).map(String::as_str).collect();
    let text = words.join(" ");
    let comparison = pattern!(
        r"^(?:(?:nope|no|wrong|sorry|please) )*(?<before>.*) (?:(?<up>higher|bigger|larger|greater)|lower|smaller|less)(?<after>.*)$"
    );
    let found = comparison.captures(&text)?;
    let frame = format!("{} _{}", &found["before"], &found["after"]);
    let is_an_order = pattern!(
        r"^(go|try|aim|guess|think|pick|choose|enter)( a| a bit| a little)? _( number| one| next time)?$"
    );
    let is_about_the_secret = pattern!(
        r"^(my|the (secret|correct|actual|hidden)) number is _( than( your guess| that)?)?$|^the number is _ than your guess$"
    );
    let is_about_the_guess = pattern!(
        r"^(your guess (is|was)|you guessed) _( than (the|my)( secret| actual)? number)?$"
    );
    let is_higher = found.name("up").is_some();
    let is_too_low = if is_an_order.is_match(&frame) || is_about_the_secret.is_match(&frame) {
        is_higher
    } else if is_about_the_guess.is_match(&frame) {
        !is_higher
    } else {
        return None;
    };
    Some(phrase_of(if is_too_low { "too low" } else { "too high" }))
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
