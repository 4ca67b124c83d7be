//! One started program: spawning it confined, watching its limits, and ending all of it.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::census::Census;
use super::layers::Sight;
use super::{Limits, Run, Runner, janitor, sys};
use crate::transcript::{Ending, Limit};

/// How often CPU time and memory are added up. Most games are over before the first time.
const WEIGH_EVERY: Duration = Duration::from_millis(10);
pub const LONGEST_PAUSE: Duration = Duration::from_millis(3);

pub struct Child<'a> {
    runner: &'a Runner,
    pid: Pid,
    /// Readable once the program has exited, where the kernel offers it.
    exit_notice: Option<OwnedFd>,
    pub limits: Limits,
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
        let mut prepare = || {
            let group = process::setsid()?;
            runner.janitor.note(group)?;
            rustix::stdio::dup2_stdin(streams[0])?;
            rustix::stdio::dup2_stdout(streams[1])?;
            rustix::stdio::dup2_stderr(streams[2])?;
            process::chdir(&*folder)?;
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

    /// The limit that the program has gone over, by the latest census.
    pub fn excess(&mut self) -> Option<Limit> {
        if let Some(census) = &self.census {
            if census.tasks() as u64 > self.limits.processes {
                return Some(Limit::Processes);
            }
            if self.weighed.elapsed() >= WEIGH_EVERY {
                let (cpu, memory) = census.weigh();
                (self.cpu, self.weighed) = (self.cpu.max(cpu), Instant::now());
                if memory > self.limits.memory {
                    return Some(Limit::Memory);
                }
            }
        }
        let over = [
            (self.cpu > self.limits.cpu, Limit::Cpu),
            (self.asleep > self.limits.wall, Limit::Wall),
        ];
        over.into_iter().find_map(|(over, limit)| over.then_some(limit))
    }

    /// Kills and reaps the program and all that it started, and gives the CPU time that they used.
    pub fn end(&mut self) -> Duration {
        if !std::mem::replace(&mut self.ended, true) {
            self.cpu = janitor::unless_interrupted(|| {
                let _ = process::kill_process_group(self.pid, Signal::KILL);
                self.runner.janitor.forget(self.pid);
                std::iter::from_fn(|| sys::reap(self.pid)).sum()
            });
        }
        self.cpu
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
        "-Xmx{}k -Xss8m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 \
         -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir=.",
        (run.limits.memory / 2048).max(8192)
    );
    let fixed = [
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("TERM", "dumb"),
        ("LANG", "C.UTF-8"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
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
        ]);
        env.extend(runner.clock.iter().map(|clock| ("LD_PRELOAD", clock.into())));
    }
    env.extend(run.launch.env.iter().map(|(name, value)| (&**name, value.clone())));
    env
}

/// The file whose length tells the clock how many lines were typed. It lies beside the program's
/// folder, where the program cannot change it.
pub fn lines_file(folder: &Path) -> std::path::PathBuf {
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
    Ok(process::setrlimit(resource, limit)?)
}
