//! What a solution's won games show of its hints, whatever their words.

use std::collections::{BTreeMap, BTreeSet};

use super::expected::{Expected, Message};
use super::hint::Hint;
use super::words::Phrase;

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
    pub fn bear_out(&self, hints: [(&Message, Hint); 2]) -> bool {
        let mut agreements = BTreeSet::new();
        for (message, hint) in hints {
            let sides = self.was_too_low.get(&message.phrases).into_iter().flatten();
            agreements.extend(sides.map(|&was_too_low| was_too_low == hint.is_too_low));
        }
        agreements == [true].into()
    }
}
