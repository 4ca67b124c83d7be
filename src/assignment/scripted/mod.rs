//! The judge that needs no code: each script is a check, against what the solution did.

pub mod outcomes;
pub mod script;
mod tally;

use anyhow::{Context, Result, ensure};

use super::calls::Callables;
use super::endings::trouble;
use super::manifest::Manifest;
use super::table::Table;
use super::verdict::{Evidence, Judgement, Status, Verdict};
use super::{Check, Folder, Judge};
use crate::submission::Work;
use crate::text::{clip, first_lines, last_lines};
use crate::transcript::clean::{asks_for_key, without_key_prompt};
use crate::transcript::compare::{Comparison, MASKED};
use crate::transcript::diff::{Side, diff};
use crate::transcript::{Ending, Transcript};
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

    fn piped(
        &self,
        table: &Table,
        script: &Script,
        input: &[u8],
        output: &str,
    ) -> Result<(Verdict, Option<Transcript>)> {
        let seed = table.seeds(&script.name).next().unwrap_or_default();
        let Some((run, errors)) = table
            .pipe(&script.setup, seed, input)?
            .filter(|(run, _)| run.ending != Ending::CutShort)
        else {
            return Ok((out_of_time(), None));
        };
        let shown_input = Some(format!(
            "input:\n{}",
            first_lines(&String::from_utf8_lossy(&input[..input.len().min(4000)]), 10)
        ));
        let evidence = |text: String| Evidence {
            hidden: shown_input.clone(),
            ..Evidence::at(&Transcript { opening: text, exchanges: Vec::new(), ..run }, 0)
        };
        let is_right = |text| self.comparison.same_output(output, text);
        let waits_for_a_key = !self.comparison.exact_white_space && asks_for_key(&run.opening);
        let verdict = if let Some(trouble) =
            trouble(run.ending, &script.setup.limits.unwrap_or(table.limits))
        {
            Verdict::failed(trouble).showing(evidence(if errors.is_empty() {
                first_lines(&run.opening, 20)
            } else {
                last_lines(&errors, 20)
            }))
        } else if !(is_right(&run.opening)
            || waits_for_a_key && is_right(without_key_prompt(&run.opening)))
        {
            mismatch(evidence(run.opening.clone()), output, &self.comparison)
        } else {
            script.wrong_status(run.ending).map_or_else(Verdict::passed, |message| {
                Verdict::failed(message).showing(evidence(last_lines(&errors, 20)))
            })
        };
        Ok((verdict, Some(Transcript { opening: String::new(), ..run })))
    }
}

fn out_of_time() -> Verdict {
    Verdict::new(
        Status::Blocked,
        "stopped early, because the program had already run out of time twice",
    )
}

/// A failure that quotes the first lines that differ.
fn mismatch(evidence: Evidence, expected: &str, comparison: &Comparison) -> Verdict {
    let actual = comparison.masked(evidence.game.reply(evidence.lines)).into_owned();
    let replies = (comparison.respelled(&comparison.masked(expected), &actual), actual);
    let is_waiting = evidence.game.ending_after(evidence.lines) == Ending::Waiting;
    let lines = diff(&replies.0, &replies.1);
    let first = |side| {
        lines
            .iter()
            .find(|line| line.side == side)
            .map(|line| format!("`{}`", clip(line.text.trim(), 70)))
    };
    let mut what = match (first(Side::Expected), first(Side::Actual)) {
        (Some(expected), Some(actual)) => format!("expected {expected}, got {actual}"),
        (Some(expected), None) if replies.1.trim().is_empty() && is_waiting => {
            format!("expected {expected}, but the program printed nothing and waits for more input")
        }
        (Some(expected), None) => format!("{expected} is missing"),
        (None, Some(actual)) => format!("{actual} was not expected"),
        (None, None) if is_waiting => {
            "the program should have ended, but it waits for more input".into()
        }
        (None, None) => "the program ended too early".into(),
    };
    if what.contains(MASKED) {
        what += &format!(
            " ({MASKED} is text that may vary, but must have the form that the assignment asks for)"
        );
    }
    let typed = evidence
        .lines
        .checked_sub(1)
        .map(|last| format!("after `{}`: ", clip(&evidence.game.exchanges[last].typed, 40)));
    Verdict::failed(typed.unwrap_or_default() + &what)
        .showing(Evidence { replies: Some(replies), ..evidence })
}

impl Judge for Scripted {
    fn judge(&self, table: &Table, _: &Work, _: &Callables) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        // Small inputs first: a program too slow for those is too slow for the rest, not the reverse.
        let mut order: Vec<usize> = (0..self.scripts.len()).collect();
        order.sort_by_key(|&at| {
            if let Play::Piped { input, .. } = &self.scripts[at].play { input.len() } else { 0 }
        });
        for at in order {
            let script = &self.scripts[at];
            table.start_another_check();
            let (verdict, sample) = match &script.play {
                Play::Piped { input, output } => self.piped(table, script, input, output)?,
                Play::Typed(dialogue) => {
                    let mut tally = Tally::new(table, script, dialogue, &self.comparison);
                    tally.play_for_correctness()?;
                    if self.variety == Some(at) {
                        let (verdict, note) = tally.variety(self.variety_time)?;
                        judgement.set(VARIETY, verdict);
                        judgement.notes.extend(note);
                    }
                    (tally.verdict(), tally.sample)
                }
            };
            judgement.set(&script.name, verdict);
            judgement.tour.extend(sample.map(|game| (Some(script.name.clone()), game)));
        }
        Ok(judgement)
    }

    fn script(&self, check: &str) -> Option<&Script> {
        let named = self.scripts.iter().find(|script| script.name == check);
        named.or(self.variety.filter(|_| check == VARIETY).map(|at| &self.scripts[at]))
    }
}
