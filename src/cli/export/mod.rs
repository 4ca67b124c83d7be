//! `grade export`

mod bundle;
mod gradescope;
mod man_page;
mod platform;
mod starter;

use anyhow::{Result, bail};
use clap::CommandFactory;
use clap_complete::Shell;

use super::args::{Cli, Export, Options};
use super::exit::Exit;
use super::output::show;
use super::prepare;
use crate::assignment::Assignment;
use crate::games;

pub fn run(what: &Export, options: &Options) -> Result<Exit> {
    match what {
        Export::Starter { out, with_grade, with_solution } => {
            starter::write(&named_assignment(options)?, out, *with_grade, *with_solution, options)?
        }
        Export::Gradescope { out } => gradescope::write(&named_assignment(options)?, out, options)?,
        Export::Completions { shell } => show(&completions(*shell)?)?,
        Export::Man => show(&man_page::render()?)?,
    }
    Ok(Exit::Passed)
}

fn named_assignment(options: &Options) -> Result<Assignment> {
    match prepare::named_rubric(options)? {
        Some(rubric) => Ok(rubric.assignment),
        None => bail!("name the assignment with -a: {} or a folder", games::names_in_words()),
    }
}

fn completions(shell: Shell) -> Result<String> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "grade", &mut script);
    Ok(String::from_utf8(script)?)
}
