//! Playing one script many times, and deciding from what came out.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::outcomes::{FALSE_ALARM, games_to_miss, games_to_see_all, least_chances};
use super::script::{Dialogue, Script};
use super::{debug_lines, departure, out_of_time};
use crate::assignment::endings::{broken, trouble};
use crate::assignment::table::{GAMES, Seat, Table};
use crate::assignment::verdict::{Evidence, Status, Verdict};
use crate::text::{count, last_lines};
use crate::transcript::clean::asks_for_key;
use crate::transcript::compare::Comparison;
use crate::transcript::{Ending, Transcript};

/// A script that the solution always answers the same way.
const GAMES_IF_FIXED: usize = 3;
/// After the first games, a random script is played on only while it has used less CPU time.
const CORRECTNESS_TIME: Duration = Duration::from_secs(4);
const PUZZLE_TIME: Duration = Duration::from_secs(30);

/// Typed to a program that still waits when the solution has ended. A last pause takes one line,
/// or up to three if it reads single keys, and a number satisfies any way of reading.
const LAST_KEYS: [&str; 3] = ["1"; 3];

pub struct Tally<'a> {
    table: &'a Table<'a>,
    script: &'a Script,
    dialogue: &'a Dialogue,
    comparison: &'a Comparison,
    seeds: Box<dyn Iterator<Item = u32>>,
    games: usize,
    cpu: Duration,
    /// The right outcomes that came, and a few of the other transcripts.
    seen: BTreeSet<usize>,
    strangers: BTreeSet<String>,
    mismatches: usize,
    shortest_mismatch: Option<Transcript>,
    /// A crash, a limit or a wrong exit status: a failure however rare.
    fault: Option<Verdict>,
    /// A game was stopped before its full time.
    cut_short: bool,
    /// The table allows no more games.
    is_spent: bool,
    pub sample: Option<Transcript>,
}

impl<'a> Tally<'a> {
    pub fn new(
        table: &'a Table<'a>,
        script: &'a Script,
        dialogue: &'a Dialogue,
        comparison: &'a Comparison,
    ) -> Self {
        let seeds = Box::new(table.seeds(&script.name));
        let (games, cpu, seen, strangers, mismatches, shortest_mismatch, fault, cut_short, sample) =
            Default::default();
        Self {
            table,
            script,
            dialogue,
            comparison,
            seeds,
            games,
            cpu,
            seen,
            strangers,
            mismatches,
            shortest_mismatch,
            fault,
            cut_short,
            is_spent: false,
            sample,
        }
    }

    fn play(&mut self, games: usize) -> Result<()> {
        let seeds: Vec<u32> = self.seeds.by_ref().take(games).collect();
        self.play_seeds(&seeds)
    }

    fn play_seeds(&mut self, seeds: &[u32]) -> Result<()> {
        let played = self
            .table
            .play(&self.script.setup, seeds, |_, seat| type_script(seat, self.dialogue))?;
        self.is_spent |= played.len() < seeds.len();
        for played in played {
            let (mut game, never_ends) =
                without_last_keys(played.transcript, self.dialogue.lines.len());
            if game.ending == Ending::CutShort {
                (self.cut_short, self.is_spent) = (true, true);
                continue;
            }
            (self.games, self.cpu) = (self.games + 1, self.cpu + played.cpu);
            if !game.ending.is_broken() && self.dialogue.outcome(&game).is_none() {
                let quiet =
                    debug_lines::replay_without(self.table, self.script, self.dialogue, game.seed)?;
                game = quiet.unwrap_or(game);
            }
            let at_end = |message| {
                Verdict::failed(message).showing(Evidence::at(&game, game.exchanges.len()))
            };
            if trouble(game.ending, &self.table.limits).is_some() {
                self.fault = self.fault.take().or_else(|| broken(&game, &self.table.limits));
            } else if let Some(outcome) = self.dialogue.outcome(&game) {
                self.seen.insert(outcome);
                if never_ends && self.fault.is_none() {
                    self.fault = Some(at_end("the program printed its last line, but it never ends: it goes on waiting for input".into()));
                }
                self.fault =
                    self.fault.take().or_else(|| self.script.wrong_status(game.ending).map(at_end));
            } else {
                self.mismatches += 1;
                if self.strangers.len() < 2 * self.dialogue.right.len() {
                    self.strangers.insert(self.dialogue.normal_form(&game));
                }
                if self
                    .shortest_mismatch
                    .as_ref()
                    .is_none_or(|shortest| game.exchanges.len() < shortest.exchanges.len())
                {
                    self.shortest_mismatch = Some(game.clone());
                }
            }
            self.sample.get_or_insert(game);
        }
        Ok(())
    }

    fn has_failed(&self) -> bool {
        let too_many = self
            .dialogue
            .recorded
            .as_ref()
            .is_none_or(|recorded| recorded.is_too_many(self.mismatches, self.games));
        self.fault.is_some() || self.mismatches > 0 && too_many
    }

    /// Enough games to meet a fault in any one outcome most of the time, and to settle a rare mismatch.
    pub fn play_for_correctness(&mut self) -> Result<()> {
        let Some(recorded) = &self.dialogue.recorded else {
            self.play(1)?;
            return if self.has_failed() { Ok(()) } else { self.play(GAMES_IF_FIXED - 1) };
        };
        // One first, so that a runaway costs each script one game.
        self.play(1)?;
        let wanted = |tally: &Self| match tally.mismatches {
            _ if tally.games < GAMES => true,
            0 => tally.games < 5 * tally.dialogue.right.len() && tally.cpu < CORRECTNESS_TIME,
            _ => tally.games < recorded.games && tally.cpu < PUZZLE_TIME,
        };
        while !self.has_failed() && !self.is_spent && wanted(self) {
            self.play(GAMES - self.games % GAMES)?;
        }
        Ok(())
    }

    pub fn verdict(&self) -> Verdict {
        if let Some(fault) = &self.fault {
            return fault.clone();
        }
        let Some(game) = &self.shortest_mismatch else {
            return if self.games == 0 || self.cut_short {
                out_of_time()
            } else {
                Verdict::passed()
            };
        };
        let mut verdict = departure::failure(self.dialogue, game, self.comparison);
        if self.dialogue.recorded.is_some() {
            let games = format!("{} of {}", self.mismatches, count(self.games, "game"));
            verdict.message = format!(
                "{games} matched no game of the solution's; against the nearest, {}",
                verdict.message
            );
        }
        if !self.has_failed() {
            verdict.status = Status::Undecided;
            verdict.message += "; that is rare enough to be an outcome that the recording missed";
        }
        verdict
    }

    pub fn varies(&self) -> bool {
        self.seen.len() + self.strangers.len() > 1
    }

    /// The verdict of `variety`, and a note if it was held to less than every outcome.
    pub fn variety(&mut self, budget: Duration) -> Result<(Verdict, Option<String>)> {
        let Some(sample) = self.sample.clone().filter(|_| self.fault.is_none() || self.varies())
        else {
            return Ok((Verdict::blocked_by(&self.script.name), None));
        };
        let shares: Vec<f64> = self.dialogue.right.iter().map(|right| right.share).collect();
        let chances =
            least_chances(&shares, self.dialogue.recorded.as_ref().map_or(1, |all| all.games));
        let (most, all) = (games_to_see_all(&chances), shares.len());
        let needed = |tally: &Self| {
            let missing = (0..all).filter(|outcome| !tally.seen.contains(outcome));
            most.min(games_to_miss(&missing.map(|at| chances[at]).collect::<Vec<_>>(), all))
        };
        let likeliest = shares.iter().copied().fold(0.0, f64::max);
        // The chance that a right program gives one outcome in so many independent games.
        let could_repeat =
            |games: usize| ((1.0 + likeliest) / 2.0).powi(games as i32 - 1) >= FALSE_ALARM;
        while !self.varies() && could_repeat(self.games) && !self.is_spent {
            self.play(GAMES)?;
        }
        let table = self.table;
        let different = self.seen.len() + self.strangers.len();
        let on_real_clock = self.seen.len() < all
            && (table.is_unclocked() || !self.varies())
            && table.suspects_real_clock(different, self.games)
            && {
                let first = self.dialogue.normal_form(&sample);
                table.follow_real_clock(|| {
                    let again = table.type_lines(
                        &self.script.setup,
                        &[sample.seed],
                        &self.dialogue.lines,
                    )?;
                    self.play_seeds(&[sample.seed])?;
                    Ok(again
                        .iter()
                        .any(|again| self.dialogue.normal_form(&again.transcript) != first))
                })?
            };
        let failure = |message: String| {
            Verdict::failed(message).showing(Evidence::at(&sample, sample.exchanges.len()))
        };
        if !self.varies() && !on_real_clock && self.has_failed() {
            // The fault that failed the script may end every game before its draws show.
            return Ok((Verdict::blocked_by(&self.script.name), None));
        } else if !self.varies() && !on_real_clock {
            let verdict = failure(format!(
                "all {} were the same, though they started at different times",
                count(self.games, "game")
            ));
            let is_sure = if table.is_unclocked() {
                likeliest.powi(10) < FALSE_ALARM
            } else {
                !could_repeat(self.games)
            };
            return Ok((
                Verdict {
                    status: if is_sure { Status::Failed } else { Status::Undecided },
                    ..verdict
                },
                None,
            ));
        }
        let is_affordable =
            |tally: &Self| tally.cpu.mul_f64(needed(tally) as f64 / tally.games as f64) <= budget;
        while !on_real_clock
            && self.seen.len() < all
            && self.games < needed(self)
            && !self.has_failed()
            && !self.is_spent
            && is_affordable(self)
        {
            self.play((2 * GAMES).min(needed(self) - self.games))?;
        }
        // Outcomes that a failed script words wrongly cannot be counted, and are not charged twice.
        if self.seen.len() == all || self.has_failed() || on_real_clock {
            return Ok((Verdict::passed(), None));
        } else if self.cut_short {
            return Ok((Verdict::blocked_by(&self.script.name), None));
        } else if self.games < needed(self) {
            let note = format!(
                "This program is too slow to play {most} games in the time allowed, so `variety` checked only that its games vary."
            );
            return Ok((Verdict::new(Status::Passed, "the games vary"), Some(note)));
        }
        let missing = (0..all).find(|outcome| !self.seen.contains(outcome)).unwrap_or(0);
        let message = format!(
            "only {} of the solution's {all} outcomes came in {} games; one that never did ends:\n{}",
            self.seen.len(),
            self.games,
            last_lines(&self.dialogue.right[missing].text, 6)
        );
        Ok((Verdict::failed(message), None))
    }
}

/// Types the script. If the program then waits where the solution ends, finds out whether it ever ends.
fn type_script(seat: &mut Seat, dialogue: &Dialogue) -> Result<()> {
    for line in &dialogue.lines {
        seat.say(line)?;
    }
    let should_have_ended = seat.game().ending == Ending::Waiting
        && !asks_for_key(seat.game().last_reply())
        && dialogue.outcome(seat.game()).is_some_and(|outcome| dialogue.right[outcome].ends);
    if should_have_ended {
        for key in LAST_KEYS {
            seat.say(key)?;
        }
    }
    Ok(())
}

/// The part of a game that its script played, and whether it still waited after the last keys.
fn without_last_keys(game: Transcript, script_lines: usize) -> (Transcript, bool) {
    if game.exchanges.len() <= script_lines {
        return (game, false);
    }
    let mut scripted = game.until(script_lines);
    if let Ending::Exited(_) = game.ending {
        scripted.ending = game.ending;
    }
    (scripted, game.ending == Ending::Waiting)
}
