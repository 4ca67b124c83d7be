//! The grader's hold on a game that a warm parent has forked.
//!
//! The game is not the grader's own child, so its parent reports how it ended. That report comes
//! from inside the sandbox, so nothing in it is ever used as a process id.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal};

use super::sys::Usage;

/// A parent that takes longer to answer is given up, and its games are started afresh.
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_MESSAGE: usize = 256;

/// The pipe on which a warm parent answers. `warm_parent.py` lists the messages.
pub struct Replies {
    pipe: File,
    unread: Vec<u8>,
}

impl Replies {
    /// `pipe` must not block.
    pub fn new(pipe: File) -> Self {
        Self { pipe, unread: Vec::new() }
    }

    pub fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }

    /// The next line, if it has come.
    pub fn next_now(&mut self) -> Option<String> {
        if !self.unread.contains(&b'\n') && self.unread.len() < LONGEST_MESSAGE {
            let mut bytes = [0; LONGEST_MESSAGE];
            match self.pipe.read(&mut bytes) {
                Ok(length) => self.unread.extend(&bytes[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => return self.next_now(),
                Err(_) => return None,
            }
        }
        let end = self.unread.iter().position(|&byte| byte == b'\n')?;
        let line: Vec<u8> = self.unread.drain(..=end).collect();
        Some(String::from_utf8_lossy(&line[..end]).into())
    }

    /// Waits for the next line. `None` if it does not come, or if `parent_exit` becomes readable.
    pub fn next(&mut self, parent_exit: BorrowedFd) -> Option<String> {
        let start = Instant::now();
        loop {
            if let Some(line) = self.next_now() {
                return Some(line);
            }
            let left = Timespec::try_from(PATIENCE.checked_sub(start.elapsed())?).ok()?;
            let mut watched =
                [self.as_fd(), parent_exit].map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let _ = poll(&mut watched, Some(&left));
            if !watched[1].revents().is_empty() {
                return None;
            }
        }
    }
}

pub struct Fork {
    /// The parent's process group, which the game shares.
    pub group: Pid,
    pub parent_exit: std::os::fd::OwnedFd,
    pub replies: Replies,
    pub report: Option<Report>,
}

pub struct Report {
    pub status: ExitStatus,
    pub usage: Usage,
    pub left_processes: bool,
}

impl Report {
    fn parse(line: &str) -> Option<Self> {
        let numbers = line.strip_prefix("ended ")?.split(' ').map(|word| word.parse().ok());
        let [status, cpu, kilobytes, strays] = numbers.collect::<Option<Vec<u32>>>()?[..] else {
            return None;
        };
        Some(Self {
            status: ExitStatus::from_raw(status as i32),
            usage: Usage {
                cpu: Duration::from_micros(cpu.into()),
                peak_memory: u64::from(kilobytes) * 1024,
            },
            left_processes: strays != 0,
        })
    }
}

impl Fork {
    /// How the game ended, if it has. Fails if its parent has died, since no report will then come.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        if self.report.is_none() {
            self.report = self.replies.next_now().as_deref().and_then(Report::parse);
        }
        if let Some(report) = &self.report {
            return Ok(Some(report.status));
        }
        let mut parent = [PollFd::new(&self.parent_exit, PollFlags::IN)];
        let has_died = poll(&mut parent, Some(&Timespec::default())) == Ok(1);
        ensure!(!has_died, "the Python that forked this game has died");
        Ok(None)
    }

    /// Ends the game, and gives what it used. `None` if its parent no longer answers.
    pub fn end(&mut self) -> Option<Usage> {
        if self.status().ok()?.is_none() {
            // The parent ignores this signal.
            let _ = process::kill_process_group(self.group, Signal::USR2);
            self.report = Report::parse(&self.replies.next(self.parent_exit.as_fd())?);
        }
        Some(self.report.as_ref()?.usage)
    }
}
