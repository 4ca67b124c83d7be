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

/// The games after which a right program has shown every outcome, all but once in a million, even
/// if it gives each only half as often as the solution does.
pub fn games_to_see_all(shares: &[f64], recorded_games: usize) -> usize {
    // Outcomes that are equally likely still come out unequal in a recording.
    let even = 1.0 / shares.len() as f64;
    let is_even =
        shares.iter().all(|share| even - share < 4.0 * (even / recorded_games as f64).sqrt());
    let shares = if is_even { &vec![even; shares.len()] } else { shares };
    let miss = |games: usize| {
        shares.iter().map(|share| (1.0 - share / 2.0).powi(games as i32)).sum::<f64>()
    };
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
        assert_eq!(games_to_see_all(&[0.007, 0.013].repeat(50), 3000), 3675);
        assert_eq!(games_to_see_all(&[0.01, 0.99], 3000), 2757);
    }

    #[test]
    fn a_few_mismatches_could_be_unseen_outcomes() {
        let recorded = Outcomes::new(vec![Outcome { seen: 3000, transcript: String::new() }]);
        assert!(!recorded.is_too_many(5, 300) && recorded.is_too_many(6, 300));
        assert!(!recorded.is_too_many(19, 3000) && recorded.is_too_many(20, 3000));
    }
}
