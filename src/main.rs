//! `grade`: grades interactive, random console programs by playing them.
//!
//! Data flows one way: submission -> program -> transcripts -> verdicts -> reports.
//! `docs/architecture.md` maps the modules.

mod assignment;
mod class;
mod cli;
mod games;
mod grader;
mod jobs;
mod judge;
mod moment;
mod play;
mod question;
mod read;
mod report;
mod review;
mod submission;
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod transcript;
mod verdict;

fn main() -> std::process::ExitCode {
    cli::main().into()
}
