//! The result of one check, as reports show it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::decision::GradersVerdict;
use super::whole_game::WholeGame;

use crate::assignment::Check;
use crate::question::Question;
use crate::text::{one_line, printable, shell_word};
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
    /// A person gives its points.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub manual: bool,
    /// What the grader gave, if a person has set `status` and `points`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<GradersVerdict>,
    /// This and the next are for the pages, and are not in the JSON that scripts read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<WholeGame>,
    /// The end of `replay`, which is the same wherever the files are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay_options: Option<String>,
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
            manual: check.manual,
            verdict: None,
            game: None,
            replay_options: None,
        }
    }

    /// A manual check, where only the grader's own checks count.
    pub fn marked_later(check: &Check) -> Self {
        let mut message = format!("marked later by a person, for up to {} points", check.points);
        if !check.description.is_empty() {
            message = format!("{}; {message}", check.description);
        }
        Self::new(check, &Verdict::new(Status::Skipped, message))
    }

    /// Makes `replay` the command for a copy of the submission at `path`.
    pub fn replay_from(&mut self, path: &str, assignment: Option<&Path>) {
        let Some(options) = &self.replay_options else { return };
        let mut command = format!("grade replay {}", shell_word(path));
        if let Some(assignment) = assignment {
            command += &format!(" -a {}", shell_word(&assignment.to_string_lossy()));
        }
        self.replay = Some(format!("{command} {options}"));
    }

    /// Gives it a person's points, and keeps the grader's verdict beside them.
    pub fn decide(&mut self, points: f64) {
        self.verdict = Some(GradersVerdict { status: self.status, points: self.points });
        self.points = points;
        self.status = if points >= self.max_points { Status::Passed } else { Status::Failed };
    }

    pub fn graders_status(&self) -> Status {
        self.verdict.map_or(self.status, |verdict| verdict.status)
    }

    pub fn first_line(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    /// What goes beside its id. A person's word comes before the grader's.
    pub fn summary(&self) -> String {
        let first = self.first_line();
        match (&self.comment, self.status) {
            (Some(comment), _) => format!("From your instructor: {}", comment.replace('\n', " ")),
            (None, Status::Passed) if self.extra => {
                format!("extra credit, +{}: {first}", self.points)
            }
            (None, Status::Failed | Status::Blocked) if self.extra => {
                format!("extra credit, not earned: {first}")
            }
            _ => first.into(),
        }
    }

    /// The first line of the grader's message, if a person's comment has taken its place.
    pub fn finding_under_comment(&self) -> Option<&str> {
        let has_finding = self.comment.is_some() && !self.manual && !self.message.is_empty();
        if has_finding { Some(self.first_line()) } else { None }
    }

    /// Drops what the grader found if it would contradict the points that a person gave.
    pub(super) fn drop_overruled_finding(&mut self) {
        let still_explains =
            self.graders_status() == Status::Failed && self.status == Status::Failed;
        if self.verdict.is_some() && !still_explains {
            self.keep_only_the_result("");
        }
    }

    /// Its questions, unless a person has settled the check in another way.
    pub fn open_questions(&self) -> &[Question] {
        if self.status == Status::Undecided { &self.questions } else { &[] }
    }

    /// Drops all that could give a hidden check away. Its verdict, its points and a person's
    /// comment are kept.
    pub(super) fn conceal(&mut self) {
        self.keep_only_the_result("a hidden check");
    }

    fn keep_only_the_result(&mut self, description: &str) {
        let bare = Check {
            extra: self.extra,
            hidden: self.hidden,
            manual: self.manual,
            ..Check::new(self.id.clone(), description, self.max_points)
        };
        *self = Self {
            points: self.points,
            comment: self.comment.take(),
            verdict: self.verdict,
            ..Self::new(&bare, &Verdict::new(self.status, ""))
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
            Status::Undecided | Status::Skipped if self.manual => "LATER",
            Status::Failed if self.points > 0.0 => "part",
            Status::Undecided => "ASK",
            Status::Skipped => "n/a",
            _ if self.extra => "--",
            Status::Failed => "FAIL",
            Status::Blocked => "WAIT",
        }
    }
}
