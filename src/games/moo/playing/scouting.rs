//! The first few games, which show what form of guess a program takes, how it words its replies,
//! and whether its cheat code can be relied on.

use anyhow::Result;
use playgrade::moo::CHEAT;

use super::plans::{Plan, SCOUTING_GAMES, scouting_plans};
use super::player::{Approach, play_all};
use crate::games::moo::reading::{Dialect, MooGame};
use crate::games::moo::scoring::GuessForm;
use crate::play::GameHost;
use crate::transcript::Transcript;

/// If spaced guesses get scores that fit this well, compact ones need not be scouted.
const GOOD_FIT: f64 = 0.9;
/// Spaced guesses are the handout's form, so compact ones must fit better by this much.
const CLEARLY_BETTER: f64 = 0.2;
/// Games that last longer than this on average show that the guesses are being taken.
const FEW_TURNS: usize = 4;
/// One false reveal may be the grader's misreading.
const FEWEST_FALSE_REVEALS: usize = 2;

/// The scouting games in one form of guess.
struct Scouted {
    form: GuessForm,
    games: Vec<Transcript>,
    dialect: Dialect,
}

impl Scouted {
    fn play(host: &GameHost, plans: &[Plan], form: GuessForm) -> Result<Self> {
        let games = play_all(host, plans, &Approach { form, ..Approach::default() })?;
        Ok(Self { form, dialect: Dialect::learn(&games), games })
    }

    fn fit(&self) -> f64 {
        self.dialect.score_format.fit
    }

    fn guesses_typed(&self) -> usize {
        self.games.iter().map(|game| game.exchanges.len()).sum()
    }
}

/// How to play this program, and the games that showed it.
pub fn scout(host: &GameHost) -> Result<(Approach, Vec<Transcript>)> {
    let Scouted { form, games, mut dialect } = scout_better_form(host)?;
    let read = MooGame::read_all(&games, &dialect);
    dialect.reveal_is_false = reveals_are_false(&read);
    let cheat_ends_game = cheat_always_ends_game(&read);
    let never_reveals = read.iter().all(|game| game.reveals().next().is_none());
    let cheat_is_useless = cheat_ends_game || dialect.reveal_is_false || never_reveals;
    Ok((Approach { dialect, form, cheat_is_useless, cheat_ends_game }, games))
}

/// One of the two forms may be invalid input to this program, and what that costs is given back.
fn scout_better_form(host: &GameHost) -> Result<Scouted> {
    let plans = scouting_plans(host.seeds("scouts"), &mut host.dice("scouts"));
    let fresh_budget = host.budget();
    let spaced = Scouted::play(host, &plans, GuessForm::Spaced)?;
    if spaced.fit() >= GOOD_FIT || spaced.guesses_typed() == 0 {
        return Ok(spaced);
    }
    let budget_after_spaced = host.budget();
    // Games stay hurried, which keeps the time that a runaway takes bounded.
    host.restore_budget(fresh_budget.hurried_like(budget_after_spaced));
    let compact = Scouted::play(host, &plans, GuessForm::Compact)?;
    let only_compact_is_answered = spaced.guesses_typed() <= SCOUTING_GAMES
        && compact.guesses_typed() > FEW_TURNS * SCOUTING_GAMES;
    if compact.fit() > spaced.fit() + CLEARLY_BETTER || only_compact_is_answered {
        if compact.games.iter().all(|game| !game.ending.is_broken()) {
            host.restore_budget(fresh_budget);
        }
        Ok(compact)
    } else {
        host.restore_budget(budget_after_spaced);
        Ok(spaced)
    }
}

fn cheat_always_ends_game(games: &[MooGame]) -> bool {
    let mut was_typed = false;
    for game in games {
        for (turn, _) in game.numbered_turns().filter(|(_, said)| said.guess == CHEAT) {
            if !game.ended_at(turn) && !game.broke_at(turn) {
                return false;
            }
            was_typed = true;
        }
    }
    was_typed
}

/// Whether the scores refute what the cheat code shows more often than a win confirms it.
fn reveals_are_false(games: &[MooGame]) -> bool {
    let (mut refuted, mut confirmed) = (0, 0);
    for game in games {
        let Some(reveal) = game.reveals().next() else { continue };
        if game.secret != Some(reveal.secret) {
            refuted += 1;
        }
        if game.ended && game.turns.last().is_some_and(|last| last.guess == reveal.secret) {
            confirmed += 1;
        }
    }
    refuted >= FEWEST_FALSE_REVEALS && refuted > confirmed
}
