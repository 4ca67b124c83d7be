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

mod scoring;
mod wording;

use std::collections::BTreeSet;

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits};

use super::built_in::{BuiltIn, checks_of};
use super::hints::missing_srand;
use crate::assignment::manifest::Repeats;
use crate::assignment::{Check, Folder, Manifest};
use crate::judge::functions::Function;
use crate::judge::{Judge, Trial};
use crate::play::{GameHost, Setup, reads_real_clock};
use crate::submission::Language;
use crate::submission::Project;
use crate::text::clip;
use crate::text::pattern;
use crate::transcript::{Transcript, last_line};
use crate::verdict::{CheckId, Judgement, SampleGame, Status};
use checks::{Checks, SECRETS_NEEDED};
use facts::Game;
use player::{Approach, Plan, Step};
use reader::Dialect;
use wording::Wording;

const PLAYED: [&str; 10] =
    ["runs", "secret", "bulls", "cows", "repeats", "cheat", "win", "count", "wording", "compact"];
/// The failures that can leave another check with nothing to see, the likeliest first.
const CAUSES: [&str; 6] = ["runs", "secret", "win", "bulls", "cows", "cheat"];

pub static GAME: BuiltIn = BuiltIn {
    name: "moo",
    load_judge: |folder, manifest, strict| Ok(Box::new(Moo::load(folder, manifest, strict)?)),
    takes_repeats: true,
    skeleton: ("moo.cpp", include_str!("skeleton.cpp")),
    library: None,
    is_mentioned_in: |text| {
        pattern!(r"(^|[^a-z])(moo|bulls?|cows?|initialize_secret)([^a-z]|$)").is_match(text)
    },
    trial_inputs: &[&["0 0 0 0", "1 2 3 4"], &["0000", "1234"]],
    is_played_in: cheat_code_shows_digits,
};

/// Whether the reply to the cheat code has four digits that the next reply lacks.
fn cheat_code_shows_digits(game: &Transcript) -> bool {
    game.exchanges.len() == 2
        && game.exchanges[0].typed.starts_with('0')
        && pattern!(r"(?-u)\d([ ,-]*\d){3}").find_iter(game.reply(1)).any(|found| {
            found.as_str().contains(|c| ('1'..='9').contains(&c))
                && !game.reply(2).contains(found.as_str())
        })
}

pub struct Moo {
    checks: Vec<Check>,
    wording: Wording,
    repeats: Option<Repeats>,
}

impl Moo {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        Ok(Self {
            checks: checks_of(GAME.name)?,
            wording: Wording::load(folder, strict)?,
            repeats: manifest.repeats.as_ref().map(|named| *named.get_ref()),
        })
    }

    /// The fixtures' scripts, and wins with no cheat code. Where a seed gives the same secret
    /// twice, they are played with the secret known from the start.
    fn scripts(
        &self,
        host: &GameHost,
        approach: &Approach,
        scouts: &[Transcript],
    ) -> Result<Vec<Plan>> {
        let known: Vec<(u32, Digits)> = scouts
            .iter()
            .filter_map(|game| Some((game.seed, Game::read(game, &approach.dialect).secret?)))
            .collect();
        let Some(&(seed, secret)) = known.first() else { return Ok(Vec::new()) };
        let again = play(host, &[glance(seed)], approach)?;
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
    fn functions(&self, project: &Project) -> Vec<Function> {
        if project.language.is_c_family() { functions::wanted(project) } else { Vec::new() }
    }

    fn checks(&self) -> Vec<Check> {
        self.checks.clone()
    }

    fn applies(&self, check: &CheckId, language: Language) -> bool {
        *check != CheckId::from("functions") || language.is_c_family()
    }

    fn judge(&self, &Trial { host, project, callables }: &Trial) -> Result<Judgement> {
        let (mut approach, mut games) = scout(host)?;
        let is_answered = |game: &Transcript| match game.exchanges.len() {
            1 => !game.ending.is_broken() && !game.last_reply().trim().is_empty(),
            lines => lines > 1,
        };
        let (plays, mut independent) = (games.iter().any(is_answered), 0);
        if plays {
            let mut plans = self.scripts(host, &approach, &games)?;
            let thorough = player::thorough(host.seeds("games"), &mut host.dice("plans"));
            plans.extend(thorough.iter().cloned());
            games.extend(play(host, &plans, &approach)?);
            approach.dialect.learn_habits(&games);
            independent = see_enough_secrets(host, &approach, &thorough[0], &mut games)?;
        }
        let mut dialect = &approach.dialect;
        let facts = read(&games, dialect);
        let mut checks = Checks::judge(self, dialect, &facts, &host.limits, independent);
        let doubts = checks.doubts_reading();
        // A reply that the scouts never met may need another slot.
        let relearnt = if doubts { dialect.relearn(&games) } else { Dialect::default() };
        let reread = if doubts { read(&games, &relearnt) } else { Vec::new() };
        if doubts {
            dialect = &relearnt;
            checks = Checks::judge(self, dialect, &reread, &host.limits, independent);
        }
        let (compact_games, twins) =
            if plays { try_compact(host, &approach, doubts)? } else { Default::default() };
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
        checks.findings.explain("secret", if one_secret { missing_srand(project) } else { None });
        let mut judgement = checks.findings.conclude(&PLAYED, &CAUSES);
        name_opening_question(&mut judgement, &games);
        let compact_only = approach.compact && !judgement.is("compact", Status::Blocked);
        judgement.set("functions", functions::judge(host, callables, compact_only, &judgement)?);
        judgement.sample_games = games
            .iter()
            .step_by(5)
            .map(|game| SampleGame { check: None, game: game.clone() })
            .collect();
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

fn play(host: &GameHost, plans: &[Plan], approach: &Approach) -> Result<Vec<Transcript>> {
    let seeds: Vec<u32> = plans.iter().map(|plan| plan.seed).collect();
    let played = host.play(&Setup::unscripted(), &seeds, |index, live| {
        player::play(live, &plans[index], approach)
    })?;
    Ok(played.into_iter().map(|played| played.transcript).collect())
}

fn read<'a>(games: &'a [Transcript], dialect: &Dialect) -> Vec<Game<'a>> {
    games.iter().map(|game| Game::read(game, dialect)).collect()
}

/// The shortest game that shows the secret.
fn glance(seed: u32) -> Plan {
    Plan::new(seed, vec![Step::Shaped([0, 1, 2, 3])])
}

/// Finds out which form of guess the program takes, and how it words its answers.
fn scout(host: &GameHost) -> Result<(Approach, Vec<Transcript>)> {
    let plans = player::scouting(host.seeds("scouts"), &mut host.dice("scouts"));
    let scout_with = |compact| -> Result<_> {
        let games = play(host, &plans, &Approach { compact, ..Approach::default() })?;
        Ok((Approach { compact, dialect: Dialect::learn(&games), ..Approach::default() }, games))
    };
    let fresh = host.budget();
    let (mut approach, mut games) = scout_with(false)?;
    if approach.dialect.fit < 0.9 && games.iter().any(|game| !game.exchanges.is_empty()) {
        // One of the two forms is invalid input to this program, and may not count against it.
        let spaced_cost = host.budget();
        // Games stay hurried, which keeps the time that a runaway takes bounded.
        host.restore_budget(fresh.hurried_like(spaced_cost));
        let (other, other_games) = scout_with(true)?;
        let answers =
            |games: &[Transcript]| games.iter().map(|game| game.exchanges.len()).sum::<usize>();
        let only_one_answers =
            answers(&games) <= plans.len() && answers(&other_games) > 4 * plans.len();
        if other.dialect.fit > approach.dialect.fit + 0.2 || only_one_answers {
            (approach, games) = (other, other_games);
            if games.iter().all(|game| !game.ending.is_broken()) {
                host.restore_budget(fresh);
            }
        } else {
            host.restore_budget(spaced_cost);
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
    host: &GameHost,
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
    let replay = |seed| {
        let again = play(host, &[Plan { seed, ..whole_game.clone() }], approach)?;
        let secrets = drawn(&again).into_iter().map(|(_, secret)| secret).collect();
        games.extend(again);
        Ok(secrets)
    };
    if secrets.is_empty() || reads_real_clock(host, &secrets, replay)? {
        return Ok(0);
    }
    let mut seeds = host.seeds("more secrets");
    let independent = |secrets: &[(u32, Digits)]| {
        secrets.iter().map(|drawn| drawn.0).collect::<BTreeSet<_>>().len()
    };
    for _ in 0..3 {
        let wanted = SECRETS_NEEDED.saturating_sub(independent(&secrets));
        if (0..10).all(|digit| secrets.iter().any(|drawn| drawn.1.contains(&digit))) {
            break;
        }
        let more =
            play(host, &seeds.by_ref().take(wanted).map(glance).collect::<Vec<_>>(), approach)?;
        secrets.extend(drawn(&more));
        games.extend(more);
    }
    Ok(independent(&secrets))
}

/// Games of compact guesses, and the same games in the program's usual form. Most programs cannot
/// read the first such guess, which ends the trial.
fn try_compact(
    host: &GameHost,
    usual: &Approach,
    misscores: bool,
) -> Result<(Vec<Transcript>, Vec<Transcript>)> {
    let plans: Vec<Plan> = host.seeds("compact").take(4).map(player::compact).collect();
    let compact = Approach { compact: true, ..usual.clone() };
    let mut games = play(host, &plans[..1], &compact)?;
    if games.iter().all(|game| game.exchanges.len() < 2) {
        return Ok((games, Vec::new()));
    }
    games.extend(play(host, &plans[1..], &compact)?);
    // Only a program that scores wrongly has to be held against itself.
    Ok((games, if misscores { play(host, &plans, usual)? } else { Vec::new() }))
}
