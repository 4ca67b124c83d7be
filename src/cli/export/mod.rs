//! `grade export`

mod gradescope;
mod starter;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::args::{Cli, Export, Options};
use super::{Exit, NewFile, show};
use crate::assignment::Folder;

pub fn run(what: &Export, options: &Options) -> Result<Exit> {
    let assignment = || {
        let rubric = options.named_rubric()?;
        rubric.map(|rubric| rubric.assignment).with_context(|| {
            format!("name the assignment with -a: {} or a folder", crate::games::names_in_words())
        })
    };
    let mut page = Vec::new();
    match what {
        Export::Starter { out, with_grade } => {
            starter::write(&assignment()?, out, *with_grade, options)?
        }
        Export::Gradescope { out } => gradescope::write(&assignment()?, out, options)?,
        Export::Completions { shell } => {
            clap_complete::generate(*shell, &mut Cli::command(), "grade", &mut page)
        }
        Export::Man => man_page(&mut page)?,
    }
    show(&String::from_utf8(page)?)?;
    Ok(Exit::Passed)
}

/// One page for all commands, since only one is installed.
fn man_page(page: &mut Vec<u8>) -> Result<()> {
    let command = Cli::command();
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    let nested = |outer: &clap::Command| -> Vec<_> {
        outer
            .get_subcommands()
            .map(|inner| (format!("{} {}", outer.get_name(), inner.get_name()), inner.clone()))
            .collect()
    };
    for (name, subcommand) in nested(&command)
        .into_iter()
        .flat_map(|outer| [vec![outer.clone()], nested(&outer.1)].concat())
    {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone().disable_help_flag(true))
            .render_options_section(&mut options)?;
        let options = String::from_utf8(options)?;
        let about = subcommand.get_about().unwrap_or_default();
        let options = options.split_once(".SH OPTIONS\n").map_or("", |(_, options)| options);
        page.extend(format!(".SH \"{}\"\n{about}\n{options}", name.to_uppercase()).bytes());
    }
    Ok(man.render_extra_section(page)?)
}

fn this_program() -> Result<NewFile> {
    let bytes = std::env::current_exe()
        .and_then(std::fs::read)
        .context("cannot read the grade program itself")?;
    Ok(NewFile::program("grade", bytes))
}

/// An assignment's files under `assignment/`, and how `-a` then names it. A built-in needs none.
fn packed(folder: &Folder) -> (Vec<NewFile>, String) {
    match folder.path {
        None => (Vec::new(), folder.name.clone()),
        Some(_) => (
            folder
                .files
                .iter()
                .map(|(name, bytes)| NewFile::new(format!("assignment/{name}"), bytes.clone()))
                .collect(),
            "assignment".into(),
        ),
    }
}

/// The options that change marks, so that the exported grader gives the instructor's own.
fn marking_flags(options: &Options) -> String {
    let seed = if options.seed == 0 { String::new() } else { format!(" --seed {}", options.seed) };
    seed + if options.strict { " --strict" } else { "" }
}
