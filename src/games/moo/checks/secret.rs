//! `secret`: it is four distinct digits, holds for a whole game, and differs between games.

use std::collections::BTreeSet;

use playgrade::moo::Digits;

use super::observations::Observations;
use crate::games::findings::Damage;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::reading::{MooGame, Reveal};
use crate::games::moo::scoring::{SECRETS_NEEDED, digits_missing_from, is_distinct, spaced};
use crate::verdict::{Evidence, Verdict};

/// Two games may draw the same secret by chance. Three do so once in 25 million.
const GAMES_TO_PROVE_A_FIXED_SECRET: usize = 3;
/// This many scores nearly always settle a proper secret.
const TURNS_TO_SETTLE_A_SECRET: usize = 12;
/// A secret may stay unknown in one game in this many without raising a doubt.
const GAMES_PER_UNKNOWN_SECRET: usize = 10;

pub fn judge(seen: &Observations, independent_secrets: usize, findings: &mut MooFindings) {
    let known: Vec<&MooGame> = seen.games.iter().filter(|game| game.secret.is_some()).collect();
    for game in &known {
        judge_one_game(game, findings);
    }
    if !findings.has_failed(MooCheck::Secret)
        && let Some(example) = known.first()
        && let Some(message) = lack_of_variety(&known, independent_secrets)
    {
        let turn = turn_that_shows_secret(example);
        findings.decide(MooCheck::Secret, turn, failure(example, turn, message));
    }
    if known.iter().any(|game| game.changed_secret().is_some()) {
        // With a secret that moves, no game can be expected to end as the snapshots do.
        for (game_number, game) in seen.games.iter().enumerate() {
            findings.spoil(game_number, game.last_turn(), Damage::Lines);
        }
    }
}

fn judge_one_game(game: &MooGame, findings: &mut MooFindings) {
    let Some(secret) = game.secret else { return };
    let turn = turn_that_shows_secret(game);
    findings.observe(MooCheck::Secret, is_distinct(&secret), turn, || {
        failure(game, turn, format!("the secret {} is not four distinct digits", spaced(&secret)))
    });
    if let Some(Reveal { turn, secret: later }) = game.changed_secret() {
        let (first, later) = (spaced(&secret), spaced(&later));
        let message = format!("the secret changed from {first} to {later} during the game");
        findings.saw_wrong(MooCheck::Secret, turn, || failure(game, turn, message));
    }
}

fn turn_that_shows_secret(game: &MooGame) -> usize {
    game.reveals().next().map_or(game.last_turn(), |reveal| reveal.turn)
}

fn failure(game: &MooGame, turn: usize, message: String) -> Verdict {
    Verdict::failed(message).showing(Evidence::at(game.transcript, turn))
}

/// What is wrong, if the secret is always the same or some digit is never in it.
fn lack_of_variety(known: &[&MooGame], independent_secrets: usize) -> Option<String> {
    let secrets: BTreeSet<Digits> = known.iter().filter_map(|game| game.secret).collect();
    let seeds = known.iter().map(|game| game.transcript.seed).collect::<BTreeSet<_>>().len();
    if secrets.len() == 1 && seeds >= GAMES_TO_PROVE_A_FIXED_SECRET {
        let only = spaced(secrets.first()?);
        return Some(format!(
            "the secret was {only} in all {seeds} games, though they started at different times"
        ));
    }
    let missing = digits_missing_from(&secrets);
    if !missing.is_empty() && independent_secrets.min(seeds) >= SECRETS_NEEDED {
        let digits = spaced(&missing).replace(' ', " or ");
        return Some(format!("none of {seeds} secrets had the digit {digits}"));
    }
    None
}

/// `secret` is judged on the secrets that were found. If many were not, though the scores are
/// right wherever they can be checked, the ones that were missed may be the faulty ones.
pub fn doubt_if_many_are_unknown(seen: &Observations, findings: &mut MooFindings) {
    let long_games = seen.games.iter().filter(|game| game.last_turn() >= TURNS_TO_SETTLE_A_SECRET);
    let unknown: Vec<&MooGame> = long_games.filter(|game| game.secret.is_none()).collect();
    let all_else_is_right = [MooCheck::Secret, MooCheck::Bulls, MooCheck::Cows]
        .into_iter()
        .all(|check| findings.has_passed(check));
    if all_else_is_right && GAMES_PER_UNKNOWN_SECRET * unknown.len() > seen.games.len() {
        let message = format!(
            "in {} of {} games, no four distinct digits give the scores that the program gave",
            unknown.len(),
            seen.games.len()
        );
        // With no secret there is no winning guess, so such a game was read to its end.
        let evidence = Evidence::at_end(unknown[0].transcript);
        findings.decide(MooCheck::Secret, 0, Verdict::undecided(message).showing(evidence));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{SECRETS, games_with_secrets, only_loss};

    #[test]
    fn one_secret_in_every_game_costs_only_secret() {
        let games = games_with_secrets(&[SECRETS[0]; 4], |_, reply| reply);
        assert!(only_loss(&games, MooCheck::Secret).message.contains("1 6 7 8 in all 4 games"));
    }

    #[test]
    fn a_secret_that_repeats_a_digit_costs_only_secret() {
        let games = games_with_secrets(&[SECRETS[0], SECRETS[1], [3, 5, 5, 1]], |_, reply| reply);
        assert!(only_loss(&games, MooCheck::Secret).message.contains("3 5 5 1 is not four"));
    }
}
