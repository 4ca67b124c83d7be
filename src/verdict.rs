//! What a judge decides about each check, and the evidence for it.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::question::Question;
use crate::transcript::Transcript;

/// The name of a check, such as `bulls`.
///
/// A judge whose checks are fixed lists them in an enum that converts to this, so that a mistyped
/// one does not compile. Only a name that comes from a file goes through [`CheckId::named`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CheckId(String);

impl CheckId {
    pub fn named(name: &str) -> Self {
        Self(name.into())
    }
}

impl Deref for CheckId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for CheckId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CheckId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// Another of the student's faults left nothing to judge.
    Blocked,
    /// The grader could not read the output, so a person must decide.
    Undecided,
    /// It does not apply.
    Skipped,
}

impl Status {
    /// As the JSON spells it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
    /// For two verdicts on one check: a failure outweighs a doubt, a doubt a pass, and a pass no evidence.
    pub fn gravity(self) -> u8 {
        match self {
            Self::Blocked | Self::Skipped => 0,
            Self::Passed => 1,
            Self::Undecided => 2,
            Self::Failed => 3,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub status: Status,
    /// If it is empty, reports show the check's description.
    pub message: String,
    /// The one known mistake that explains every observation.
    pub cause: Option<String>,
    pub evidence: Option<Evidence>,
    /// For an undecided check, the questions whose answers would decide it.
    pub questions: Vec<Question>,
}

impl Verdict {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), cause: None, evidence: None, questions: Vec::new() }
    }

    pub fn passed() -> Self {
        Self::new(Status::Passed, "")
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Status::Failed, message)
    }

    pub fn undecided(message: impl Into<String>) -> Self {
        Self::new(Status::Undecided, message)
    }

    pub fn blocked_by(check: impl Into<CheckId>) -> Self {
        Self::new(Status::Blocked, format!("nothing to judge until `{}` is fixed", check.into()))
    }

    pub fn is_graver_than(&self, other: &Self) -> bool {
        self.status.gravity() > other.status.gravity()
    }

    pub fn showing(self, evidence: Evidence) -> Self {
        Self { evidence: Some(evidence), ..self }
    }
}

/// The turn of a game in which a fault showed.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub game: Transcript,
    /// Turn 0 is the opening, and turn 1 is the first typed line with its reply.
    pub turn: usize,
    /// What the player could not see, where the message does not give it, such as the grid.
    pub state: Option<String>,
    /// The right reply and the program's. `None` where no one reply is right.
    pub replies: Option<(String, String)>,
    /// The right reply is from one of many right games, whose random draws may not be this game's.
    pub is_example: bool,
    /// The script that the game was played for, if that is another check than the one it is shown for.
    pub script: Option<CheckId>,
}

impl Evidence {
    pub fn at(game: &Transcript, turn: usize) -> Self {
        Self {
            game: game.clone(),
            turn,
            state: None,
            replies: None,
            is_example: false,
            script: None,
        }
    }

    pub fn at_end(game: &Transcript) -> Self {
        Self::at(game, game.exchanges.len())
    }

    pub fn expecting(self, right_reply: String) -> Self {
        Self { replies: Some((right_reply, self.game.reply(self.turn).into())), ..self }
    }
}

/// A game that is worth playing again under another build, such as one with sanitizers.
#[derive(Clone)]
pub struct SampleGame {
    /// The check that it was played for, if it was played for only one.
    pub check: Option<CheckId>,
    pub game: Transcript,
}

/// All that one or more judges decided about a program.
#[derive(Default)]
pub struct Judgement {
    pub verdicts: BTreeMap<CheckId, Verdict>,
    /// Unscored remarks.
    pub notes: Vec<String>,
    /// A few games that between them run most of the program.
    pub sample_games: Vec<SampleGame>,
}

impl Judgement {
    pub fn set(&mut self, check: impl Into<CheckId>, verdict: Verdict) {
        self.verdicts.insert(check.into(), verdict);
    }

    pub fn get(&self, check: impl Into<CheckId>) -> Option<&Verdict> {
        self.verdicts.get(&check.into())
    }

    pub fn is(&self, check: impl Into<CheckId>, status: Status) -> bool {
        self.get(check).is_some_and(|verdict| verdict.status == status)
    }

    /// Takes in what another judge decided. Where both judged one check, the graver verdict stands.
    pub fn merge(&mut self, other: Self) {
        for (check, verdict) in other.verdicts {
            if self.verdicts.get(&check).is_none_or(|earlier| verdict.is_graver_than(earlier)) {
                self.verdicts.insert(check, verdict);
            }
        }
        self.notes.extend(other.notes);
        self.sample_games.extend(other.sample_games);
    }
}
