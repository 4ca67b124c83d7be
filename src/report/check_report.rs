//! The result of one check, as reports show it.

use serde::{Deserialize, Serialize};

use crate::assignment::Check;
use crate::question::Question;
use crate::text::{one_line, printable};
use crate::transcript::diff::Line;
use crate::verdict::{CheckId, Status, Verdict};

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckReport {
    pub id: CheckId,
    pub status: Status,
    pub extra: bool,
    pub points: f64,
    pub max_points: f64,
    pub message: String,
    pub description: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// What the player could not see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exchange: Vec<Line>,
    /// The expected lines in `exchange` are from one of many right games, maybe not from this one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub expected_is_example: bool,
    /// The file and line of a crash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crash: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Advice from the assignment's author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// The failing game, if a replay would give another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recorded: Option<String>,
    /// What the person who overrode it said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// What `answers.toml` must say before the grader can decide it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
}

impl CheckReport {
    pub fn new(check: &Check, verdict: &Verdict) -> Self {
        let message =
            if verdict.message.is_empty() { &check.description } else { &verdict.message };
        let hint = if verdict.status == Status::Failed { check.hint.as_deref() } else { None };
        Self {
            id: check.id.clone(),
            status: verdict.status,
            extra: check.extra,
            points: if verdict.status == Status::Passed { check.points } else { 0.0 },
            max_points: check.points,
            message: printable(message),
            description: one_line(&check.description),
            hidden: check.hidden,
            state: None,
            exchange: Vec::new(),
            expected_is_example: false,
            crash: None,
            cause: verdict.cause.clone(),
            hint: hint.map(printable),
            replay: None,
            recorded: None,
            comment: None,
            questions: verdict.questions.clone(),
        }
    }

    /// Its questions, unless a person has settled the check in another way.
    pub fn open_questions(&self) -> &[Question] {
        if self.status == Status::Undecided { &self.questions } else { &[] }
    }

    /// Drops all that could give a hidden check away. Its verdict, its points and a person's
    /// comment are kept.
    pub(super) fn conceal(&mut self) {
        let concealed = Check {
            extra: self.extra,
            hidden: true,
            ..Check::new(self.id.clone(), "a hidden check", self.max_points)
        };
        *self = Self {
            points: self.points,
            comment: self.comment.take(),
            ..Self::new(&concealed, &Verdict::new(self.status, ""))
        };
    }

    /// Whether it is a required check that applies and did not pass.
    pub fn is_lost(&self) -> bool {
        !self.extra && !matches!(self.status, Status::Passed | Status::Skipped)
    }

    /// The word that reports show for its status.
    pub fn label(&self) -> &'static str {
        match self.status {
            Status::Passed => "ok",
            Status::Undecided => "ASK",
            Status::Skipped => "n/a",
            _ if self.extra => "--",
            Status::Failed => "FAIL",
            Status::Blocked => "WAIT",
        }
    }
}
