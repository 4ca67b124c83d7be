//! Running a compiler in the sandbox, and telling the code's faults from the machine's.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::program::unscratched;
use crate::submission::toolchain::{Tool, Toolchains, launch_with};
use crate::terminal::{Launch, Limits, Pace, Run, Runner, Scratch};
use crate::text::{first_lines, pattern};
use crate::transcript::{Ending, clean::clean};

/// The built program's name, which no student's file is likely to have.
pub const OUTPUT: &str = "a.program";
/// How much of a compiler's complaint is kept. Later errors mostly follow from the first.
const COMPLAINT_LINES: usize = 30;

pub struct Compilers<'a> {
    pub runner: &'a Runner,
    pub toolchains: Toolchains<'a>,
}

/// What a compiler said of some code.
pub enum CompilerAnswer {
    Accepted { warnings: String },
    Refused(String),
}

impl Compilers<'_> {
    /// Runs the first of `tools`, which may use the others. An `Err` is never the code's fault.
    pub fn compile(
        &self,
        tools: &[&Tool],
        args: Vec<String>,
        readable: &[PathBuf],
        folder: &Scratch,
    ) -> Result<CompilerAnswer> {
        let mut launch = launch_with(&tools[0].path, tools);
        launch.args = args.into_iter().map(OsString::from).collect();
        launch.readable.extend_from_slice(readable);
        let run =
            Run { launch: &launch, limits: Limits::COMPILER, folder: folder.path(), seed: None };
        let captured = self.runner.pipe(run, &[], Pace::AtOnce)?;
        let words = unscratched(folder, &(captured.errors + &clean(&captured.output)));
        // Files are given as `./NAME`, so that none is taken for a flag. Students know them as `NAME`.
        let words = pattern!(r"(?m)(^| )(\./\.(driver|provided)/|\./)")
            .replace_all(&words, "$1")
            .into_owned();
        self.answer(tools[0], captured.ending, words)
    }

    fn answer(&self, compiler: &Tool, ending: Ending, words: String) -> Result<CompilerAnswer> {
        let compiler = compiler.path.display();
        match ending {
            Ending::Exited(0) => Ok(CompilerAnswer::Accepted { warnings: words }),
            Ending::Over(_) => Ok(CompilerAnswer::Refused(
                "the compiler ran out of time or memory on this code".into(),
            )),
            Ending::Signal(signal) => bail!("{compiler} was killed by signal {signal}"),
            _ if words.trim().is_empty() => bail!("{compiler} failed without saying why"),
            _ => match complaint_about_the_machine(&words) {
                Some(line) => bail!(
                    "{compiler} could not work in {}: {line}",
                    self.runner.scratch_disk().display()
                ),
                None => Ok(CompilerAnswer::Refused(first_lines(&words, COMPLAINT_LINES))),
            },
        }
    }
}

/// The line in which a compiler says that the fault is its own or the machine's, not the code's.
fn complaint_about_the_machine(words: &str) -> Option<&str> {
    const SIGNS: [&str; 10] = [
        "No space left on device",
        "Disk quota exceeded",
        "Too many open files",
        "Cannot allocate memory",
        "Resource temporarily unavailable",
        "Input/output error",
        "out of memory allocating",
        "insufficient memory for the Java Runtime",
        "signal terminated program",
        "internal compiler error",
    ];
    // A student's own words come back indented, or after these.
    const QUOTING: [&str; 4] = ["#error", "#warning", "assertion failed", "\""];
    words.lines().find(|line| {
        SIGNS.iter().any(|sign| line.contains(sign))
            && !line.starts_with([' ', '\t'])
            && !QUOTING.iter().any(|quoting| line.contains(quoting))
    })
}

/// The launch of what a linker has just written. It may use the libraries of `tool`.
pub fn launch_of_output(tool: &Tool, folder: &Scratch) -> Result<Launch> {
    let program = folder.path().join(OUTPUT);
    // The sandbox refuses the linker's own chmod.
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755))
        .context("the compiler wrote no program")?;
    Ok(launch_with(&program, &[tool]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_who_quotes_a_full_disk_is_not_the_machine() {
        let own = "ld: final link failed: No space left on device";
        assert_eq!(complaint_about_the_machine(own), Some(own));
        assert_eq!(complaint_about_the_machine("a.c:1: #error No space left on device"), None);
    }
}
