//! Reading a hint: `Go higher`, `My number is bigger` and `Not enough` all say `Too low`.
//!
//! What "higher" means depends on whether it is said of the guess or of the secret.

use super::words::{Phrase, Word};
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub is_too_low: bool,
    pub reading: Certainty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// `Higher` and `The cat is higher` are advice in a guessing game. Elsewhere they may describe the input.
    InAGame,
    Usual,
    Sure,
}

/// The surest hint of these clauses, if they all point one way.
pub fn hint_in(clauses: &[Phrase]) -> Option<Hint> {
    let hints: Vec<Hint> = clauses.iter().filter_map(hint_of_clause).collect();
    let surest = *hints.iter().max_by_key(|hint| hint.reading)?;
    hints.iter().all(|hint| hint.is_too_low == surest.is_too_low).then_some(surest)
}

fn hint_of_clause(clause: &Phrase) -> Option<Hint> {
    let words: Vec<&str> = clause
        .iter()
        .map(|word| if let Word::Plain(text) = word { text.as_str() } else { "#" })
        .collect();
    let text = words.join(" ");
    let text =
        pattern!(r"^((nope|no|wrong guess|wrong|sorry|please|hint|oop|(try|guess) again) )+")
            .replace(&text, "");
    if let Some(found) = pattern!(r"\bnot (\w+ )?enough$").captures(&text) {
        let is_too_low = match found.get(1).map(|size| size.as_str().trim()) {
            None | Some("high" | "big" | "large") => true,
            Some("low" | "small") => false,
            Some(_) => return None,
        };
        return Some(Hint { is_too_low, reading: Certainty::Usual });
    }
    // `Enter a number above 0` and `No more guesses` are no hints.
    if pattern!(r"\b(not|no|never|or|if)\b|(than|above|below|over|under) [0-9]").is_match(&text) {
        return None;
    }
    size_in(&text).or_else(|| comparison_in(&text))
}

/// `Too low`, `too cheap`, or `That is low`.
fn size_in(text: &str) -> Option<Hint> {
    let size = pattern!(
        r"(?<before>^|\btoo |\b(is|was|s|re|bit|guessed) )((?<low>low|small|little|few|cheap)|high|big|large|much|many|expensive)(?<end>$| )"
    );
    let found = size.captures_iter(text).last()?;
    let is_too = &found["before"] == "too ";
    // `Too many guesses` and `a little higher` are about something else.
    if !found["end"].is_empty()
        && (!is_too || pattern!(r"\b(many|few|much|little) ").is_match(text))
    {
        return None;
    }
    let is_of_the_secret = pattern!(r"^(my|the secret|the answer) ").is_match(text);
    let reading = if is_too { Certainty::Sure } else { Certainty::Usual };
    (!is_of_the_secret).then_some(Hint { is_too_low: found.name("low").is_some(), reading })
}

fn comparison_in(text: &str) -> Option<Hint> {
    // `Higher up` and `further up` say no more than `higher`.
    let text = &*pattern!(r"\b(higher|further|farther) up\b").replace(text, "higher");
    let text = &*pattern!(r"\b(lower|further|farther) down\b").replace(text, "lower");
    let comparison = pattern!(
        r"^(?<before>.*?) ?\b((?<up>higher|bigger|larger|greater|above|more|up)|lower|smaller|below|less|down)\b ?(?<after>.*)$"
    );
    let found = comparison.captures(text)?;
    let (before, after) = (&found["before"], &found["after"]);
    // `Two more guesses` and `You used up your turns` compare nothing.
    let is_loose_word = pattern!(r"\b(more|less|up|down)\b").is_match(text);
    if is_loose_word && !pattern!(r"^(than\b.*)?$").is_match(after) || comparison.is_match(after) {
        return None;
    }
    let (is_of_the_secret, reading) = what_is_compared(before, after)?;
    Some(Hint { is_too_low: is_of_the_secret == found.name("up").is_some(), reading })
}

/// Whether the words round a "higher" say it of the secret, and not of the guess.
fn what_is_compared(before: &str, after: &str) -> Option<(bool, Certainty)> {
    let guess = pattern!(
        r"\b(your (guess|answer|pick|bid|input)|guessed|entered|picked|typed)\b|^(the )?guess (is|was)\b"
    );
    let secret =
        pattern!(r"\b(my|mine|secret|hidden|target|(correct|actual|right|real) \w+|the answer)\b");
    let is_advice = pattern!(
        r"^(go|try|aim|guess|think|pick|choose|enter|look|search|move|head)\b|\b(need|should|must)\b"
    )
    .is_match(before)
        && !pattern!(r"\b(is|was|re)\b").is_match(before);
    // `Guess below the target` may be advice, or may describe the guess.
    let is_held_against_a_thing = secret.is_match(after) || pattern!(r"\bthe\b").is_match(after);
    let is_bare = pattern!(r"^(it (is|s)|its|the number is|number is)?( ?a)? ?(bit|little|much)?$");
    let is_a_place = pattern!(r"^(it|(the|your)( \w+){1,2}) (is|s)( \w+ a)?$").is_match(before)
        && !pattern!(
            r"\b(your number|input|value|entry|choice|given|chosen|selected|user|player|guess)\b"
        )
        .is_match(before);
    match (guess.is_match(before), secret.is_match(before)) {
        (true, true) => None,
        (true, false) if is_advice || before.contains("should") => None,
        (true, false) => Some((false, Certainty::Sure)),
        (false, true) => Some((true, Certainty::Sure)),
        _ if is_advice => (!is_held_against_a_thing).then_some((true, Certainty::Sure)),
        _ if guess.is_match(after) => Some((true, Certainty::Sure)),
        _ if secret.is_match(after) => Some((false, Certainty::Usual)),
        _ if is_held_against_a_thing => None,
        _ if is_bare.is_match(before) || is_a_place || after == "you" => {
            Some((true, Certainty::InAGame))
        }
        _ => None,
    }
}
