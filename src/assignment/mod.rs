//! An assignment: its manifest, its checks, and the judge that decides them.

pub mod calls;
#[path = "../../reference/dice.rs"]
mod dice;
pub mod endings;
mod folder;
mod habits;
pub mod manifest;
mod memoryquiz;
mod moo;
pub mod recognise;
pub mod record;
mod scripted;
pub mod table;
pub mod verdict;
mod wording;

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::submission::{Source, Work};
use crate::text::{nearest, pattern};
use calls::{Callables, Function};
pub use folder::{BUILT_IN, Folder};
use manifest::{JudgeName, Manifest};
pub use scripted::{Play, Script};
use table::Table;
use verdict::Judgement;

/// Decides an assignment's checks by playing a program.
pub trait Judge: Sync + Send {
    /// The student's own functions that it wants to call.
    fn functions(&self, _work: &Work) -> Vec<Function> {
        Vec::new()
    }

    fn judge(&self, table: &Table, work: &Work, functions: &Callables) -> Result<Judgement>;

    /// Whether a check applies only to C and C++ source.
    fn needs_c_source(&self, _check: &str) -> bool {
        false
    }

    /// The script behind a check, where a check is one script.
    fn script(&self, _check: &str) -> Option<&Script> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Check {
    pub id: String,
    pub description: String,
    pub points: f64,
    pub extra: bool,
    pub hidden: bool,
    pub hint: Option<String>,
}

impl Check {
    fn new(id: &str, description: &str, points: f64) -> Self {
        Self {
            id: id.into(),
            description: description.into(),
            points,
            extra: false,
            hidden: false,
            hint: None,
        }
    }
}

pub struct Assignment {
    /// `moo`, `memoryquiz`, or its folder's name.
    pub name: String,
    pub folder: Folder,
    pub manifest: Manifest,
    pub checks: Vec<Check>,
    pub judge: Box<dyn Judge>,
    /// White space counts too.
    pub strict: bool,
}

impl Assignment {
    /// A built-in's name, or a folder. The name wins: give such a folder as `./moo`.
    pub fn open(name: &Path, strict: bool) -> Result<Self> {
        let folder = Folder::open(name)?;
        Self::load(folder, strict)
            .with_context(|| format!("cannot use the assignment {}", name.display()))
    }

    pub fn load(folder: Folder, strict: bool) -> Result<Self> {
        let manifest = Manifest::of(&folder)?;
        let (judge, mut checks): (Box<dyn Judge>, _) = match manifest.judge {
            JudgeName::Moo => {
                (Box::new(moo::Moo::load(&folder, &manifest, strict)?), built_in_checks("moo")?)
            }
            JudgeName::MemoryQuiz => (
                Box::new(memoryquiz::MemoryQuiz::load(&folder, strict)?),
                built_in_checks("memoryquiz")?,
            ),
            JudgeName::Scripted => {
                let judge = scripted::Scripted::load(&folder, &manifest, strict)?;
                let checks = judge.checks();
                (Box::new(judge), checks)
            }
        };
        for (id, settings) in &manifest.checks {
            match checks.iter().position(|check| check.id == *id.get_ref()) {
                Some(at) => settings.apply_to(&mut checks[at]),
                None if id.get_ref() == "variety" => bail!(
                    "{}: there is a check `variety` only where a script's recorded games vary",
                    manifest.place(id.span())
                ),
                None => bail!(
                    "{}: there is no check `{id}`; did you mean `{}`?",
                    manifest.place(id.span()),
                    nearest(id.get_ref(), checks.iter().map(|check| &*check.id))
                        .unwrap_or_default()
                ),
            }
        }
        Ok(Self { name: folder.name.clone(), folder, manifest, checks, judge, strict })
    }

    pub fn title(&self) -> &str {
        self.manifest.title.as_deref().unwrap_or(&self.name)
    }

    /// The skeleton that students start from, under the handout's file name.
    pub fn skeleton(&self) -> Option<(&'static str, &'static str)> {
        match self.manifest.judge {
            JudgeName::Moo => Some(("moo.cpp", include_str!("moo/skeleton.cpp"))),
            JudgeName::MemoryQuiz => Some(("memoryquiz.c", include_str!("memoryquiz/skeleton.c"))),
            JudgeName::Scripted => None,
        }
    }
}

const NO_SRAND: &str = "`srand` is never called, so `rand` gives the same numbers in every run";

/// Whether a C or C++ program uses `rand` and not `srand`.
fn never_seeds(work: &Work) -> bool {
    let code = if work.language.is_c_family() {
        work.sources.iter().map(Source::code).collect()
    } else {
        work.text()
    };
    // An executable lists the functions that it uses between zero bytes.
    pattern!(r"(?-u)\brand *\(|\x00rand\x00").is_match(&code) && !code.contains("srand")
}

/// A built-in's checks, in the order of its own manifest. An adapted copy changes only some.
fn built_in_checks(name: &str) -> Result<Vec<Check>> {
    let mut listed: Vec<_> =
        Manifest::of(&Folder::open(name.as_ref())?)?.checks.into_iter().collect();
    listed.sort_by_key(|(id, _)| id.span().start);
    let check = |(id, settings): (toml::Spanned<String>, manifest::CheckSettings)| {
        let mut check = Check::new(id.get_ref(), "", 0.0);
        settings.apply_to(&mut check);
        check
    };
    Ok(listed.into_iter().map(check).collect())
}
