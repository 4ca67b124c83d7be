//! What `record` stores for one script.

use anyhow::Result;

use super::outcomes::Outcomes;
use super::study::Study;
use crate::assignment::Folder;
use crate::transcript::snapshot::{self, Origin};

pub struct Recording {
    pub script: String,
    /// The game in the snapshot.
    pub transcript: String,
    /// `None` if the game never varies.
    pub outcomes: Option<Outcomes>,
    pub(super) origin: Origin,
    /// `None` if the words must be the solution's.
    pub(super) study: Option<Study>,
    /// In every game, the solution still waited for input when the script ran out.
    pub is_left_waiting: bool,
    /// In how many games the solution's own numbers lay outside the tolerance.
    pub strays: usize,
}

impl Recording {
    /// What the folder holds now, if it can be read.
    pub fn stored(folder: &Folder, script: &str) -> Option<Self> {
        let outcomes = Outcomes::stored(folder, script).ok()?;
        // A snapshot that a person wrote says nothing of its origin, and is taken to be current.
        let as_it_stands = Origin::new(&folder.lines(script).ok()?, outcomes.is_some());
        Some(Self {
            script: script.into(),
            transcript: folder.snapshot(script).ok()?,
            outcomes,
            origin: folder.origin(script).unwrap_or(as_it_stands),
            study: Study::stored(folder, script).unwrap_or_default(),
            is_left_waiting: false,
            strays: 0,
        })
    }

    /// The name and the text of its files, as those of this solution. `None` for one that should not exist.
    pub fn files(&self, solution: usize) -> Result<[(String, Option<String>); 3]> {
        let name = |extension| Folder::recorded_name(&self.script, solution, extension);
        let study = self.study.as_ref().map(Study::to_json).transpose()?;
        let snapshot =
            snapshot::write(&format!("{}.in", self.script), &self.origin, &self.transcript);
        let outcomes = self.outcomes.as_ref().map(Outcomes::to_json).transpose()?;
        Ok([(name("snap"), Some(snapshot)), (name("outcomes"), outcomes), (name("study"), study)])
    }

    /// Every game that it accepts.
    pub fn transcripts(&self) -> Vec<&str> {
        match &self.outcomes {
            Some(all) => all.outcomes.iter().map(|outcome| &*outcome.transcript).collect(),
            None => vec![&self.transcript],
        }
    }

    /// Whether `stored` says nothing that this recording contradicts. How often each outcome came
    /// differs from one recording to the next, and is no reason to change a file.
    pub fn is_current(&self, stored: &Self) -> bool {
        let has_same_script = self.origin.script == stored.origin.script
            && self.origin.driver == stored.origin.driver
            && self.has_outcomes() == stored.has_outcomes();
        let has_same_games = self.transcripts() == stored.transcripts()
            && self.transcripts().contains(&&*stored.transcript);
        let no_longer_ends =
            stored.ends().into_iter().zip(self.ends()).any(|(ended, ends)| ended && !ends);
        let has_other_masks =
            stored.origin.masks.is_some() && stored.origin.masks != self.origin.masks;
        has_same_script && has_same_games && !no_longer_ends && !has_other_masks
    }

    /// Whether it knows something that a current recording by an older `record` did not store.
    pub fn adds_to(&self, stored: &Self) -> bool {
        self.origin != stored.origin
            || self.random_parts() != stored.random_parts()
            || self.ends() != stored.ends()
            || self.study != stored.study
    }

    fn has_outcomes(&self) -> bool {
        self.origin.varies && self.transcripts().len() > 1
    }

    fn random_parts(&self) -> usize {
        self.outcomes.as_ref().map_or(0, |all| all.random_parts)
    }

    /// Whether the solution ends, for each game.
    fn ends(&self) -> Vec<bool> {
        match &self.outcomes {
            Some(all) => all.outcomes.iter().map(|outcome| outcome.ends).collect(),
            None => vec![self.origin.ends],
        }
    }
}
