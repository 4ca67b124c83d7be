//! One turn of a game whose secret is known, and the ways to describe a fault in it.

use std::ops::{Range, RangeInclusive};

use playgrade::moo::CHEAT;

use crate::assignment::manifest::Repeats;
use crate::games::findings::Damage;
use crate::games::moo::check::MooFindings;
use crate::games::moo::reading::{MooGame, MooTurn};
use crate::games::moo::scoring::{Attempt, BullsAndCows, ScorePart, is_distinct, spaced};
use crate::games::moo::wording::MooWording;
use crate::text::{count, replace};
use crate::verdict::{Evidence, Verdict};

/// What the instructor has settled about right replies.
pub struct AnswerKey {
    pub wording: MooWording,
    /// How cows are counted in a guess that repeats a digit. `None` allows any honest way.
    pub repeats: Option<Repeats>,
}

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    key: &'a AnswerKey,
    pub game_number: usize,
    pub game: &'a MooGame<'a>,
    pub turn: usize,
    pub attempt: Attempt,
    /// What the program's reply says.
    pub said: &'a MooTurn,
}

/// What happened.
impl<'a> Moment<'a> {
    /// Every turn of a game, or none if its secret is not known.
    pub fn all_in(game: &'a MooGame<'a>, game_number: usize, key: &'a AnswerKey) -> Vec<Self> {
        let Some(secret) = game.secret else { return Vec::new() };
        let mut moments = Vec::new();
        let mut previous_score = BullsAndCows::default();
        for (turn, said) in game.numbered_turns() {
            let attempt = Attempt { secret, guess: said.guess, previous_score };
            moments.push(Self { key, game_number, game, turn, attempt, said });
            previous_score =
                BullsAndCows::from_fn(|part| said.value(part).unwrap_or(previous_score[part]));
        }
        moments
    }

    /// Whether the guess is the secret, whatever the program made of it.
    pub fn is_win(&self) -> bool {
        self.attempt.guess == self.attempt.secret
    }

    pub fn is_cheat(&self) -> bool {
        self.attempt.guess == CHEAT
    }

    /// The guess has distinct digits, so only one score is right.
    pub fn is_plain(&self) -> bool {
        is_distinct(&self.attempt.guess)
    }

    pub fn ended_game(&self) -> bool {
        self.game.ended_at(self.turn)
    }

    /// Whether the program crashed or was stopped in this turn.
    pub fn broke(&self) -> bool {
        self.game.broke_at(self.turn)
    }

    pub fn typed(&self) -> &'a str {
        &self.game.transcript.exchanges[self.turn - 1].typed
    }

    pub fn reply(&self) -> &'a str {
        self.game.transcript.reply(self.turn)
    }

    pub fn shows_secret(&self) -> bool {
        self.said.shown.iter().any(|run| run.digits == self.attempt.secret)
    }

    /// Whether the reply has the one right number for this part of a plain guess's score.
    pub fn gives_right(&self, part: ScorePart) -> bool {
        self.said.value(part) == Some(self.attempt.right_score()[part])
    }

    /// The numbers that would be right for this part, for a guess that may repeat a digit.
    pub fn right_range(&self, part: ScorePart) -> RangeInclusive<i64> {
        self.attempt.right_range(part, self.key.repeats)
    }

    /// Records that a fault added a line to this reply or took one, which is not `wording`'s fault.
    pub fn spoil(&self, findings: &mut MooFindings) {
        findings.spoil(self.game_number, self.turn, Damage::Lines);
    }

    pub fn is_spoiled(&self, findings: &MooFindings) -> bool {
        findings.damage(self.game_number, self.turn) == Damage::Lines
    }
}

/// Describing a fault.
impl Moment<'_> {
    pub fn right_reply(&self) -> String {
        self.key.wording.right_reply(&self.attempt, self.turn)
    }

    /// A failure that offers no right reply.
    pub fn failure(&self, what: &str) -> Verdict {
        let secret = spaced(&self.attempt.secret);
        Verdict::failed(format!("secret {secret}, guess {}: {what}", self.typed()))
            .showing(self.evidence())
    }

    /// A failure whose right reply is the program's own with one part changed.
    pub fn failure_at(&self, what: &str, span: Range<usize>, right: String) -> Verdict {
        let corrected = replace(self.reply(), vec![(span, right)]);
        self.failure(what).showing(self.evidence().expecting(corrected))
    }

    /// A failure whose right reply is the snapshots'.
    pub fn failure_beside_snapshot(&self, what: &str) -> Verdict {
        self.failure(what).showing(self.evidence().expecting(self.right_reply()))
    }

    fn evidence(&self) -> Evidence {
        Evidence::at(self.game.transcript, self.turn)
    }

    pub fn wrong_score(&self, part: ScorePart) -> Verdict {
        let (lowest, highest) = self.right_range(part).into_inner();
        let mut expected = count(highest as usize, part.noun());
        if lowest != highest {
            expected = format!("{lowest} to {expected}");
        }
        let what = match self.said.value(part) {
            Some(value) => format!("expected {expected}, got {value}"),
            None => format!("expected {expected}, but no count of {}s was shown", part.noun()),
        };
        match self.said.span(part) {
            Some(span) => self.failure_at(&what, span, lowest.to_string()),
            None => self.failure_beside_snapshot(&what),
        }
    }

    pub fn secret_not_shown(&self) -> Verdict {
        if let Some(wrong_secret) = self.said.shown.first() {
            let what = format!("the secret is shown as {}", spaced(&wrong_secret.digits));
            self.failure_at(&what, wrong_secret.span.clone(), spaced(&self.attempt.secret))
        } else if self.reply().contains(&spaced(&self.attempt.guess)) && !self.is_win() {
            self.failure_beside_snapshot("the guess is shown, but not the secret")
        } else {
            self.failure_beside_snapshot("the secret is not shown")
        }
    }
}
