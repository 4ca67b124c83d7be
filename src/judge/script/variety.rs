//! The check `variety`: every outcome of one random script can occur.

use std::time::Duration;

use anyhow::{Result, ensure};
use toml::Spanned;

use super::loose_values::LIKELIEST_SHARE;
use super::odds::{FALSE_ALARM, could_repeat, games_to_miss, games_to_see_all, least_chances};
use super::player::ScriptPlayer;
use super::tally::Draw;
use super::typed_script::TypedScript;
use crate::assignment::Manifest;
use crate::assignment::manifest::SOLUTION;
use crate::play::{GAMES, reads_real_clock};
use crate::read::difference::quoted;
use crate::text::{count, last_lines};
use crate::verdict::{CheckId, Evidence, Judgement, Status, Verdict};

pub const VARIETY: &str = "variety";

/// A program on the real clock plays a new game each second, and is watched for this many seconds.
const GAMES_ON_REAL_CLOCK: i32 = 10;
const LINES_SHOWN_OF_MISSING_OUTCOME: usize = 6;

pub fn id() -> CheckId {
    CheckId::named(VARIETY)
}

/// The pass of a program that was held to less than every outcome.
pub fn only_varies() -> Verdict {
    Verdict::new(Status::Passed, "the games vary")
}

#[derive(Clone)]
pub struct Variety {
    /// The script that it plays.
    pub(super) script: CheckId,
    pub is_hidden: bool,
    /// The CPU time that all its games may take together.
    time: Duration,
}

impl Variety {
    /// `None` if no script's games vary, or the manifest wants none of these scripts played for it.
    pub fn choose(scripts: &[TypedScript], manifest: &Manifest) -> Option<Self> {
        // With judge = "solution", that judge has the check.
        if manifest.variety == Some(false) || manifest.judge() == SOLUTION {
            return None;
        }
        let mut random = scripts.iter().filter(|script| script.dialogue.must_vary());
        let chosen = match named_script(manifest) {
            Some(name) => random.find(|script| is_named(script, name)),
            // A visible script if possible, since students must be able to run it. Of those, the
            // one that reaches most of the game, and of equals the first.
            None => random.rev().max_by_key(|script| {
                let dialogue = &script.dialogue;
                (
                    !script.is_hidden,
                    dialogue.random_parts(),
                    dialogue.right_games.len(),
                    dialogue.different_lines(),
                )
            }),
        }?;
        Some(Self {
            script: chosen.name().clone(),
            is_hidden: chosen.is_hidden,
            time: manifest.variety_time(),
        })
    }

    pub fn refuse_unknown_script<'a>(
        mut scripts: impl Iterator<Item = &'a TypedScript>,
        manifest: &Manifest,
    ) -> Result<()> {
        let Some(name) = named_script(manifest) else { return Ok(()) };
        ensure!(
            scripts.any(|script| is_named(script, name) && script.dialogue.must_vary()),
            "{}: `{name}` is not a script whose games vary",
            manifest.place(name.span())
        );
        Ok(())
    }

    /// Whether its script is random among these, which may be another solution's.
    pub fn fits(&self, scripts: &[TypedScript]) -> bool {
        scripts.iter().any(|script| *script.name() == self.script && script.dialogue.must_vary())
    }

    /// Plays on from the games that `player` has already played for the script's own check.
    pub(super) fn judge(&self, player: &mut ScriptPlayer) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        if player.script.dialogue.is_random() {
            let mut search = Search::new(player, self.time);
            judgement.set(id(), search.verdict()?);
            judgement.notes = search.notes;
        }
        if player.script.dialogue.random_parts() > 0 {
            let mut on_parts = Judgement::default();
            on_parts.set(id(), verdict_on_random_parts(player)?);
            judgement.merge(on_parts);
        }
        Ok(judgement)
    }
}

fn named_script(manifest: &Manifest) -> Option<&Spanned<String>> {
    manifest.check(VARIETY)?.script.as_ref()
}

fn is_named(script: &TypedScript, name: &Spanned<String>) -> bool {
    &**script.name() == name.get_ref().trim_end_matches(".in")
}

/// Whether what is masked or tolerated varies, as it does in the solution.
fn verdict_on_random_parts(player: &mut ScriptPlayer) -> Result<Verdict> {
    while !has_random_parts(player)
        && !player.tally.has_failed()
        && could_repeat(LIKELIEST_SHARE, player.tally.games)
        && player.may_play_on()
    {
        player.play(GAMES)?;
    }
    let tally = &player.tally;
    if has_random_parts(player) {
        return Ok(only_varies());
    }
    let (false, Some(game)) = (tally.has_failed(), &tally.first_game) else {
        return Ok(Verdict::blocked_by(player.script.name().clone()));
    };
    let is_sure = !could_repeat(LIKELIEST_SHARE, tally.games) && !player.host.may_lack_clock();
    let what = match tally.loose_values.constant_part() {
        Some(value) => format!("{} came in", quoted(value)),
        None => "the same text came in".into(),
    };
    let message =
        format!("{what} all {}, where the solution's is random", count(tally.games, "game"));
    Ok(Verdict::new(if is_sure { Status::Failed } else { Status::Undecided }, message)
        .showing(Evidence::at_end(game)))
}

fn has_random_parts(player: &ScriptPlayer) -> bool {
    let (tally, dialogue) = (&player.tally, &player.script.dialogue);
    // In a program's own words the parts cannot be told apart, so any difference will do.
    if 2 * tally.loose_values.games < tally.games {
        return tally.varies();
    }
    tally.loose_values.varying_parts(!dialogue.is_random()) >= dialogue.random_parts()
}

/// The search for every outcome of one script.
struct Search<'p, 'a> {
    player: &'p mut ScriptPlayer<'a>,
    time: Duration,
    /// The least chance that a right program gives each outcome.
    chances: Vec<f64>,
    /// The share of the solution's games that its likeliest outcome has.
    likeliest_share: f64,
    games_to_see_all: usize,
    notes: Vec<String>,
}

impl<'p, 'a> Search<'p, 'a> {
    fn new(player: &'p mut ScriptPlayer<'a>, time: Duration) -> Self {
        let dialogue = &player.script.dialogue;
        let shares: Vec<f64> = dialogue.right_games.iter().map(|right| right.share).collect();
        let chances =
            least_chances(&shares, dialogue.recorded.as_ref().map_or(1, |recorded| recorded.games));
        Self {
            player,
            time,
            likeliest_share: shares.iter().copied().fold(0.0, f64::max),
            games_to_see_all: games_to_see_all(&chances),
            chances,
            notes: Vec::new(),
        }
    }

    fn verdict(&mut self) -> Result<Verdict> {
        let tally = &self.player.tally;
        if tally.games == 0 || tally.fault.is_some() && !tally.varies() {
            return Ok(self.blocked());
        }
        while !self.player.tally.varies() && self.could_be_chance() && self.player.may_play_on() {
            self.player.play(GAMES)?;
        }
        if self.follows_real_clock()? {
            return Ok(Verdict::passed());
        }
        if !self.player.tally.varies() {
            return Ok(self.verdict_on_one_outcome());
        }
        while self.is_worth_playing_on() {
            let wanted = self.games_needed() - self.player.tally.games;
            self.player.play(wanted.min(2 * GAMES))?;
        }
        Ok(self.verdict_on_several_outcomes())
    }

    fn blocked(&self) -> Verdict {
        Verdict::blocked_by(self.player.script.name().clone())
    }

    /// Whether a right program could have given only one outcome in all the games so far.
    fn could_be_chance(&self) -> bool {
        could_repeat(self.likeliest_share, self.player.tally.games)
    }

    fn missing_outcomes(&self) -> Vec<usize> {
        (0..self.chances.len())
            .filter(|outcome| !self.player.tally.outcomes_seen.contains(outcome))
            .collect()
    }

    fn follows_real_clock(&mut self) -> Result<bool> {
        let host = self.player.host;
        let has_shown_its_clock_works = self.player.tally.varies() && !host.may_lack_clock();
        if self.missing_outcomes().is_empty() || has_shown_its_clock_works {
            return Ok(false);
        }
        let draws = self.player.tally.draws.clone();
        reads_real_clock(host, &draws, |seed| self.replay(seed))
    }

    /// Plays a seed again to see what it draws now, and once more for the script's own tally.
    fn replay(&mut self, seed: u32) -> Result<Vec<Draw>> {
        let script = self.player.script;
        let game =
            self.player.host.type_lines_once(&script.script.setup, seed, &script.dialogue.lines)?;
        self.player.play_seeds(&[seed])?;
        Ok(game.iter().map(|game| self.player.tally.draw_of(game)).collect())
    }

    fn verdict_on_one_outcome(&self) -> Verdict {
        let tally = &self.player.tally;
        // The fault that failed the script may end every game before its draws show.
        let (false, Some(game)) = (tally.has_failed(), &tally.first_game) else {
            return self.blocked();
        };
        let is_sure = if self.player.host.may_lack_clock() {
            self.likeliest_share.powi(GAMES_ON_REAL_CLOCK) < FALSE_ALARM
        } else {
            !self.could_be_chance()
        };
        let status = if is_sure { Status::Failed } else { Status::Undecided };
        let games = count(tally.games, "game");
        Verdict::new(
            status,
            format!("all {games} were the same, though they started at different times"),
        )
        .showing(Evidence::at_end(game))
    }

    /// The games after which it is no accident that the missing outcomes never came.
    fn games_needed(&self) -> usize {
        let missing: Vec<f64> =
            self.missing_outcomes().into_iter().map(|outcome| self.chances[outcome]).collect();
        self.games_to_see_all.min(games_to_miss(&missing, self.chances.len()))
    }

    fn is_worth_playing_on(&self) -> bool {
        let tally = &self.player.tally;
        let cannot_count_outcomes = tally.has_failed() || tally.doubts.verdict().is_some();
        if self.missing_outcomes().is_empty() || cannot_count_outcomes || !self.player.may_play_on()
        {
            return false;
        }
        let needed = self.games_needed();
        let time_needed = tally.cpu.mul_f64(needed as f64 / tally.games as f64);
        tally.games < needed && time_needed <= self.time
    }

    fn verdict_on_several_outcomes(&mut self) -> Verdict {
        let tally = &self.player.tally;
        // Outcomes that a failed script words wrongly cannot be counted, and are not charged twice.
        let (false, Some(&missing)) = (tally.has_failed(), self.missing_outcomes().first()) else {
            return Verdict::passed();
        };
        if tally.was_cut_short {
            return self.blocked();
        }
        if tally.doubts.verdict().is_some() {
            return Verdict::undecided(format!(
                "this follows from the answer to the question under `{}`",
                self.player.script.name()
            ));
        }
        if tally.games < self.games_needed() {
            self.notes.push(format!(
                "This program is too slow to play {} games in the time allowed, so `variety` checked only that its games vary.",
                self.games_to_see_all
            ));
            return only_varies();
        }
        let missing_game = &self.player.script.dialogue.right_games[missing].text;
        Verdict::failed(format!(
            "only {} of the solution's {} outcomes came in {} games; one that never did ends:\n{}",
            tally.outcomes_seen.len(),
            self.chances.len(),
            tally.games,
            last_lines(missing_game, LINES_SHOWN_OF_MISSING_OUTCOME)
        ))
    }
}
