//! An assignment together with the judges that decide its checks.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::assignment::{Assignment, Check, Folder, Manifest};
use crate::games;
use crate::judge::functions::Function;
use crate::judge::{Judge, Trial, scripted};
use crate::play::Script;
use crate::submission::{Language, Project};
use crate::verdict::{CheckId, Judgement};

pub struct Rubric {
    pub assignment: Assignment,
    /// In the order in which they play.
    judges: Vec<Box<dyn Judge>>,
}

impl Rubric {
    /// A built-in's name, or a folder. The name wins, so give a folder of that name as `./NAME`.
    pub fn open(name: &Path, strict: bool) -> Result<Self> {
        let folder = match name.to_str().and_then(games::named) {
            Some(game) => Folder::built_in(game.name),
            None if name.is_dir() => Folder::on_disk(name)?,
            None => bail!(
                "there is no assignment {}; give {} or a folder",
                name.display(),
                games::names_in_words()
            ),
        };
        Self::load(folder, strict)
            .with_context(|| format!("cannot use the assignment {}", name.display()))
    }

    pub fn load(folder: Folder, strict: bool) -> Result<Self> {
        let manifest = folder.manifest()?;
        let judges = judges_for(&folder, &manifest, strict)?;
        let mut checks: Vec<Check> = judges.iter().flat_map(|judge| judge.checks()).collect();
        if manifest.is_scripted() {
            // Scripts come in the order of their names, whichever judge has them, and other checks after.
            let scripts = folder.scripts();
            checks.sort_by_cached_key(|check| {
                scripts.iter().position(|script| **script == *check.id).unwrap_or(scripts.len())
            });
        }
        Ok(Self { assignment: Assignment::new(folder, manifest, checks, strict)?, judges })
    }

    /// The student's own functions that some judge wants to call.
    pub(super) fn functions(&self, project: &Project) -> Vec<Function> {
        self.judges.iter().flat_map(|judge| judge.functions(project)).collect()
    }

    /// Lets each judge play in turn.
    pub(super) fn judge(&self, trial: &Trial) -> Result<Judgement> {
        let mut judgement = Judgement::default();
        for judge in &self.judges {
            judgement.merge(judge.judge(trial)?);
        }
        Ok(judgement)
    }

    pub(super) fn applies(&self, check: &CheckId, language: Language) -> bool {
        self.judges.iter().all(|judge| judge.applies(check, language))
    }

    /// The script that a check's games follow, if they follow one.
    pub fn script(&self, check: &CheckId) -> Option<&Script> {
        self.judges.iter().find_map(|judge| judge.script(check))
    }
}

/// The one place that says which judges an assignment has.
fn judges_for(folder: &Folder, manifest: &Manifest, strict: bool) -> Result<Vec<Box<dyn Judge>>> {
    match games::for_manifest(manifest)? {
        Some(game) => Ok(vec![(game.load_judge)(folder, manifest, strict)?]),
        None => scripted::judges(folder, manifest, strict),
    }
}
