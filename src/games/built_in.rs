//! What the rest of the grader needs to know of a built-in assignment.

use anyhow::Result;

use crate::assignment::{Check, Folder, Manifest};
use crate::judge::Judge;
use crate::submission::Provided;
use crate::transcript::Transcript;
use crate::verdict::CheckId;

/// Makes a judge from an assignment's folder and manifest, and whether `--strict` was given.
type LoadJudge = fn(&Folder, &Manifest, bool) -> Result<Box<dyn Judge>>;

pub struct BuiltIn {
    /// Its name on the command line and in a manifest's `judge`, and its folder under `fixtures/`.
    pub name: &'static str,
    pub load_judge: LoadJudge,
    /// Whether its manifest may have the key `repeats`.
    pub takes_repeats: bool,
    /// The file that students start from: the handout's name for it, and its text.
    pub skeleton: (&'static str, &'static str),
    /// What the handout says the instructor provides, as `provide` does in a manifest.
    pub provide: fn() -> Provided,
    /// Whether a text in lower case has words that only this game would use.
    pub is_mentioned_in: fn(&str) -> bool,
    /// Lines to type at an unknown program, and whether its answers are those of this game.
    pub trial_inputs: &'static [&'static [&'static str]],
    pub is_played_in: fn(&Transcript) -> bool,
}

/// A built-in's checks, in the order of its own manifest. An adapted copy changes only some.
pub fn checks_of(name: &str) -> Result<Vec<Check>> {
    let mut listed: Vec<_> = Folder::built_in(name).manifest()?.checks.into_iter().collect();
    listed.sort_by_key(|(id, _)| id.span().start);
    let mut checks = Vec::new();
    for (id, settings) in listed {
        let mut check = Check::new(CheckId::named(id.get_ref()), "", 0.0);
        settings.apply_to(&mut check);
        checks.push(check);
    }
    Ok(checks)
}
