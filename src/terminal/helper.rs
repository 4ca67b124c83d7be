//! A program of the grader's own that runs contained, and answers each line with a line.

use std::io::Write;
use std::os::fd::AsFd;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustix::event::PollFlags;

use super::child::LONGEST_PAUSE;
use super::containment::Containment;
use super::launch::Run;
use super::streams::{Piped, drain};
use crate::text::last_lines;

const ERROR_LINES_SHOWN: usize = 12;

pub struct Helper(Piped);

impl Helper {
    pub(super) fn start(containment: &Arc<Containment>, run: Run) -> Result<Self> {
        Piped::start(containment, run).map(Self)
    }

    /// An `Err` if it ends, or goes over a limit, before it has answered.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        let Self(program) = self;
        // If it has ended, its last words below say more than a broken pipe does.
        let _ = program.input.write_all(format!("{line}\n").as_bytes());
        let (mut answer, mut errors) = (Vec::new(), Vec::new());
        let room = program.child.limits.output as usize;
        loop {
            let has_exited = program.child.exit()?.is_some();
            drain(&program.output, &mut answer, room)?;
            drain(&program.errors, &mut errors, room)?;
            if answer.ends_with(b"\n") {
                return String::from_utf8(answer).context("its answer is not text");
            }
            if has_exited || answer.len().max(errors.len()) > room {
                bail!(
                    "it stopped:\n{}",
                    last_lines(&String::from_utf8_lossy(&errors), ERROR_LINES_SHOWN)
                );
            }
            let watched =
                [(program.output.as_fd(), PollFlags::IN), (program.errors.as_fd(), PollFlags::IN)];
            let dozed = std::time::Instant::now();
            program.child.doze(&watched, 10 * LONGEST_PAUSE);
            // Most answers come at once, and a look at its limits would cost more than they do.
            if dozed.elapsed() >= LONGEST_PAUSE {
                if program.child.is_asleep() == Some(true) {
                    program.child.asleep += LONGEST_PAUSE;
                } else {
                    program.child.asleep = Default::default();
                }
                if let Some(limit) = program.child.excess() {
                    bail!("it went over its limit ({limit:?})");
                }
            }
        }
    }
}
