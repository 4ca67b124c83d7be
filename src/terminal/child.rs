//! One started program: spawning it confined, watching its limits, and ending all of it.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::Mode;
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::census::{Census, Wait};
use super::layers::Sight;
use super::{Limits, Run, Runner, disk, janitor, sys};
use crate::transcript::{Ending, Limit};

/// How often CPU time and memory are added up. Most games are over before the first time.
const WEIGH_EVERY: Duration = Duration::from_millis(10);
const JAVAS_LARGEST_STACK: u64 = 1 << 30;
pub const LONGEST_PAUSE: Duration = Duration::from_millis(3);

pub struct Child<'a> {
    runner: &'a Runner,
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
    /// Time spent asleep since the caller last cleared it.
    pub asleep: Duration,
}

impl<'a> Child<'a> {
    /// `terminal` is the path of the pseudo-terminal that `streams` are open on, if they are.
    pub fn spawn(
        runner: &'a Runner,
        run: Run,
        streams: [BorrowedFd; 3],
        terminal: Option<&Path>,
    ) -> Result<Self> {
        let c_string =
            |text: &OsStr| CString::new(text.as_bytes()).context("an argument holds a zero byte");
        let args = [run.launch.program.as_os_str()]
            .into_iter()
            .chain(run.launch.args.iter().map(|arg| &**arg));
        let args = args.map(c_string).collect::<Result<Vec<_>>>()?;
        let env = environment(runner, run)
            .into_iter()
            .map(|(name, value)| c_string(&[name.as_ref(), &*value].join("=".as_ref())));
        let (env, folder) = (env.collect::<Result<Vec<_>>>()?, c_string(run.folder.as_ref())?);

        #[cfg(target_os = "linux")]
        let mut sandbox = super::sandbox::Sandbox::new(runner, run, terminal)?;
        #[cfg(target_os = "linux")]
        let other_tasks = sandbox.other_tasks();
        #[cfg(not(target_os = "linux"))]
        let other_tasks = None;
        let backstops = run.limits.backstops(run.launch.sanitized, other_tasks);
        let given_bytes = disk::used_in(run.folder);
        let mut prepare = || {
            let group = process::setsid()?;
            runner.janitor.note(group)?;
            rustix::stdio::dup2_stdin(streams[0])?;
            rustix::stdio::dup2_stdout(streams[1])?;
            rustix::stdio::dup2_stderr(streams[2])?;
            process::chdir(&*folder)?;
            // What a compiler writes as one spare user is run by another.
            process::umask(Mode::from_raw_mode(0o022));
            if terminal.is_some() {
                process::ioctl_tiocsctty(streams[0])?;
            }
            #[cfg(target_os = "linux")]
            sandbox.enter()?;
            backstops.iter().try_for_each(|&(resource, most)| lower(resource, most))
        };
        let pid = with_retries(|| sys::spawn(&args, &env, &mut prepare))
            .with_context(|| format!("cannot start {}", run.launch.program.display()))?;

        #[cfg(target_os = "linux")]
        let exit_notice = process::pidfd_open(pid, process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let exit_notice = None;
        let census = (runner.layers.sight != Sight::Silence).then(|| Census::new(pid.as_raw_pid()));
        let (cpu, asleep) = (Duration::ZERO, Duration::ZERO);
        Ok(Self {
            runner,
            pid,
            exit_notice,
            limits: run.limits,
            folder: run.folder.into(),
            given_bytes,
            #[cfg(target_os = "linux")]
            other_user: sandbox.other_user,
            peak_memory: 0,
            census,
            weighed: Instant::now(),
            cpu,
            ended: false,
            asleep,
        })
    }

    /// Waits up to `pause` for one of `streams` to be ready or for the program to exit.
    pub fn doze(&self, streams: &[(BorrowedFd, PollFlags)], pause: Duration) {
        let notice = self.exit_notice.as_ref().map(|notice| (notice.as_fd(), PollFlags::IN));
        let watched = streams.iter().copied().chain(notice);
        let mut watched: Vec<_> =
            watched.map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
        // An interrupted wait is only a short one.
        let _ = poll(&mut watched, Timespec::try_from(pause).ok().as_ref());
    }

    /// How the program ended, if it has. It is not reaped yet, so its id stays ours.
    pub fn exit(&self) -> Result<Option<Ending>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status =
            janitor::unless_interrupted(|| process::waitid(WaitId::Pid(self.pid), options))?;
        Ok(status.map(|status| match status.terminating_signal() {
            Some(libc::SIGXCPU) => Ending::Over(Limit::Cpu),
            Some(libc::SIGXFSZ) => Ending::Over(Limit::FileSize),
            Some(signal) => Ending::Signal(signal),
            None => Ending::Exited(status.exit_status().unwrap_or(0)),
        }))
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

    /// Adds up CPU time, memory and files, and gives the limit on the last two that is passed.
    fn weigh(&mut self) -> Option<Limit> {
        let (mut memory, mut unlisted_bytes) = (0, 0);
        if let Some(census) = &self.census {
            let cpu;
            (cpu, memory) = census.weigh();
            self.cpu = self.cpu.max(cpu);
            unlisted_bytes = census.processes().map(disk::held_open_by).sum();
        }
        let wrote_too_much = self.written_bytes() + unlisted_bytes > self.limits.disk;
        self.runner.watch_disk();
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
        // The kernel starts a program's peak at the grader's own, whose memory it began in.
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
            let _ = process::kill_process_group(self.pid, Signal::KILL);
            self.runner.janitor.forget(self.pid);
            std::iter::from_fn(|| sys::reap(self.pid)).collect()
        });
        self.cpu = usages.iter().map(|usage| usage.cpu).sum();
        self.peak_memory = usages.iter().map(|usage| usage.peak_memory).max().unwrap_or(0);
        self.runner.watch_disk();
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        self.end();
    }
}

/// Nothing of the instructor's environment is passed on.
fn environment<'a>(runner: &Runner, run: Run<'a>) -> BTreeMap<&'a str, OsString> {
    // Java would size its heap and its threads by the machine, not by the limits.
    let java = format!(
        "-Xmx{}k -Xss{}k -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 \
         -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. \
         -Duser.language=en -Duser.country=US",
        (run.limits.memory / 2048).max(8192),
        run.limits.thread_stack().min(JAVAS_LARGEST_STACK) / 1024
    );
    let fixed = [
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("TERM", "dumb"),
        ("LANG", "C.UTF-8"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // Each release warns of other things, on the screen that is compared.
        ("PYTHONWARNINGS", "ignore"),
        ("NODE_NO_WARNINGS", "1"),
        ("OPENBLAS_NUM_THREADS", "1"),
        // The leak checker needs ptrace, and the clock is loaded ahead of the sanitizer.
        ("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0:handle_abort=1:handle_sigill=1"),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ];
    let mut env: BTreeMap<_, OsString> =
        fixed.into_iter().map(|(name, value)| (name, value.into())).collect();
    env.extend([
        ("HOME", run.folder.into()),
        ("TMPDIR", run.folder.into()),
        ("JAVA_TOOL_OPTIONS", java.into()),
    ]);
    if let Some(seed) = run.seed {
        env.extend([
            ("PLAYGRADE_SEED", seed.to_string().into()),
            ("PLAYGRADE_LINES", lines_file(run.folder).into()),
            ("PLAYGRADE_THREAD_STACK", run.limits.thread_stack().to_string().into()),
        ]);
        env.extend(runner.clock.iter().map(|clock| ("LD_PRELOAD", clock.into())));
    }
    env.extend(run.launch.env.iter().map(|(name, value)| (&**name, value.clone())));
    env
}

/// The file whose length tells the clock how many lines were typed. It lies beside the program's
/// folder, where the program cannot change it.
pub fn lines_file(folder: &Path) -> PathBuf {
    folder.with_extension("lines")
}

fn with_retries(mut spawn: impl FnMut() -> io::Result<Pid>) -> io::Result<Pid> {
    let mut tries = 0;
    loop {
        match janitor::unless_interrupted(&mut spawn) {
            Ok(pid) => return Ok(pid),
            // Another thread's child holds a just-written program open until its own `exec`, and
            // a neighbour's fork bomb can use up the machine's processes for a moment.
            Err(error)
                if tries < 500
                    && matches!(error.raw_os_error(), Some(libc::ETXTBSY | libc::EAGAIN)) =>
            {
                tries += 1;
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(error) => return Err(error),
        }
    }
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    // SIGXCPU, which names the cause, is sent only while the hard limit lies beyond the soft one.
    let hard = most + u64::from(resource == Resource::Cpu);
    let limit = Rlimit { current: Some(most.min(allowed)), maximum: Some(hard.min(allowed)) };
    match process::setrlimit(resource, limit) {
        // macOS refuses these two. The grader's own watch on memory does not depend on them.
        Err(Errno::INVAL) if matches!(resource, Resource::Data | Resource::Stack) => Ok(()),
        result => Ok(result?),
    }
}
