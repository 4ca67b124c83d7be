//! Joining the course's headers and sources to a build of C or C++.

use std::collections::BTreeSet;

use anyhow::Result;

use super::job::BuildJob;
use crate::submission::definitions::{defined_in, mains_in, names_in};
use crate::submission::language::Language;
use crate::submission::provided::Provided;
use crate::submission::source::Source;
use crate::terminal::Scratch;

/// The folder of a build that holds them. No student's file has a name that starts with a dot.
pub const FOLDER: &str = ".provided";

/// Writes the files into `folder`, and gives the arguments by which their headers are found.
pub fn put(provided: &Provided, folder: &Scratch) -> Result<Vec<String>> {
    let mut folders = BTreeSet::from([FOLDER.to_owned()]);
    for file in &provided.files {
        let name = format!("{FOLDER}/{}", file.name);
        folder.put(&name, &file.bytes)?;
        folders.insert(name.trim_end_matches(file.base_name()).trim_end_matches('/').to_owned());
    }
    Ok(folders.into_iter().flat_map(|name| ["-idirafter".into(), name]).collect())
}

/// The provided sources that the program must be linked with.
pub fn needed_by(job: BuildJob) -> Vec<Source> {
    let mut unused = job.provided.sources_in(Language::C);
    if unused.is_empty() {
        return unused;
    }
    let has_main = job.sources.iter().any(|source| !mains_in(&source.code()).is_empty());
    let defined: BTreeSet<String> = job.sources.iter().flat_map(defined_in).collect();
    let mut mentioned: BTreeSet<String> = job.sources.iter().flat_map(names_in).collect();
    unused.retain(|unit| !job.sources.iter().any(|source| source.pulls_in(unit, Language::C)));
    let mut needed = Vec::new();
    // One provided source may need another.
    while let Some(at) =
        unused.iter().position(|unit| is_needed(unit, &(&mentioned - &defined), has_main))
    {
        mentioned.extend(names_in(&unused[at]));
        needed.push(unused.remove(at));
    }
    needed
}

fn is_needed(unit: &Source, undefined: &BTreeSet<String>, program_has_main: bool) -> bool {
    if !mains_in(&unit.code()).is_empty() {
        return !program_has_main;
    }
    let functions = defined_in(unit);
    functions.is_empty() || !functions.is_disjoint(undefined)
}
