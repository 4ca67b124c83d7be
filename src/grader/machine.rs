//! Telling the machine's faults from a student's, before any points are taken.
//!
//! The general test is a program that is known to be right: if it cannot be built and played
//! under the same conditions, nothing can be concluded from a student's program failing. The other
//! tests are for what only a larger program than that one would meet.
//!
//! Each `vouch_for` function fails if the machine may be to blame.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::crash::STACK_RAN_OUT;
use crate::judge::Trial;
use crate::play::{GameHost, Setup, what_went_wrong};
use crate::report::Report;
use crate::submission::{
    Build, BuildOptions, Builder, Language, Program, Project, Source, known_good,
};
use crate::terminal::{MIB, Runner, inherited};
use crate::text::last_lines;
use crate::transcript::Ending;

/// What the known good program is typed, and must print back.
const TEST_LINE: &str = "working";
/// A disk that cannot take this much may have failed an ordinary program's write.
const TEST_FILE_BYTES: usize = MIB as usize;
const MAKE_ROOM: &str = "make room, or set TMPDIR to another folder";

pub struct Machine<'a> {
    runner: &'a Runner,
    /// Each language's known good program. It is built once, and played each time that it is needed.
    known_good: Mutex<HashMap<Language, Arc<Program>>>,
}

impl<'a> Machine<'a> {
    pub fn new(runner: &'a Runner) -> Self {
        Self { runner, known_good: Mutex::default() }
    }

    /// For a project that did not build.
    pub fn vouch_for_compiler(
        &self,
        builder: &Builder,
        project: &Project,
        options: &BuildOptions,
    ) -> Result<()> {
        self.vouch_for_disk()?;
        vouch_for_release(builder, project.language)?;
        let (name, text) = project.language.empty_program();
        let empty =
            Source { name: name.into(), text: text.into(), language: Some(project.language) };
        if let Build::Failed(words) =
            builder.build(&Project::of_sources(project.language, vec![empty]), options)?
        {
            bail!(
                "{} cannot build even an empty program; look at it, and at the assignment's flags:\n{words}",
                builder.locate(project.language)?.display()
            );
        }
        Ok(())
    }

    /// For a program that was played, and lost points in `report`.
    pub fn vouch_for_games(
        &self,
        builder: &Builder,
        trial: &Trial,
        options: &BuildOptions,
        report: &Report,
    ) -> Result<()> {
        self.vouch_for_disk()?;
        for ending in trial.host.history().endings {
            vouch_for_ending(builder, trial, ending)?;
        }
        let known_good = self.known_good(builder, trial.project.language, options)?;
        play_known_good(&trial.host.for_program(&known_good))?;
        let ran_out_of_stack = report
            .checks
            .iter()
            .flat_map(|check| &check.crash)
            .any(|crash| crash.contains(STACK_RAN_OUT));
        if ran_out_of_stack && let Some(limit) = inherited::short_stack(&trial.host.limits) {
            bail!(
                "the program ran out of stack, but grade was started with {limit}, which is less than programs are allowed; raise it, or lower `stack_mb`"
            );
        }
        Ok(())
    }

    /// For the time since [`Runner::times_disk_was_full`] gave `times_before`.
    pub fn vouch_for_room_since(&self, times_before: usize) -> Result<()> {
        ensure!(
            self.runner.times_disk_was_full() == times_before,
            "the disk that holds {} was full while this program ran; {MAKE_ROOM}",
            self.runner.scratch_disk().display()
        );
        Ok(())
    }

    /// By writing, because a quota does not show in the free space.
    fn vouch_for_disk(&self) -> Result<()> {
        let disk = self.runner.scratch_disk().display();
        let folder = self.runner.scratch()?;
        if let Some(limit) = inherited::short_files(TEST_FILE_BYTES as u64) {
            bail!("grade was started with {limit}, which is less than programs need; raise it");
        }
        folder
            .put("room", &vec![1; TEST_FILE_BYTES])
            .with_context(|| format!("the disk that holds {disk} is full; {MAKE_ROOM}"))?;
        Ok(())
    }

    fn known_good(
        &self,
        builder: &Builder,
        language: Language,
        options: &BuildOptions,
    ) -> Result<Arc<Program>> {
        let mut built = self.known_good.lock().expect("no build panicked");
        if let Some(program) = built.get(&language) {
            return Ok(Arc::clone(program));
        }
        // Warnings are not errors here, because this program was not written to a course's rules.
        let options = options.lenient().unwrap_or(options.clone());
        let program = match builder.build(&known_good::program(language), &options)? {
            Build::Ready(program) => Arc::new(program),
            Build::Failed(words) => bail!(
                "{} cannot build even a program that is known to be right; look at it, and at the assignment's flags:\n{words}",
                builder.locate(language)?.display()
            ),
        };
        built.insert(language, Arc::clone(&program));
        Ok(program)
    }
}

fn vouch_for_ending(builder: &Builder, trial: &Trial, ending: Ending) -> Result<()> {
    if let Some(limit) = inherited::limit_behind(ending, &trial.host.limits) {
        bail!(
            "grade was started with {limit}, which is less than programs are allowed and may be why this one failed; raise it"
        );
    }
    if ending == Ending::Exception {
        vouch_for_release(builder, trial.project.language)?;
    }
    if ending == Ending::Signal(libc::SIGKILL) {
        let code = trial.project.text();
        let may_have_killed_itself = code.contains("kill") || code.contains("raise");
        ensure!(
            may_have_killed_itself,
            "the program was killed from outside, as happens when the machine runs out of memory"
        );
    }
    Ok(())
}

fn vouch_for_release(builder: &Builder, language: Language) -> Result<()> {
    let Some((major, minor)) = language.oldest_release() else { return Ok(()) };
    let installed = builder.release(language)?;
    ensure!(
        (installed.major, installed.minor) >= (major, minor),
        "{} is release {}.{}, which may be too old for this program; install {major}.{minor} or later",
        builder.locate(language)?.display(),
        installed.major,
        installed.minor
    );
    Ok(())
}

fn play_known_good(host: &GameHost) -> Result<()> {
    let game = host
        .type_lines_once(&Setup::default(), 0, &[TEST_LINE.into()])?
        .context("no game was played")?;
    ensure!(
        game.ending == Ending::Exited(0) && game.last_reply().trim_end().ends_with(TEST_LINE),
        "even a program that is known to be right fails here ({}), so look at this machine and at the assignment's limits: {}\n{}",
        host.program.launch(0).program.display(),
        what_went_wrong(game.ending, &host.limits).unwrap_or("it did not answer".into()),
        last_lines(&game.text(), 6)
    );
    Ok(())
}

/// `error`, with the inherited limits that may be behind it.
pub fn with_low_limits(error: anyhow::Error) -> anyhow::Error {
    let limits = inherited::low_limits();
    if limits.is_empty() || format!("{error:#}").contains("ulimit") {
        return error;
    }
    anyhow!("{error:#}\ngrade was started with {}", limits.join(", and "))
}
