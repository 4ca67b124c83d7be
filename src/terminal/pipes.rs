//! A program or a compiler with its input piped in and its output captured.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::PollFlags;
use rustix::io::Errno;

use super::child::{Child, LONGEST_PAUSE};
use super::containment::Containment;
use super::launch::Run;
use super::streams::{Piped, drain, prepare_own_end};
use crate::transcript::{Ending, Limit, clean};

/// Standard error is for people, who read its end.
const ERRORS_KEPT: usize = 256 * 1024;

pub struct Captured {
    pub output: Vec<u8>,
    pub errors: String,
    pub ending: Ending,
}

/// How fast the input comes.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    AtOnce,
    /// Each line comes once the program has read the last one and rests, as when a person types.
    LineByLine,
}

/// The input that is still to be piped in.
struct Feed<'a> {
    /// `None` once it is closed.
    pipe: Option<OwnedFd>,
    left: &'a [u8],
}

impl Feed<'_> {
    /// Writes as many of the next `length` bytes as the pipe takes.
    fn write(&mut self, length: usize) {
        let Some(pipe) = &self.pipe else { return };
        match rustix::io::write(pipe, &self.left[..length]) {
            Ok(written) => self.left = &self.left[written..],
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(_) => self.left = &[],
        }
    }

    fn write_all_that_fits(&mut self) {
        self.write(self.left.len());
        if self.left.is_empty() {
            self.pipe = None;
        }
    }

    fn write_line_or_close(&mut self) {
        match self.left.split_inclusive(|&byte| byte == b'\n').next() {
            Some(line) => self.write(line.len()),
            None => self.pipe = None,
        }
    }

    fn is_all_read(&self) -> bool {
        self.pipe.as_ref().is_some_and(|pipe| rustix::io::ioctl_fionread(pipe) == Ok(0))
    }
}

/// One of the program's two outputs.
struct Collected {
    /// `None` once the program has closed it.
    pipe: Option<OwnedFd>,
    bytes: Vec<u8>,
}

impl Collected {
    fn new(pipe: OwnedFd) -> Self {
        Self { pipe: Some(pipe), bytes: Vec::new() }
    }

    fn read(&mut self, room: usize) -> io::Result<()> {
        let Some(pipe) = &self.pipe else { return Ok(()) };
        let more_may_come = drain(pipe, &mut self.bytes, room)?;
        if !more_may_come {
            self.pipe = None;
        }
        Ok(())
    }
}

/// A running program, and the grader's ends of its pipes.
struct PipedProgram<'a> {
    feed: Feed<'a>,
    output: Collected,
    errors: Collected,
    child: Child,
    started: Instant,
    last_census: Instant,
}

pub fn run_to_end(
    containment: &Arc<Containment>,
    run: Run,
    input: &[u8],
    pace: Pace,
) -> Result<Captured> {
    let mut program = PipedProgram::start(containment, run, input)?;
    let ending = loop {
        if let Some(ending) = program.collect()? {
            break ending;
        }
        program.feed_and_doze(pace);
    };
    Ok(program.finish(ending))
}

impl<'a> PipedProgram<'a> {
    fn start(containment: &Arc<Containment>, run: Run, input: &'a [u8]) -> Result<Self> {
        let Piped { child, input: feed, output, errors } = Piped::start(containment, run)?;
        prepare_own_end(feed.as_fd())?;
        Ok(Self {
            feed: Feed { pipe: Some(feed.into()), left: input },
            output: Collected::new(output),
            errors: Collected::new(errors),
            child,
            started: Instant::now(),
            last_census: Instant::now(),
        })
    }

    /// Reads what the program has written, and gives its ending if it has come to one.
    fn collect(&mut self) -> Result<Option<Ending>> {
        // The exit is looked for first, so that all that was written before it is read below.
        let exit = self.child.exit()?;
        let room = self.child.limits.output as usize;
        self.output.read(room)?;
        self.errors.read(room)?;
        if self.output.bytes.len() > room {
            return Ok(Some(Ending::Over(Limit::Output)));
        }
        // Debugging output is not compared, so it is not limited either.
        drop_middle_if_long(&mut self.errors.bytes, room);
        Ok(exit.or_else(|| self.child.excess().map(Ending::Over)))
    }

    /// Gives the program the input that is due, and waits a moment for it to act.
    fn feed_and_doze(&mut self, pace: Pace) {
        let mut watched = Vec::new();
        for pipe in [&self.output.pipe, &self.errors.pipe].into_iter().flatten() {
            watched.push((pipe.as_fd(), PollFlags::IN));
        }
        if pace == Pace::AtOnce {
            self.feed.write_all_that_fits();
            watched.extend(self.feed.pipe.iter().map(|pipe| (pipe.as_fd(), PollFlags::OUT)));
        } else if self.feed.is_all_read() && is_resting(&mut self.child) {
            self.feed.write_line_or_close();
            self.child.asleep = Duration::ZERO;
        }
        let dozed = Instant::now();
        self.child.doze(&watched, LONGEST_PAUSE);
        // Most runs are over before one is due, and it would cost a good part of such a run.
        if self.last_census.elapsed() < LONGEST_PAUSE {
            return;
        }
        self.last_census = Instant::now();
        match self.child.is_asleep() {
            // A doze that ended early was no sleep: the program was reading or writing.
            Some(true) if dozed.elapsed() >= LONGEST_PAUSE => self.child.asleep += LONGEST_PAUSE,
            Some(_) => {}
            // Work cannot be told from sleep here, so allow for both, and for a busy machine.
            None => {
                self.child.asleep = self.started.elapsed().saturating_sub(2 * self.child.limits.cpu)
            }
        }
    }

    fn finish(mut self, ending: Ending) -> Captured {
        let errors = clean::clean(&self.errors.bytes);
        let (_, ending) = self.child.finish(clean::explain(ending, &errors));
        Captured { output: self.output.bytes, ending, errors }
    }
}

/// Keeps the start and the end. It waits until there is twice too much, so that it seldom copies.
fn drop_middle_if_long(errors: &mut Vec<u8>, room: usize) {
    if errors.len() > room.min(2 * ERRORS_KEPT) {
        let kept_at_each_end = room.min(ERRORS_KEPT) / 2;
        errors.drain(kept_at_each_end..errors.len() - kept_at_each_end);
    }
}

/// Whether every thread sleeps at once. Without `/proc` that cannot be seen, and is assumed.
fn is_resting(child: &mut Child) -> bool {
    child.census.as_mut().is_none_or(|census| census.take() && census.is_unchanged())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_errors_keep_their_start_and_their_end() {
        let mut errors = b"abcdefgh".to_vec();
        drop_middle_if_long(&mut errors, 8);
        assert_eq!(errors, b"abcdefgh");
        drop_middle_if_long(&mut errors, 4);
        assert_eq!(errors, b"abgh");
    }
}
