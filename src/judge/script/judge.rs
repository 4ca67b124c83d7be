//! Playing each typed script in turn.

use anyhow::Result;

use super::player::ScriptPlayer;
use super::typed_script::TypedScript;
use super::variety::{self, Variety};
use crate::assignment::Check;
use crate::judge::interface::{Judge, Trial};
use crate::judge::script_check;
use crate::play::Script;
use crate::verdict::{CheckId, Judgement, SampleGame, Status};

pub struct ScriptJudge {
    scripts: Vec<TypedScript>,
    /// `None` unless the script that `variety` plays is one of these.
    variety: Option<Variety>,
    is_hidden: bool,
}

impl ScriptJudge {
    pub fn new(scripts: Vec<TypedScript>, variety: Option<Variety>, is_hidden: bool) -> Self {
        let variety =
            variety.filter(|variety| scripts.iter().any(|script| *script.name() == variety.script));
        Self { scripts, variety, is_hidden }
    }
}

impl Judge for ScriptJudge {
    fn checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for name in self.scripts.iter().map(TypedScript::name) {
            checks
                .push(script_check::check(name, &format!("plays {name}.in as the solution does")));
        }
        if self.variety.is_some() {
            // Its failure shows a game of its script, so it is hidden if that script is.
            let check = script_check::check(&variety::id(), "every outcome of the game can occur");
            checks.push(Check { hidden: self.is_hidden, ..check });
        }
        checks
    }

    fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        let mut some_script_varies = false;
        for script in &self.scripts {
            trial.host.start_another_check();
            let mut player = ScriptPlayer::new(trial.host, script);
            player.play_until_sure()?;
            if let Some(variety) = &self.variety
                && variety.script == *script.name()
            {
                judgement.merge(variety.judge(&mut player)?);
            }
            let tally = player.tally;
            some_script_varies |= script.dialogue.is_random() && tally.varies();
            judgement.set(script.name().clone(), tally.verdict());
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
