//! `grade play`

use anyhow::{Context, Result, ensure};

use super::args::{Options, PlayArgs};
use super::by_hand::{play_by_hand, tell_ending};
use super::exit::Exit;
use super::prepare;
use crate::class::ResultsFolder;
use crate::grader::Rubric;
use crate::play::{GameHost, Setup};
use crate::submission::Project;
use crate::text::which_check;
use crate::verdict::CheckId;

pub fn run(args: &PlayArgs, options: &Options) -> Result<Exit> {
    let folder = ResultsFolder::open(&args.results)?;
    let student = folder.find_student(&args.id)?;
    let who = student.verdicts.name_and_id();
    ensure!(!student.files.is_empty(), "there are no files of {who} to play");
    let record = &folder.record;
    let rubric = Rubric::open(&record.assignment.argument(), record.conditions.strict)?;
    let check = check_to_play(&rubric, args.check.as_deref())?;
    let project = Project::choose(&folder.submission(student)?, rubric.request_of(check))
        .with_context(|| format!("cannot play the hand-in of {who}"))?;
    let runner = prepare::runner_sharing(options, &record.conditions.allow_read)?;
    let manifest = &rubric.assignment.manifest;
    let program = prepare::program(&prepare::grader(options, &runner), &project, &manifest.build)?;
    let host = GameHost::new(&runner, &program, manifest.limits(), options.seed, 1);
    let setup =
        rubric.script(check).map_or(rubric.setup_for_lines(), |script| script.setup.clone());
    let setup = Setup { answers_side_questions: false, errors_apart: false, ..setup };
    let seed = if options.seed == 0 { rand::random() } else { host.first_seed("by hand") };
    tell_ending(play_by_hand(&host, &setup, seed)?, &host, &setup)?;
    Ok(Exit::Passed)
}

/// The check whose program, arguments and files are used. Unless one is named, it is the first
/// that runs the student's own `main`.
fn check_to_play<'a>(rubric: &'a Rubric, name: Option<&str>) -> Result<&'a CheckId> {
    let ids =
        || rubric.assignment.checks.iter().filter(|check| !check.manual).map(|check| &check.id);
    match name {
        Some(name) => ids().find(|id| ***id == *name).with_context(|| {
            let advice = which_check(name, ids().map(|id| &**id));
            format!("there is no check `{name}` that runs a program; {advice}")
        }),
        None => {
            let without_driver = ids().find(|id| rubric.request_of(id).entry.driver.is_none());
            without_driver.or(ids().next()).context("no check runs a program")
        }
    }
}
