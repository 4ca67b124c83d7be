//! Counting what came out of one script's games, and deciding the script's check from that.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use super::departure;
use super::dialogue::Dialogue;
use super::loose_values::LooseValues;
use super::odds::too_many_to_be_missed;
use crate::judge::readings::{self, Doubts, WordsSeen};
use crate::judge::runs::bad_ending;
use crate::judge::script_check::{out_of_time, wrong_exit_status};
use crate::read::own_words::{Contradiction, Reading};
use crate::terminal::Limits;
use crate::text::count;
use crate::transcript::{Ending, Transcript};
use crate::verdict::{CheckId, Evidence, Status, Verdict};

/// Reads a game of one script in the program's own words.
pub type ReadGame<'a> = &'a dyn Fn(&Transcript) -> Rc<Reading>;

/// One finished game of a script.
pub struct ScriptedGame {
    pub transcript: Transcript,
    /// The same game without the debugging lines that it has, if it is still not one of the right games.
    pub quieter: Option<Transcript>,
    /// The solution ends here, and the program would not, whatever was typed.
    pub never_ends: bool,
    pub cpu: Duration,
}

/// What a game that ran properly came to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draw {
    /// One of the right games.
    Outcome(usize),
    /// None of them, word for word. This is its normal form.
    Other(String),
}

pub struct Tally<'a> {
    script: CheckId,
    dialogue: &'a Dialogue,
    /// `None` if the words must be the solution's.
    pub read_own_words: Option<ReadGame<'a>>,
    pub doubts: Doubts,
    pub words_seen: WordsSeen,
    exit_status: Option<u8>,
    limits: Limits,
    pub games: usize,
    pub cpu: Duration,
    /// The seed and the draw of each game that ran properly.
    pub draws: Vec<(u32, Draw)>,
    pub outcomes_seen: BTreeSet<usize>,
    /// Those of the games that are the solution's word for word.
    pub loose_values: LooseValues,
    pub mismatches: usize,
    /// With what the reader of own words found wrong in it, if it was read.
    shortest_mismatch: Option<(Transcript, Option<Contradiction>)>,
    /// A crash, a limit or a wrong end. Unlike a mismatch, it fails the check however rare it is.
    pub fault: Option<Verdict>,
    /// The budget stopped a game before its full time.
    pub was_cut_short: bool,
    pub first_game: Option<Transcript>,
}

impl<'a> Tally<'a> {
    pub fn new(
        script: CheckId,
        dialogue: &'a Dialogue,
        exit_status: Option<u8>,
        limits: Limits,
    ) -> Self {
        Self {
            script,
            read_own_words: None,
            doubts: Doubts::default(),
            words_seen: WordsSeen::default(),
            dialogue,
            exit_status,
            limits,
            games: 0,
            cpu: Duration::ZERO,
            draws: Vec::new(),
            outcomes_seen: BTreeSet::new(),
            loose_values: LooseValues::default(),
            mismatches: 0,
            shortest_mismatch: None,
            fault: None,
            was_cut_short: false,
            first_game: None,
        }
    }

    pub fn add(&mut self, ScriptedGame { transcript, quieter, never_ends, cpu }: ScriptedGame) {
        let game = self.fairer_of(transcript, quieter);
        if game.ending == Ending::CutShort {
            self.was_cut_short = true;
            return;
        }
        self.games += 1;
        self.cpu += cpu;
        if game.ending.is_broken() {
            self.note_fault(bad_ending(&game, &self.limits));
        } else {
            self.judge_game(&game, never_ends);
            self.draws.push((game.seed, self.draw_of(&game)));
        }
        self.first_game.get_or_insert(game);
    }

    /// What looks like a debugging line may be one of the program's own messages.
    fn fairer_of(&self, game: Transcript, quieter: Option<Transcript>) -> Transcript {
        match (quieter, self.read_own_words) {
            (Some(quieter), Some(read)) if !read(&quieter).is_clear() => game,
            (quieter, _) => quieter.unwrap_or(game),
        }
    }

    fn judge_game(&mut self, game: &Transcript, never_ends: bool) {
        if let Some(outcome) = self.dialogue.outcome(game) {
            self.outcomes_seen.insert(outcome);
            if self.dialogue.random_parts() > 0 {
                self.loose_values.add(game, &self.dialogue.comparison);
            }
            self.words_seen.add_exact_game();
            self.note_fault(self.wrong_end(game, never_ends));
            return;
        }
        let Some(read) = self.read_own_words else { return self.note_mismatch(game, None) };
        let reading = read(game);
        // A wrong random game is held against some other draws, and so differs in more than its words.
        let has_other_draws = self.dialogue.is_random() && reading.contradiction.is_some();
        match &reading.misworded {
            Some(misworded)
                if has_other_draws
                    && self.dialogue.has_every_line_of(game.reply(misworded.turn)) =>
            {
                self.words_seen.add_exact_game()
            }
            _ => self.words_seen.add(&self.script, game, &reading, &self.dialogue.comparison),
        }
        if reading.contradiction.is_some() {
            return self.note_mismatch(game, reading.contradiction.clone());
        }
        self.doubts.add(game, &reading);
        self.outcomes_seen.extend(&reading.outcomes);
        // Whether it may go on where the solution ends is for the reader, or for a person.
        if game.ending != Ending::Waiting {
            self.note_fault(self.wrong_end(game, false));
        }
    }

    pub fn draw_of(&self, game: &Transcript) -> Draw {
        match self.dialogue.outcome(game) {
            Some(outcome) => Draw::Outcome(outcome),
            None => Draw::Other(self.dialogue.normal_form(game)),
        }
    }

    fn wrong_end(&self, game: &Transcript, never_ends: bool) -> Option<Verdict> {
        let message = if never_ends {
            "the program printed its last line, but it never ends: it goes on waiting for input"
                .into()
        } else {
            wrong_exit_status(self.exit_status, game.ending)?
        };
        Some(Verdict::failed(message).showing(Evidence::at_end(game)))
    }

    fn note_fault(&mut self, fault: Option<Verdict>) {
        if self.fault.is_none() {
            self.fault = fault;
        }
    }

    fn note_mismatch(&mut self, game: &Transcript, contradiction: Option<Contradiction>) {
        self.mismatches += 1;
        let shortest = self.shortest_mismatch.as_ref();
        if shortest.is_none_or(|(shortest, _)| game.exchanges.len() < shortest.exchanges.len()) {
            self.shortest_mismatch = Some((game.clone(), contradiction));
        }
    }

    /// Whether two of the games differed.
    pub fn varies(&self) -> bool {
        self.draws.iter().any(|(_, draw)| *draw != self.draws[0].1)
    }

    pub fn has_failed(&self) -> bool {
        if self.fault.is_some() {
            return true;
        }
        match (&self.dialogue.recorded, self.dialogue.alike_in) {
            (Some(recorded), _) => {
                too_many_to_be_missed(self.mismatches, self.games, recorded.unseen)
            }
            (None, Some(games)) => {
                too_many_to_be_missed(self.mismatches, self.games, 1.0 / games as f64)
            }
            (None, None) => self.mismatches > 0,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if let Some(fault) = &self.fault {
            fault.clone()
        } else if let Some((game, contradiction)) = &self.shortest_mismatch {
            self.verdict_on_mismatch(game, contradiction.as_ref())
        } else if self.games == 0 || self.was_cut_short {
            out_of_time()
        } else {
            self.doubts.verdict().unwrap_or_else(Verdict::passed)
        }
    }

    fn verdict_on_mismatch(
        &self,
        game: &Transcript,
        contradiction: Option<&Contradiction>,
    ) -> Verdict {
        let mut verdict = match contradiction {
            Some(contradiction) => {
                readings::failure(game, contradiction, self.dialogue.is_random())
            }
            None => departure::failure(self.dialogue, game),
        };
        if self.dialogue.recorded.is_some() {
            verdict.message = format!(
                "{} of {} matched no game of the solution's; against the nearest, {}",
                self.mismatches,
                count(self.games, "game"),
                verdict.message
            );
        }
        if !self.has_failed() {
            verdict.status = Status::Undecided;
            verdict.message += "; that is rare enough to be an outcome that the recording missed";
        }
        verdict
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coin() -> Dialogue {
        Dialogue::of(&[], &["heads", "tails"])
    }

    /// A tally of games that each print one text, so many times, and end in one way.
    fn tally<'a>(dialogue: &'a Dialogue, games: &[(&str, usize, Ending)]) -> Tally<'a> {
        let mut tally = Tally::new(CheckId::named("toss"), dialogue, None, Limits::default());
        for &(text, times, ending) in games {
            for _ in 0..times {
                let transcript = Transcript { ending, ..Transcript::of(text, &[]) };
                tally.add(ScriptedGame {
                    transcript,
                    quieter: None,
                    never_ends: false,
                    cpu: Duration::ZERO,
                });
            }
        }
        tally
    }

    const EXITED: Ending = Ending::Exited(0);

    #[test]
    fn one_mismatch_fails_a_script_that_never_varies() {
        let dialogue = Dialogue::of(&[], &["hi"]);
        assert_eq!(tally(&dialogue, &[("hi", 3, EXITED)]).verdict().status, Status::Passed);
        assert_eq!(
            tally(&dialogue, &[("hi", 2, EXITED), ("ho", 1, EXITED)]).verdict().status,
            Status::Failed
        );
    }

    #[test]
    fn a_rare_mismatch_in_a_random_script_is_undecided_and_a_common_one_fails() {
        let coin = coin();
        let status = |edges| {
            tally(&coin, &[("heads", 295, EXITED), ("edge", edges, EXITED)]).verdict().status
        };
        assert_eq!(
            [status(0), status(5), status(6)],
            [Status::Passed, Status::Undecided, Status::Failed]
        );
    }

    #[test]
    fn one_crash_fails_however_rare() {
        let coin = coin();
        let verdict =
            tally(&coin, &[("heads", 2999, EXITED), ("", 1, Ending::Exception)]).verdict();
        assert!(verdict.status == Status::Failed && verdict.message.contains("crashed"));
    }

    #[test]
    fn no_game_or_one_cut_short_is_no_pass() {
        let coin = coin();
        assert_eq!(tally(&coin, &[]).verdict().status, Status::Blocked);
        assert_eq!(
            tally(&coin, &[("heads", 9, EXITED), ("", 1, Ending::CutShort)]).verdict().status,
            Status::Blocked
        );
    }

    #[test]
    fn games_vary_whether_or_not_they_are_right() {
        let coin = coin();
        assert!(!tally(&coin, &[("heads", 9, EXITED)]).varies());
        assert!(tally(&coin, &[("H", 1, EXITED), ("T", 1, EXITED)]).varies());
    }
}
