//! A program of the grader's own that runs contained, and answers each line with a line.

use std::io::{self, PipeWriter, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustix::event::PollFlags;

use super::child::{Child, LONGEST_PAUSE};
use super::containment::Containment;
use super::launch::Run;
use super::spawn::StandardStreams;
use super::streams::{drain, output_pipe};
use crate::text::last_lines;

const ERROR_LINES_SHOWN: usize = 12;

pub struct Helper {
    child: Child,
    input: PipeWriter,
    output: OwnedFd,
    errors: OwnedFd,
}

impl Helper {
    pub(super) fn start(containment: &Arc<Containment>, run: Run) -> Result<Self> {
        let (their_input, input) = io::pipe()?;
        let (output, their_output) = output_pipe()?;
        let (errors, their_errors) = output_pipe()?;
        let streams = StandardStreams {
            input: their_input.as_fd(),
            output: their_output.as_fd(),
            errors: their_errors.as_fd(),
            terminal: None,
        };
        Ok(Self { child: Child::spawn(containment, run, streams)?, input, output, errors })
    }

    /// An `Err` if it ends, or goes over a limit, before it has answered.
    pub fn ask(&mut self, line: &str) -> Result<String> {
        // If it has ended, its last words below say more than a broken pipe does.
        let _ = self.input.write_all(format!("{line}\n").as_bytes());
        let (mut answer, mut errors) = (Vec::new(), Vec::new());
        let room = self.child.limits.output as usize;
        loop {
            let has_exited = self.child.exit()?.is_some();
            drain(&self.output, &mut answer, room)?;
            drain(&self.errors, &mut errors, room)?;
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
                [(self.output.as_fd(), PollFlags::IN), (self.errors.as_fd(), PollFlags::IN)];
            let dozed = std::time::Instant::now();
            self.child.doze(&watched, 10 * LONGEST_PAUSE);
            // Most answers come at once, and a look at its limits would cost more than they do.
            if dozed.elapsed() >= LONGEST_PAUSE {
                if self.child.is_asleep() == Some(true) {
                    self.child.asleep += LONGEST_PAUSE;
                } else {
                    self.child.asleep = Default::default();
                }
                if let Some(limit) = self.child.excess() {
                    bail!("it went over its limit ({limit:?})");
                }
            }
        }
    }
}
