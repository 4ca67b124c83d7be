//! Starting the Python referee, and talking with it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::{InputLists, Rules};
use crate::play::{GameHost, Setup};
use crate::read::own_words::{Answers, Phrasebook};
use crate::submission::{Build, BuildOptions, Builder, Language, Program, Project, Source};
use crate::terminal::{Helper, Limits, MIB, Scratch};
use crate::transcript::compare::Comparison;

static PACKAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/judge/solution/referee");

/// Its budgets count steps. These are only for a solution that gets stuck where no step is counted.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(600),
    memory: 2048 * MIB,
    output: 64 * MIB,
    ..Limits::COMPILER
};

/// The first thing that the referee is told. The solution reaches it only in this way, and is never
/// put in a file that a student's program might find.
#[derive(Serialize)]
pub struct Briefing<'a> {
    #[serde(flatten)]
    pub rules: &'a Rules,
    pub inputs: &'a InputLists,
    pub arguments: &'a [String],
    pub ignores_case: bool,
    pub keeps_layout: bool,
    pub allows_own_words: bool,
    pub seed: u32,
    pub most_games: usize,
}

impl<'a> Briefing<'a> {
    pub fn new(
        rules: &'a Rules,
        inputs: &'a InputLists,
        setup: &'a Setup,
        comparison: &Comparison,
    ) -> Self {
        Self {
            rules,
            inputs,
            arguments: &setup.args,
            ignores_case: comparison.ignore_case,
            keeps_layout: comparison.exact_white_space,
            allows_own_words: false,
            seed: 0,
            most_games: 0,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Answer(Value),
    /// Why the solution cannot be followed.
    Refusal(String),
    /// It wants to know what a line of the program's means.
    Read(String),
}

pub struct Referee<'a> {
    helper: Helper,
    /// What reads a program's own words for it.
    pub reader: Option<(&'a Phrasebook, &'a Answers)>,
    _files: (Program, Scratch),
}

impl<'a> Referee<'a> {
    /// It runs beside the games of `host`, with the data files of `setup`.
    pub fn start(builder: &Builder, host: &GameHost<'a>, setup: &Setup) -> Result<Self> {
        let mut sources = vec![Source::named("start.py", "import referee.__main__\n")];
        for file in PACKAGE.files() {
            sources.push(Source::named(
                &format!("referee/{}", file.path().display()),
                file.contents_utf8().unwrap_or_default(),
            ));
        }
        let release = builder
            .release(Language::Python)
            .context("judge = \"solution\" runs the solution, so it needs Python")?;
        if Some((release.major, release.minor)) < Language::Python.oldest_release() {
            bail!(
                "judge = \"solution\" needs Python 3.10 or later, and this is {}.{}",
                release.major,
                release.minor
            );
        }
        let Build::Ready(program) = builder
            .build(&Project::of_sources(Language::Python, sources), &BuildOptions::default())?
        else {
            bail!("the referee cannot be started")
        };
        // The order of a set of texts must be the same in every run.
        let setup = Setup {
            env: vec![("PYTHONHASHSEED".into(), "0".into())],
            args: Vec::new(),
            ..setup.clone()
        };
        let (helper, folder) = host.start_helper(&program, &setup, LIMITS)?;
        Ok(Self { helper, reader: None, _files: (program, folder) })
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T> {
        let mut line = serde_json::to_string(request)?;
        loop {
            let message = self.helper.ask(&line).context("cannot run the solution")?;
            match serde_json::from_str(&message).context("cannot read the referee's answer")? {
                Message::Answer(answer) => return Ok(serde_json::from_value(answer)?),
                Message::Refusal(why) => {
                    return Err(anyhow!(why).context("the solution cannot be followed"));
                }
                Message::Read(text) => {
                    let (phrasebook, answers) =
                        self.reader.context("the referee has no words to read")?;
                    line = serde_json::to_string(&phrasebook.meaning_of(&text, answers))?;
                }
            }
        }
    }
}
