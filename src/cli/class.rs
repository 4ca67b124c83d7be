//! `grade class`

use anyhow::{Result, ensure};

use super::args::{ClassArgs, Options};
use super::exit::Exit;
use super::output::{show, tell};
use super::prepare;
use crate::class::{ClassRequest, GivenColumns, grade_class};
use crate::report::{Format, Report};

pub fn run(args: &ClassArgs, options: &Options) -> Result<Exit> {
    ensure!(
        options.format != Format::Gradescope,
        "--format gradescope is for one submission; see `grade export gradescope`"
    );
    let rubric = prepare::named_rubric(options)?;
    let runner = prepare::runner(options)?;
    let class = grade_class(&request(args, options), &prepare::grader(options, &runner), rubric)?;
    if options.format == Format::Text {
        show(&class.summary())?;
    } else {
        tell("done", class.summary().trim_end());
        show(&options.format.render(class.results())?)?;
    }
    let worst = class.results().submissions.iter().map(exit_for).max();
    Ok(worst.unwrap_or(Exit::Passed))
}

fn request<'a>(args: &'a ClassArgs, options: &Options) -> ClassRequest<'a> {
    ClassRequest {
        submissions: &args.path,
        out: &args.out,
        gradebook: args.gradebook.as_deref(),
        columns: GivenColumns {
            id: args.id_column.clone(),
            grade: args.grade_column.clone(),
            out_of: args.out_of,
        },
        strict: options.strict,
        jobs: options.jobs(),
        warn: |message| tell("warning", message),
    }
}

fn exit_for(report: &Report) -> Exit {
    if report.waits_for_the_grader() {
        Exit::Trouble
    } else if report.has_passed() {
        Exit::Passed
    } else {
        Exit::Failed
    }
}
