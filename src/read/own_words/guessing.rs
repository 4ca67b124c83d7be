//! Judging a program's hints. A usual reading of a hint can clear a reply, but only a sure one can fail it.

use std::collections::{BTreeMap, BTreeSet};

use super::clauses::clauses_of;
use super::expected::{Expected, Message};
use super::hint::{Certainty, Hint, hint_in};
use super::meaning::says;
use super::message_turn::MessageTurn;
use super::words::{Phrase, is_comparative};

/// Where the guesses lay after which the solution gave each message, in the games that were won.
#[derive(Default)]
pub struct Guesses {
    was_too_low: BTreeMap<Vec<Phrase>, BTreeSet<bool>>,
}

impl Guesses {
    /// `scripts` holds each script's outcomes. One that ends before the longest was won by its last guess.
    pub fn learn(scripts: &[Vec<Vec<Expected>>]) -> Self {
        let guess_in = |turn: &Expected| turn.reply.typed.first()?.trim().parse::<f64>().ok();
        let mut guesses = Self::default();
        for outcomes in scripts {
            let longest = outcomes.iter().map(Vec::len).max().unwrap_or(0);
            for game in outcomes.iter().filter(|game| game.len() < longest) {
                let Some((last, earlier)) = game.split_last() else { continue };
                for turn in earlier {
                    let (Some(guess), Some(secret)) = (guess_in(turn), guess_in(last)) else {
                        continue;
                    };
                    for message in &turn.messages {
                        let sides = guesses.was_too_low.entry(message.phrases.clone());
                        sides.or_default().insert(guess < secret);
                    }
                }
            }
        }
        guesses
    }

    /// Whether some game shows that these messages mean what their words seem to, and none that they do not.
    fn bear_out(&self, hints: [(&Message, Hint); 2]) -> bool {
        let mut agreements = BTreeSet::new();
        for (message, hint) in hints {
            let sides = self.was_too_low.get(&message.phrases).into_iter().flatten();
            agreements.extend(sides.map(|&was_too_low| was_too_low == hint.is_too_low));
        }
        agreements == [true].into()
    }
}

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
