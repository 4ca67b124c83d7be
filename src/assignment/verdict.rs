//! What a judge decides, and the evidence for it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::transcript::Transcript;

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

#[derive(Clone, Debug)]
pub struct Verdict {
    pub status: Status,
    pub message: String,
    /// The one known mistake that explains every observation.
    pub cause: Option<String>,
    pub evidence: Option<Evidence>,
}

impl Verdict {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), cause: None, evidence: None }
    }

    pub fn passed() -> Self {
        Self::new(Status::Passed, "")
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Status::Failed, message)
    }

    pub fn blocked_by(check: &str) -> Self {
        Self::new(Status::Blocked, format!("nothing to judge until `{check}` is fixed"))
    }

    pub fn showing(self, evidence: Evidence) -> Self {
        Self { evidence: Some(evidence), ..self }
    }
}

/// The exchange in which a fault showed.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub game: Transcript,
    /// The lines typed up to and including that exchange.
    pub lines: usize,
    /// What the player could not see, where the message does not give it: the grid.
    pub hidden: Option<String>,
    /// The right reply and the program's. `None` where no one reply is right.
    pub replies: Option<(String, String)>,
    /// The right reply is from one of many right games, whose random draws may not be this game's.
    pub is_example: bool,
}

impl Evidence {
    pub fn at(game: &Transcript, lines: usize) -> Self {
        Self { game: game.clone(), lines, hidden: None, replies: None, is_example: false }
    }

    pub fn expecting(self, right_reply: String) -> Self {
        Self { replies: Some((right_reply, self.game.reply(self.lines).into())), ..self }
    }
}

#[derive(Default)]
pub struct Judgement {
    pub verdicts: BTreeMap<String, Verdict>,
    /// Unscored remarks.
    pub notes: Vec<String>,
    /// A few games that between them run most of the program, for `--sanitize`.
    pub tour: Vec<(Option<String>, Transcript)>,
}

impl Judgement {
    pub fn set(&mut self, check: &str, verdict: Verdict) {
        self.verdicts.insert(check.into(), verdict);
    }

    pub fn is(&self, check: &str, status: Status) -> bool {
        self.verdicts.get(check).is_some_and(|verdict| verdict.status == status)
    }
}

/// Gathers observations from many games, and keeps each check's shortest failure.
#[derive(Default)]
pub struct Findings {
    seen: BTreeSet<&'static str>,
    /// In the order in which they were first found.
    decided: Vec<(&'static str, usize, Verdict)>,
}

impl Findings {
    /// Records one observation. `fault` is called only for the shortest failure so far.
    pub fn observe(
        &mut self,
        check: &'static str,
        right: bool,
        lines: usize,
        fault: impl FnOnce() -> Verdict,
    ) {
        self.seen.insert(check);
        if !right
            && self.decided.iter().all(|&(other, shortest, _)| other != check || lines < shortest)
        {
            self.decide(check, lines, fault());
        }
    }

    pub fn decide(&mut self, check: &'static str, lines: usize, verdict: Verdict) {
        match self.decided.iter_mut().find(|(other, ..)| *other == check) {
            Some(earlier) => *earlier = (check, lines, verdict),
            None => self.decided.push((check, lines, verdict)),
        }
    }

    pub fn verdict(&self, check: &str) -> Option<&Verdict> {
        self.decided.iter().find_map(|(other, _, verdict)| (*other == check).then_some(verdict))
    }

    pub fn has_failed(&self, check: &str) -> bool {
        self.verdict(check).is_some_and(|verdict| verdict.status == Status::Failed)
    }

    pub fn has_passed(&self, check: &str) -> bool {
        self.seen.contains(check) && self.verdict(check).is_none()
    }

    /// Gives a failure its likely cause, if exactly one of the `mistakes` explains everything.
    pub fn explain<'a>(&mut self, check: &str, mistakes: impl IntoIterator<Item = &'a str>) {
        let fitting: BTreeSet<&str> = mistakes.into_iter().collect();
        for (other, _, verdict) in &mut self.decided {
            if *other == check && verdict.status == Status::Failed && fitting.len() == 1 {
                verdict.cause = fitting.first().map(|cause| cause.to_string());
            }
        }
    }

    /// A check with no observation is blocked by the first of `causes` that failed. If none did, or
    /// if something could not be read, the gap may be the grader's, so a person decides.
    pub fn conclude(&self, checks: &[&'static str], causes: &[&str]) -> Judgement {
        let unreadable =
            self.decided.iter().any(|(.., verdict)| verdict.status == Status::Undecided);
        let cause = causes.iter().find(|cause| self.has_failed(cause)).filter(|_| !unreadable);
        let mut judgement = Judgement::default();
        for check in checks {
            let verdict = match (self.verdict(check), cause) {
                (Some(verdict), _) => verdict.clone(),
                _ if self.seen.contains(check) => Verdict::passed(),
                (_, Some(cause)) => Verdict::blocked_by(cause),
                _ => Verdict::new(
                    Status::Undecided,
                    "the grader could not read enough of the output to judge this",
                ),
            };
            judgement.set(check, verdict);
        }
        judgement
    }
}
