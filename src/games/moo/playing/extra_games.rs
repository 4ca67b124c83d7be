//! The games whose plans depend on how earlier games went.

use std::collections::BTreeSet;

use anyhow::Result;
use playgrade::moo::Digits;

use super::plans::Plan;
use super::player::{Approach, play_all};
use crate::games::moo::reading::MooGame;
use crate::games::moo::scoring::{GuessForm, SECRETS_NEEDED, digits_missing_from};
use crate::play::{GameHost, reads_real_clock};
use crate::transcript::Transcript;

const WINS_WITHOUT_CHEATING: usize = 2;
const COMPACT_GAMES: usize = 4;
/// Some games may not show their secret, so more are played, but only so many times.
const ROUNDS_OF_MORE_SECRETS: usize = 3;

/// The seed and the secret of each game whose secret was found.
fn drawn_secrets(games: &[Transcript], approach: &Approach) -> Vec<(u32, Digits)> {
    let games = MooGame::read_all(games, &approach.dialect);
    games.iter().filter_map(|game| Some((game.transcript.seed, game.secret?))).collect()
}

/// Wins with no cheat code, and the snapshots' games. They use the scouts' seeds again, so that
/// where a seed gives the same secret twice, they are played with the secret known from the start.
pub fn plans_for_known_seeds(
    host: &GameHost,
    approach: &Approach,
    scouts: &[Transcript],
    recorded: &[Transcript],
) -> Result<Vec<Plan>> {
    let known = drawn_secrets(scouts, approach);
    let Some(&(first_seed, first_secret)) = known.first() else { return Ok(Vec::new()) };
    let again = play_all(host, &[Plan::quick_win(first_seed)], approach)?;
    let seed_settles_secret = drawn_secrets(&again, approach) == [(first_seed, first_secret)];
    let mut plans = Vec::new();
    let wanted = WINS_WITHOUT_CHEATING + recorded.len();
    for (number, &(seed, secret)) in known.iter().cycle().take(wanted).enumerate() {
        let plan = if number < WINS_WITHOUT_CHEATING {
            Plan::win_without_cheating(seed)
        } else {
            Plan::like_recorded(seed, &recorded[number - WINS_WITHOUT_CHEATING])
        };
        plans.push(Plan { expected_secret: seed_settles_secret.then_some(secret), ..plan });
    }
    Ok(plans)
}

/// Plays on until every digit has been in a secret, or until its absence is no accident. Gives the
/// number of secrets that were drawn independently, which is 0 if the program ignores its seed.
pub fn see_enough_secrets(
    host: &GameHost,
    approach: &Approach,
    whole_game: &Plan,
    games: &mut Vec<Transcript>,
) -> Result<usize> {
    let mut drawn = drawn_secrets(games, approach);
    let ignores_seed = reads_real_clock(host, &drawn, |seed| {
        let again = play_all(host, &[Plan { seed, ..whole_game.clone() }], approach)?;
        let redrawn = drawn_secrets(&again, approach);
        games.extend(again);
        Ok(redrawn.into_iter().map(|(_, secret)| secret).collect())
    })?;
    if drawn.is_empty() || ignores_seed {
        return Ok(0);
    }
    let mut seeds = host.seeds("more secrets");
    for _ in 0..ROUNDS_OF_MORE_SECRETS {
        if digits_missing_from(drawn.iter().map(|(_, secret)| secret)).is_empty() {
            break;
        }
        let wanted = SECRETS_NEEDED.saturating_sub(different_seeds(&drawn));
        let plans: Vec<Plan> = seeds.by_ref().take(wanted).map(Plan::quick_win).collect();
        let more = play_all(host, &plans, approach)?;
        drawn.extend(drawn_secrets(&more, approach));
        games.extend(more);
    }
    Ok(different_seeds(&drawn))
}

fn different_seeds(drawn: &[(u32, Digits)]) -> usize {
    drawn.iter().map(|(seed, _)| seed).collect::<BTreeSet<_>>().len()
}

pub struct CompactTranscripts {
    pub compact: Vec<Transcript>,
    /// The same games in the program's usual form.
    pub twins: Vec<Transcript>,
}

/// Plays games of compact guesses. Only a program that scores wrongly has to be held against
/// itself, so only such a one `needs_twins`.
pub fn try_compact(
    host: &GameHost,
    usual: &Approach,
    needs_twins: bool,
) -> Result<CompactTranscripts> {
    let plans: Vec<Plan> =
        host.seeds("compact").take(COMPACT_GAMES).map(Plan::compact_examples).collect();
    let approach = Approach { form: GuessForm::Compact, ..usual.clone() };
    let mut compact = play_all(host, &plans[..1], &approach)?;
    // Most programs cannot read the first such guess, which ends the trial.
    if compact.iter().all(|game| game.exchanges.len() < 2) {
        return Ok(CompactTranscripts { compact, twins: Vec::new() });
    }
    compact.extend(play_all(host, &plans[1..], &approach)?);
    let twins = if needs_twins { play_all(host, &plans, usual)? } else { Vec::new() };
    Ok(CompactTranscripts { compact, twins })
}
