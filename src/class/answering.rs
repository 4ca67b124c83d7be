//! Answering a question about wording, and grading again the students whom it touches.

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use super::out;
use super::publishing::Publisher;
use super::record::Student;
use super::results_folder::ResultsFolder;
use crate::assignment::Folder;
use crate::grader::{Grader, Rubric};
use crate::question::Question;
use crate::read::own_words::{Answers, with_answer};
use crate::report::Report;
use crate::terminal::Runner;
use crate::{jobs, text};

/// Adds an answer to the assignment's `answers.toml`.
pub fn add_answer(
    publisher: &Publisher,
    question: &Question,
    is_yes: bool,
    by: &str,
) -> Result<()> {
    let folder = publisher.folder.record.assignment.folder.as_ref();
    let folder = folder.context("a built-in assignment takes no answers")?;
    let path = Folder::answers_path(folder)
        .with_context(|| format!("cannot read {}", folder.display()))?;
    let before = if path.exists() { fs::read(&path)? } else { Vec::new() };
    let after = with_answer(&text::decode(&before), question, is_yes, by)?;
    out::replace_persons_file(&path, after.as_bytes())
}

/// Grades again each student with a question that has been answered since.
///
/// It goes by the file and not by the latest answer, so it also makes up for a kill or an edit by hand.
pub fn regrade_answered(publisher: &mut Publisher, runner: &Runner, jobs: usize) -> Result<()> {
    let record = &publisher.folder.record;
    if record.students.iter().all(|student| student.verdicts.open_questions().is_empty()) {
        return Ok(());
    }
    if let Some(gone) = record.assignment.folder.as_ref().filter(|folder| !folder.is_dir()) {
        bail!(
            "{} is gone; run `grade class` again with the assignment's new place",
            gone.display()
        );
    }
    let rubric = Rubric::open(&record.assignment.argument(), record.conditions.strict)?;
    let touched = touched_by(&rubric.assignment.folder.answers()?, &record.students);
    if touched.is_empty() {
        return Ok(());
    }
    ensure!(
        rubric.assignment.folder.fingerprint_without_answers() == record.assignment.fingerprint,
        "the assignment has changed since the class was graded; run `grade class` again"
    );
    publisher.note_bases()?;
    let folder = &publisher.folder;
    let grader = Grader::new(runner, folder.record.conditions.settings);
    let one = |at: usize| regraded(folder, &folder.record.students[touched[at]], &grader, &rubric);
    let reports = jobs::run(touched.len(), jobs, one, |_| false)?;
    for (&at, report) in touched.iter().zip(reports) {
        publisher.folder.record.students[at].set_verdicts(report);
    }
    Ok(())
}

/// Words that are accepted for one message contradict its rivals, so others with those words count too.
fn touched_by(answers: &Answers, students: &[Student]) -> Vec<usize> {
    let questions = students.iter().flat_map(|student| student.verdicts.open_questions());
    let answered: Vec<&Question> =
        questions.filter(|question| answers.to(question).is_some()).collect();
    let is_touched =
        |own: &&Question| answered.iter().any(|question| question.program == own.program);
    (0..students.len())
        .filter(|&at| students[at].verdicts.open_questions().iter().any(is_touched))
        .collect()
}

fn regraded(
    folder: &ResultsFolder,
    student: &Student,
    grader: &Grader,
    rubric: &Rubric,
) -> Result<Report> {
    let (submission, before) = (folder.submission(student)?, &student.verdicts);
    ensure!(
        before.sha256 == Some(submission.fingerprint()),
        "the files of {} have been changed since they were graded; run `grade class` again",
        before.name_and_id()
    );
    grader.grade(rubric, &submission, ".", 1)
}
