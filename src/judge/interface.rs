//! What every judge offers to the grader.

use anyhow::Result;

use super::functions::{Callables, Function};
use crate::assignment::Check;
use crate::play::{GameHost, Script, Setup};
use crate::submission::{Builder, Language, Project};
use crate::verdict::{CheckId, Judgement};

/// Decides some of an assignment's checks by playing a program. An assignment may have several.
pub trait Judge: Sync + Send {
    /// The checks that it decides, with their points before the manifest changes any.
    fn checks(&self) -> Vec<Check>;

    /// The student's own functions that it needs built, so that it can call them.
    fn functions(&self, _project: &Project) -> Vec<Function> {
        Vec::new()
    }

    /// Plays, and gives a verdict for each of its checks. An `Err` is the grader's own trouble.
    fn judge(&self, trial: &Trial) -> Result<Judgement>;

    /// Whether one of its checks can be judged in this language. If not, it is skipped.
    fn applies(&self, _check: &CheckId, _language: Language) -> bool {
        true
    }

    /// The script by which a game of one of its checks is played again. With `None`, the lines that
    /// were typed in that game are typed again.
    fn script(&self, _check: &CheckId) -> Option<&Script> {
        None
    }

    /// How a game is set up when its typed lines are typed again, if not as [`Setup::unscripted`] does.
    fn setup_for_lines(&self) -> Option<&Setup> {
        None
    }
}

/// The program that is being judged.
pub struct Trial<'a> {
    pub project: &'a Project,
    pub host: &'a GameHost<'a>,
    /// For a judge that runs a program of its own.
    pub builder: &'a Builder<'a>,
    /// The functions that the judges asked for.
    pub callables: &'a Callables,
    /// All that matters is whether some check is lost, so a judge may leave the rest out after one is.
    pub stops_at_first_loss: bool,
}
