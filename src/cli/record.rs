//! `grade record`

use std::fs;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::args::{Options, Record};
use super::{Exit, built, show, tell};
use crate::assignment::Folder;
use crate::games;
use crate::grader::{Grader, Rubric};
use crate::judge::script::{Recording, record};
use crate::play::GameHost;
use crate::report::text::diff_lines;
use crate::submission::Submission;
use crate::text::{count, one_line};
use crate::transcript::END_OF_INPUT;
use crate::transcript::diff::diff;

pub fn run(args: &Record, options: &Options) -> Result<Exit> {
    ensure!(
        args.dir.is_dir(),
        "there is no folder {}; make it with `grade new`",
        args.dir.display()
    );
    let mut folder = Folder::on_disk(&args.dir)?;
    let manifest = folder.manifest()?;
    games::for_manifest(&manifest)?;
    let (project, runner) =
        (Grader::project_in(&Submission::open(&args.reference)?)?, options.runner()?);
    let program = built(&options.grader(&runner), &project, &manifest.build)?;
    ensure!(
        !program.is_static,
        "{} is a static binary, whose clock cannot be set; give its source",
        project.name()
    );
    let host = GameHost::new(&runner, &program, manifest.limits(), options.seed, options.jobs());

    let (mut changes, mut overwrites) = (Vec::new(), false);
    let spinner = ProgressBar::new_spinner()
        .with_message("Recording. A random game takes 3,000 runs for each script.");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let recordings = record(&host, &project, &folder, &manifest);
    spinner.finish_and_clear();
    for recording in recordings? {
        let (name, stored) =
            (one_line(&recording.script), Recording::stored(&folder, &recording.script));
        let kind = match &recording.outcomes {
            Some(all) => {
                format!("{} in {}", count(all.outcomes.len(), "outcome"), count(all.games, "game"))
            }
            None => "always the same".into(),
        };
        if recording.is_left_waiting {
            tell(
                "note",
                &format!(
                    "when {name}.in runs out, the solution is left waiting for input, so nothing that it would print later is checked. If it reads until its input ends, make {END_OF_INPUT} the script's last line."
                ),
            );
        }
        match stored {
            Some(stored) if recording.is_current(&stored) => {
                show(&format!("{name}: up to date ({kind})\n"))?;
                if recording.adds_to(&stored) && !args.check {
                    changes.extend(recording.files()?);
                }
                continue;
            }
            Some(stored) => {
                show(&format!("{name}: changed ({kind})\n{}", change(&stored, &recording)))?
            }
            None => show(&format!("{name}: new ({kind})\n"))?,
        }
        overwrites |= folder.files.contains_key(&format!("{}.snap", recording.script));
        changes.extend(recording.files()?);
    }
    // What is about to be written must be an assignment that loads.
    for (name, text) in &changes {
        match text {
            Some(text) => folder.files.insert(name.clone(), text.clone().into_bytes()),
            None => folder.files.remove(name),
        };
    }
    Rubric::load(folder, false).context("nothing was written")?;
    if changes.is_empty() {
        return Ok(Exit::Passed);
    } else if args.check || overwrites && !args.yes && !agrees()? {
        show("Nothing was written. The snapshots do not match this solution.\n")?;
        return Ok(Exit::Failed);
    }
    for (name, text) in changes {
        let path = args.dir.join(name);
        match text {
            Some(text) => fs::write(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None if path.exists() => fs::remove_file(path)?,
            None => {}
        }
    }
    show("Recorded.\n")?;
    Ok(Exit::Passed)
}

/// A diff between a transcript that went and the nearest one that came.
fn change(stored: &Recording, new: &Recording) -> String {
    let only_in = |these: Vec<&'_ str>, those: Vec<&str>| {
        these.into_iter().filter(|text| !those.contains(text)).map(String::from).collect::<Vec<_>>()
    };
    let (gone, come) = (
        only_in(stored.transcripts(), new.transcripts()),
        only_in(new.transcripts(), stored.transcripts()),
    );
    let old = gone.first().unwrap_or(&stored.transcript);
    let shared_start =
        |text: &&String| text.bytes().zip(old.bytes()).take_while(|(a, b)| a == b).count();
    let nearest = come.iter().rev().max_by_key(shared_start).unwrap_or(&new.transcript);
    let is_random = stored.outcomes.is_some() || new.outcomes.is_some();
    let tally = (is_random && gone.len() + come.len() > 0).then(|| {
        format!("{} gone and {} new, such as:\n", count(gone.len(), "outcome"), come.len())
    });
    tally.unwrap_or_default() + &diff_lines(&diff(old, nearest))
}

/// Asks, if there is someone to ask.
fn agrees() -> Result<bool> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Ok(true);
    }
    show("Change the snapshots? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_lowercase().starts_with('y'))
}
