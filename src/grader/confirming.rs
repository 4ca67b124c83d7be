//! Making sure that no short cut has decided a mark.

use anyhow::Result;

use super::replays::Replays;
use crate::transcript::Transcript;
use crate::verdict::{CheckId, Judgement, Status, Verdict};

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
    let mut confirmed: Vec<JudgedGame> = Vec::new();
    for (check, verdict) in &judgement.verdicts {
        if matches!(verdict.status, Status::Passed | Status::Skipped | Status::Blocked) {
            continue;
        }
        let games = games_behind(check, verdict, judgement);
        if games.is_empty() {
            return Ok(false);
        }
        for game in games {
            if !confirmed.contains(&game) && !replays.comes_out_the_same(game.0, game.1)? {
                return Ok(false);
            }
            confirmed.push(game);
        }
    }
    Ok(true)
}

/// A game, and the check whose script it played.
type JudgedGame<'a> = (Option<&'a CheckId>, &'a Transcript);

fn games_behind<'a>(
    check: &'a CheckId,
    verdict: &'a Verdict,
    judgement: &'a Judgement,
) -> Vec<JudgedGame<'a>> {
    if let Some(evidence) = &verdict.evidence {
        return vec![(Some(evidence.script.as_ref().unwrap_or(check)), &evidence.game)];
    }
    let samples = judgement.sample_games.iter().take(SAMPLES_REPLAYED);
    samples.map(|sample| (sample.check.as_ref(), &sample.game)).collect()
}
