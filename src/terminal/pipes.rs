//! A program or a compiler with its input piped in and its output captured.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::PollFlags;
use rustix::fs::Mode;
use rustix::io::Errno;

use super::child::{Child, LONGEST_PAUSE};
use super::{Run, Runner};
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

impl Runner {
    /// Runs a program to its end.
    pub fn pipe(&self, run: Run, input: &[u8], pace: Pace) -> Result<Captured> {
        let (their_input, feed) = io::pipe()?;
        prepare_own_end(feed.as_fd())?;
        let (output, their_output) = output_pipe()?;
        let (errors, their_errors) = output_pipe()?;
        let mut child = Child::spawn(
            self,
            run,
            [their_input.as_fd(), their_output.as_fd(), their_errors.as_fd()],
            None,
        )?;
        drop((their_input, their_output, their_errors));
        let mut feed = Feed { pipe: Some(feed.into()), left: input };
        let mut streams = [(Some(output), Vec::new()), (Some(errors), Vec::new())];
        let (room, started) = (run.limits.output as usize, Instant::now());
        let ending = loop {
            let exit = child.exit()?;
            for (stream, bytes) in &mut streams {
                if stream.as_ref().map(|open| drain(open, bytes, room)).transpose()? == Some(false)
                {
                    *stream = None;
                }
            }
            if streams[0].1.len() > room {
                break Ending::Over(Limit::Output);
            }
            // Debugging output is not compared, so it is not limited either.
            if streams[1].1.len() > room.min(2 * ERRORS_KEPT) {
                streams[1].1.drain(
                    room.min(ERRORS_KEPT) / 2..streams[1].1.len() - room.min(ERRORS_KEPT) / 2,
                );
            }
            if let Some(ending) = exit.or_else(|| child.excess().map(Ending::Over)) {
                break ending;
            }
            let mut watched: Vec<_> = streams
                .iter()
                .filter_map(|(open, _)| Some((open.as_ref()?.as_fd(), PollFlags::IN)))
                .collect();
            if pace == Pace::AtOnce {
                feed.write_all_that_fits();
                watched.extend(feed.pipe.iter().map(|open| (open.as_fd(), PollFlags::OUT)));
            } else if feed.is_all_read() && is_resting(&mut child) {
                feed.write_line_or_close();
                child.asleep = Duration::ZERO;
            }
            let dozed = Instant::now();
            child.doze(&watched, LONGEST_PAUSE);
            match child.census.as_mut().map(|census| census.take()) {
                // A doze that ended early was no sleep: the program was reading or writing.
                Some(true) if dozed.elapsed() >= LONGEST_PAUSE => child.asleep += LONGEST_PAUSE,
                Some(_) => {}
                // Work cannot be told from sleep here, so allow for both, and for a busy machine.
                None => child.asleep = started.elapsed().saturating_sub(2 * run.limits.cpu),
            }
        };
        let [(_, output), (_, errors)] = streams;
        let errors = clean::clean(&errors);
        let (_, ending) = child.finish(clean::explain(ending, &errors));
        Ok(Captured { output, ending, errors })
    }
}

/// Whether every thread sleeps at once. Without `/proc` that cannot be seen, and is assumed.
fn is_resting(child: &mut Child) -> bool {
    child.census.as_mut().is_none_or(|census| census.take() && census.is_unchanged())
}

/// A pipe for a program to write to: the grader's end, which never blocks, and the program's.
pub(super) fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (ours, theirs) = io::pipe()?;
    prepare_own_end(ours.as_fd())?;
    Ok((ours.into(), theirs.into()))
}

fn prepare_own_end(end: BorrowedFd) -> io::Result<()> {
    // So that a program running as a spare user can open `/dev/stdout` again.
    let _ = rustix::fs::fchmod(end, Mode::from_raw_mode(0o666));
    Ok(rustix::io::ioctl_fionbio(end, true)?)
}

/// Reads what is there, stopping once `bytes` is longer than `room`. Says whether more may come.
pub(super) fn drain(stream: &OwnedFd, bytes: &mut Vec<u8>, room: usize) -> io::Result<bool> {
    while bytes.len() <= room {
        bytes.reserve(4096);
        match rustix::io::read(stream, rustix::buffer::spare_capacity(bytes)) {
            Ok(0) | Err(Errno::IO) => return Ok(false),
            Err(Errno::AGAIN) => break,
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(true)
}
