//! The wrong rules that students really write, each with what the student is told.

use super::scoring::{Attempt, ScorePart};
use crate::games::hints::Miscount;

/// A wrong way to work out the bulls or the cows.
pub struct ScoringMistake {
    /// The number that it shows.
    pub shows: fn(&Attempt) -> i64,
    pub cause: &'static str,
}

pub fn scoring_mistakes(part: ScorePart) -> &'static [ScoringMistake] {
    match part {
        ScorePart::Bulls => BULL_MISTAKES,
        ScorePart::Cows => COW_MISTAKES,
    }
}

const SWAPPED: &str = "bulls and cows have changed places: each label shows the other's count";
const NEVER_RESET: &str = "the counter is never reset, so each guess adds to the one before";
const LAST_IGNORED: &str = "the last position is ignored; look at where the loop stops";
const FIRST_IGNORED: &str = "the first position is ignored; look at where the loop starts";
const ONE_WAY: &str = "a digit is looked for on only one side of its own position";

const fn mistake(cause: &'static str, shows: fn(&Attempt) -> i64) -> ScoringMistake {
    ScoringMistake { shows, cause }
}

// As in a student's two loops, `i` is a place in the secret and `j` is a place in the guess.
const BULL_MISTAKES: &[ScoringMistake] = &[
    mistake(SWAPPED, |attempt| attempt.right_score().cows),
    mistake(NEVER_RESET, |attempt| attempt.right_score().bulls + attempt.previous_score.bulls),
    mistake(LAST_IGNORED, |attempt| attempt.matches_where(|i, j| i == j && j < 3)),
    mistake(FIRST_IGNORED, |attempt| attempt.matches_where(|i, j| i == j && j > 0)),
    mistake("cows are also counted as bulls", |attempt| attempt.matches_where(|_, _| true)),
];

const COW_MISTAKES: &[ScoringMistake] = &[
    mistake(SWAPPED, |attempt| attempt.right_score().bulls),
    mistake(NEVER_RESET, |attempt| attempt.right_score().cows + attempt.previous_score.cows),
    mistake("bulls are also counted as cows", |attempt| attempt.matches_where(|_, _| true)),
    mistake(LAST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && j < 3)),
    mistake(LAST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && i < 3)),
    mistake(LAST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && i < 3 && j < 3)),
    mistake(FIRST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && j > 0)),
    mistake(FIRST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && i > 0)),
    mistake(FIRST_IGNORED, |attempt| attempt.matches_where(|i, j| i != j && i > 0 && j > 0)),
    mistake(ONE_WAY, |attempt| attempt.matches_where(|i, j| i < j)),
    mistake(ONE_WAY, |attempt| attempt.matches_where(|i, j| i > j)),
    mistake(
        "every digit that is not a bull counts as a cow; only the first four digits are the secret",
        |attempt| 4 - attempt.right_score().bulls,
    ),
];

/// What it took to win a game.
pub struct GuessesMade {
    pub all: i64,
    pub cheat_codes: i64,
}

pub const MISCOUNTS: [Miscount<GuessesMade>; 3] = [
    Miscount {
        shows: |guesses| guesses.all - 1,
        cause: "the count is off by one: the first or the winning guess is not counted",
    },
    Miscount {
        shows: |guesses| guesses.all + 1,
        cause: "the count is off by one: it starts too high, or goes up once more after the win",
    },
    Miscount {
        shows: |guesses| guesses.all - guesses.cheat_codes,
        cause: "the cheat code is not counted as a guess",
    },
];
