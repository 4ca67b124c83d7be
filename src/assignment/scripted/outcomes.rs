//! `NAME.outcomes`: every transcript that a random game's solution gave for one script.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
/// The chance of a false alarm that the statistical checks allow.
pub const FALSE_ALARM: f64 = 1e-6;

#[derive(Serialize, Deserialize)]
pub struct Outcomes {
    format: u32,
    /// How many games were recorded.
    pub games: usize,
    /// The chance that one more game would give an outcome that is not here.
    pub unseen: f64,
    pub outcomes: Vec<Outcome>,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub seen: usize,
    pub transcript: String,
    /// The solution ended. If not, it was left waiting, or an older `record` did not say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ends: bool,
}

impl Outcomes {
    pub fn new(outcomes: Vec<Outcome>) -> Self {
        let games = outcomes.iter().map(|outcome| outcome.seen).sum();
        Self { format: FORMAT, games, unseen: 1.0 / games as f64, outcomes }
    }

    pub fn read(name: &str, text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = || format!("cannot read {name}; make it again with `grade record`");
        let Version { format } = serde_json::from_str(text).with_context(damaged)?;
        ensure!(
            format == FORMAT,
            "{name} has format {format}, and this grade reads format {FORMAT}; a newer grade may read it"
        );
        let read: Self = serde_json::from_str(text).with_context(damaged)?;
        ensure!(
            read.unseen > 0.0
                && !read.outcomes.is_empty()
                && read.outcomes.iter().all(|outcome| outcome.seen > 0),
            damaged()
        );
        Ok(read)
    }

    /// Whether this many unknown outcomes are too many to be ones that the recording missed.
    ///
    /// If the solution could give them too, each was as likely to turn up in any of the recorded
    /// games as in any of the student's, and yet all turned up in the student's.
    pub fn is_too_many(&self, mismatches: usize, games: usize) -> bool {
        let expected = games as f64 * self.unseen;
        (expected / (1.0 + expected)).powi(mismatches as i32) < FALSE_ALARM
    }
}

/// The least chance that a right program gives each outcome: half the solution's.
pub fn least_chances(shares: &[f64], recorded_games: usize) -> Vec<f64> {
    // Outcomes that are equally likely still come out unequal in a recording.
    let even = 1.0 / shares.len() as f64;
    let is_even =
        shares.iter().all(|share| even - share < 4.0 * (even / recorded_games as f64).sqrt());
    shares.iter().map(|&share| if is_even { even } else { share } / 2.0).collect()
}

/// The games after which it is no accident that all of `missing`, out of `all` outcomes, never came.
/// A program that lacks many outcomes is found out long before it could have shown every one.
pub fn games_to_miss(missing: &[f64], all: usize) -> usize {
    // A thousandth of the allowance, shared among the sizes of set and among the sets of each size.
    let sets: f64 = (0..missing.len()).map(|at| ((all - at) as f64 / (at + 1) as f64).ln()).sum();
    let allowed = (FALSE_ALARM / 1000.0 / all as f64).ln() - sets;
    (allowed / (-missing.iter().sum::<f64>()).ln_1p()).ceil() as usize
}

/// The games after which a right program has shown every outcome, all but once in a million.
pub fn games_to_see_all(chances: &[f64]) -> usize {
    let miss =
        |games: usize| chances.iter().map(|chance| (1.0 - chance).powi(games as i32)).sum::<f64>();
    let (mut too_few, mut enough) = (0, 1 << 24);
    while too_few + 1 < enough {
        let middle = (too_few + enough) / 2;
        *(if miss(middle) < FALSE_ALARM { &mut enough } else { &mut too_few }) = middle;
    }
    enough
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_even_outcomes_need_3675_games() {
        assert_eq!(games_to_see_all(&least_chances(&[0.007, 0.013].repeat(50), 3000)), 3675);
        assert_eq!(games_to_see_all(&least_chances(&[0.01, 0.99], 3000)), 2757);
    }

    #[test]
    fn three_rounds_without_scissors_are_found_out_in_90_games() {
        // C(27, 19) x (1 - 19/54)^n falls under 10^-9 / 27 at n = 89.1.
        assert_eq!(games_to_miss(&[1.0 / 54.0; 19], 27), 90);
    }

    #[test]
    fn a_few_mismatches_could_be_unseen_outcomes() {
        let recorded =
            Outcomes::new(vec![Outcome { seen: 3000, transcript: String::new(), ends: true }]);
        assert!(!recorded.is_too_many(5, 300) && recorded.is_too_many(6, 300));
        assert!(!recorded.is_too_many(19, 3000) && recorded.is_too_many(20, 3000));
    }
}
