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
use crate::transcript::compare::Comparison;
use crate::transcript::snapshot::Origin;
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript};

pub struct Script {
    pub name: String,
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
    /// The transcripts that are right, each with its share of the solution's games.
    pub right: Vec<(String, f64)>,
    by_normal_form: HashMap<String, usize>,
    /// `None` if the solution always gives the same one.
    pub recorded: Option<Outcomes>,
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
            None => Play::Typed(Dialogue::load(folder, comparison, name)?),
        };
        let exit_status = manifest.exit_status_of(name).map(i32::from);
        Ok(Self { name: name.into(), setup, exit_status, play })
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
    fn load(folder: &Folder, comparison: &Comparison, name: &str) -> Result<Self> {
        let (snapshot, file) = (folder.snapshot(name)?, format!("{name}.outcomes"));
        let recorded = folder.text(&file).map(|text| Outcomes::read(&file, &text)).transpose()?;
        let lines = folder.lines(name)?;
        // Either would fail every right program.
        if let Some(origin) = folder.origin(name) {
            ensure!(
                origin == Origin::new(&lines, origin.varies),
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
                .map(|one| (one.transcript.clone(), one.seen as f64 / recorded.games as f64))
                .collect(),
            None => vec![(snapshot.clone(), 1.0)],
        };
        let mut dialogue =
            Self { lines, right: Vec::new(), by_normal_form: HashMap::new(), recorded };
        for (transcript, share) in listed {
            match dialogue.find(&transcript, comparison) {
                Some(same) => dialogue.right[same].1 += share,
                None => {
                    dialogue
                        .by_normal_form
                        .insert(comparison.normal_form(&transcript), dialogue.right.len());
                    dialogue.right.push((transcript, share));
                }
            }
        }
        ensure!(
            dialogue.find(&snapshot, comparison).is_some(),
            "{name}.snap is not among the outcomes in {file}; change the solution and run `grade record`, which writes both"
        );
        Ok(dialogue)
    }

    fn find(&self, text: &str, comparison: &Comparison) -> Option<usize> {
        let near = || {
            self.right.iter().position(|(right, _)| {
                comparison.tolerance.is_some() && comparison.same_dialogue(right, text)
            })
        };
        self.by_normal_form.get(&comparison.normal_form(text)).copied().or_else(near)
    }

    /// How much of the game it reaches: its outcomes, and the different things that are said.
    pub fn reach(&self) -> (usize, usize) {
        let lines: HashSet<&str> = self.right.iter().flat_map(|right| right.0.lines()).collect();
        (self.right.len(), lines.into_iter().map(shape).collect::<HashSet<_>>().len())
    }

    /// Which right transcript `game` is. A last wait for a key costs nothing.
    pub fn outcome(&self, game: &Transcript, comparison: &Comparison) -> Option<usize> {
        let before_key_wait = |lines: usize| {
            let text = game.text_until(lines);
            let kept = if asks_for_key(&text) { without_key_prompt(&text) } else { &text };
            let ends_there =
                game.exchanges[lines..].iter().all(|later| later.reply.trim().is_empty());
            self.find(kept, comparison).filter(|_| {
                ends_there
                    && (kept.len() < text.len()
                        || lines < game.exchanges.len() && game.ending != Ending::Waiting)
            })
        };
        let last = game.exchanges.len();
        self.find(&game.text(), comparison)
            .or_else(|| (last.saturating_sub(1)..=last).find_map(before_key_wait))
    }

    /// The first exchange in which `game` leaves the nearest right transcript: the lines typed
    /// until then, and what that transcript has there.
    pub fn departure(&self, game: &Transcript, comparison: &Comparison) -> (usize, String) {
        let played = comparison.normal_form(&game.text());
        let nearness = |right: &&(String, f64)| {
            let right = comparison.normal_form(&right.0);
            let shared = right.bytes().zip(played.bytes()).take_while(|(a, b)| a == b).count();
            let same_words =
                right.split(' ').zip(played.split(' ')).filter(|(a, b)| a == b).count();
            (shared, same_words, std::cmp::Reverse(right.len().abs_diff(played.len())))
        };
        let mut rest = self.right.iter().max_by_key(nearness).map_or("", |right| &right.0);
        for lines in 0..game.exchanges.len() + 1 {
            let (reply, after) = next_reply(rest, self.lines.get(lines), game.reply(lines));
            if lines == game.exchanges.len()
                || after.is_none()
                || !comparison.same_dialogue(reply, game.reply(lines))
            {
                return (lines, reply.into());
            }
            rest = after.unwrap_or_default();
        }
        unreachable!("the last round returns")
    }
}

/// Cuts `text` at the line that ends with `typed`. Of several, it takes the one as far down as the
/// prompt in `theirs` is.
fn next_reply<'a>(
    text: &'a str,
    typed: Option<&String>,
    theirs: &str,
) -> (&'a str, Option<&'a str>) {
    let Some(typed) = typed.map(|typed| typed.trim_end()) else { return (text, None) };
    let (mut end, mut cuts) = (0, Vec::new());
    for (number, line) in text.split_inclusive('\n').enumerate() {
        cuts.extend(
            line.trim_end()
                .strip_suffix(typed)
                .map(|prompt| (number, end + prompt.len(), end + line.len())),
        );
        end += line.len();
    }
    let wanted = theirs.matches('\n').count();
    match cuts.into_iter().min_by_key(|(number, ..)| number.abs_diff(wanted)) {
        Some((_, reply_end, line_end)) => (&text[..reply_end], Some(&text[line_end..])),
        None => (text, None),
    }
}
