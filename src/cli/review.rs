//! `grade review`

use anyhow::Result;

use super::args::{Options, ReviewArgs};
use super::exit::Exit;
use super::output::{show, tell};
use super::prepare;
use crate::class::ResultsFolder;
use crate::review::{Marking, Server, Site};
use crate::text::one_line;

pub fn run(args: &ReviewArgs, options: &Options) -> Result<Exit> {
    let folder = ResultsFolder::open(&args.results)?;
    if options.assignment.is_some() {
        tell("warning", "-a is ignored; `grade review` uses the assignment that `grade class` did");
    }
    let login = ["USER", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok());
    let marker = one_line(&args.by.clone().or(login).unwrap_or("a marker".into()));
    let marking = Marking {
        out: args.results.clone(),
        runner: prepare::runner_sharing(options, &folder.record.conditions.allow_read)?,
        jobs: options.jobs(),
        warn: |message| tell("warning", message),
    };
    let server = Server::listen(args.port)?;
    marking.catch_up()?;
    show(&format!("Open {}\n", server.address()?))?;
    tell(
        "note",
        "anyone with that address can change marks. Each save is written at once, so stop with Ctrl-C at any time.",
    );
    server.serve(Site { marking, marker })?;
    Ok(Exit::Passed)
}
