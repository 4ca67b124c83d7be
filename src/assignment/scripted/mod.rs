//! The judge that needs no code: each script is a check, against what the solution did.

mod debug_lines;
mod departure;
mod mismatch;
pub mod outcomes;
mod piped;
pub mod script;
mod tally;

use anyhow::{Context, Result, ensure};

use super::calls::Callables;

use super::manifest::Manifest;
use super::table::Table;
use super::verdict::{Judgement, Status, Verdict};
use super::{Check, Folder, Judge};
use crate::submission::Work;
use crate::transcript::compare::Comparison;
use piped::PipedTest;
pub use script::{Play, Script};
use tally::Tally;

const VARIETY: &str = "variety";
const DEFAULT_POINTS: f64 = 10.0;

pub struct Scripted {
    scripts: Vec<Script>,
    comparison: Comparison,
    /// The script that `variety` plays.
    variety: Option<usize>,
    /// Its failure would show a hidden script.
    variety_is_hidden: bool,
    variety_time: std::time::Duration,
}

impl Scripted {
    pub fn load(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Self> {
        let comparison = manifest.comparison(strict);
        let names = folder.scripts();
        ensure!(
            !names.is_empty(),
            "it has no scripts: files named NAME.in, each with a NAME.snap, NAME.out or NAME.ans"
        );
        ensure!(
            !names.contains(&VARIETY),
            "a script cannot be named {VARIETY}.in, which is the name of a check of its own"
        );
        let is_orphan = |file: &&String| {
            file.rsplit_once('.').is_some_and(|(name, extension)| {
                ["snap", "out", "ans"].contains(&extension)
                    && !names.contains(&name)
                    && !manifest.named_files().contains(file)
            })
        };
        if let Some(orphan) = folder.files.keys().find(is_orphan) {
            anyhow::bail!("{orphan} has no .in file to go with it; add one, or delete it");
        }
        let scripts = names
            .into_iter()
            .map(|name| Script::load(folder, manifest, &comparison, name))
            .collect::<Result<Vec<_>>>()?;
        let reach = |at: usize| {
            if let Play::Typed(dialogue) = &scripts[at].play { dialogue.reach() } else { (1, 0) }
        };
        let random = (0..scripts.len()).filter(|&at| reach(at).0 > 1);
        let variety = match manifest.check(VARIETY).and_then(|check| check.script.as_ref()) {
            Some(name) => Some(
                random
                    .clone()
                    .find(|&at| scripts[at].name == name.get_ref().trim_end_matches(".in"))
                    .with_context(|| {
                        format!(
                            "{}: `{name}` is not a script whose games vary",
                            manifest.place(name.span())
                        )
                    })?,
            ),
            // A visible one if possible, since students must be able to run it.
            None => {
                random.rev().max_by_key(|&at| (!manifest.is_hidden(&scripts[at].name), reach(at)))
            }
        };
        let variety_is_hidden = variety.is_some_and(|at| manifest.is_hidden(&scripts[at].name));
        Ok(Self {
            scripts,
            comparison,
            variety,
            variety_is_hidden,
            variety_time: manifest.variety_time(),
        })
    }

    pub fn checks(&self) -> Vec<Check> {
        let check = |script: &Script| match script.play {
            Play::Typed(_) => Check::new(
                &script.name,
                &format!("plays {}.in as the solution does", script.name),
                DEFAULT_POINTS,
            ),
            Play::Piped { .. } => Check::new(
                &script.name,
                &format!("gives the right output for {}.in", script.name),
                DEFAULT_POINTS,
            ),
        };
        let variety = self.variety.map(|_| Check {
            hidden: self.variety_is_hidden,
            ..Check::new(VARIETY, "every outcome of the game can occur", DEFAULT_POINTS)
        });
        self.scripts.iter().map(check).chain(variety).collect()
    }
}

fn out_of_time() -> Verdict {
    Verdict::new(
        Status::Blocked,
        "stopped early, because the program had already run out of time twice",
    )
}

impl Judge for Scripted {
    fn judge(&self, table: &Table, work: &Work, _: &Callables) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        // Small inputs first: a program too slow for those is too slow for the rest, not the reverse.
        // Hidden ones last: without Landlock a program could keep their input for a visible one.
        let mut order: Vec<usize> = (0..self.scripts.len()).collect();
        order.sort_by_key(|&at| match &self.scripts[at].play {
            Play::Piped { input, .. } => (self.scripts[at].is_hidden, input.len()),
            Play::Typed(_) => (self.scripts[at].is_hidden, 0),
        });
        let mut some_script_varies = false;
        for at in order {
            let script = &self.scripts[at];
            table.start_another_check();
            let (verdict, sample) = match &script.play {
                Play::Piped { input, output } => PipedTest {
                    table,
                    script,
                    comparison: &self.comparison,
                    input,
                    right_output: output,
                }
                .judge(work.language)?,
                Play::Typed(dialogue) => {
                    let mut tally = Tally::new(table, script, dialogue, &self.comparison);
                    tally.play_for_correctness()?;
                    if self.variety == Some(at) {
                        let (verdict, note) = tally.variety(self.variety_time)?;
                        judgement.set(VARIETY, verdict);
                        judgement.notes.extend(note);
                    }
                    some_script_varies |= dialogue.right.len() > 1
                        && script.is_hidden == self.variety_is_hidden
                        && tally.varies();
                    (tally.verdict(), tally.sample)
                }
            };
            judgement.set(&script.name, verdict);
            judgement.tour.extend(sample.map(|game| (Some(script.name.clone()), game)));
        }
        if judgement.is(VARIETY, Status::Blocked) && some_script_varies {
            judgement.set(VARIETY, Verdict::new(Status::Passed, "the games vary"));
        }
        Ok(judgement)
    }

    fn script(&self, check: &str) -> Option<&Script> {
        let named = self.scripts.iter().find(|script| script.name == check);
        named.or(self.variety.filter(|_| check == VARIETY).map(|at| &self.scripts[at]))
    }
}
