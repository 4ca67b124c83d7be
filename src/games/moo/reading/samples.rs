//! Replies to learn a program's scores from, and how well a slot in them follows the rules.
//!
//! Think of a table with a row for each reply. A column holds what one slot reads in each row.

use playgrade::moo::Digits;

use crate::games::moo::deduction::{
    CONVINCING_CLUES, Clue, explains_all, proper_secrets, repeating_secrets,
};
use crate::games::moo::mistakes::scoring_mistakes;
use crate::games::moo::scoring::{Attempt, BullsAndCows, ScorePart, is_distinct};
use crate::read::numbers::{Reading, Reply, Slot};

/// A fit that is as good as always.
pub const SURE: f64 = 0.97;

/// Scores may agree by accident in one game. Trying each game takes a search of all secrets.
const FEWEST_CONSISTENT_GAMES: usize = 2;
const MOST_GAMES_SEARCHED: usize = 4;

/// How a program writes its scores.
#[derive(Clone, Default)]
pub struct ScoreFormat {
    /// Where the bulls and the cows stand.
    pub slots: BullsAndCows<Option<Slot>>,
    /// A count of 0 is left out, as in `2 bulls` or `Nothing!`.
    pub omits_zero: bool,
    /// The share of scores that the slots explain, from 0 to 1.
    pub fit: f64,
}

impl ScoreFormat {
    pub fn read(&self, reply: &Reply) -> BullsAndCows<Option<Reading>> {
        BullsAndCows::from_fn(|part| read_slot(self.slots[part].as_ref()?, self.omits_zero, reply))
    }
}

fn read_slot(slot: &Slot, omits_zero: bool, reply: &Reply) -> Option<Reading> {
    match slot.read(reply) {
        None if omits_zero => Some(Reading::implied(0)),
        reading => reading,
    }
}

/// A reply from the middle of a game.
pub struct Sample<'a> {
    pub game_number: usize,
    pub guess: Digits,
    pub reply: Reply<'a>,
}

impl Sample<'_> {
    /// The guess has distinct digits, so only one score is right.
    pub fn is_plain(&self) -> bool {
        is_distinct(&self.guess)
    }
}

pub struct Samples<'a> {
    pub rows: Vec<Sample<'a>>,
    /// Each game's secret, by the program's own word.
    pub claimed_secrets: Vec<Option<Digits>>,
}

/// A slot, and its value in each sample.
pub struct Column {
    pub slot: Slot,
    pub values: Vec<Option<i64>>,
    /// The values in the plain samples alone.
    pub plain_values: Vec<Option<i64>>,
}

/// The share of a column's values that follow a rule, from 0 to 1.
pub struct Agreement {
    pub with_right_rule: f64,
    /// With the right rule or with one known mistake, whichever is followed most.
    pub with_best_rule: f64,
}

impl<'a> Samples<'a> {
    pub fn plain(&self) -> impl Iterator<Item = &Sample<'a>> {
        self.rows.iter().filter(|sample| sample.is_plain())
    }

    pub fn column(&self, slot: Slot, omits_zero: bool) -> Column {
        let (mut values, mut plain_values) = (Vec::new(), Vec::new());
        for sample in &self.rows {
            let value = read_slot(&slot, omits_zero, &sample.reply).map(|reading| reading.value);
            values.push(value);
            if sample.is_plain() {
                plain_values.push(value);
            }
        }
        Column { slot, values, plain_values }
    }

    /// How well a column does as the bulls, or as the cows.
    pub fn agreement(&self, column: &Column, part: ScorePart) -> Agreement {
        let attempts = self.attempts(column);
        let with_right_rule = share_following(&attempts, |attempt| attempt.right_score()[part]);
        let mut with_best_rule = with_right_rule;
        if with_right_rule < 1.0 {
            for mistake in scoring_mistakes(part) {
                with_best_rule = with_best_rule.max(share_following(&attempts, mistake.shows));
            }
        }
        Agreement { with_right_rule, with_best_rule }
    }

    /// Each plain guess at a claimed secret, with the column's value for it.
    fn attempts(&self, column: &Column) -> Vec<(Attempt, Option<i64>)> {
        let mut attempts = Vec::new();
        for (row, sample) in self.rows.iter().enumerate().filter(|(_, sample)| sample.is_plain()) {
            let Some(secret) = self.claimed_secrets[sample.game_number] else { continue };
            let has_previous = row > 0 && self.rows[row - 1].game_number == sample.game_number;
            let previous = if has_previous { column.values[row - 1].unwrap_or(0) } else { 0 };
            // The column may be tried as either part.
            let previous_score = BullsAndCows { bulls: previous, cows: previous };
            let attempt = Attempt { secret, guess: sample.guess, previous_score };
            attempts.push((attempt, column.values[row]));
        }
        attempts
    }

    /// Whether, in each of the first long games, some secret gives exactly these bulls and cows.
    /// This does not rely on what the program claims its secret to be.
    pub fn are_consistent(&self, bulls: &Column, cows: &Column) -> bool {
        let long_games: Vec<Vec<Clue>> = (0..self.claimed_secrets.len())
            .map(|game_number| self.clues(game_number, bulls, cows))
            .filter(|clues| clues.len() >= CONVINCING_CLUES)
            .take(MOST_GAMES_SEARCHED)
            .collect();
        long_games.len() >= FEWEST_CONSISTENT_GAMES
            && long_games.iter().all(|clues| some_secret_gives(clues))
    }

    fn clues(&self, game_number: usize, bulls: &Column, cows: &Column) -> Vec<Clue> {
        let mut clues = Vec::new();
        for (row, sample) in self.rows.iter().enumerate() {
            if sample.game_number == game_number && sample.is_plain() {
                let score = BullsAndCows { bulls: bulls.values[row], cows: cows.values[row] };
                clues.push(Clue { guess: sample.guess, score });
            }
        }
        clues
    }
}

fn share_following(attempts: &[(Attempt, Option<i64>)], rule: impl Fn(&Attempt) -> i64) -> f64 {
    let following = attempts.iter().filter(|(attempt, value)| *value == Some(rule(attempt)));
    following.count() as f64 / attempts.len().max(1) as f64
}

fn some_secret_gives(clues: &[Clue]) -> bool {
    proper_secrets().any(|secret| explains_all(secret, clues))
        || !repeating_secrets(clues).is_empty()
}
