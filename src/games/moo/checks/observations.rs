//! All that the checks have to go on.

use super::moment::{AnswerKey, Moment};
use crate::games::moo::reading::{Dialect, MooGame};
use crate::games::moo::scoring::{ScorePart, is_distinct};
use crate::judge::runs::is_answered;
use crate::read::numbers::Slot;

pub struct Observations<'a> {
    pub key: &'a AnswerKey,
    pub dialect: &'a Dialect,
    pub games: &'a [MooGame<'a>],
    /// The turns whose right reply is known, because one proper secret held throughout their game.
    /// If the secret changed in any game, it may have done so unseen in all, and there are none.
    pub moments: Vec<Moment<'a>>,
}

impl<'a> Observations<'a> {
    pub fn new(key: &'a AnswerKey, dialect: &'a Dialect, games: &'a [MooGame<'a>]) -> Self {
        let mut moments = Vec::new();
        if games.iter().all(|game| game.changed_secret().is_none()) {
            for (game_number, game) in games.iter().enumerate() {
                if game.secret.as_ref().is_some_and(is_distinct) {
                    moments.extend(Moment::all_in(game, game_number, key));
                }
            }
        }
        Self { key, dialect, games, moments }
    }

    pub fn moments_where(&self, is_wanted: impl Fn(&Moment) -> bool) -> Vec<Moment<'a>> {
        self.moments.iter().copied().filter(|moment| is_wanted(moment)).collect()
    }

    /// Where the program writes this part of a score, if that was found.
    pub fn slot(&self, part: ScorePart) -> Option<&Slot> {
        self.dialect.score_format.slots[part].as_ref()
    }

    pub fn any_guess_is_answered(&self) -> bool {
        self.games
            .iter()
            .any(|game| (1..=game.last_turn()).any(|turn| is_answered(game.transcript, turn)))
    }
}
