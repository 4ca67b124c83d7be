//! The command line. Completions and the man page are made from these definitions.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

use crate::games;
use crate::grader::token::Token;
use crate::report::Format;
use crate::terminal::inherited;

const EXAMPLES: &str = "\
Examples:
  grade moo.cpp                                    check one program
  grade class submissions.zip -a moo --out results grade a class from an LMS download
  grade new guess --reference solution.c           start an assignment of your own
  grade -a guess student.py                        grade against it

Exit status:
  0  every required check that applies passed
  1  one did not
  2  wrong usage, or the grader could not judge";

/// Grade an interactive, random console program by playing it
#[derive(Parser)]
#[command(name = "grade", version, after_help = EXAMPLES, subcommand_negates_reqs = true, arg_required_else_help = true)]
#[command(
    disable_help_subcommand = true,
    override_usage = "grade [OPTIONS] <PATH>\n       grade [OPTIONS] <COMMAND>"
)]
pub struct Cli {
    /// An executable, a source file, or one student's folder or zip. Write ./class for a file named like a command
    #[arg(required = true, value_hint = ValueHint::AnyPath)]
    pub path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Options {
    #[arg(help = assignment_help())]
    #[arg(short, long, global = true, value_name = "NAME|DIR", value_hint = ValueHint::DirPath)]
    pub assignment: Option<PathBuf>,
    /// What to print; progress and warnings go to standard error
    #[arg(long, global = true, default_value = "text")]
    pub format: Format,
    /// Which games are played
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// White space counts too
    #[arg(long, global = true)]
    pub strict: bool,
    /// Also look for memory errors in C and C++ that passes, as an unscored note
    #[arg(long, global = true)]
    pub sanitize: bool,
    /// Programs to run at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Refuse to run programs if this machine lacks a layer of the sandbox
    #[arg(long, global = true)]
    pub require_sandbox: bool,
    /// Let programs also read and run this file or folder; may be repeated
    #[arg(long, global = true, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
}

fn assignment_help() -> String {
    let built_in = games::names_in_words();
    format!("{built_in} or an assignment's folder [default: found from the program]")
}

impl Options {
    /// How many programs to run at once, as far as this process's limits allow.
    pub fn jobs(&self) -> usize {
        let wanted = match self.jobs {
            Some(jobs) => jobs.get().into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        wanted.min(inherited::most_jobs())
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Grade a folder of students, or a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope
    #[command(
        after_help = "Example:\n  grade class submissions.zip -a moo --out results --gradebook canvas.csv"
    )]
    Class(ClassArgs),
    /// Mark a graded class in a browser: points, comments and questions about wording
    #[command(after_help = "Example:\n  grade review results")]
    Review(ReviewArgs),
    /// Type at one student's program, which stays in the sandbox
    #[command(after_help = "Example:\n  grade play results 4021")]
    Play(PlayArgs),
    /// Start an assignment of your own
    #[command(
        after_help = "Examples:\n  grade new guess --reference solution.c\n  grade new our-moo --from moo"
    )]
    New(NewArgs),
    /// Record an assignment's snapshots from its solution
    #[command(after_help = "Example:\n  grade record guess --reference solution.c")]
    Record(RecordArgs),
    /// Find the mistakes that an assignment's checks would miss, by making small changes to its solution
    #[command(
        after_help = "Example:\n  grade verify guess --reference solution.c --fail no-srand.c"
    )]
    Verify(VerifyArgs),
    /// Show a failing game again, or play it by hand
    #[command(after_help = "Example:\n  grade replay moo.cpp --game 1.2f6b9c01.0_0_0_0 --play")]
    Replay(ReplayArgs),
    /// Write a starter kit, a Gradescope autograder, shell completions or the man page
    #[command(subcommand)]
    Export(Export),
    /// Show what this machine offers: compilers, sandbox layers, wait detection
    Doctor,
}

#[derive(Args)]
pub struct ClassArgs {
    /// A folder or a zip
    #[arg(value_hint = ValueHint::AnyPath)]
    pub path: PathBuf,
    /// Where the results go. Run again with the same folder to grade only what changed
    #[arg(long, value_name = "DIR", default_value = "results", value_hint = ValueHint::DirPath)]
    pub out: PathBuf,
    /// A sheet exported from the LMS, to fill in as DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    /// The heading of the sheet's column of ids [default: the LMS's own]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub id_column: Option<String>,
    /// The heading of the column to fill in [default: the LMS's own]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub grade_column: Option<String>,
    /// Scale marks to this maximum [default: the sheet's]
    #[arg(long, value_name = "POINTS", requires = "gradebook", value_parser = positive)]
    pub out_of: Option<f64>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(points) if points.is_finite() && points > 0.0 => Ok(points),
        _ => Err("it must be a number above 0"),
    }
}

#[derive(Args)]
pub struct ReviewArgs {
    /// The folder that `grade class` wrote
    #[arg(value_hint = ValueHint::DirPath)]
    pub results: PathBuf,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub port: u16,
    /// Your name, which is kept with each decision [default: your login]
    #[arg(long, value_name = "NAME")]
    pub by: Option<String>,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The folder that `grade class` wrote
    #[arg(value_hint = ValueHint::DirPath)]
    pub results: PathBuf,
    /// The student's id
    pub id: String,
    /// Use this check's program, arguments and files [default: the first]
    #[arg(long, value_name = "NAME")]
    pub check: Option<String>,
}

#[derive(Args)]
pub struct NewArgs {
    /// The folder to make
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,
    /// Your solution. It is tried, and not copied
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Copy a built-in assignment, to change its points or wording
    #[arg(long, value_name = "NAME", conflicts_with = "reference", value_parser = games::names())]
    pub from: Option<String>,
}

#[derive(Args)]
pub struct RecordArgs {
    /// The assignment's folder
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,
    /// Your solution, unmodified, as a file or a folder. Give it again for each other form that the handout allows
    #[arg(long, value_name = "FILE", required = true)]
    pub reference: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a snapshot is out of date
    #[arg(long)]
    pub check: bool,
    /// At a terminal, change snapshots without asking
    #[arg(short, long, conflicts_with = "check")]
    pub yes: bool,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// The assignment's folder
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,
    /// Your solution, as a file or a folder
    #[arg(long, value_name = "FILE")]
    pub reference: PathBuf,
    /// A right program, which must get full marks; may be repeated
    #[arg(long, value_name = "FILE")]
    pub pass: Vec<PathBuf>,
    /// A wrong program, which must not; may be repeated
    #[arg(long, value_name = "FILE")]
    pub fail: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// The submission
    #[arg(value_hint = ValueHint::AnyPath)]
    pub path: PathBuf,
    /// From a failure's "Replay it" line
    #[arg(long, value_name = "TOKEN")]
    pub game: Token,
    /// Type the lines yourself
    #[arg(long)]
    pub play: bool,
}

#[derive(Subcommand)]
pub enum Export {
    /// What students start from: a skeleton, and a Makefile with a `check` target
    #[command(
        after_help = "Example:\n  grade export starter -a memoryquiz --out lab11 --with-grade"
    )]
    Starter {
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        out: PathBuf,
        /// Include this grade program, so that students on the same kind of machine need no Rust
        #[arg(long)]
        with_grade: bool,
        /// For judge = "solution": include the solution, which students can then read
        #[arg(long)]
        with_solution: bool,
    },
    /// The autograder zip to upload to Gradescope
    #[command(after_help = "Example:\n  grade export gradescope -a moo --out autograder.zip")]
    Gradescope {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[test]
fn the_definitions_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
