//! `solution.json`: the solution's source, and what `record` learned from its games against itself.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::assignment::{Folder, Manifest, SOLUTION_FILE};
use crate::text::short_hash;

pub const FORMAT: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredSolution {
    pub format: u64,
    pub is_random: bool,
    /// `None` in a starter kit that leaves the solution out.
    pub rules: Option<Rules>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    /// A hash of the inputs, arguments and files that it was recorded with.
    pub origin: String,
    pub main_file: String,
    /// Each source, by its name.
    pub files: BTreeMap<String, String>,
    /// The solution itself waits for a key, or asks for a name, so those are no side questions.
    pub pauses: bool,
    pub asks_name: bool,
    /// The referee's `Profile`. `None` until it has been recorded.
    pub profile: Option<serde_json::Value>,
}

/// Each piece of a prompt, with the lines and ranges that may be typed there.
pub type InputLists = Vec<(String, Vec<String>)>;

impl StoredSolution {
    pub fn load(folder: &Folder, manifest: &Manifest) -> Result<Self> {
        let stored: Self = folder
            .recorded_json(SOLUTION_FILE, FORMAT)?
            .with_context(|| format!("it has no {SOLUTION_FILE}; make it with `grade record`"))?;
        if let Some(rules) = &stored.rules {
            ensure!(
                rules.origin == origin_of(folder, manifest)?,
                "`inputs`, `args` or `files` have changed since {SOLUTION_FILE} was recorded; run `grade record`"
            );
        }
        Ok(stored)
    }
}

/// The manifest's inputs, with each `@FILE` replaced by that file's lines.
pub fn input_lists(folder: &Folder, manifest: &Manifest) -> Result<InputLists> {
    let mut lists = InputLists::new();
    for (prompt, inputs) in manifest.inputs.iter().flat_map(|inputs| &inputs.0) {
        let mut lines = Vec::new();
        for input in inputs {
            match input.strip_prefix('@') {
                Some(file) => {
                    lines.extend(lines_of(folder, file).with_context(|| manifest.place_of(input))?)
                }
                None => lines.push(input.clone()),
            }
        }
        lists.push((prompt.clone(), lines));
    }
    Ok(lists)
}

fn lines_of(folder: &Folder, file: &str) -> Result<Vec<String>> {
    let text = folder
        .text(file)
        .with_context(|| format!("there is no {file} in the assignment's folder"))?;
    let mut lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // A list of words is often kept on one line.
    if let [only] = lines[..] {
        lines = only.split_whitespace().collect();
    }
    ensure!(!lines.is_empty(), "{file} is empty");
    ensure!(
        !lines.iter().any(|line| line.contains(char::is_control)),
        "{file} holds a control character"
    );
    Ok(lines.into_iter().map(String::from).collect())
}

pub fn origin_of(folder: &Folder, manifest: &Manifest) -> Result<String> {
    let data: Vec<_> = manifest.files.iter().map(|file| folder.text(&file.0)).collect();
    let all = serde_json::to_string(&(input_lists(folder, manifest)?, &manifest.args, data))?;
    Ok(short_hash([all.as_str()]))
}
