//! A program's pipes, and reading what it writes without ever blocking.

use std::io::{self, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;

use anyhow::Result;
use rustix::fs::Mode;
use rustix::io::Errno;

use super::child::Child;
use super::containment::Containment;
use super::launch::Run;
use super::spawn::StandardStreams;

/// The least room that a read is given.
const READ_BYTES: usize = 4096;

/// A program that was started on three pipes, and the grader's ends of them.
pub struct Piped {
    pub child: Child,
    pub input: PipeWriter,
    pub output: OwnedFd,
    pub errors: OwnedFd,
}

impl Piped {
    pub fn start(containment: &Arc<Containment>, run: Run) -> Result<Self> {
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
}

/// A pipe for a program to write to: the grader's end, which never blocks, and the program's.
pub fn output_pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (ours, theirs) = io::pipe()?;
    prepare_own_end(ours.as_fd())?;
    Ok((ours.into(), theirs.into()))
}

pub fn prepare_own_end(end: BorrowedFd) -> io::Result<()> {
    // So that a program running as a spare user can open `/dev/stdout` again.
    let _ = rustix::fs::fchmod(end, Mode::from_raw_mode(0o666));
    Ok(rustix::io::ioctl_fionbio(end, true)?)
}

/// Reads what is there, stopping once `bytes` is longer than `room`. Says whether more may come.
pub fn drain(stream: &OwnedFd, bytes: &mut Vec<u8>, room: usize) -> io::Result<bool> {
    while bytes.len() <= room {
        bytes.reserve(READ_BYTES);
        match rustix::io::read(stream, rustix::buffer::spare_capacity(bytes)) {
            Ok(0) | Err(Errno::IO) => return Ok(false),
            Err(Errno::AGAIN) => break,
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(true)
}
