//! `grade PATH`

use std::path::Path;

use anyhow::Result;

use super::args::Options;
use super::exit::Exit;
use super::output::{show, tell};
use super::prepare;
use crate::grader::{Grader, Rubric};
use crate::report::{Format, Report, Results};
use crate::submission::{SEVERAL_PROGRAMS, Submission};

pub fn run(path: &Path, options: &Options) -> Result<Exit> {
    let mut rubric = None;
    let graded = grade(path, options, &mut rubric);
    let assignment = rubric.as_ref().map(|rubric| &rubric.assignment);
    let graded = graded.unwrap_or_else(|trouble| Report::trouble(&trouble, assignment));
    let name = name_of(path);
    let report = Report { id: name.clone(), name, ..graded }.for_student();
    let exit = if let Some(error) = &report.error {
        tell_error(error);
        Exit::Trouble
    } else if report.has_passed() {
        Exit::Passed
    } else {
        Exit::Failed
    };
    // A script that asked for JSON or XML gets its document whatever happened.
    if exit != Exit::Trouble || options.format != Format::Text {
        show(&options.format.render(&Results::new(assignment, vec![report]))?)?;
    }
    Ok(exit)
}

/// Leaves the rubric in `chosen` as soon as it is known, for the report of any trouble.
fn grade(path: &Path, options: &Options, chosen: &mut Option<Rubric>) -> Result<Report> {
    *chosen = prepare::named_rubric(options)?;
    let submission = match Submission::open(path) {
        Ok(submission) => submission,
        Err(refusal) => {
            let assignment = chosen.as_ref().map(|rubric| &rubric.assignment);
            return Ok(Report::unopened(&refusal, assignment));
        }
    };
    let runner = prepare::runner(options)?;
    let grader = prepare::grader(options, &runner);
    let rubric = match chosen {
        Some(rubric) => rubric,
        None => {
            let project = Grader::project_in(&submission)?;
            chosen.insert(prepare::recognised_rubric(options, &grader, &project)?)
        }
    };
    grader.grade(rubric, &submission, &path.to_string_lossy(), options.jobs())
}

/// The last part of a path. For `.` that is the folder's own name.
fn name_of(path: &Path) -> String {
    let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    whole_path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn tell_error(error: &str) {
    tell("error", error);
    if error.starts_with(SEVERAL_PROGRAMS) {
        tell("note", "if these are several students' programs, use `grade class`");
    }
}
