//! The judge of Moo: it scouts, learns the program's words, plays, and then checks.

mod checks;
mod compact;
mod facts;
mod fitting;
mod functions;
mod moment;
mod player;
mod reader;
mod refusal;
mod reply;
mod scoring;
mod wording;

use std::collections::BTreeSet;

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits};

use super::calls::{Callables, Function};
use super::manifest::{Manifest, Repeats};
use super::table::{Setup, Table, transcripts};
use super::verdict::{Judgement, Status};
use super::{Folder, Judge, NO_SRAND, never_seeds};
use crate::submission::Work;
use crate::text::clip;
use crate::transcript::{Transcript, last_line};
use checks::{Checks, SECRETS_NEEDED};
use facts::Game;
use player::{Approach, Plan, Step};
use reader::Dialect;
use wording::Wording;

const PLAYED: [&str; 10] =
    ["runs", "secret", "bulls", "cows", "repeats", "cheat", "win", "count", "wording", "compact"];
/// The failures that can leave another check with nothing to see, the likeliest first.
const CAUSES: [&str; 6] = ["runs", "secret", "win", "bulls", "cows", "cheat"];

pub struct Moo {
    wording: Wording,
    repeats: Option<Repeats>,
}

impl Moo {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        Ok(Self {
            wording: Wording::load(folder, strict)?,
            repeats: manifest.repeats.as_ref().map(|named| *named.get_ref()),
        })
    }

    /// The fixtures' scripts, and wins with no cheat code. Where a seed gives the same secret
    /// twice, they are played with the secret known from the start.
    fn scripts(
        &self,
        table: &Table,
        approach: &Approach,
        scouts: &[Transcript],
    ) -> Result<Vec<Plan>> {
        let known: Vec<(u32, Digits)> = scouts
            .iter()
            .filter_map(|game| Some((game.seed, Game::read(game, &approach.dialect).secret?)))
            .collect();
        let Some(&(seed, secret)) = known.first() else { return Ok(Vec::new()) };
        let again = play(table, &[glance(seed)], approach)?;
        let repeats = again
            .first()
            .is_some_and(|game| Game::read(game, &approach.dialect).secret == Some(secret));
        let mut known =
            known.iter().map(|&(seed, secret)| (seed, repeats.then_some(secret))).cycle();
        let mut plans: Vec<Plan> =
            known.by_ref().take(2).map(|(seed, hunch)| player::honest(seed, hunch)).collect();
        let scripts = self.wording.scripts.iter().zip(known);
        plans.extend(scripts.map(|(script, (seed, hunch))| Plan {
            hunch,
            ..Plan::new(seed, player::carried_over(script))
        }));
        Ok(plans)
    }
}

impl Judge for Moo {
    fn functions(&self, work: &Work) -> Vec<Function> {
        if work.language.is_c_family() { functions::wanted(work) } else { Vec::new() }
    }

    fn needs_c_source(&self, check: &str) -> bool {
        check == "functions"
    }

    fn judge(&self, table: &Table, work: &Work, callables: &Callables) -> Result<Judgement> {
        let (mut approach, mut games) = scout(table)?;
        let is_answered = |game: &Transcript| match game.exchanges.len() {
            1 => !game.ending.is_broken() && !game.last_reply().trim().is_empty(),
            lines => lines > 1,
        };
        let (plays, mut independent) = (games.iter().any(is_answered), 0);
        if plays {
            let mut plans = self.scripts(table, &approach, &games)?;
            let thorough = player::thorough(table.seeds("games"), &mut table.dice("plans"));
            plans.extend(thorough.iter().cloned());
            games.extend(play(table, &plans, &approach)?);
            approach.dialect.learn_habits(&games);
            independent = see_enough_secrets(table, &approach, &thorough[0], &mut games)?;
        }
        let mut dialect = &approach.dialect;
        let facts = read(&games, dialect);
        let mut checks = Checks::judge(self, dialect, &facts, &table.limits, independent);
        let doubts = checks.doubts_reading();
        // A reply that the scouts never met may need another slot.
        let relearnt = if doubts { dialect.relearn(&games) } else { Dialect::default() };
        let reread = if doubts { read(&games, &relearnt) } else { Vec::new() };
        if doubts {
            dialect = &relearnt;
            checks = Checks::judge(self, dialect, &reread, &table.limits, independent);
        }
        let (compact_games, twins) =
            if plays { try_compact(table, &approach, doubts)? } else { Default::default() };
        let compact_facts = read(&compact_games, dialect);
        compact::judge(
            &mut checks.findings,
            dialect,
            &compact_facts,
            &read(&twins, dialect),
            approach.compact,
        );
        checks.wording();
        let one_secret =
            facts.iter().filter_map(|game| game.secret).collect::<BTreeSet<_>>().len() == 1;
        checks.findings.explain("secret", (one_secret && never_seeds(work)).then_some(NO_SRAND));
        let mut judgement = checks.findings.conclude(&PLAYED, &CAUSES);
        name_opening_question(&mut judgement, &games);
        let compact_only = approach.compact && !judgement.is("compact", Status::Blocked);
        judgement.set("functions", functions::judge(table, callables, compact_only, &judgement)?);
        judgement.tour = games.iter().step_by(5).map(|game| (None, game.clone())).collect();
        Ok(judgement)
    }
}

/// If the game could not be read, the reason may be that the first guess answered another question.
fn name_opening_question(judgement: &mut Judgement, games: &[Transcript]) {
    let Some(opening) = games.first().map(|game| last_line(&game.opening).trim()) else { return };
    let is_a_prompt = opening.ends_with(['?', ':', '>', ']', ')']);
    if !is_a_prompt || opening.to_lowercase().contains("guess") {
        return;
    }
    for verdict in
        judgement.verdicts.values_mut().filter(|verdict| verdict.status == Status::Undecided)
    {
        verdict.message += &format!(
            "; the program first asks `{}`, and was given a guess for an answer",
            clip(opening, 70)
        );
    }
}

fn play(table: &Table, plans: &[Plan], approach: &Approach) -> Result<Vec<Transcript>> {
    let seeds: Vec<u32> = plans.iter().map(|plan| plan.seed).collect();
    Ok(transcripts(
        table.play(&Setup::game(), &seeds, |index, seat| {
            player::play(seat, &plans[index], approach)
        })?,
    ))
}

fn read<'a>(games: &'a [Transcript], dialect: &Dialect) -> Vec<Game<'a>> {
    games.iter().map(|game| Game::read(game, dialect)).collect()
}

/// The shortest game that shows the secret.
fn glance(seed: u32) -> Plan {
    Plan::new(seed, vec![Step::Shaped([0, 1, 2, 3])])
}

/// Finds out which form of guess the program takes, and how it words its answers.
fn scout(table: &Table) -> Result<(Approach, Vec<Transcript>)> {
    let plans = player::scouting(table.seeds("scouts"), &mut table.dice("scouts"));
    let scout_with = |compact| -> Result<_> {
        let games = play(table, &plans, &Approach { compact, ..Approach::default() })?;
        Ok((Approach { compact, dialect: Dialect::learn(&games), ..Approach::default() }, games))
    };
    let fresh = table.spent();
    let (mut approach, mut games) = scout_with(false)?;
    if approach.dialect.fit < 0.9 && games.iter().any(|game| !game.exchanges.is_empty()) {
        // One of the two forms is invalid input to this program, and may not count against it.
        let spaced_cost = table.spent();
        table.refund(fresh, false);
        let (other, other_games) = scout_with(true)?;
        let answers =
            |games: &[Transcript]| games.iter().map(|game| game.exchanges.len()).sum::<usize>();
        let only_one_answers =
            answers(&games) <= plans.len() && answers(&other_games) > 4 * plans.len();
        if other.dialect.fit > approach.dialect.fit + 0.2 || only_one_answers {
            (approach, games) = (other, other_games);
            if games.iter().all(|game| !game.ending.is_broken()) {
                table.refund(fresh, true);
            }
        } else {
            table.refund(spaced_cost, true);
        }
    }
    let facts = read(&games, &approach.dialect);
    let cheats = || {
        facts.iter().flat_map(|game| {
            (1..)
                .zip(&game.turns)
                .filter(|(_, turn)| turn.guess == CHEAT)
                .map(move |(lines, turn)| (game, lines, turn))
        })
    };
    let cheat_kills = cheats().count() > 0
        && cheats().all(|(game, lines, _)| game.ended_at(lines) || game.broke_at(lines));
    let reveals = || facts.iter().filter_map(|game| Some((game, game.reveals().next()?.1)));
    let refuted = reveals().filter(|(game, shown)| game.secret != Some(*shown)).count();
    let confirmed = reveals()
        .filter(|(game, shown)| {
            game.ended && game.turns.last().is_some_and(|last| last.guess == *shown)
        })
        .count();
    approach.dialect.reveal_lies = refuted >= 2 && refuted > confirmed;
    approach.cheat_lies = cheat_kills || approach.dialect.reveal_lies || reveals().count() == 0;
    approach.cheat_kills = cheat_kills;
    Ok((approach, games))
}

/// Plays on until every digit has been in a secret, or until its absence is no accident. Gives the
/// number of secrets that were drawn independently.
fn see_enough_secrets(
    table: &Table,
    approach: &Approach,
    whole_game: &Plan,
    games: &mut Vec<Transcript>,
) -> Result<usize> {
    let drawn = |games: &[Transcript]| -> Vec<(u32, Digits)> {
        games
            .iter()
            .filter_map(|game| Some((game.seed, Game::read(game, &approach.dialect).secret?)))
            .collect()
    };
    let mut secrets = drawn(games);
    let Some(&(seed, first)) = secrets.first() else { return Ok(0) };
    if table.suspects_real_clock(
        secrets.iter().map(|drawn| drawn.1).collect::<BTreeSet<_>>().len(),
        secrets.len(),
    ) {
        let differs = || {
            let again = play(table, &[Plan { seed, ..whole_game.clone() }], approach)?;
            let differs = drawn(&again).iter().any(|drawn| drawn.1 != first);
            games.extend(again);
            Ok(differs)
        };
        if table.follow_real_clock(differs)? {
            return Ok(0);
        }
    }
    let mut seeds = table.seeds("more secrets");
    let independent = |secrets: &[(u32, Digits)]| {
        secrets.iter().map(|drawn| drawn.0).collect::<BTreeSet<_>>().len()
    };
    for _ in 0..3 {
        let wanted = SECRETS_NEEDED.saturating_sub(independent(&secrets));
        if (0..10).all(|digit| secrets.iter().any(|drawn| drawn.1.contains(&digit))) {
            break;
        }
        let more =
            play(table, &seeds.by_ref().take(wanted).map(glance).collect::<Vec<_>>(), approach)?;
        secrets.extend(drawn(&more));
        games.extend(more);
    }
    Ok(independent(&secrets))
}

/// Games of compact guesses, and the same games in the program's usual form. Most programs cannot
/// read the first such guess, which ends the trial.
fn try_compact(
    table: &Table,
    usual: &Approach,
    misscores: bool,
) -> Result<(Vec<Transcript>, Vec<Transcript>)> {
    let plans: Vec<Plan> = table.seeds("compact").take(4).map(player::compact).collect();
    let compact = Approach { compact: true, ..usual.clone() };
    let mut games = play(table, &plans[..1], &compact)?;
    if games.iter().all(|game| game.exchanges.len() < 2) {
        return Ok((games, Vec::new()));
    }
    games.extend(play(table, &plans[1..], &compact)?);
    // Only a program that scores wrongly has to be held against itself.
    Ok((games, if misscores { play(table, &plans, usual)? } else { Vec::new() }))
}
