//! A whole class: graded in parallel, saved as it goes, and written out for the instructor.

pub mod gradebook;
pub mod out;
pub mod overrides;
mod sheet;

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use crate::assignment::Assignment;
use crate::grader::{Grader, Rubric};
use crate::report::Report;
use crate::submission::Submission;
use crate::submission::lms::HandIn;
use crate::{games, jobs, text};
use out::OutFolder;

/// The built-in assignment that most of the first few hand-ins are for.
pub fn recognise(grader: &Grader, hand_ins: &[HandIn]) -> Result<&'static str> {
    let recognise = |hand_in: &HandIn| {
        grader.recognise(&Grader::project_in(&Submission::gather(&hand_in.files)?)?)
    };
    let votes: Vec<&str> =
        hand_ins.iter().take(20).filter_map(|hand_in| recognise(hand_in).ok()).take(7).collect();
    let has_majority =
        |name: &&str| 2 * votes.iter().filter(|vote| *vote == name).count() > votes.len();
    games::names().into_iter().find(has_majority).with_context(|| format!("cannot tell which assignment this class is for; name it with --assignment {} or a folder", games::names_in_words()))
}

/// Gives a report for every hand-in, and the number that an earlier run had already graded.
pub fn grade_all(
    grader: &Grader,
    rubric: &Rubric,
    hand_ins: &[HandIn],
    out: &OutFolder,
    jobs: usize,
) -> Result<(Vec<Report>, usize)> {
    let assignment = &rubric.assignment;
    // A saved result holds for one build of the grader, one assignment and one set of options.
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
    let conditions = text::fingerprint([(&*options, &*this_grader)]);
    drop(this_grader);

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} graded, {eta} left")?;
    let progress = ProgressBar::new(hand_ins.len() as u64).with_style(style);
    let reused = AtomicUsize::new(0);
    let grade = |hand_in: &HandIn, jobs_each: usize| -> Result<Report> {
        let submission = match Submission::gather(&hand_in.files) {
            Ok(submission) => submission,
            Err(refusal) => return Ok(Report::unopened(&refusal, Some(assignment))),
        };
        let key = text::fingerprint([(&*conditions, submission.fingerprint().as_bytes())]);
        let key = text::fingerprint([(&*key, hand_in.id.as_bytes())]);
        if let Some(report) = out.saved(&key) {
            reused.fetch_add(1, Relaxed);
            progress.reset_eta();
            return Ok(report);
        }
        let path = if let [only] = &submission.files[..] { only.base_name() } else { "." };
        let graded =
            catch_unwind(AssertUnwindSafe(|| grader.grade(rubric, &submission, path, jobs_each)));
        match graded.unwrap_or_else(|_| {
            Err(anyhow!("the grader failed on this submission; please report it as a bug"))
        }) {
            Ok(report) => out.save(&key, &report).map(|()| report),
            // Not saved: it may go away, as when a compiler is installed.
            Err(trouble) => Ok(Report {
                sha256: Some(submission.fingerprint()),
                ..Report::trouble(&trouble, Some(assignment))
            }),
        }
    };
    let job = |index: usize| {
        let report = grade(&hand_ins[index], (jobs / hand_ins.len()).max(1));
        progress.inc(1);
        report
    };
    let graded = jobs::run(hand_ins.len(), jobs, job, |_| false);
    progress.finish_and_clear();
    let mut reports = Vec::new();
    for (hand_in, mut report) in hand_ins.iter().zip(graded?) {
        // The trouble may have been a neighbour's doing, such as a full disk. Now it is alone.
        if report.is_trouble && jobs > 1 {
            report = grade(hand_in, 1)?;
        }
        let HandIn { id, name, late, notes, .. } = hand_in.clone();
        report.notes.extend(notes);
        reports.push(Report { id, name, late, ..report });
    }
    Ok((reports, reused.into_inner()))
}

/// A feedback page's path for each hand-in: safe on any system, and unique even where case is not.
pub fn page_names(hand_ins: &[HandIn]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |hand_in: &HandIn| {
        let safe = |c: char| if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' };
        let mut stem: String = hand_in.id.chars().map(safe).take(48).collect();
        if stem != hand_in.id || stem.starts_with(['.', '-']) || !taken.insert(stem.to_lowercase())
        {
            stem = format!(
                "{}-{}",
                stem.trim_start_matches(['.', '-']),
                &text::fingerprint([(&*hand_in.id, &[][..])])[..8]
            );
        }
        format!("feedback/{stem}.html")
    };
    hand_ins.iter().map(name).collect()
}
