//! Playing each typed script in turn.

use std::sync::OnceLock;

use anyhow::Result;

use super::player::ScriptPlayer;
use super::tally::ScriptedGame;
use super::typed_script::TypedScript;
use super::variety::{self, Variety};
use super::words::{OwnWords, learn_solution};
use crate::assignment::{Check, Wording};
use crate::judge::interface::{Judge, Trial};
use crate::judge::readings::WordsSeen;
use crate::judge::script_check::{self, Rules};
use crate::play::Script;
use crate::read::own_words::Solution;
use crate::transcript::Transcript;
use crate::verdict::{CheckId, Judgement, SampleGame, Status};

/// Judges either the visible scripts or the hidden ones.
pub struct ScriptJudge {
    /// The judge of the hidden scripts has the visible ones too, to learn a program's words from.
    scripts: Vec<TypedScript>,
    /// `None` unless the script that `variety` plays is one that it judges.
    variety: Option<Variety>,
    is_hidden: bool,
    rules: Rules,
    solution: OnceLock<Solution>,
}

impl ScriptJudge {
    /// `None` if none of `scripts` is its to judge.
    pub fn new(
        scripts: &[TypedScript],
        variety: Option<Variety>,
        is_hidden: bool,
        rules: &Rules,
    ) -> Option<Self> {
        let own: Vec<&TypedScript> =
            scripts.iter().filter(|script| script.is_hidden == is_hidden).collect();
        if own.is_empty() {
            return None;
        }
        let variety =
            variety.filter(|variety| own.iter().any(|script| *script.name() == variety.script));
        let learns_from_visible = rules.wording != Wording::Exact;
        let needed = scripts.iter().filter(|script| {
            script.is_hidden == is_hidden || (learns_from_visible && !script.is_hidden)
        });
        Some(Self {
            scripts: needed.cloned().collect(),
            variety,
            is_hidden,
            rules: rules.clone(),
            solution: OnceLock::new(),
        })
    }

    fn judges(&self, script: &TypedScript) -> bool {
        script.is_hidden == self.is_hidden
    }

    /// A few games of every script, so that a program's words are known before any game is judged.
    fn first_games(&self, trial: &Trial) -> Result<Vec<Vec<ScriptedGame>>> {
        let mut games = Vec::new();
        for script in &self.scripts {
            games.push(match self.rules.wording {
                Wording::Exact => Vec::new(),
                _ => ScriptPlayer::first_games(trial.host, script)?,
            });
        }
        Ok(games)
    }
}

impl Judge for ScriptJudge {
    fn checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for script in self.scripts.iter().filter(|script| self.judges(script)) {
            checks.push(script_check::check(script.name(), &script.description));
        }
        if self.variety.is_some() {
            // Its failure shows a game of its script, so it is hidden if that script is.
            let check = script_check::check(&variety::id(), "every outcome of the game can occur");
            checks.push(Check { hidden: self.is_hidden, ..check });
        }
        checks
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let first_games = self.first_games(trial)?;
        let solution = || self.solution.get_or_init(|| learn_solution(&self.scripts));
        let own_words = OwnWords::new(&solution, &self.rules.answers, unbroken(&first_games));
        let mut judgement = Judgement::default();
        let mut words_seen = WordsSeen::default();
        let mut some_script_varies = false;
        for (index, (script, games)) in self.scripts.iter().zip(first_games).enumerate() {
            if !self.judges(script) {
                continue;
            }
            let read = |game: &Transcript| own_words.read(index, game);
            let mut player = ScriptPlayer::new(trial.host, script);
            if self.rules.wording == Wording::Exact {
                trial.host.start_another_check();
            } else {
                player.read_own_words(&read, games);
            }
            player.play_until_sure()?;
            if trial.stops_at_first_loss && player.tally.verdict().status != Status::Passed {
                judgement.set(script.name().clone(), player.tally.verdict());
                return Ok(judgement);
            }
            if let Some(variety) = &self.variety
                && variety.script == *script.name()
            {
                judgement.merge(variety.judge(&mut player)?);
            }
            let tally = player.tally;
            some_script_varies |= script.dialogue.is_random() && tally.varies();
            judgement.set(script.name().clone(), tally.verdict());
            words_seen.merge(tally.words_seen);
            if let Some(game) = tally.first_game {
                judgement
                    .sample_games
                    .push(SampleGame { check: Some(script.name().clone()), game });
            }
        }
        // A fault blocked the script of `variety`, but another script has shown what it looks for.
        if judgement.is(variety::id(), Status::Blocked) && some_script_varies {
            judgement.set(variety::id(), variety::only_varies());
        }
        if self.rules.wording == Wording::Marked {
            judgement.merge(words_seen.judgement(self.is_hidden));
        }
        Ok(judgement)
    }

    fn script(&self, check: &CheckId) -> Option<&Script> {
        let name = match &self.variety {
            Some(variety) if *check == variety::id() => &variety.script,
            _ => check,
        };
        self.scripts.iter().map(|typed| &typed.script).find(|script| script.name == *name)
    }
}

/// The games that ran properly, each with the index of its script.
fn unbroken(first_games: &[Vec<ScriptedGame>]) -> Vec<(usize, Transcript)> {
    let mut unbroken = Vec::new();
    for (script, games) in first_games.iter().enumerate() {
        let transcripts = games.iter().map(|game| &game.transcript);
        unbroken.extend(
            transcripts.filter(|game| !game.ending.is_broken()).map(|game| (script, game.clone())),
        );
    }
    unbroken
}
