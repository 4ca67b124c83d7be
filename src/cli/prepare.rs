//! From the options to what a command works with: a runner, a grader, a rubric and a built program.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::args::Options;
use super::output::tell;
use crate::grader::{Grader, Rubric, Settings, with_low_limits};
use crate::submission::{Build, BuildOptions, Program, Project};
use crate::terminal::Runner;

/// Warns if the sandbox is not whole, so a command should make only one.
pub fn runner(options: &Options) -> Result<Runner> {
    runner_sharing(options, &[])
}

/// Programs may also read `shared`, as they could when their class was graded.
pub fn runner_sharing(options: &Options, shared: &[PathBuf]) -> Result<Runner> {
    let mut shared = shared.to_vec();
    for path in &options.allow_read {
        let found = path
            .canonicalize()
            .with_context(|| format!("cannot find {}, given with --allow-read", path.display()))?;
        shared.push(found);
    }
    let runner = Runner::new(shared).map_err(with_low_limits)?;
    ensure!(
        !runner.layers().would_run_as_root(),
        "grade was started as root and is not allowed to switch to another user, so students' programs would run as root; start it as an ordinary user"
    );
    if let Some(shortfall) = runner.layers().shortfall() {
        ensure!(
            !options.require_sandbox,
            "the sandbox is not whole here, and --require-sandbox was given: {shortfall}"
        );
        tell(
            "warning",
            &format!("the sandbox is not whole here: {shortfall}. See `grade doctor`."),
        );
    }
    Ok(runner)
}

pub fn grader<'a>(options: &Options, runner: &'a Runner) -> Grader<'a> {
    Grader::new(runner, Settings { seed: options.seed, sanitize: options.sanitize })
}

/// The rubric of the assignment that `-a` names, if it was given.
pub fn named_rubric(options: &Options) -> Result<Option<Rubric>> {
    match &options.assignment {
        Some(name) => Ok(Some(Rubric::open(name, options.strict)?)),
        None => Ok(None),
    }
}

/// The rubric of the built-in assignment that a project turns out to be for.
pub fn recognised_rubric(options: &Options, grader: &Grader, project: &Project) -> Result<Rubric> {
    Rubric::open(grader.recognise(project)?.as_ref(), options.strict)
}

/// Builds a program for a command that cannot go on after a compile error.
pub fn program(grader: &Grader, project: &Project, options: &BuildOptions) -> Result<Program> {
    match grader.builder.build(project, options)? {
        Build::Ready(program) => Ok(program),
        Build::Failed(words) => bail!("{} does not compile:\n{words}", project.name()),
    }
}
