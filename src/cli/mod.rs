//! The commands, a file each. What they share is in `args`, `by_hand`, `exit`, `new_files`, `output` and `prepare`.

mod args;
mod by_hand;
mod class;
mod doctor;
mod exit;
mod export;
mod grade;
mod new;
mod new_files;
mod output;
mod play;
mod prepare;
mod record;
mod replay;
mod review;
mod verify;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use exit::Exit;
use output::tell;

pub fn main() -> Exit {
    match run() {
        Ok(exit) => exit,
        Err(error) => {
            tell("error", &format!("{error:#}"));
            Exit::Trouble
        }
    }
}

fn run() -> Result<Exit> {
    refuse_mistyped_command()?;
    let Cli { path, command, options } = Cli::parse_from(arguments());
    let Some(command) = command else {
        return grade::run(&path.unwrap_or_default(), &options);
    };
    if let Some(path) = path {
        bail!("{} must come after the command", path.display());
    }
    match command {
        Command::Class(args) => class::run(&args, &options),
        Command::Review(args) => review::run(&args, &options),
        Command::Play(args) => play::run(&args, &options),
        Command::New(args) => new::run(&args, &options),
        Command::Record(args) => record::run(&args, &options),
        Command::Verify(args) => verify::run(&args, &options),
        Command::Replay(args) => replay::run(&args, &options),
        Command::Export(what) => export::run(&what, &options),
        Command::Doctor => doctor::run(&options),
    }
}

/// `grade play` once graded a program of that name, and with no other word it still does.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let newer_command = arguments.iter().position(|word| word == "play" || word == "review");
    if let Some(at) = newer_command
        && Path::new(&arguments[at]).exists()
        && Cli::try_parse_from(&arguments)
            .is_err_and(|error| error.kind() == ErrorKind::MissingRequiredArgument)
    {
        arguments[at] = Path::new(".").join(&arguments[at]).into();
    }
    arguments
}

/// clap takes `clas` for a path, and would then blame the word after it.
fn refuse_mistyped_command() -> Result<()> {
    let first_argument = std::env::args_os().nth(1).unwrap_or_default();
    let Some(word) = first_argument.to_str() else { return Ok(()) };
    if Path::new(word).exists() {
        return Ok(());
    }
    for command in Cli::command().get_subcommands() {
        let meant = command.get_name();
        let is_one_slip_away = strsim::damerau_levenshtein(meant, word) == 1;
        if is_one_slip_away {
            bail!("there is no file or command named {word}; did you mean `grade {meant}`?");
        }
    }
    Ok(())
}
