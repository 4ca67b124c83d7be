//! Recording an assignment's snapshots from its solution.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::loose_values::LooseValues;
use super::near_outcomes::{Groups, group};
use super::nudge::nudged;
use super::outcomes::{Outcome, Outcomes};
use super::recording::Recording;
use super::repeats::Repeats;
use super::solution_source::{draws_random_numbers, may_be_random, prints_own_words};
use super::study::Study;
use super::too_varied::{TooVaried, refuse_if_too_varied};
use crate::assignment::{Folder, Manifest, Wording};
use crate::judge::script_check;
use crate::play::{GameHost, Setup, what_went_wrong};
use crate::submission::Project;
use crate::terminal::Limits;
use crate::text::last_lines;
use crate::transcript::compare::Comparison;
use crate::transcript::snapshot::Origin;
use crate::transcript::{END_OF_INPUT, Ending, Transcript};

/// A solution that names no source of randomness, and does not vary in this many games, has none.
const GAMES_TO_TELL: usize = 200;
/// An assignment has many drivers, and each has one fixed list of calls, so they get fewer.
const GAMES_FOR_DRIVER: usize = 20;
/// In a random game, a script that has not varied in this many games is taken not to. The snapshot
/// says how many they were, so that a right program's rare outcome is still not failed.
const GAMES_IF_ALL_ALIKE: usize = 600;
/// A random script is played at least this often, and until each outcome has been seen this often.
const FEWEST_GAMES: usize = 3_000;
const FEWEST_SIGHTINGS: usize = 20;
/// If more games than this lie outside the tolerance, it does not hold the solution's games together.
const MOST_STRAYS: usize = FEWEST_GAMES / 10;

/// Where a program may use its own words, the solution plays about this many games on nudged inputs.
const NUDGED_GAMES: usize = 200;
const FEWEST_NUDGED_GAMES_A_SCRIPT: usize = 20;
/// A nudged input may well send the solution into a loop. Such a game is dropped.
const TIME_FOR_NUDGED_GAME: std::time::Duration = std::time::Duration::from_secs(2);

/// Plays the solution on each of these scripts that is not a piped test.
pub fn record(
    host: &GameHost,
    solution: &Project,
    folder: &Folder,
    manifest: &Manifest,
    scripts: &[&str],
) -> Result<Vec<Recording>> {
    let forking = host.for_program(host.program).with_forks();
    match record_with(&forking, solution, folder, manifest, scripts) {
        // Any other trouble may be a fork's doing, but fresh processes would vary as much, and far more slowly.
        Err(why) if forking.has_forked() && !why.is::<TooVaried>() => {
            record_with(host, solution, folder, manifest, scripts)
        }
        recorded => recorded,
    }
}

fn record_with(
    host: &GameHost,
    solution: &Project,
    folder: &Folder,
    manifest: &Manifest,
    scripts: &[&str],
) -> Result<Vec<Recording>> {
    let mut recorders = Vec::new();
    for script in scripts.iter().filter(|script| folder.answer_file(script).is_none()) {
        let mut recorder = Recorder::new(host, folder, manifest, script)?;
        // One game first, so that a solution that hangs is reported at once.
        recorder.play(1)?;
        recorder.refuse_unfaithful_fork()?;
        if manifest.is_scripted() {
            let games = if solution.driver.is_some() && !may_be_random(solution) {
                GAMES_FOR_DRIVER
            } else {
                GAMES_TO_TELL
            };
            recorder.play(games - 1)?;
        }
        recorders.push(recorder);
    }
    // In a random game, a script that has not varied yet may only vary rarely.
    if manifest.is_scripted() && may_be_random(solution)
        || recorders.iter().any(|recorder| recorder.outcomes.len() > 1)
    {
        for recorder in &mut recorders {
            recorder.play_until_settled(draws_random_numbers(solution))?;
        }
    }
    if manifest.wording() != Wording::Exact {
        let games_each = FEWEST_NUDGED_GAMES_A_SCRIPT.max(NUDGED_GAMES / recorders.len().max(1));
        for recorder in &mut recorders {
            recorder.play_nudged(games_each)?;
        }
    }
    Ok(recorders.into_iter().map(|recorder| recorder.finish(solution)).collect())
}

/// Plays the solution on one script, and counts its outcomes.
struct Recorder<'a> {
    host: &'a GameHost<'a>,
    manifest: &'a Manifest,
    comparison: Comparison,
    script: &'a str,
    setup: Setup,
    lines: Vec<String>,
    seeds: Box<dyn Iterator<Item = u32>>,
    /// By their text.
    outcomes: BTreeMap<String, Outcome>,
    /// The outcomes grouped by the tolerance, if they are too many to be kept apart.
    groups: Option<Groups>,
    loose_values: LooseValues,
    study: Study,
    repeats: Repeats<'a>,
    /// Its games were all alike, but the solution is random.
    may_vary_rarely: bool,
}

impl<'a> Recorder<'a> {
    fn new(
        host: &'a GameHost<'a>,
        folder: &Folder,
        manifest: &'a Manifest,
        script: &'a str,
    ) -> Result<Self> {
        let mut setup = script_check::setup(folder, manifest, script);
        if let Some(more_args) = manifest.reference_args.get(script) {
            setup.args.extend_from_slice(more_args);
        }
        let lines = folder.lines(script)?;
        Ok(Self {
            repeats: Repeats::new(host, setup.clone(), lines.clone()),
            host,
            manifest,
            comparison: manifest.comparison(false),
            script,
            setup,
            lines,
            seeds: Box::new(host.seeds(script)),
            outcomes: BTreeMap::new(),
            groups: None,
            loose_values: LooseValues::default(),
            study: Study::new(),
            may_vary_rarely: false,
        })
    }

    fn games(&self) -> usize {
        self.outcomes.values().map(|outcome| outcome.seen).sum()
    }

    fn play(&mut self, games: usize) -> Result<()> {
        let seeds: Vec<u32> = self.seeds.by_ref().take(games).collect();
        let played = self.repeats.games(&seeds)?;
        for game in &played {
            let masked = self.comparison.masked_replies(game);
            self.study.add_recorded(&masked);
            self.loose_values.add(game, &self.comparison);
            let text = masked.text().trim_end().to_owned();
            self.refuse_if_unusable(game, &text)?;
            let outcome = self.outcomes.entry(text.clone()).or_insert(Outcome {
                seen: 0,
                transcript: text,
                ends: true,
            });
            outcome.seen += 1;
            outcome.ends &= game.ending != Ending::Waiting;
        }
        ensure!(
            played.len() == games,
            "the solution sleeps too much to be recorded; take its sleeps out"
        );
        Ok(())
    }

    /// A game that was forked must be the one that a fresh process plays.
    fn refuse_unfaithful_fork(&self) -> Result<()> {
        if !self.host.has_forked() {
            return Ok(());
        }
        let seed = self.host.first_seed(self.script);
        let game_of = |host: &GameHost| host.type_lines_once(&self.setup, seed, &self.lines);
        let fresh = game_of(&self.host.for_program(self.host.program))?;
        ensure!(game_of(self.host)? == fresh, "a forked game is not the same as a fresh one");
        Ok(())
    }

    fn play_nudged(&mut self, games: usize) -> Result<()> {
        if self.lines.is_empty() && self.manifest.driver_of(self.script).is_some() {
            return Ok(());
        }
        let host = self.host.for_program(self.host.program);
        let mut dice = host.dice(self.script);
        let scripts: Vec<Vec<String>> =
            (0..games).map(|_| nudged(&self.lines, &mut dice)).collect();
        let seeds: Vec<u32> = host.seeds(self.script).take(games).collect();
        let limits =
            Limits { cpu: TIME_FOR_NUDGED_GAME, wall: TIME_FOR_NUDGED_GAME, ..host.limits };
        let setup = Setup { limits: Some(limits), ..self.setup.clone() };
        for played in host.play(&setup, &seeds, |index, live| live.type_lines(&scripts[index]))? {
            let game = played.transcript;
            if !game.ending.is_broken() && game.ending != Ending::CutShort {
                self.study.add_nudged(&self.comparison.masked_replies(&game));
            }
        }
        Ok(())
    }

    /// Refuses a game that would fail every right program, or that would test nothing.
    fn refuse_if_unusable(&self, game: &Transcript, text: &str) -> Result<()> {
        let script = self.script;
        if let Some(what) = what_went_wrong(game.ending, &self.host.limits) {
            bail!("on {script}.in, {what}:\n{}", last_lines(text, 10));
        }
        ensure!(!text.is_empty(), "on {script}.in, the solution printed nothing and read nothing");
        let answered_no_line = !game.exchanges.is_empty()
            && game.exchanges.iter().all(|exchange| exchange.reply.is_empty());
        if answered_no_line && game.ending == Ending::Waiting {
            bail!(
                "on {script}.in, the solution answered no line and still waits. If it reads to the end of its input, end the script with the line {END_OF_INPUT}, or put its output in {script}.out, which makes this a piped test"
            );
        }
        if let Some(status) = self.manifest.exit_status_of(script) {
            ensure!(
                game.ending == Ending::Exited(status.into()),
                "on {script}.in, the solution did not exit with status {status}, as the manifest expects"
            );
        }
        Ok(())
    }

    fn has_rare_outcome(&self) -> bool {
        self.outcomes.values().any(|outcome| outcome.seen < FEWEST_SIGHTINGS)
    }

    /// Plays until another outcome is unlikely to turn up.
    fn play_until_settled(&mut self, draws_random_numbers: bool) -> Result<()> {
        self.play(GAMES_IF_ALL_ALIKE.saturating_sub(self.games()))?;
        let has_random_parts = draws_random_numbers && self.loose_values.random_parts(true) > 0;
        if self.outcomes.len() == 1 && !has_random_parts {
            self.may_vary_rarely = draws_random_numbers;
            return Ok(());
        }
        if self.comparison.tolerance.is_some() {
            self.play(FEWEST_GAMES.saturating_sub(self.games()))?;
            if self.has_rare_outcome() {
                self.groups = group(self.outcomes.values(), &self.comparison, FEWEST_SIGHTINGS)
                    .filter(|groups| {
                        groups.strays <= MOST_STRAYS
                            && 2 * groups.outcomes.len() <= self.outcomes.len()
                    });
            }
        }
        while self.groups.is_none() && (self.games() < FEWEST_GAMES || self.has_rare_outcome()) {
            let sightings = Vec::from_iter(self.outcomes.values().map(|outcome| outcome.seen));
            refuse_if_too_varied(self.script, &sightings)?;
            self.play(GAMES_TO_TELL)?;
        }
        Ok(())
    }

    fn finish(mut self, solution: &Project) -> Recording {
        let (games, was_grouped) = (self.games(), self.groups.is_some());
        let Groups { outcomes, strays } = self
            .groups
            .take()
            .unwrap_or(Groups { outcomes: self.outcomes.into_values().collect(), strays: 0 });
        // A date or a timing varies too, but a right program's need not.
        let random_parts = if draws_random_numbers(solution) {
            self.loose_values.random_parts(outcomes.len() == 1)
        } else {
            0
        };
        let varies = outcomes.len() > 1 || random_parts > 0 || was_grouped;
        // A built-in game's own judge knows where a game ends.
        let is_scripted = self.manifest.is_scripted();
        let transcript = best_example(&outcomes).to_owned();
        self.study.keep_only(outcomes.iter().map(|outcome| &*outcome.transcript));
        Recording {
            script: self.script.into(),
            origin: Origin {
                ends: is_scripted && outcomes.iter().all(|outcome| outcome.ends),
                masks: self.manifest.masks_hash(),
                alike_in: self.may_vary_rarely.then_some(games),
                driver: solution.driver.as_ref().map(|driver| Origin::hash_of_driver(&driver.text)),
                solution_prints: prints_own_words(solution, &transcript),
                ..Origin::new(&self.lines, varies)
            },
            transcript,
            study: (self.manifest.wording() != Wording::Exact).then_some(self.study),
            is_left_waiting: is_scripted && outcomes.iter().all(|outcome| !outcome.ends),
            strays,
            outcomes: varies
                .then(|| Outcomes::new(outcomes).with_loose_values(games, random_parts)),
        }
    }
}

/// A short game makes the best example, but the shortest shows too little. This takes the one that
/// is an eighth of the way from the shortest to the longest.
fn best_example(outcomes: &[Outcome]) -> &str {
    let mut by_length: Vec<&str> = outcomes.iter().map(|outcome| &*outcome.transcript).collect();
    by_length.sort_by_key(|text| text.len());
    by_length[by_length.len() / 8]
}
