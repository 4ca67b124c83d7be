//! Keeping a program that runs away, or sleeps, from costing a time-out for every game.
//!
//! A runaway is a game that goes over a limit. The first time-out takes the whole time limit.
//! After it, games are hurried: they get only a part of the time. After a few more, play stops.

use std::time::Duration;

use crate::terminal::Limits;
use crate::transcript::{Ending, Limit};

/// Runaways are charged in units, and not by the clock, so that a busy machine changes no mark.
const ALLOWED_UNITS: usize = 12;
/// What a time-out costs if the game had its whole time. Any other runaway costs one unit.
const WHOLE_TIME_OUT_UNITS: usize = 6;

/// A hurried game gets this fraction of the time: a sixth, and later a fifteenth.
const HURRIED_DIVISOR: u32 = 6;
const VERY_HURRIED_DIVISOR: u32 = 15;
const CHECKS_BEFORE_VERY_HURRIED: usize = 3;

/// A program whose sleeps cannot be skipped gets only a few games at a time once it has slept this long.
const ALLOWED_SLEEP: Duration = Duration::from_secs(20);
const GAMES_WHEN_SLEEPY: usize = 4;
/// A game that sleeps less than this is not charged. The usual 44 such games fit the allowance.
const FREE_SLEEP: Duration = ALLOWED_SLEEP.checked_div(44).expect("44 is not zero");

/// What runaway and sleepy games have cost so far.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    units_spent: usize,
    is_hurried: bool,
    checks_begun_while_hurried: usize,
    slept: Duration,
}

impl Budget {
    /// Whether a game changes the budget, so that later games must wait until it is charged.
    pub(super) fn is_costly(ending: Ending, slept: Duration) -> bool {
        matches!(ending, Ending::Over(_)) || slept > FREE_SLEEP
    }

    pub(super) fn is_sleepy(&self) -> bool {
        self.slept > ALLOWED_SLEEP
    }

    /// How many of the `wanted` games may be played.
    pub(super) fn games_allowed(&self, wanted: usize) -> usize {
        if self.units_spent >= ALLOWED_UNITS {
            0
        } else if self.is_sleepy() {
            wanted.min(GAMES_WHEN_SLEEPY)
        } else {
            wanted
        }
    }

    /// The limits for the next game.
    pub(super) fn limits(&self, usual: Limits) -> Limits {
        let divisor = if !self.is_hurried {
            1
        } else if self.checks_begun_while_hurried <= CHECKS_BEFORE_VERY_HURRIED {
            HURRIED_DIVISOR
        } else {
            VERY_HURRIED_DIVISOR
        };
        Limits { cpu: usual.cpu / divisor, wall: usual.wall / divisor, ..usual }
    }

    /// Charges a game, and gives the ending to record for it. A hurried game that runs out of time
    /// might have finished in its whole time, so it is only cut short.
    pub(super) fn charge(&mut self, ending: Ending, slept: Duration) -> Ending {
        let timed_out = matches!(ending, Ending::Over(Limit::Cpu | Limit::Wall));
        if timed_out && self.is_hurried {
            self.units_spent += 1;
            return Ending::CutShort;
        }
        if timed_out {
            self.units_spent += WHOLE_TIME_OUT_UNITS;
            self.is_hurried = true;
        } else if Self::is_costly(ending, slept) {
            self.units_spent += usize::from(matches!(ending, Ending::Over(_)));
            self.slept += slept;
        }
        ending
    }

    /// For checks that stand alone, so that a quick right answer never loses to another check's
    /// endless loop. One time-out hurries no other check. After a second, each check still gets at
    /// least one hurried game.
    pub(super) fn start_another_check(&mut self) {
        if self.is_hurried {
            self.checks_begun_while_hurried += 1;
            self.is_hurried = self.checks_begun_while_hurried > 1;
        }
        self.units_spent = self.units_spent.min(ALLOWED_UNITS - 1);
    }

    /// This budget, but hurried if `later` is.
    pub fn hurried_like(self, later: Self) -> Self {
        Self { is_hurried: self.is_hurried || later.is_hurried, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME_OUT: Ending = Ending::Over(Limit::Cpu);

    fn cpu_millis(budget: &Budget) -> u128 {
        budget.limits(Limits::default()).cpu.as_millis()
    }

    #[test]
    fn after_one_whole_time_out_six_hurried_games_are_left() {
        let mut budget = Budget::default();
        assert_eq!(budget.charge(TIME_OUT, Duration::ZERO), TIME_OUT);
        assert_eq!(cpu_millis(&budget), 500);
        for _ in 0..6 {
            assert_eq!(budget.games_allowed(44), 44);
            assert_eq!(budget.charge(TIME_OUT, Duration::ZERO), Ending::CutShort);
        }
        assert_eq!(budget.games_allowed(44), 0);
    }

    #[test]
    fn checks_that_stand_alone_get_two_whole_time_outs_and_then_less_and_less() {
        let mut budget = Budget::default();
        let mut given = Vec::new();
        for _ in 0..6 {
            budget.start_another_check();
            assert_eq!(budget.games_allowed(1), 1);
            given.push(cpu_millis(&budget));
            budget.charge(TIME_OUT, Duration::ZERO);
        }
        assert_eq!(given, [3000, 3000, 500, 500, 200, 200]);
    }

    #[test]
    fn a_crash_or_a_short_sleep_costs_nothing() {
        let mut budget = Budget::default();
        for _ in 0..1000 {
            budget.charge(Ending::Signal(11), Duration::from_millis(100));
        }
        assert_eq!((budget.games_allowed(44), cpu_millis(&budget)), (44, 3000));
    }

    #[test]
    fn a_program_that_really_sleeps_gets_few_games() {
        let mut budget = Budget::default();
        budget.charge(Ending::Exited(0), Duration::from_secs(21));
        assert_eq!(budget.games_allowed(44), GAMES_WHEN_SLEEPY);
    }
}
