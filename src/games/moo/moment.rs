//! One turn of a game whose secret is known, and the ways to describe a fault in it.

use super::Moo;
use super::facts::Game;
use super::reader::Turn;
use super::scoring::{COWS, Case, spaced};
use crate::text::{count, replace};
use crate::verdict::{Evidence, Verdict};

/// Each count's check, and its noun.
pub const NAMES: [(&str, &str); 2] = [("bulls", "bull"), ("cows", "cow")];

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub number: usize,
    pub game: &'a Game<'a>,
    pub lines: usize,
    pub turn: &'a Turn,
    pub case: Case,
}

impl Moment<'_> {
    pub fn is_win(&self) -> bool {
        self.case.guess == self.case.secret
    }

    pub fn broke(&self) -> bool {
        self.game.broke_at(self.lines)
    }

    pub fn reply(&self) -> &str {
        self.game.transcript.reply(self.lines)
    }

    pub fn failure(&self, what: &str) -> Verdict {
        let message = format!(
            "secret {}, guess {}: {what}",
            spaced(&self.case.secret),
            self.game.transcript.exchanges[self.lines - 1].typed
        );
        Verdict::failed(message).showing(Evidence::at(self.game.transcript, self.lines))
    }

    /// A failure whose right reply is the program's own with one part changed.
    pub fn correction(&self, what: &str, span: std::ops::Range<usize>, right: String) -> Verdict {
        self.failure(what).showing(
            Evidence::at(self.game.transcript, self.lines)
                .expecting(replace(self.reply(), vec![(span, right)])),
        )
    }

    /// A failure whose right reply is the snapshots'.
    pub fn departure(&self, what: &str, moo: &Moo) -> Verdict {
        let right = moo.wording.right_reply(&self.case, self.lines);
        self.failure(what).showing(Evidence::at(self.game.transcript, self.lines).expecting(right))
    }

    pub fn misscored(&self, of: usize, moo: &Moo) -> Verdict {
        let range = if of == COWS {
            self.case.cow_range(moo.repeats)
        } else {
            self.case.right()[of]..=self.case.right()[of]
        };
        let mut expected = count(*range.end() as usize, NAMES[of].1);
        if range.start() != range.end() {
            expected = format!("{} to {expected}", range.start());
        }
        match self.turn.score[of].clone() {
            Some((value, Some(span))) => self.correction(
                &format!("expected {expected}, got {value}"),
                span,
                range.start().to_string(),
            ),
            Some((value, None)) => {
                self.departure(&format!("expected {expected}, got {value}"), moo)
            }
            None => self.departure(
                &format!("expected {expected}, but no count of {} was shown", NAMES[of].0),
                moo,
            ),
        }
    }

    pub fn misshown(&self, moo: &Moo) -> Verdict {
        match self.turn.shown.first() {
            Some(run) => self.correction(
                &format!("the secret is shown as {}", spaced(&run.digits)),
                run.span.clone(),
                spaced(&self.case.secret),
            ),
            None if self.reply().contains(&spaced(&self.case.guess)) && !self.is_win() => {
                self.departure("the guess is shown, but not the secret", moo)
            }
            None => self.departure("the secret is not shown", moo),
        }
    }

    pub fn shows_secret(&self) -> bool {
        self.turn.shown.iter().any(|run| run.digits == self.case.secret)
    }
}

pub fn moments<'a>(games: &[(usize, &'a Game<'a>)]) -> Vec<Moment<'a>> {
    let of_game = |&(number, game): &(usize, &'a Game)| {
        game.cases().map(move |(lines, turn, case)| Moment { number, game, lines, turn, case })
    };
    games.iter().flat_map(of_game).collect()
}
