//! When a random script has too many outcomes to be recorded.

use std::fmt;

/// Past either of these, a script is refused.
const MOST_GAMES: usize = 30_000;
const MOST_OUTCOMES: usize = 1_000;
/// If so many outcomes have come only once in so many games, some will still be rare after
/// `MOST_GAMES`, so the author need not wait for those.
const GAMES_TO_FORESEE: usize = 6_000;
const MOST_SEEN_ONCE: usize = 20;

#[derive(Debug)]
pub struct TooVaried {
    script: String,
    outcomes: usize,
    games: usize,
}

/// For a script that is not settled yet. `sightings` says how often each of its outcomes has come.
pub fn refuse_if_too_varied(script: &str, sightings: &[usize]) -> Result<(), TooVaried> {
    let (outcomes, games) = (sightings.len(), sightings.iter().sum());
    let seen_once = sightings.iter().filter(|&&seen| seen == 1).count();
    let is_hopeless = games >= GAMES_TO_FORESEE && seen_once > MOST_SEEN_ONCE;
    if outcomes > MOST_OUTCOMES || games >= MOST_GAMES || is_hopeless {
        return Err(TooVaried { script: script.into(), outcomes, games });
    }
    Ok(())
}

impl fmt::Display for TooVaried {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { script, outcomes, games } = self;
        if *outcomes > MOST_OUTCOMES {
            write!(out, "{script}.in gives more than {MOST_OUTCOMES} different transcripts.")?;
        } else {
            write!(
                out,
                "{script}.in gives {outcomes} different transcripts in {games} games, some too rare to be sure of."
            )?;
        }
        out.write_str(" Make the script shorter, or hide what varies with a pattern in `masks` under [compare], or allow for a random number with a wide enough `tolerance`")
    }
}

impl std::error::Error for TooVaried {}

#[cfg(test)]
mod tests {
    use super::*;

    fn sightings(common: usize, seen_once: usize) -> Vec<usize> {
        [vec![common], vec![1; seen_once]].concat()
    }

    #[test]
    fn a_long_tail_of_rare_outcomes_is_refused_before_the_last_game() {
        let refusal = refuse_if_too_varied("go", &sightings(5_950, 50)).unwrap_err().to_string();
        assert!(refusal.starts_with("go.in gives 51 different transcripts in 6000 games"));
    }

    #[test]
    fn a_script_that_may_yet_settle_is_played_to_the_last_game() {
        assert!(refuse_if_too_varied("go", &sightings(2_950, 50)).is_ok());
        assert!(refuse_if_too_varied("go", &sightings(29_000, 5)).is_ok());
        assert!(refuse_if_too_varied("go", &sightings(29_995, 5)).is_err());
    }
}
