//! One result type, and one file for each way of showing it.
//!
//! A student's text is made printable as it enters a [`Report`], so no format can forget to.

pub mod csv;
mod gradescope;
pub mod html;
mod junit;
pub mod text;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::assignment::{Assignment, Check};
use crate::text::{one_line, printable};
use crate::transcript::diff::Line;
use crate::verdict::{CheckId, Status, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For scripts; the shape of a class's results.json
    Json,
    /// JUnit XML, for CI
    Junit,
    /// Gradescope's results.json
    Gradescope,
}

#[derive(Serialize)]
pub struct Results {
    format: u32,
    /// `None` if it could not be told.
    pub assignment: Option<String>,
    pub title: String,
    pub submissions: Vec<Report>,
}

impl Results {
    pub fn new(assignment: Option<&Assignment>, submissions: Vec<Report>) -> Self {
        let title = one_line(assignment.map_or("", Assignment::title));
        Self {
            format: 1,
            assignment: assignment.map(|assignment| assignment.name.clone()),
            title,
            submissions,
        }
    }

    /// Text has colour codes, which the output stream drops where they are not wanted.
    pub fn render(&self, format: Format) -> Result<String> {
        Ok(match format {
            Format::Text => {
                self.submissions.iter().map(|report| text::render(report, &self.title)).collect()
            }
            Format::Json => serde_json::to_string_pretty(self)? + "\n",
            Format::Junit => junit::render(self)?,
            Format::Gradescope => self.submissions.iter().map(gradescope::render).collect(),
        })
    }
}

/// One submission's result.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub id: String,
    pub name: String,
    /// `None` until a person decides.
    pub score: Option<f64>,
    pub max_score: f64,
    pub needs_review: bool,
    /// Why it could not be judged at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The error is the grader's own trouble, not something in what was handed in.
    #[serde(skip)]
    pub is_trouble: bool,
    pub late: bool,
    /// Of the files that were graded.
    pub sha256: Option<String>,
    pub diagnostics: Diagnostics,
    pub checks: Vec<CheckReport>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Diagnostics {
    pub games: usize,
    pub lines: usize,
}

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
    /// The assignment's author's.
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
}

impl CheckReport {
    pub fn new(check: &Check, verdict: &Verdict) -> Self {
        Self {
            id: check.id.clone(),
            status: verdict.status,
            extra: check.extra,
            points: if verdict.status == Status::Passed { check.points } else { 0.0 },
            max_points: check.points,
            message: printable(if verdict.message.is_empty() {
                &check.description
            } else {
                &verdict.message
            }),
            description: one_line(&check.description),
            hidden: check.hidden,
            state: None,
            exchange: Vec::new(),
            expected_is_example: false,
            crash: None,
            cause: verdict.cause.clone(),
            hint: check.hint.as_deref().filter(|_| verdict.status == Status::Failed).map(printable),
            replay: None,
            recorded: None,
            comment: None,
        }
    }

    /// A required check that applies and did not pass.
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

impl Report {
    /// For a submission that cannot be graded as it is.
    pub fn refused(why: &anyhow::Error, assignment: Option<&Assignment>) -> Self {
        let required = assignment
            .iter()
            .flat_map(|assignment| &assignment.checks)
            .filter(|check| !check.extra);
        let max_score = total(required.map(|check| check.points));
        Self {
            error: Some(printable(&format!("{why:#}"))),
            needs_review: true,
            max_score,
            ..Self::default()
        }
    }

    pub fn trouble(why: &anyhow::Error, assignment: Option<&Assignment>) -> Self {
        Self { is_trouble: true, ..Self::refused(why, assignment) }
    }

    /// For a submission whose files could not be read. That is the machine's trouble if the system
    /// reported an error, and the student's if it is something in the files.
    pub fn unopened(why: &anyhow::Error, assignment: Option<&Assignment>) -> Self {
        let mut system_errors =
            why.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
        let is_trouble = system_errors.any(|error| error.raw_os_error().is_some());
        Self { is_trouble, ..Self::refused(why, assignment) }
    }

    /// Turns each required check that was lost into a question for a person.
    pub fn leave_to_a_person(&mut self, why: &str) {
        for check in self
            .checks
            .iter_mut()
            .filter(|check| check.is_lost() && !check.message.starts_with(why))
        {
            check.status = Status::Undecided;
            check.message = format!("{why}\n{}", check.message);
            (check.hint, check.cause) = (None, None);
        }
    }

    /// Works out the score from the checks.
    pub fn add_up(&mut self) {
        self.needs_review = self.checks.iter().any(|check| check.status == Status::Undecided);
        self.score = (!self.needs_review).then(|| self.points());
        let counted =
            self.checks.iter().filter(|check| !check.extra && check.status != Status::Skipped);
        self.max_score = total(counted.map(|check| check.max_points));
    }

    /// The points earned so far, whether or not all is decided.
    pub fn points(&self) -> f64 {
        total(self.checks.iter().map(|check| check.points))
    }

    pub fn has_passed(&self) -> bool {
        self.score.is_some_and(|score| score >= self.max_score)
            && !self.checks.iter().any(CheckReport::is_lost)
    }

    /// What its student may see: of a hidden check, only the verdict.
    pub fn for_student(mut self) -> Self {
        for check in self.checks.iter_mut().filter(|check| check.hidden) {
            let shown = Check {
                id: check.id.clone(),
                description: "a hidden check".into(),
                points: check.max_points,
                extra: check.extra,
                hidden: true,
                hint: None,
            };
            *check = CheckReport {
                points: check.points,
                comment: check.comment.take(),
                ..CheckReport::new(&shown, &Verdict::new(check.status, ""))
            };
        }
        self
    }

    /// Why a person should look at it.
    pub fn doubt(&self) -> String {
        let undecided = self
            .checks
            .iter()
            .filter(|check| check.status == Status::Undecided)
            .map(|check| &*check.id);
        self.error
            .clone()
            .unwrap_or_else(|| format!("undecided: {}", undecided.collect::<Vec<_>>().join(", ")))
    }

    /// `85 / 100`
    pub fn mark(&self) -> String {
        match self.score {
            Some(score) => format!("{score} / {}", self.max_score),
            None if self.error.is_some() => "not graded".into(),
            None => format!(
                "no mark yet: {} / {} so far, and a person must decide the rest",
                self.points(),
                self.max_score
            ),
        }
    }
}

/// A sum without the noise of binary fractions.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
