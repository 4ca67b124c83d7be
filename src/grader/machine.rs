//! Telling the machine's faults from a student's, before any points are taken.
//!
//! The general test is a program that is known to be right: if it cannot be built and played
//! under the same conditions, nothing can be concluded from a student's program failing. The other
//! tests are for what only a larger program than that one would meet.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};

use super::Grader;
use crate::assignment::endings::trouble;
use crate::assignment::manifest::Manifest;
use crate::assignment::table::{Setup, Table};
use crate::submission::{Build, Language, Options, Program, Purpose, Source, Work, known_good};
use crate::terminal::{MIB, inherited};
use crate::text::last_lines;
use crate::transcript::Ending;

/// What the known good program is typed, and must print back.
const TEST_LINE: &str = "working";
/// A disk that cannot take this much may have failed an ordinary program's write.
const TEST_FILE_BYTES: usize = MIB as usize;

/// Each language's known good program. It is built once, and played each time that it is needed.
#[derive(Default)]
pub struct KnownGood(Mutex<HashMap<Language, Arc<Program>>>);

impl Grader<'_> {
    /// Fails if the machine may be why `work` did not build.
    pub(super) fn vouch_for_compiler(&self, work: &Work, manifest: &Manifest) -> Result<()> {
        self.vouch_for_disk()?;
        self.vouch_for_release(work.language)?;
        let (name, text) = work.language.empty_program();
        let empty = Source { name: name.into(), text: text.into(), language: Some(work.language) };
        if let Build::Failed(words) =
            self.builder.build_sources(work, &[empty], &manifest.build, Purpose::Play)?
        {
            bail!(
                "{} cannot build even an empty program; look at it, and at the assignment's flags:\n{words}",
                self.builder.locate(work.language)?.display()
            );
        }
        Ok(())
    }

    /// Fails if the machine may be why the games at `table` went wrong.
    pub(super) fn vouch_for_games(
        &self,
        work: &Work,
        manifest: &Manifest,
        table: &Table,
    ) -> Result<()> {
        self.vouch_for_disk()?;
        for ending in table.endings() {
            if let Some(limit) = inherited::limit_behind(ending, &table.limits) {
                bail!(
                    "grade was started with {limit}, which is less than programs are allowed and may be why this one failed; raise it"
                );
            }
            if ending == Ending::Exception {
                self.vouch_for_release(work.language)?;
            }
            ensure!(
                ending != Ending::Signal(libc::SIGKILL)
                    || work.text().contains("kill")
                    || work.text().contains("raise"),
                "the program was killed from outside, as happens when the machine runs out of memory"
            );
        }
        self.play_known_good(work.language, manifest, table)
    }

    /// Fails if the disk has been full since `times_disk_was_full` gave `times_before`.
    pub(super) fn vouch_for_room_since(&self, times_before: usize) -> Result<()> {
        ensure!(
            self.runner.times_disk_was_full() == times_before,
            "the disk that holds {} was full while this program ran; make room, or set TMPDIR to another folder",
            self.runner.scratch_disk().display()
        );
        Ok(())
    }

    /// By writing, because a quota does not show in the free space.
    fn vouch_for_disk(&self) -> Result<()> {
        let written = self.runner.scratch()?.put("room", &vec![1; TEST_FILE_BYTES]);
        written.map(drop).with_context(|| {
            format!(
                "the disk that holds {} is full; make room, or set TMPDIR to another folder",
                self.runner.scratch_disk().display()
            )
        })
    }

    fn vouch_for_release(&self, language: Language) -> Result<()> {
        let Some((major, minor)) = language.oldest_release() else { return Ok(()) };
        let installed = self.builder.release(language)?;
        ensure!(
            (installed.major, installed.minor) >= (major, minor),
            "{} is release {}.{}, which may be too old for this program; install {major}.{minor} or later",
            self.builder.locate(language)?.display(),
            installed.major,
            installed.minor
        );
        Ok(())
    }

    fn build_known_good(&self, language: Language, options: &Options) -> Result<Program> {
        match self.builder.build(&known_good::program(language), options)? {
            Build::Ready(program) => Ok(program),
            Build::Failed(words) => bail!(
                "{} cannot build even a program that is known to be right; look at it, and at the assignment's flags:\n{words}",
                self.builder.locate(language)?.display()
            ),
        }
    }

    fn play_known_good(
        &self,
        language: Language,
        manifest: &Manifest,
        table: &Table,
    ) -> Result<()> {
        let program = {
            let mut built = self.known_good.0.lock().expect("no build panicked");
            match built.get(&language) {
                Some(program) => Arc::clone(program),
                None => {
                    // Warnings are not errors here: this program was not written to a course's rules.
                    let options = manifest.build.lenient().unwrap_or(manifest.build.clone());
                    let program = Arc::new(self.build_known_good(language, &options)?);
                    built.insert(language, Arc::clone(&program));
                    program
                }
            }
        };
        let mut played =
            table.with(&program).type_lines(&Setup::default(), &[0], &[TEST_LINE.into()])?;
        let game = played.remove(0).transcript;
        if game.ending == Ending::Exited(0) && game.last_reply().trim_end().ends_with(TEST_LINE) {
            return Ok(());
        }
        bail!(
            "even a program that is known to be right fails here ({}), so look at this machine and at the assignment's limits: {}\n{}",
            program.launch(0).program.display(),
            trouble(game.ending, &table.limits).unwrap_or("it did not answer".into()),
            last_lines(&game.text(), 6)
        )
    }
}

/// `error`, with the inherited limits that may be behind it.
pub fn with_low_limits(error: anyhow::Error) -> anyhow::Error {
    let limits = inherited::low_limits();
    if limits.is_empty() || format!("{error:#}").contains("ulimit") {
        return error;
    }
    anyhow::anyhow!("{error:#}\ngrade was started with {}", limits.join(", and "))
}
