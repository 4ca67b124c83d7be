//! The commands, a file each.

mod args;
mod class;
mod doctor;
mod export;
mod grade;
mod new;
mod record;
mod replay;

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::{CommandFactory, Parser};

use crate::grader::{Grader, Rubric, Settings, with_low_limits};
use crate::submission::{Build, BuildOptions, Program, Project};
use crate::terminal::Runner;
use crate::text::printable;
use args::{Cli, Command, Options};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every required check that applies passed.
    Passed,
    Failed,
    /// Wrong usage, or the grader could not judge.
    Trouble,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn main() -> Exit {
    if let Some(advice) = mistyped_command() {
        tell("error", &advice);
        return Exit::Trouble;
    }
    let Cli { path, command, options } = Cli::parse();
    let done = match (command, path) {
        (None, path) => grade::run(&path.unwrap_or_default(), &options),
        (Some(_), Some(path)) => {
            Err(anyhow::anyhow!("{} must come after the command", path.display()))
        }
        (Some(Command::Class(args)), _) => class::run(&args, &options),
        (Some(Command::New(args)), _) => new::run(&args, &options),
        (Some(Command::Record(args)), _) => record::run(&args, &options),
        (Some(Command::Replay(args)), _) => replay::run(&args, &options),
        (Some(Command::Export(what)), _) => export::run(&what, &options),
        (Some(Command::Doctor), _) => doctor::run(&options),
    };
    done.unwrap_or_else(|error| {
        tell("error", &format!("{error:#}"));
        Exit::Trouble
    })
}

/// clap takes `clas` for a path, and would then blame the word after it.
fn mistyped_command() -> Option<String> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    if Path::new(&word).exists() {
        return None;
    }
    let cli = Cli::command();
    let mut names = cli.get_subcommands().map(clap::Command::get_name);
    let meant = names.find(|name| strsim::damerau_levenshtein(name, &word) == 1)?;
    Some(format!("there is no file or command named {word}; did you mean `grade {meant}`?"))
}

/// A line on standard error. File names in it may be a stranger's.
fn tell(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message).replace('\n', "\n  "));
}

/// Prints to standard output, in colour only where that is wanted. A closed pipe is no error.
fn show(text: &str) -> Result<()> {
    let mut out = anstream::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(()),
    }
}

impl Options {
    /// Warns once if the sandbox is not whole.
    fn runner(&self) -> Result<Runner> {
        let shared = self.allow_read.iter().map(|path| {
            path.canonicalize()
                .with_context(|| format!("cannot find {}, given with --allow-read", path.display()))
        });
        let runner = Runner::new(shared.collect::<Result<_>>()?).map_err(with_low_limits)?;
        ensure!(
            !runner.layers().would_run_as_root(),
            "grade was started as root and is not allowed to switch to another user, so students' programs would run as root; start it as an ordinary user"
        );
        if let Some(shortfall) = runner.layers().shortfall() {
            ensure!(
                !self.require_sandbox,
                "the sandbox is not whole here, and --require-sandbox was given: {shortfall}"
            );
            tell(
                "warning",
                &format!("the sandbox is not whole here: {shortfall}. See `grade doctor`."),
            );
        }
        Ok(runner)
    }

    fn grader<'a>(&self, runner: &'a Runner) -> Grader<'a> {
        Grader::new(runner, Settings { seed: self.seed, sanitize: self.sanitize })
    }

    fn named_rubric(&self) -> Result<Option<Rubric>> {
        self.assignment.as_deref().map(|name| Rubric::open(name, self.strict)).transpose()
    }
}

/// Builds a program for a command to which a compile error is the end.
fn built(grader: &Grader, project: &Project, options: &BuildOptions) -> Result<Program> {
    match grader.builder.build(project, options)? {
        Build::Ready(program) => Ok(program),
        Build::Failed(words) => bail!("{} does not compile:\n{words}", project.name()),
    }
}

/// A file that a command hands out.
struct NewFile {
    name: String,
    bytes: Vec<u8>,
    is_program: bool,
}

impl NewFile {
    fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_program: false }
    }

    fn program(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { is_program: true, ..Self::new(name, bytes) }
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// Writes all of `files` into `folder`, or none if one is there already.
fn write_new(folder: &Path, files: &[NewFile]) -> Result<()> {
    if let Some(path) = files
        .iter()
        .map(|file| folder.join(&file.name))
        .find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} is there already; nothing was written", path.display());
    }
    for file in files {
        let path = folder.join(&file.name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::File::options()
                .write(true)
                .create_new(true)
                .mode(file.mode())
                .open(&path)?
                .write_all(&file.bytes)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
