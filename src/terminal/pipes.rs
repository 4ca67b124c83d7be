//! A program or a compiler with its input piped in and its output captured.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Instant;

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

impl Runner {
    /// Runs a program to its end.
    pub fn pipe(&self, run: Run, mut input: &[u8]) -> Result<Captured> {
        let (their_input, feed) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        let ours: [OwnedFd; 3] = [feed.into(), output.into(), errors.into()];
        for end in &ours {
            rustix::io::ioctl_fionbio(end, true)?;
            // So that a program running as a spare user can open `/dev/stdout` again.
            let _ = rustix::fs::fchmod(end, Mode::from_raw_mode(0o666));
        }
        let mut child = Child::spawn(
            self,
            run,
            [their_input.as_fd(), their_output.as_fd(), their_errors.as_fd()],
            None,
        )?;
        drop((their_input, their_output, their_errors));
        let [feed, output, errors] = ours;
        let (mut feed, mut streams) =
            (Some(feed), [(Some(output), Vec::new()), (Some(errors), Vec::new())]);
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
            if let Some(open) = &feed {
                match rustix::io::write(open, input) {
                    Ok(written) => input = &input[written..],
                    Err(Errno::AGAIN | Errno::INTR) => {}
                    Err(_) => input = &[],
                }
                feed = feed.filter(|_| !input.is_empty());
            }
            let reading = streams
                .iter()
                .filter_map(|(open, _)| Some((open.as_ref()?.as_fd(), PollFlags::IN)));
            let watched: Vec<_> =
                reading.chain(feed.iter().map(|open| (open.as_fd(), PollFlags::OUT))).collect();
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
        Ok(Captured { output, ending: clean::explain(ending, &errors), errors })
    }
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
