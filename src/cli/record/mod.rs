//! `grade record`

mod changes;
mod comparing;
mod playing;

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};

use super::args::{Options, RecordArgs};
use super::exit::Exit;
use super::output::{pasteable, show, tell};
use crate::assignment::Folder;
use crate::assignment::manifest::SOLUTION;
use crate::grader::Rubric;
use crate::read::own_words::has_layout;
use crate::text::one_line;
use changes::Changes;
use comparing::{compare_outputs, compare_rules, compare_with_stored};
use playing::record_solution;

pub fn run(args: &RecordArgs, options: &Options) -> Result<Exit> {
    ensure!(
        args.dir.is_dir(),
        "there is no folder {}; make it with `grade new`",
        args.dir.display()
    );
    let folder = Folder::on_disk(&args.dir)?;
    ensure!(
        args.reference.len() == 1 || folder.manifest()?.judge() != SOLUTION,
        "judge = \"{SOLUTION}\" takes one --reference"
    );
    let mut changes = Changes::default();
    let mut shows_layout = false;
    for (solution, path) in (1..).zip(&args.reference) {
        if args.reference.len() > 1 {
            show(&format!("Solution {solution}, {}:\n", one_line(&path.to_string_lossy())))?;
        }
        let recorded = record_solution(path, &folder, options)?;
        for recording in recorded.screens {
            compare_with_stored(
                &recording,
                &folder.of_solution(solution),
                solution,
                args,
                &mut changes,
            )?;
            shows_layout |= has_layout(&recording.transcript);
        }
        if let Some(rules) = &recorded.rules {
            compare_rules(rules, &folder, &mut changes)?;
        }
        compare_outputs(&recorded.outputs, &folder, solution, &mut changes)?;
    }
    for solution in args.reference.len() + 1..=folder.solutions() {
        show(&format!("Solution {solution} was not given, so its snapshots go.\n"))?;
        changes
            .files
            .extend(folder.recorded_from(solution).into_iter().map(|name| (name.into(), None)));
        changes.replaces_a_snapshot = true;
    }
    let manifest = folder.manifest()?;
    if shows_layout && manifest.is_scripted() && !manifest.comparison(false).exact_white_space {
        tell(
            "note",
            "a snapshot looks like a drawing or a table, but white space is ignored. If the layout matters, set white_space = \"lines\" under [compare].",
        );
    }
    // What is about to be written must be an assignment that loads.
    Rubric::load(changes.applied_to(folder), false).context("nothing was written")?;
    if changes.files.is_empty() {
        return Ok(Exit::Passed);
    }
    let must_ask = changes.replaces_a_snapshot && !args.yes;
    if args.check || (must_ask && !user_agrees()?) {
        show("Nothing was written. The snapshots do not match this solution.\n")?;
        return Ok(Exit::Failed);
    }
    changes.write(&args.dir)?;
    show(&format!(
        "Recorded. To see which mistakes these checks would miss:\n  grade verify {} --reference {}\n",
        pasteable(&args.dir),
        pasteable(&args.reference[0])
    ))?;
    Ok(Exit::Passed)
}

/// Asks, if there is someone to ask.
fn user_agrees() -> Result<bool> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Ok(true);
    }
    show("Change the snapshots? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_lowercase().starts_with('y'))
}
