//! Grading every hand-in, in parallel, and skipping those that an earlier run has graded.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::out::OutFolder;
use crate::assignment::Assignment;
use crate::grader::{Grader, Rubric};
use crate::report::Report;
use crate::submission::Submission;
use crate::submission::lms::HandIn;
use crate::text::fingerprint;
use crate::{games, jobs};

/// Recognising a hand-in may take a build, so only the first few are asked.
const MOST_HAND_INS_TRIED: usize = 20;
const MOST_VOTES: usize = 7;

/// The built-in assignment that most of the first few hand-ins are for.
pub fn recognise(grader: &Grader, hand_ins: &[HandIn]) -> Result<&'static str> {
    let tried = hand_ins.iter().take(MOST_HAND_INS_TRIED);
    let votes: Vec<&str> =
        tried.filter_map(|hand_in| recognise_one(grader, hand_in).ok()).take(MOST_VOTES).collect();
    for name in games::names() {
        let in_favour = votes.iter().filter(|&&vote| vote == name).count();
        if 2 * in_favour > votes.len() {
            return Ok(name);
        }
    }
    bail!(
        "cannot tell which assignment this class is for; name it with --assignment {} or a folder",
        games::names_in_words()
    )
}

fn recognise_one(grader: &Grader, hand_in: &HandIn) -> Result<&'static str> {
    let submission = Submission::gather(&hand_in.files)?;
    grader.recognise(&Grader::project_in(&submission)?)
}

pub struct ClassReports {
    /// One for each hand-in, in the same order.
    pub reports: Vec<Report>,
    /// How many of them an earlier run had already graded.
    pub reused: usize,
}

pub fn grade_all(
    grader: &Grader,
    rubric: &Rubric,
    hand_ins: &[HandIn],
    out: &OutFolder,
    jobs: usize,
) -> Result<ClassReports> {
    let conditions = conditions_hash(grader, &rubric.assignment)?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} graded, {eta} left")?;
    let progress = ProgressBar::new(hand_ins.len() as u64).with_style(style);
    let class =
        ClassGrader { grader, rubric, out, conditions, progress, reused: AtomicUsize::new(0) };

    let first_reports = class.grade_in_parallel(hand_ins, jobs)?;
    let mut reports = Vec::new();
    for (hand_in, mut report) in hand_ins.iter().zip(first_reports) {
        // The trouble may have been a neighbour's doing, such as a full disk. Now it is alone.
        if report.is_trouble && jobs > 1 {
            report = class.grade(hand_in, 1)?;
        }
        reports.push(report);
    }
    Ok(ClassReports { reports, reused: class.reused.into_inner() })
}

/// A saved report holds for one build of the grader, one assignment and one set of options.
fn conditions_hash(grader: &Grader, assignment: &Assignment) -> Result<String> {
    let this_grader = std::env::current_exe()
        .and_then(std::fs::read)
        .context("cannot read the grade program itself")?;
    let Assignment { folder, strict, .. } = assignment;
    let options = format!(
        "{:?} {:?} {strict} {:?} {}",
        grader.settings,
        grader.runner.shared(),
        folder.path,
        folder.fingerprint()
    );
    Ok(fingerprint([(options.as_str(), this_grader.as_slice())]))
}

/// What the threads that grade a class share.
struct ClassGrader<'a> {
    grader: &'a Grader<'a>,
    rubric: &'a Rubric,
    out: &'a OutFolder,
    conditions: String,
    progress: ProgressBar,
    reused: AtomicUsize,
}

impl ClassGrader<'_> {
    fn grade_in_parallel(&self, hand_ins: &[HandIn], jobs: usize) -> Result<Vec<Report>> {
        let reports = jobs::run(
            hand_ins.len(),
            jobs,
            |index| {
                // A class with fewer students than jobs shares the rest among them.
                let report = self.grade(&hand_ins[index], (jobs / hand_ins.len()).max(1));
                self.progress.inc(1);
                report
            },
            |_| false,
        );
        self.progress.finish_and_clear();
        reports
    }

    /// It is an error only if the report cannot be saved.
    fn grade(&self, hand_in: &HandIn, jobs: usize) -> Result<Report> {
        let assignment = Some(&self.rubric.assignment);
        let submission = match Submission::gather(&hand_in.files) {
            Ok(submission) => submission,
            Err(refusal) => return Ok(Report::unopened(&refusal, assignment)),
        };
        let key = self.key_for(hand_in, &submission);
        if let Some(report) = self.out.saved(&key) {
            self.reused.fetch_add(1, Relaxed);
            self.progress.reset_eta();
            return Ok(report);
        }
        match self.grade_afresh(&submission, jobs) {
            Ok(report) => {
                self.out.save(&key, &report)?;
                Ok(report)
            }
            // Trouble is not saved, because it may go away, as when a compiler is installed.
            Err(trouble) => Ok(Report {
                sha256: Some(submission.fingerprint()),
                ..Report::trouble(&trouble, assignment)
            }),
        }
    }

    /// What a report is saved under. It changes with the conditions, the files and the student.
    fn key_for(&self, hand_in: &HandIn, submission: &Submission) -> String {
        let files = fingerprint([(self.conditions.as_str(), submission.fingerprint().as_bytes())]);
        fingerprint([(files.as_str(), hand_in.id.as_bytes())])
    }

    /// A bug that one submission sets off must not stop the whole class.
    fn grade_afresh(&self, submission: &Submission, jobs: usize) -> Result<Report> {
        // Replay commands get their paths when the class is written out.
        match catch_unwind(AssertUnwindSafe(|| {
            self.grader.grade(self.rubric, submission, ".", jobs)
        })) {
            Ok(graded) => graded,
            Err(_panic) => bail!("the grader failed on this submission; please report it as a bug"),
        }
    }
}
