//! Judging a program's hints. A usual reading of a hint can clear a reply, but only a sure one can fail it.

use super::content::is_comparative;
use super::expected::Message;
use super::hint::{Certainty, Hint, hint_in};
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::sentences::clauses_of;

/// Whether the solution chooses between two hints here, and this is one of them.
pub fn is_a_hint(turn: &MessageTurn) -> bool {
    right_hint(turn).is_some()
}

/// Whether the program gives the solution's hint, and none of its other messages.
pub fn gives_the_hint(turn: &MessageTurn) -> bool {
    let (Some(right), Some(own)) = (right_hint(turn), hint_in(&turn.clauses.phrases)) else {
        return false;
    };
    let says_a_rival = turn.rivals().any(|rival| {
        turn.clauses.phrases.chunks(1).any(|clause| says(clause, rival, &turn.part.choices))
    });
    own.is_too_low == right.is_too_low
        && (own.reading >= Certainty::Usual || turn.solution.is_random())
        && !says_a_rival
}

/// Only in a guessing game, because after `The parcel is too big` a program may rightly say `Choose a bigger box`.
pub fn gives_the_other_hint(turn: &MessageTurn) -> bool {
    let (Some(right), Some(own)) = (right_hint(turn), hint_in(&turn.clauses.phrases)) else {
        return false;
    };
    own.is_too_low != right.is_too_low
        && own.reading == Certainty::Sure
        && right.reading == Certainty::Sure
}

/// The solution's hint, which is sure only if its games bear it out.
fn right_hint(turn: &MessageTurn) -> Option<Hint> {
    let hint_of = |message: &Message| hint_in(&clauses_of(&message.text));
    let hint = hint_of(turn.message)?;
    let others: Vec<&Message> = turn.rivals().filter(|rival| hint_of(rival).is_some()).collect();
    // Beside `Far too low`, the direction is not all that there is to say.
    let [other] = others[..] else { return None };
    let other_hint = hint_of(other).filter(|other| other.is_too_low != hint.is_too_low)?;
    if turn.solution.guesses.bear_out([(turn.message, hint), (other, other_hint)]) {
        return Some(Hint { reading: Certainty::Sure, ..hint });
    }
    // `The speed is too low` and `The ping is too high` are about two things.
    let (words, other_words) = (turn.message.content(), other.content());
    let is_about_one_thing =
        words.symmetric_difference(&other_words).all(|word| is_a_direction(word));
    let is_usual = is_about_one_thing && hint.reading >= Certainty::Usual;
    is_usual.then_some(Hint { reading: Certainty::Usual, ..hint })
}

fn is_a_direction(word: &str) -> bool {
    is_comparative(word) || ["low", "high", "up", "down"].contains(&word)
}
