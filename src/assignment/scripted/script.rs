//! One script of a scripted assignment: what is typed, and what may come back.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::outcomes::Outcomes;
use crate::assignment::Folder;
use crate::assignment::manifest::Manifest;
use crate::assignment::table::Setup;
use crate::submission::File;
use crate::text;
use crate::transcript::clean::{asks_for_key, clean, without_key_prompt};
use crate::transcript::compare::{Comparison, usual_form};
use crate::transcript::snapshot::Origin;
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript};

pub struct Script {
    pub name: String,
    pub is_hidden: bool,
    pub setup: Setup,
    pub exit_status: Option<i32>,
    pub play: Play,
}

pub enum Play {
    Typed(Dialogue),
    Piped { input: Vec<u8>, output: String },
}

pub struct Dialogue {
    pub lines: Vec<String>,
    pub right: Vec<RightGame>,
    /// The assignment's rules. It has no masks if they are applied to each reply beforehand.
    pub comparison: Comparison,
    /// The assignment's rules with their masks.
    pub masks: Comparison,
    by_normal_form: HashMap<String, usize>,
    /// `None` if the solution always gives the same one.
    pub recorded: Option<Outcomes>,
}

/// One game that the solution plays.
pub struct RightGame {
    pub text: String,
    /// Its share of the solution's games.
    pub share: f64,
    /// The solution is known to end in it.
    pub ends: bool,
}

/// The arguments and files of a script's runs.
pub fn setup(folder: &Folder, manifest: &Manifest, name: &str) -> Setup {
    let check = manifest.check(name);
    let files = manifest.files.iter().chain(check.into_iter().flat_map(|check| &check.files));
    Setup {
        args: check.and_then(|check| check.args.clone()).unwrap_or(manifest.args.clone()),
        files: files
            .map(|file| File { name: file.0.clone(), bytes: folder.files[&file.0].clone() })
            .collect(),
        ..Setup::default()
    }
}

/// The file that makes a script a piped test, if there is one.
pub fn answer_file(folder: &Folder, name: &str) -> Option<String> {
    let is_there = |file: &String| folder.files.contains_key(file);
    ["out", "ans"]
        .map(|extension| format!("{name}.{extension}"))
        .into_iter()
        .find(is_there)
        .filter(|_| !is_there(&format!("{name}.snap")))
}

impl Script {
    pub fn load(
        folder: &Folder,
        manifest: &Manifest,
        comparison: &Comparison,
        name: &str,
    ) -> Result<Self> {
        let mut setup = setup(folder, manifest, name);
        let play = match answer_file(folder, name) {
            Some(answer) => {
                let input = &folder.files[&format!("{name}.in")];
                // Text is passed on as UTF-8 with plain line ends. Anything else stays as it is.
                let decoded = text::decode(input);
                let input =
                    if decoded.contains('\0') { input.clone() } else { decoded.into_bytes() };
                let output = clean(folder.text(&answer).unwrap_or_default().as_bytes());
                setup.limits = Some(manifest.piped_limits(input.len(), output.len()));
                Play::Piped { input, output }
            }
            None => Play::Typed(Dialogue::load(folder, manifest, comparison, name)?),
        };
        let exit_status = manifest.exit_status_of(name).map(i32::from);
        Ok(Self {
            name: name.into(),
            is_hidden: manifest.is_hidden(name),
            setup,
            exit_status,
            play,
        })
    }

    /// What is wrong with how a run ended, short of a crash.
    pub fn wrong_status(&self, ending: Ending) -> Option<String> {
        match (self.exit_status?, ending) {
            (right, Ending::Exited(status)) => {
                (status != right).then(|| format!("expected exit status {right}, got {status}"))
            }
            (right, _) => {
                Some(format!("expected exit status {right}, but the program still waits for input"))
            }
        }
    }
}

impl Dialogue {
    fn load(
        folder: &Folder,
        manifest: &Manifest,
        comparison: &Comparison,
        name: &str,
    ) -> Result<Self> {
        let (snapshot, file) = (folder.snapshot(name)?, format!("{name}.outcomes"));
        let recorded = folder.text(&file).map(|text| Outcomes::read(&file, &text)).transpose()?;
        let lines = folder.lines(name)?;
        let origin = folder.origin(name);
        // Any of these would fail every right program.
        if let Some(origin) = &origin {
            ensure!(
                origin.masks.is_none() || origin.masks == manifest.masks_hash(),
                "the masks have changed since {name}.snap was recorded; run `grade record`"
            );
            ensure!(
                origin.script == Origin::new(&lines, origin.varies).script,
                "{name}.in has changed since {name}.snap was recorded; run `grade record`"
            );
            ensure!(
                recorded.is_some() || !origin.varies,
                "{name}.snap is one game of many, and {file} is missing; put it back, or run `grade record`"
            );
        }
        let listed = match &recorded {
            Some(recorded) => recorded
                .outcomes
                .iter()
                .map(|one| RightGame {
                    text: one.transcript.clone(),
                    share: one.seen as f64 / recorded.games as f64,
                    ends: one.ends,
                })
                .collect(),
            None => {
                let ends = origin.as_ref().is_some_and(|origin| origin.ends);
                vec![RightGame { text: snapshot.clone(), share: 1.0, ends }]
            }
        };
        let mut dialogue = Self {
            lines,
            right: Vec::new(),
            comparison: comparison.clone(),
            masks: comparison.clone(),
            by_normal_form: HashMap::new(),
            recorded,
        };
        if origin.is_some_and(|origin| origin.masks.is_some()) {
            dialogue.comparison.masks.clear();
        }
        listed.into_iter().for_each(|game| dialogue.add(game));
        ensure!(
            dialogue.find(&snapshot).is_some(),
            "{name}.snap is not among the outcomes in {file}; change the solution and run `grade record`, which writes both"
        );
        Ok(dialogue)
    }

    /// Adds a right game, or merges it with one that the comparison cannot tell from it.
    fn add(&mut self, game: RightGame) {
        if let Some(same) = self.find(&game.text) {
            self.right[same].share += game.share;
            self.right[same].ends &= game.ends;
            return;
        }
        for spelling in [&game.text, &*usual_form(&game.text)] {
            self.by_normal_form.insert(self.comparison.normal_form(spelling), self.right.len());
        }
        self.right.push(game);
    }

    fn find(&self, text: &str) -> Option<usize> {
        // A mask that was added after recording never saw the white space at the snapshot's end.
        for spelling in [text, text.trim_end(), &usual_form(text)] {
            if let Some(&found) = self.by_normal_form.get(&self.comparison.normal_form(spelling)) {
                return Some(found);
            }
        }
        self.comparison.tolerance?;
        self.right
            .iter()
            .position(|right| self.comparison.same_dialogue(&right.text, text.trim_end()))
    }

    /// Whether the masks apply to typed lines too. They must for a snapshot that was stored that
    /// way, or that was recorded before there were masks.
    pub fn masks_whole_text(&self) -> bool {
        !self.comparison.masks.is_empty()
    }

    /// A game's text, in the form in which the right games are stored.
    fn text_of(&self, game: &Transcript) -> String {
        if self.masks_whole_text() { game.text() } else { self.masks.masked_game(game) }
    }

    pub fn normal_form(&self, game: &Transcript) -> String {
        self.comparison.normal_form(&self.text_of(game))
    }

    /// How much of the game it reaches: its outcomes, and the different things that are said.
    pub fn reach(&self) -> (usize, usize) {
        let lines: HashSet<&str> = self.right.iter().flat_map(|right| right.text.lines()).collect();
        (self.right.len(), lines.into_iter().map(shape).collect::<HashSet<_>>().len())
    }

    /// Which right transcript `game` is. A last wait for a key costs nothing.
    pub fn outcome(&self, game: &Transcript) -> Option<usize> {
        let last = game.exchanges.len();
        self.find(&self.text_of(game))
            .or_else(|| self.outcome_before_key_wait(game, last.saturating_sub(1)))
            .or_else(|| self.outcome_before_key_wait(game, last))
    }

    /// The outcome of `game`, if all that it does after `lines` typed lines is to wait for a key.
    fn outcome_before_key_wait(&self, game: &Transcript, lines: usize) -> Option<usize> {
        let mut start = game.until(lines);
        let prompts = asks_for_key(start.last_reply());
        if prompts {
            *start.reply_mut(lines) = without_key_prompt(game.reply(lines)).into();
        }
        let says_no_more =
            game.exchanges[lines..].iter().all(|later| later.reply.trim().is_empty());
        let took_a_key_and_ended = lines < game.exchanges.len() && game.ending != Ending::Waiting;
        if says_no_more && (prompts || took_a_key_and_ended) {
            self.find(&self.text_of(&start))
        } else {
            None
        }
    }
}
