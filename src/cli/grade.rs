//! `grade PATH`

use std::path::Path;

use anyhow::Result;

use super::args::Options;
use super::{Exit, show, tell};
use crate::grader::{Grader, Rubric};
use crate::report::{Format, Report, Results};
use crate::submission::{SEVERAL_PROGRAMS, Submission};

pub fn run(path: &Path, options: &Options) -> Result<Exit> {
    let mut rubric = None;
    let graded = judge(path, options, &mut rubric);
    let assignment = rubric.as_ref().map(|rubric| &rubric.assignment);
    let graded = graded.unwrap_or_else(|trouble| Report::trouble(&trouble, assignment));
    let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let name = whole_path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let report = Report { id: name.clone(), name, ..graded }.for_student();
    let exit = match &report.error {
        Some(error) => {
            tell("error", error);
            if error.starts_with(SEVERAL_PROGRAMS) {
                tell("note", "if these are several students' programs, use `grade class`");
            }
            Exit::Trouble
        }
        None if report.has_passed() => Exit::Passed,
        None => Exit::Failed,
    };
    // A script gets its document whatever happened.
    if exit != Exit::Trouble || options.format != Format::Text {
        show(&Results::new(assignment, vec![report]).render(options.format)?)?;
    }
    Ok(exit)
}

/// Leaves the assignment in `chosen` as soon as it is known, for the report of any trouble.
fn judge(path: &Path, options: &Options, chosen: &mut Option<Rubric>) -> Result<Report> {
    *chosen = options.named_rubric()?;
    let submission = match Submission::open(path) {
        Ok(submission) => submission,
        Err(refusal) => {
            return Ok(Report::unopened(
                &refusal,
                chosen.as_ref().map(|rubric| &rubric.assignment),
            ));
        }
    };
    let runner = options.runner()?;
    let grader = options.grader(&runner);
    let rubric = match chosen {
        Some(rubric) => rubric,
        None => chosen.insert(Rubric::open(
            grader.recognise(&Grader::project_in(&submission)?)?.as_ref(),
            options.strict,
        )?),
    };
    grader.grade(rubric, &submission, &path.to_string_lossy(), options.jobs())
}
