//! What a build gives.

use crate::submission::file::File;
use crate::submission::language::Language;
use crate::terminal::{Launch, Scratch};

pub enum Build {
    Ready(Program),
    /// The compiler's own words.
    Failed(String),
}

pub struct Program {
    pub(super) launch: Launch,
    pub(super) language: Language,
    /// A static executable ignores the preloaded clock.
    pub is_static: bool,
    pub data: Vec<File>,
    /// For a driver: what it prints last, if the student's code lets it get so far.
    pub end_mark: Option<&'static str>,

    pub(super) folder: Scratch,
}

impl Program {
    /// How to start it for the game with this seed.
    pub fn launch(&self, seed: u32) -> Launch {
        let mut launch = self.launch.clone();
        if self.language == Language::JavaScript {
            // Node does not seed from anything that the clock library replaces. 0 means unseeded.
            // Its seed is a signed number, so ours is halved to fit.
            let node_seed = (seed / 2).max(1);
            launch.args.insert(0, format!("--random-seed={node_seed}").into());
        }
        launch
    }

    /// How to start a parent that forks its games. Only Python's can be forked.
    pub fn warm_parent(&self) -> Option<Launch> {
        if self.language != Language::Python || self.end_mark.is_some() {
            return None;
        }
        let mut launch = Launch { outlives_thread: true, ..self.launch.clone() };
        launch.args.splice(..0, ["-c".into(), include_str!("warm_parent.py").into()]);
        launch.env.push(("PLAYGRADE_FORKS".into(), "1".into()));
        Some(launch)
    }

    /// `text` with the student's files under their own names, not the scratch folder's.
    pub fn unscratched(&self, text: &str) -> String {
        unscratched(&self.folder, text)
    }
}

pub(super) fn unscratched(folder: &Scratch, text: &str) -> String {
    text.replace(&format!("{}/", folder.path().display()), "")
}
