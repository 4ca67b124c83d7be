//! One guess, and what the reply to it says.

use std::ops::Range;

use playgrade::moo::{CHEAT, Digits};

use crate::games::moo::deduction::Clue;
use crate::games::moo::scoring::{BullsAndCows, ScorePart};
use crate::read::numbers::{DigitRun, Reading};

pub struct MooTurn {
    pub guess: Digits,
    pub score: BullsAndCows<Option<Reading>>,
    /// Runs of digits that are not an example, nor an echo of a guess. A secret would be among them.
    pub shown: Vec<DigitRun>,
    /// The program refused the guess, and so gave it no score.
    pub is_refused: bool,
    /// The program repeats the guess in words that it does not use in the middle of a game, as in
    /// "The secret was 1234". That is a win, even if it then starts another game unasked.
    pub declares_win: bool,
}

impl MooTurn {
    pub fn value(&self, part: ScorePart) -> Option<i64> {
        Some(self.score[part].as_ref()?.value)
    }

    /// Where the number stands in the reply, if it is written out.
    pub fn span(&self, part: ScorePart) -> Option<Range<usize>> {
        self.score[part].as_ref()?.span.clone()
    }

    /// A number is not written out if it is missing, is a tally, or is a 0 that is left unsaid.
    pub fn is_written(&self, part: ScorePart) -> bool {
        self.span(part).is_some()
    }

    pub fn clue(&self) -> Clue {
        Clue { guess: self.guess, score: BullsAndCows::from_fn(|part| self.value(part)) }
    }

    pub fn shown_secret(&self) -> Option<Digits> {
        self.shown.iter().find_map(|run| run.digits[..].try_into().ok())
    }

    /// The secret that is shown, if the guess is the cheat code.
    pub fn revealed_secret(&self) -> Option<Digits> {
        if self.guess == CHEAT { self.shown_secret() } else { None }
    }
}
