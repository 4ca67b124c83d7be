//! Testing that a solution can be followed, and storing it.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::referee::{Briefing, Referee};
use super::stored::{FORMAT, Rules, StoredSolution, input_lists, origin_of};
use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::GameHost;
use crate::read::prompts::{asks_for_key, asks_for_name};
use crate::submission::{Builder, Language, Project};

/// What the solution's games against itself showed.
#[derive(Deserialize)]
pub struct RecordedSolution {
    pub games: usize,
    pub games_ended: usize,
    /// The calls of `print` that no game reached, and the inputs that crash it, each with its line.
    pub unreached: Vec<String>,
    pub crashes: Vec<String>,
    is_random: bool,
    prompts: Vec<String>,
    profile: serde_json::Value,
    /// The text of `solution.json`.
    #[serde(skip)]
    pub json: String,
}

pub fn record_rules(
    builder: &Builder,
    host: &GameHost,
    solution: &Project,
    folder: &Folder,
    manifest: &Manifest,
) -> Result<RecordedSolution> {
    ensure!(
        solution.language == Language::Python,
        "judge = \"solution\" needs the solution in Python, and {} is {}. Students may still write in any language",
        solution.name(),
        solution.language.name()
    );
    let sources =
        solution.sources.iter().cloned().chain(solution.provided.sources_in(Language::Python));
    let mut rules = Rules {
        origin: origin_of(folder, manifest)?,
        main_file: solution.sources[0].name.clone(),
        files: sources.map(|source| (source.name, source.text)).collect(),
        pauses: false,
        asks_name: false,
        profile: None,
    };
    let (inputs, setup) =
        (input_lists(folder, manifest)?, script_check::setup(folder, manifest, ""));
    let briefing = Briefing::new(&rules, &inputs, &setup, &manifest.comparison(false));
    let mut recorded: RecordedSolution = Referee::start(builder, host, &setup)?.ask(&briefing)?;
    rules.pauses = recorded.prompts.iter().any(|prompt| asks_for_key(prompt));
    rules.asks_name = recorded.prompts.iter().any(|prompt| asks_for_name(prompt));
    rules.profile = Some(recorded.profile.take());
    let stored =
        StoredSolution { format: FORMAT, is_random: recorded.is_random, rules: Some(rules) };
    recorded.json = serde_json::to_string(&stored)? + "\n";
    Ok(recorded)
}
