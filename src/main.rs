//! `grade`: grades interactive, random console programs by playing them.
//!
//! Data flows one way: submission -> program -> transcripts -> verdicts -> reports.
//! `docs/architecture.md` maps the modules.

mod assignment;
mod class;
mod cli;
mod grader;
mod jobs;
mod report;
mod submission;
mod terminal;
mod text;
mod transcript;

fn main() -> std::process::ExitCode {
    cli::main().into()
}
