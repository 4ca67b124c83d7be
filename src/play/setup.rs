//! How a game is set up, and what a script gives it.

use crate::submission::File;
use crate::terminal::{Launch, Limits};
use crate::verdict::CheckId;

/// How a game is set up, beyond its seed.
#[derive(Clone, Default)]
pub struct Setup {
    pub args: Vec<String>,
    /// Copied to the folder that the program runs in.
    pub files: Vec<File>,
    pub env: Vec<(String, String)>,
    /// Press Enter at pauses, and give a name when asked for one.
    pub answers_side_questions: bool,
    /// In place of the assignment's.
    pub limits: Option<Limits>,
    /// Standard error is collected apart from the transcript.
    pub errors_apart: bool,
}

impl Setup {
    pub(super) fn applied_to(&self, mut launch: Launch) -> Launch {
        launch.errors_apart = self.errors_apart;
        launch.args.extend(self.args.iter().map(Into::into));
        launch.env.extend(self.env.iter().map(|(name, value)| (name.clone(), value.into())));
        launch
    }
    /// For a game in which a judge chooses each line, and no script says what to type at a pause.
    pub fn unscripted() -> Self {
        Self { answers_side_questions: true, ..Self::default() }
    }
}

/// A game whose input is fixed in advance.
#[derive(Clone)]
pub struct Script {
    /// The check that it belongs to.
    pub name: CheckId,
    pub setup: Setup,
    pub input: Input,
}

#[derive(Clone)]
pub enum Input {
    /// At a terminal, a line each time that the program waits.
    Typed(Vec<String>),
    Piped(Vec<u8>),
}
