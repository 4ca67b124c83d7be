//! `NAME.study`: what `record` keeps of the solution so that a program's own words can be read.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::assignment::Folder;
use crate::read::typed_lines::split_at_lines;
use crate::text::short_hash;
use crate::transcript::{Ending, Transcript};

const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Study {
    format: u64,
    /// For each recorded game, by a hash of its text, the lines in which something was typed.
    typed_in: BTreeMap<String, Vec<usize>>,
    /// The solution's games on inputs a little different from the script's.
    nudged: Vec<NudgedGame>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct NudgedGame {
    typed: Vec<String>,
    typed_in: Vec<usize>,
    transcript: String,
    ends: bool,
}

impl Study {
    pub fn new() -> Self {
        Self { format: FORMAT, typed_in: BTreeMap::new(), nudged: Vec::new() }
    }

    /// `game` has its masks applied already, here and in `add_nudged`.
    pub fn add_recorded(&mut self, game: &Transcript) {
        self.typed_in.entry(key_of(&game.text())).or_insert_with(|| lines_typed_in(game));
    }

    pub fn add_nudged(&mut self, game: &Transcript) {
        let nudged = NudgedGame {
            typed: game.typed_lines(),
            typed_in: lines_typed_in(game),
            transcript: game.text().trim_end().into(),
            ends: game.ending != Ending::Waiting,
        };
        if !self.nudged.contains(&nudged) {
            self.nudged.push(nudged);
        }
    }

    /// Forgets the recorded games other than these.
    pub fn keep_only<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        let kept: Vec<String> = texts.map(key_of).collect();
        self.typed_in.retain(|key, _| kept.contains(key));
    }

    /// `None` for a game that was not recorded with this study.
    pub fn typed_in(&self, text: &str) -> Option<&[usize]> {
        self.typed_in.get(&key_of(text)).map(Vec::as_slice)
    }

    pub fn nudged_games(&self) -> Vec<Transcript> {
        self.nudged
            .iter()
            .map(|game| split_at_lines(&game.transcript, &game.typed, &game.typed_in, game.ends))
            .collect()
    }

    /// A script's study. `None` if the folder has none for it.
    pub fn stored(folder: &Folder, script: &str) -> Result<Option<Self>> {
        folder.recorded_json(&format!("{script}.study"), FORMAT)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }
}

fn key_of(text: &str) -> String {
    short_hash([text.trim_end()])
}

/// The numbers, from 0, of the lines of a game's text that end with something typed.
fn lines_typed_in(game: &Transcript) -> Vec<usize> {
    let mut line = 0;
    let mut lines = Vec::new();
    for turn in 0..game.exchanges.len() {
        line += game.reply(turn).matches('\n').count();
        lines.push(line);
        line += 1;
    }
    lines
}

#[test]
fn a_stored_game_comes_back_in_its_turns_though_a_reply_ends_like_a_typed_line() {
    let game = Transcript::of("Hi\nTake: ", &[("1", "I take 1\nTake: "), ("1", "You win\n")]);
    let mut study = Study::new();
    study.add_nudged(&game);
    let study: Study = serde_json::from_str(&study.to_json().unwrap()).unwrap();
    assert_eq!(study.nudged_games(), [game]);
}
