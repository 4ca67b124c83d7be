//! `grade PATH`

use std::path::Path;

use anyhow::Result;

use super::args::Options;
use super::{Exit, show, tell};
use crate::assignment::Assignment;
use crate::report::{Format, Report, Results};
use crate::submission::{SEVERAL_PROGRAMS, Submission, Work};

pub fn run(path: &Path, options: &Options) -> Result<Exit> {
    let mut assignment = None;
    let graded = judge(path, options, &mut assignment)
        .unwrap_or_else(|trouble| Report::trouble(&trouble, assignment.as_ref()));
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
        show(&Results::new(assignment.as_ref(), vec![report]).render(options.format)?)?;
    }
    Ok(exit)
}

/// Leaves the assignment in `chosen` as soon as it is known, for the report of any trouble.
fn judge(path: &Path, options: &Options, chosen: &mut Option<Assignment>) -> Result<Report> {
    *chosen = options.named_assignment()?;
    let submission = match Submission::open(path) {
        Ok(submission) => submission,
        Err(refusal) => return Ok(Report::unopened(&refusal, chosen.as_ref())),
    };
    let runner = options.runner()?;
    let grader = options.grader(&runner);
    let assignment = match chosen {
        Some(assignment) => assignment,
        None => chosen.insert(Assignment::open(
            grader.recognise(&Work::choose(&submission)?)?.as_ref(),
            options.strict,
        )?),
    };
    grader.grade(assignment, &submission, &path.to_string_lossy(), options.jobs())
}
