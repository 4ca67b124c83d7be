//! Keeping a program that runs away, or sleeps, from costing a time-out for every game.

use std::time::Duration;

use anyhow::Result;

use super::{GAMES, Setup, Table};
use crate::jobs;
use crate::terminal::{Limits, Played};
use crate::transcript::{Ending, Limit};

/// Runaway games are charged in these units, not by the clock, so that load changes no mark.
/// A game that uses its whole time limit costs 6.
const RUNAWAY_BUDGET: usize = 12;
const WHOLE_LIMIT: usize = 6;
/// A program whose sleeps cannot be skipped gets fewer games once it has slept this long.
const SLEEP_BUDGET: Duration = Duration::from_secs(20);
const FEWEST_GAMES: usize = 4;

/// What runaway and sleepy games have cost so far.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    runaways: usize,
    /// One game has used a whole time limit, so the rest get a sixth of it.
    hurried: bool,
    /// How many checks have begun while games were hurried.
    checks_since: usize,
    slept: Duration,
}

impl Spent {
    pub fn is_sleepy(&self) -> bool {
        self.slept > SLEEP_BUDGET
    }
}

impl Table<'_> {
    pub fn spent(&self) -> Spent {
        *self.spent.lock().expect("no game panicked")
    }

    fn set_spent(&self, spent: Spent) {
        *self.spent.lock().expect("no game panicked") = spent;
    }

    /// Takes back what some games cost, because what they typed proved to be invalid input.
    /// Games stay hurried unless `wholly`, which keeps the time that a runaway takes bounded.
    pub fn refund(&self, to: Spent, wholly: bool) {
        self.set_spent(Spent { hurried: to.hurried || !wholly && self.spent().hurried, ..to });
    }

    /// For checks that stand alone. One time-out hurries no other check, and after a second, each
    /// is still tried, though briefly: a quick right answer never loses to another check's loop.
    pub fn start_another_check(&self) {
        let mut spent = self.spent();
        spent.checks_since += usize::from(spent.hurried);
        spent.hurried &= spent.checks_since > 1;
        self.set_spent(Spent { runaways: spent.runaways.min(RUNAWAY_BUDGET - 1), ..spent });
    }

    pub(super) fn within_budget(
        &self,
        setup: &Setup,
        count: usize,
        game: impl Fn(usize, Limits) -> Result<Played> + Sync,
    ) -> Result<Vec<Played>> {
        let (mut spent, mut games) = (self.spent(), Vec::new());
        let is_runaway = |played: &Played| matches!(played.transcript.ending, Ending::Over(_));
        while games.len() < count && spent.runaways < RUNAWAY_BUDGET {
            let mut limits = setup.limits.unwrap_or(self.limits);
            if spent.hurried {
                let share = if spent.checks_since > 3 { 15 } else { WHOLE_LIMIT as u32 };
                (limits.cpu, limits.wall) = (limits.cpu / share, limits.wall / share);
            }
            let done = games.len();
            let most = if spent.is_sleepy() { count.min(FEWEST_GAMES) } else { count };
            if done >= most {
                break;
            }
            // The budget is settled after each costly game, in the games' order.
            let is_costly =
                |played: &Played| is_runaway(played) || played.slept > SLEEP_BUDGET / GAMES as u32;
            for mut played in
                jobs::run(most - done, self.jobs, |index| game(done + index, limits), is_costly)?
            {
                self.take_note_of(&played);
                let timed_out =
                    matches!(played.transcript.ending, Ending::Over(Limit::Cpu | Limit::Wall));
                spent.runaways += if timed_out && !spent.hurried {
                    WHOLE_LIMIT
                } else {
                    usize::from(is_runaway(&played))
                };
                if timed_out && spent.hurried {
                    played.transcript.ending = Ending::CutShort;
                }
                spent.hurried |= timed_out;
                spent.slept +=
                    if is_costly(&played) && !timed_out { played.slept } else { Duration::ZERO };
                games.push(played);
            }
        }
        self.set_spent(spent);
        Ok(games)
    }
}
