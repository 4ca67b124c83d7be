//! An assignment together with the judges that decide its checks.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::assignment::manifest::SOLUTION;
use crate::assignment::{Assignment, Check, FOLDER_IN_AN_EXPORT, Folder, Manifest, WORDING};
use crate::games;
use crate::judge::functions::Function;
use crate::judge::script::VARIETY;
use crate::judge::solution::SolutionJudge;
use crate::judge::{Judge, Trial, scripted};
use crate::play::{Script, Setup};
use crate::submission::{Entry, Language, Project, Request};
use crate::verdict::{CheckId, Judgement};

pub struct Rubric {
    pub assignment: Assignment,
    /// What is asked of a hand-in for each of the assignment's programs and drivers. A number that
    /// stands for an entry is an index here.
    pub requests: Vec<Request>,
    /// In the order in which they play, each with its entry.
    judges: Vec<(usize, Box<dyn Judge>)>,
}

impl Rubric {
    /// A built-in's name, or a folder. The name wins, so give a folder of that name as `./NAME`.
    pub fn open(name: &Path, strict: bool) -> Result<Self> {
        let folder = match name.to_str().and_then(games::named) {
            Some(game) => Folder::built_in(game.name),
            None if name.is_dir() => Folder::on_disk(name)?,
            // A student has pasted a command from their feedback.
            None if name == Path::new(FOLDER_IN_AN_EXPORT) => bail!(
                "there is no folder `{FOLDER_IN_AN_EXPORT}` here; run this in your starter kit's folder"
            ),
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
        let (mut requests, mut judges) = (Vec::<Request>::new(), Vec::new());
        let mut checks: Vec<Check> = Vec::new();
        for (entry, judge) in judges_for(&folder, &manifest, strict)? {
            let known = requests.iter().position(|request| request.entry == entry);
            if known.is_none() {
                requests.push(request_for(&folder, &manifest, entry));
            }
            for check in judge.checks() {
                if checks.iter().all(|other| other.id != check.id) {
                    checks.push(check);
                }
            }
            judges.push((known.unwrap_or(requests.len() - 1), judge));
        }
        if manifest.is_scripted() {
            // Scripts come in the order of their names, whichever judge has them, and `variety` after.
            let scripts = folder.scripts();
            checks.sort_by_cached_key(|check| {
                (*check.id == *VARIETY, scripts.iter().position(|script| **script == *check.id))
            });
        }
        Ok(Self {
            assignment: Assignment::new(folder, manifest, checks, strict)?,
            requests,
            judges,
        })
    }

    pub(super) fn judges_of(&self, entry: usize) -> impl Iterator<Item = &dyn Judge> {
        self.judges.iter().filter(move |(own, _)| *own == entry).map(|(_, judge)| &**judge)
    }

    /// The checks that are decided by playing one entry, in the order of a report.
    pub(super) fn checks_of(&self, entry: usize) -> Vec<&Check> {
        let own: Vec<Check> = self.judges_of(entry).flat_map(Judge::checks).collect();
        let shows_words = self.requests[entry].entry.driver.is_none();
        let is_own = |check: &&Check| {
            own.iter().any(|own| own.id == check.id) || shows_words && *check.id == *WORDING
        };
        self.assignment.checks.iter().filter(is_own).collect()
    }

    /// Whether several entries may have a say in a check.
    pub(super) fn is_shared(&self, check: &CheckId) -> bool {
        self.requests.len() > 1 && [WORDING, VARIETY].contains(&&**check)
    }

    /// What is asked of a hand-in for a game of this check.
    pub fn request_of(&self, check: &CheckId) -> &Request {
        let judge =
            self.judges.iter().find(|(_, judge)| judge.checks().iter().any(|own| own.id == *check));
        &self.requests[judge.map_or(0, |(entry, _)| *entry)]
    }

    /// The student's own functions that some judge wants to call.
    pub(super) fn functions(&self, entry: usize, project: &Project) -> Vec<Function> {
        self.judges_of(entry).flat_map(|judge| judge.functions(project)).collect()
    }

    /// Lets each judge play in turn. There is a trial for each entry that was built, and a judgement for each entry.
    pub(super) fn judge(&self, trials: &[Option<Trial>]) -> Result<Vec<Judgement>> {
        let mut judgements: Vec<Judgement> = trials.iter().map(|_| Judgement::default()).collect();
        for (entry, judge) in &self.judges {
            if let Some(trial) = &trials[*entry] {
                judgements[*entry].merge(judge.judge(trial)?);
            }
        }
        Ok(judgements)
    }

    pub(super) fn applies(&self, check: &CheckId, language: Language) -> bool {
        self.judges.iter().all(|(_, judge)| judge.applies(check, language))
    }

    /// How a game is set up whose lines a judge chose.
    pub fn setup_for_lines(&self) -> Setup {
        let own = self.judges.iter().find_map(|(_, judge)| judge.setup_for_lines());
        own.cloned().unwrap_or_else(Setup::unscripted)
    }

    /// The script that a check's games follow, if they follow one.
    pub fn script(&self, check: &CheckId) -> Option<&Script> {
        self.judges.iter().find_map(|(_, judge)| judge.script(check))
    }
}

/// The one place that says which judges an assignment has.
fn judges_for(
    folder: &Folder,
    manifest: &Manifest,
    strict: bool,
) -> Result<Vec<(Entry, Box<dyn Judge>)>> {
    match games::for_manifest(manifest)? {
        Some(game) => {
            Ok(vec![(folder.entry(manifest, "")?, (game.load_judge)(folder, manifest, strict)?)])
        }
        None if manifest.judge() == SOLUTION => {
            let judge: Box<dyn Judge> = Box::new(SolutionJudge::load(folder, manifest, strict)?);
            let mut judges = vec![(folder.entry(manifest, "")?, judge)];
            if !folder.scripts().is_empty() {
                judges.extend(scripted::judges(folder, manifest, strict)?);
            }
            Ok(judges)
        }
        None => scripted::judges(folder, manifest, strict),
    }
}

/// What an assignment asks of a hand-in, or of its solution, for one entry.
pub fn request_for(folder: &Folder, manifest: &Manifest, entry: Entry) -> Request {
    let mut other_programs = manifest.programs();
    other_programs.retain(|program| entry.program.as_ref() != Some(program));
    Request {
        entry,
        other_programs,
        file_name: manifest.file_name.clone(),
        provided: folder.provided(manifest).and(games::provided()),
        outputs: manifest.all_outputs(),
    }
}
