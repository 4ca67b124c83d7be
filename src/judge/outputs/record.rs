//! Recording the files that the solution leaves.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::stored::{StoredFiles, Texts, origin_of, text_of};
use crate::assignment::{Folder, Manifest};
use crate::jobs;
use crate::judge::script_check;
use crate::play::{GameHost, RunWithFiles, Script};
use crate::terminal::Pace;

/// Files that are the same in the first number of games are taken to be fixed. Others get the second.
const GAMES_TO_TELL: usize = 200;
const GAMES_IF_RANDOM: usize = 3_000;
const MOST_OUTCOMES: usize = 300;

pub struct RecordedOutputs {
    /// The text of `NAME.files`. `None` if the script has no `outputs`.
    pub json: Option<String>,
    /// The files that the solution wrote or changed, and that `outputs` does not name.
    pub unchecked: Vec<String>,
}

pub fn record_outputs(
    host: &GameHost,
    folder: &Folder,
    manifest: &Manifest,
    name: &str,
    may_be_random: bool,
) -> Result<RecordedOutputs> {
    let script = script_check::script(folder, manifest, name)?;
    let wanted = manifest.outputs_of(name);
    let first = host.run_for_files(&script, host.first_seed(name), Pace::AtOnce)?;
    let unchecked = unchecked_files(&first, &script, host, &wanted);
    if wanted.is_empty() {
        return Ok(RecordedOutputs { json: None, unchecked });
    }
    let play = |games: usize| -> Result<BTreeSet<Texts>> {
        let seeds: Vec<u32> = host.seeds(name).take(games).collect();
        let one_game = |index: usize| {
            texts_of(&host.run_for_files(&script, seeds[index], Pace::AtOnce)?, manifest, name)
        };
        Ok(jobs::run(games, host.jobs, one_game, |_| false)?.into_iter().collect())
    };
    let mut games = if may_be_random { GAMES_TO_TELL } else { 2 };
    let mut outcomes = play(games)?;
    if outcomes.len() > 1 {
        games = GAMES_IF_RANDOM;
        outcomes = play(games)?;
    }
    ensure!(
        outcomes.len() <= MOST_OUTCOMES,
        "on {name}.in, the solution's files come out in more than {MOST_OUTCOMES} ways. Hide what varies with a pattern in `masks` under [compare]"
    );
    let stored = StoredFiles::new(
        origin_of(folder, name, manifest.masks_hash()),
        games,
        outcomes.into_iter().collect(),
    );
    Ok(RecordedOutputs { json: Some(serde_json::to_string_pretty(&stored)? + "\n"), unchecked })
}

fn texts_of(run: &RunWithFiles, manifest: &Manifest, script: &str) -> Result<Texts> {
    let mut texts = Texts::new();
    for name in manifest.outputs_of(script) {
        let file = run.files.iter().find(|file| file.name == name).with_context(|| {
            format!("on {script}.in, the solution did not write {name}. If only some checks want it, move `outputs` under their [checks.NAME]")
        })?;
        texts.insert(name, text_of(file, &manifest.comparison(false)));
    }
    Ok(texts)
}

fn unchecked_files(
    run: &RunWithFiles,
    script: &Script,
    host: &GameHost,
    wanted: &[String],
) -> Vec<String> {
    let given = || script.setup.files.iter().chain(&host.program.data);
    let mut names = Vec::new();
    for file in &run.files {
        let is_as_given = given().any(|given| given.name == file.name && given.bytes == file.bytes);
        // The grader and some runtimes keep files of their own there, whose names start with a dot.
        if !is_as_given && !wanted.contains(&file.name) && !file.name.starts_with('.') {
            names.push(file.name.clone());
        }
    }
    names
}
