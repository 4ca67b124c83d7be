//! One started program: watching its limits, and ending all of it.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::census::{Census, Wait};
use super::containment::Containment;
use super::fork::Fork;
use super::launch::Run;
use super::layers::Sight;
use super::limits::Limits;
use super::spawn::{CommandLine, ProcessSetup, StandardStreams};
use super::{disk, janitor, sys};
use crate::transcript::{Ending, Limit};

/// How often CPU time and memory are added up. Most games are over before the first time.
const WEIGH_EVERY: Duration = Duration::from_millis(10);
/// The longest that the grader goes without a look at a program.
pub const LONGEST_PAUSE: Duration = Duration::from_millis(3);

pub struct Child {
    containment: Arc<Containment>,
    pid: Pid,
    /// Readable once the program has exited, where the kernel offers it.
    exit_notice: Option<OwnedFd>,
    pub limits: Limits,
    folder: PathBuf,
    /// What the grader had put in the folder before the program started.
    given_bytes: u64,
    #[cfg(target_os = "linux")]
    other_user: Option<super::sandbox::user::OtherUser>,
    peak_memory: u64,
    /// `None` without `/proc`.
    pub census: Option<Census>,
    weighed: Instant,
    /// CPU time used when it was last added up.
    cpu: Duration,
    ended: bool,
    /// `None` for a child of the grader's own.
    pub fork: Option<Fork>,
    /// Time spent asleep since the caller last cleared it.
    pub asleep: Duration,
}

impl Child {
    pub fn spawn(
        containment: &Arc<Containment>,
        run: Run,
        streams: StandardStreams,
    ) -> Result<Self> {
        let command_line = CommandLine::new(containment, run)?;
        let mut setup = ProcessSetup::new(containment, run, streams)?;
        let given_bytes = disk::used_in(run.folder);
        let pid = setup
            .start(&command_line)
            .with_context(|| format!("cannot start {}", run.launch.program.display()))?;

        #[cfg(target_os = "linux")]
        let exit_notice = process::pidfd_open(pid, process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let exit_notice = None;
        let mut child = Self::watching(containment, run, pid, given_bytes);
        child.exit_notice = exit_notice;
        #[cfg(target_os = "linux")]
        {
            child.other_user = setup.sandbox.other_user;
        }
        Ok(child)
    }

    /// A game that `parent` has just forked. `given_bytes` is what its folder held before.
    pub fn forked_by(parent: &mut Self, run: Run, given_bytes: u64, fork: Fork) -> Self {
        // If the game is over already, there is only the parent to look at.
        let game = parent.census.as_mut().and_then(Census::first_child).and_then(Pid::from_raw);
        let mut child =
            Self::watching(&parent.containment, run, game.unwrap_or(parent.pid), given_bytes);
        child.fork = Some(fork);
        #[cfg(target_os = "linux")]
        {
            child.other_user = parent.other_user;
        }
        child
    }

    fn watching(containment: &Arc<Containment>, run: Run, pid: Pid, given_bytes: u64) -> Self {
        let has_proc = containment.layers.sight != Sight::Silence;
        Self {
            containment: Arc::clone(containment),
            pid,
            exit_notice: None,
            limits: run.limits,
            folder: run.folder.into(),
            given_bytes,
            #[cfg(target_os = "linux")]
            other_user: None,
            peak_memory: 0,
            census: has_proc.then(|| Census::new(pid.as_raw_pid())),
            weighed: Instant::now(),
            cpu: Duration::ZERO,
            ended: false,
            fork: None,
            asleep: Duration::ZERO,
        }
    }

    pub fn id(&self) -> Pid {
        self.pid
    }

    /// It becomes readable once the program has exited.
    pub fn exit_notice(&self) -> Option<BorrowedFd<'_>> {
        match &self.fork {
            Some(fork) => Some(fork.replies.as_fd()),
            None => self.exit_notice.as_ref().map(AsFd::as_fd),
        }
    }

    /// Waits up to `pause` for one of `streams` to be ready or for the program to exit.
    pub fn doze(&self, streams: &[(BorrowedFd, PollFlags)], pause: Duration) {
        let notice = self.exit_notice().map(|notice| (notice, PollFlags::IN));
        let watched = streams.iter().copied().chain(notice);
        let mut watched: Vec<_> =
            watched.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
        // An interrupted wait is only a short one.
        let _ = poll(&mut watched, Timespec::try_from(pause).ok().as_ref());
    }

    /// How the program ended, if it has. It is not reaped yet, so its id stays ours.
    pub fn exit(&mut self) -> Result<Option<Ending>> {
        if let Some(fork) = &mut self.fork {
            return Ok(fork.status()?.map(|status| ending_of(status.signal(), status.code())));
        }
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status =
            janitor::unless_interrupted(|| process::waitid(WaitId::Pid(self.pid), options))?;
        Ok(status.map(|status| ending_of(status.terminating_signal(), status.exit_status())))
    }

    /// Takes a census, and says whether every thread is asleep. `None` without `/proc`.
    pub fn is_asleep(&mut self) -> Option<bool> {
        self.census.as_mut().map(Census::take)
    }

    /// What the threads of the latest census wait for. `None` where the kernel hides that.
    pub fn awaited(&mut self, terminal: u64) -> Option<Wait> {
        let census = self.census.as_mut()?;
        #[cfg(target_os = "linux")]
        if let Some(other) = self.other_user {
            return other.look_as(|| census.wait(terminal, self.limits.wall).ok());
        }
        census.wait(terminal, self.limits.wall).ok()
    }

    /// Whether the latest census counted more processes and threads than are allowed.
    ///
    /// A census may or may not catch a crowd that lasts a moment, so this alone stops nothing. It
    /// counts only at points that are the same in every run: a prompt, or a time-out.
    pub fn is_crowded(&self) -> bool {
        self.tasks() > self.limits.processes
    }

    fn tasks(&self) -> u64 {
        self.census.as_ref().map_or(0, |census| census.tasks() as u64)
    }

    /// The limit that the program has gone over, by the latest census.
    pub fn excess(&mut self) -> Option<Limit> {
        if self.tasks() > self.limits.process_backstop() {
            return Some(Limit::Processes);
        }
        if self.weighed.elapsed() >= WEIGH_EVERY
            && let Some(limit) = self.weigh()
        {
            return Some(limit);
        }
        let timed_out = if self.cpu > self.limits.cpu {
            Limit::Cpu
        } else if self.asleep > self.limits.wall {
            Limit::Wall
        } else {
            return None;
        };
        Some(if self.is_crowded() { Limit::Processes } else { timed_out })
    }

    /// Adds up CPU time, memory and files. Gives the limit on memory or on the disk, if one is passed.
    fn weigh(&mut self) -> Option<Limit> {
        let (mut memory, mut unlisted_bytes) = (0, 0);
        if let Some(census) = &self.census {
            let weight = census.weigh();
            memory = weight.memory;
            self.cpu = self.cpu.max(weight.cpu);
            unlisted_bytes = census.processes().map(disk::held_open_by).sum();
        }
        let wrote_too_much = self.written_bytes() + unlisted_bytes > self.limits.disk;
        self.containment.watch_disk();
        self.weighed = Instant::now();
        if memory > self.limits.memory {
            Some(Limit::Memory)
        } else if wrote_too_much {
            Some(Limit::Disk)
        } else {
            None
        }
    }

    fn written_bytes(&self) -> u64 {
        disk::used_in(&self.folder).saturating_sub(self.given_bytes)
    }

    /// Ends the program, and gives its CPU time and its true ending.
    ///
    /// Weighing now and then can miss a short peak. The totals at the end cannot, so a limit gives
    /// the same verdict on every run.
    pub fn finish(&mut self, ending: Ending) -> (Duration, Ending) {
        self.end();
        // A program begins in the grader's memory, so the kernel starts its peak at the grader's
        // own. Only a higher peak is surely the program's.
        let peaked = self.peak_memory > self.limits.memory
            && self.peak_memory > sys::own_usage().peak_memory;
        let ending = match ending {
            Ending::Over(_) => ending,
            _ if peaked => Ending::Over(Limit::Memory),
            _ if self.written_bytes() > self.limits.disk => Ending::Over(Limit::Disk),
            _ => ending,
        };
        (self.cpu, ending)
    }

    /// Kills and reaps the program and all that it started.
    fn end(&mut self) {
        if std::mem::replace(&mut self.ended, true) {
            return;
        }
        let usages: Vec<sys::Usage> = janitor::unless_interrupted(|| {
            if let Some(fork) = &mut self.fork {
                return Vec::from_iter(fork.end());
            }
            let _ = process::kill_process_group(self.pid, Signal::KILL);
            self.containment.janitor.forget(self.pid);
            std::iter::from_fn(|| sys::reap(self.pid)).collect()
        });
        self.cpu = usages.iter().map(|usage| usage.cpu).sum();
        self.peak_memory = usages.iter().map(|usage| usage.peak_memory).max().unwrap_or(0);
        self.containment.watch_disk();
    }
}

fn ending_of(signal: Option<i32>, exit_status: Option<i32>) -> Ending {
    match signal {
        Some(libc::SIGXCPU) => Ending::Over(Limit::Cpu),
        Some(libc::SIGXFSZ) => Ending::Over(Limit::FileSize),
        Some(signal) => Ending::Signal(signal),
        None => Ending::Exited(exit_status.unwrap_or(0)),
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}
