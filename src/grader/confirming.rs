//! Making sure that no short cut has decided a mark.

use anyhow::Result;

use super::replays::{Replays, has_every_line};
use crate::transcript::Transcript;
use crate::verdict::{CheckId, Judgement, Status};

/// For a failure that no one game shows, such as a secret that never changes.
const SAMPLES_REPLAYED: usize = 3;

/// Whether each game that cost points comes out the same in a fresh Python as it did in a fork.
pub fn is_confirmed(replays: &Replays, judgement: &Judgement) -> Result<bool> {
    if !replays.host.has_forked() {
        return Ok(true);
    }
    if replays.host.forks_are_in_doubt() {
        return Ok(false);
    }
    let mut games: Vec<(Option<&CheckId>, &Transcript)> = Vec::new();
    for (check, verdict) in &judgement.verdicts {
        match &verdict.evidence {
            _ if matches!(verdict.status, Status::Passed | Status::Skipped | Status::Blocked) => {}
            Some(evidence) => {
                games.push((Some(evidence.script.as_ref().unwrap_or(check)), &evidence.game))
            }
            None => {
                let samples = judgement.sample_games.iter().take(SAMPLES_REPLAYED);
                games.extend(samples.map(|sample| (sample.check.as_ref(), &sample.game)));
            }
        }
    }
    for (at, &(check, game)) in games.iter().enumerate() {
        if !games[..at].contains(&(check, game))
            && !has_every_line(&replays.output_of(replays.host.program, check, game)?, &game.text())
        {
            return Ok(false);
        }
    }
    Ok(true)
}
