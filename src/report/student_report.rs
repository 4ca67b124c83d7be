//! The result of one submission, and how its points add up.

use serde::{Deserialize, Serialize};

use super::check_report::CheckReport;
use super::decision::{Adjustment, Decision, Total};
use crate::assignment::Assignment;
use crate::question::Question;
use crate::text::{name_and_id, one_line, printable};
use crate::verdict::Status;

/// One submission's result.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub id: String,
    pub name: String,
    /// As the gradebook has it, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet_name: Option<String>,
    /// What its files in a class's folder are named by.
    #[serde(skip)]
    pub stem: String,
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
    /// The hash of the files that were graded.
    pub sha256: Option<String>,
    pub diagnostics: Diagnostics,
    pub checks: Vec<CheckReport>,
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    #[serde(skip)]
    pub total: Option<Total>,
    /// They are already in `score`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Adjustment>,
    /// The ids of the others who handed in the same files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub identical_to: Vec<String>,
    /// Whole games for a marker to read. They are not in the JSON that scripts read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sample_games: Vec<String>,
}

/// How much was played: the games, and the lines typed in them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Diagnostics {
    pub games: usize,
    pub lines: usize,
}

impl Report {
    /// For a submission that cannot be graded as it is.
    pub fn refused(why: &anyhow::Error, assignment: Option<&Assignment>) -> Self {
        let checks = assignment.map_or(&[][..], |assignment| &assignment.checks);
        let required = checks.iter().filter(|check| !check.extra);
        let max_score = total(required.map(|check| check.points));
        Self {
            error: Some(printable(&format!("{why:#}"))),
            needs_review: true,
            max_score,
            ..Self::default()
        }
    }

    /// For a submission that was not graded through no fault of the student's.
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
        for check in &mut self.checks {
            let is_already_left = check.message.starts_with(why);
            if check.is_lost() && !is_already_left {
                check.status = Status::Undecided;
                check.message = format!("{why}\n{}", check.message);
                check.hint = None;
                check.cause = None;
            }
        }
    }

    /// Works out the score from the checks.
    pub fn add_up(&mut self) {
        self.needs_review = self.checks.iter().any(|check| check.status == Status::Undecided);
        self.score = if self.needs_review { None } else { Some(self.points()) };
        let counted =
            self.checks.iter().filter(|check| !check.extra && check.status != Status::Skipped);
        self.max_score = total(counted.map(|check| check.max_points));
    }

    /// The points earned so far, whether or not all is decided.
    pub fn points(&self) -> f64 {
        total(self.checks.iter().map(|check| check.points))
    }

    /// Adds the adjustments to the score, which stops at 0.
    pub fn adjust(&mut self) {
        let changes = self.adjustments.iter().map(|adjustment| adjustment.points);
        self.score = self.score.map(|score| total(changes.chain([score])).max(0.0));
    }

    /// The whole mark that a person set in place of the sum of the checks.
    pub fn total_set(&self) -> Option<f64> {
        self.total.as_ref()?.points
    }

    /// An adjustment, such as one for lateness, has no part in this.
    pub fn has_passed(&self) -> bool {
        self.score.is_some()
            && self.total_set().unwrap_or(self.points()) >= self.max_score
            && !self.checks.iter().any(CheckReport::is_lost)
    }

    pub fn per_cent(&self) -> Option<f64> {
        let score = self.score?;
        Some(if self.max_score > 0.0 {
            total([100.0 * score / self.max_score].into_iter())
        } else {
            100.0
        })
    }

    /// What its student may see: of a hidden check only the verdict, nothing about anyone else, and
    /// nothing that a person has overruled.
    pub fn for_student(mut self) -> Self {
        if let Some(total) = self.total_set() {
            let has_full_marks = total >= self.max_score;
            let is_overruled = |check: &CheckReport| {
                check.status == Status::Undecided || has_full_marks && check.is_lost()
            };
            self.checks.retain(|check| !is_overruled(check) || check.comment.is_some());
        }
        for check in &mut self.checks {
            if check.hidden {
                check.conceal();
            }
            check.drop_overruled_finding();
        }
        Self { decisions: Vec::new(), identical_to: Vec::new(), sample_games: Vec::new(), ..self }
    }

    /// In the documented shape of the JSON.
    pub(super) fn for_scripts(mut self) -> Self {
        for check in &mut self.checks {
            (check.game, check.replay_options) = (None, None);
        }
        if let Some(total) = &self.total {
            self.notes.push(format!("From your instructor: {}", total.words));
        }
        Self { sample_games: Vec::new(), ..self }
    }

    pub fn open_questions(&self) -> Vec<&Question> {
        if self.total_set().is_some() {
            return Vec::new();
        }
        self.checks.iter().flat_map(CheckReport::open_questions).collect()
    }

    /// Whether a person has said or changed anything.
    pub fn has_persons_word(&self) -> bool {
        self.total.is_some()
            || !self.adjustments.is_empty()
            || self.checks.iter().any(|check| check.comment.is_some())
    }

    pub fn has_outdated_decision(&self) -> bool {
        self.decisions.iter().any(|decision| decision.outdated.is_some())
    }

    /// Whether all that it waits for is the points of manual checks, as everyone does at first.
    pub fn waits_only_for_manual_checks(&self) -> bool {
        self.score.is_none()
            && self.error.is_none()
            && !self.has_outdated_decision()
            && self.checks.iter().all(|check| check.manual || check.status != Status::Undecided)
    }

    /// Why a person should look at it.
    pub fn doubt(&self) -> String {
        let mut doubts = Vec::from_iter(self.error.clone());
        if self.score.is_none() && self.error.is_none() {
            let undecided = self.ids_of(|check| check.status == Status::Undecided);
            doubts.push(format!("undecided: {undecided}"));
        }
        for Decision { check, outdated, .. } in &self.decisions {
            doubts.extend(outdated.iter().map(|why| format!("confirm `{check}`, because {why}")));
        }
        doubts.join("; ")
    }

    /// The ids of the required checks that it did not pass, apart from those that are marked later.
    pub fn lost(&self) -> String {
        self.ids_of(|check| check.is_lost() && !(check.manual && check.verdict.is_none()))
    }

    /// The name that pages show.
    pub fn shown_name(&self) -> String {
        one_line(self.sheet_name.as_ref().unwrap_or(&self.name))
    }

    /// The ids of some of its checks, with commas between them.
    pub fn ids_of(&self, is_wanted: impl Fn(&CheckReport) -> bool) -> String {
        let wanted = self.checks.iter().filter(|check| is_wanted(check));
        let ids: Vec<&str> = wanted.map(|check| &*check.id).collect();
        ids.join(", ")
    }

    /// It has no mark because of the grader's own trouble, which is nothing for its student to read.
    pub fn waits_for_the_grader(&self) -> bool {
        self.is_trouble && self.score.is_none()
    }

    /// `Ada Quill (4021)`
    pub fn name_and_id(&self) -> String {
        name_and_id(self.sheet_name.as_ref().unwrap_or(&self.name), &self.id)
    }

    /// For a marker: `85 / 100`, or `70 so far`.
    pub fn short_mark(&self) -> String {
        match self.score {
            None if self.error.is_none() => format!("{} so far", self.points()),
            _ => self.mark(),
        }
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

/// A sum rounded to millionths, so that 0.1 and 0.2 make 0.3 and not 0.30000000000000004.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    const MILLION: f64 = 1e6;
    // `sum` would make -0 of no points at all.
    let sum = points.fold(0.0, |sum, points| sum + points);
    (sum * MILLION).round() / MILLION
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Check;
    use crate::verdict::{CheckId, Verdict};

    fn check(id: &str, points: f64, status: Status) -> CheckReport {
        let check = Check::new(CheckId::named(id), "what it checks", points);
        CheckReport::new(&check, &Verdict::new(status, "the answer was 42"))
    }

    fn added_up(checks: Vec<CheckReport>) -> Report {
        let mut report = Report { checks, ..Report::default() };
        report.add_up();
        report
    }

    #[test]
    fn fractions_add_up_without_noise() {
        let report =
            added_up(vec![check("a", 0.1, Status::Passed), check("b", 0.2, Status::Passed)]);
        assert_eq!(report.mark(), "0.3 / 0.3");
        assert!(report.has_passed());
        assert_eq!(added_up(Vec::new()).mark(), "0 / 0");
    }

    #[test]
    fn extra_credit_and_skipped_checks_are_left_out_of_the_maximum() {
        let report = added_up(vec![
            check("passed", 5.0, Status::Passed),
            check("blocked", 1.0, Status::Blocked),
            check("skipped", 7.0, Status::Skipped),
            CheckReport { extra: true, ..check("bonus", 2.0, Status::Passed) },
        ]);
        assert_eq!(report.mark(), "7 / 6");
        assert!(!report.has_passed(), "extra credit does not make up for a lost check");
    }

    #[test]
    fn a_check_that_is_left_to_a_person_holds_back_the_score() {
        let mut report =
            added_up(vec![check("a", 5.0, Status::Passed), check("b", 3.0, Status::Failed)]);
        report.leave_to_a_person("old compiler");
        report.leave_to_a_person("old compiler");
        report.add_up();
        assert_eq!((report.score, report.points(), report.needs_review), (None, 5.0, true));
        assert_eq!(report.doubt(), "undecided: b");
        assert_eq!(report.checks[1].message, "old compiler\nthe answer was 42");
    }

    #[test]
    fn a_student_sees_only_the_verdict_and_the_comment_of_a_hidden_check() {
        let hidden = CheckReport {
            hidden: true,
            points: 1.0,
            hint: Some("try 42".into()),
            replay: Some("1.0.42".into()),
            comment: Some("nearly".into()),
            ..check("secret", 3.0, Status::Failed)
        };
        let report = added_up(vec![hidden, check("open", 3.0, Status::Failed)]).for_student();
        let hidden = &report.checks[0];
        assert!(!serde_json::to_string(hidden).unwrap().contains("42"));
        assert_eq!((hidden.status, hidden.points, hidden.max_points), (Status::Failed, 1.0, 3.0));
        assert_eq!(hidden.comment.as_deref(), Some("nearly"));
        assert_eq!(report.checks[1].message, "the answer was 42");
    }
}
