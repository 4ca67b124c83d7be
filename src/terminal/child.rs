//! One started program: spawning it confined, watching its limits, and ending all of it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::process::Command;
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
        streams: [OwnedFd; 3],
        terminal: Option<&Path>,
    ) -> Result<Self> {
        let mut command = Command::new(&run.launch.program);
        let [input, output, errors] = streams;
        command
            .args(&run.launch.args)
            .current_dir(run.folder)
            .stdin(input)
            .stdout(output)
            .stderr(errors);
        set_environment(&mut command, runner, run);

        #[cfg(target_os = "linux")]
        let mut sandbox = super::sandbox::Sandbox::new(runner, run, terminal)?;
        #[cfg(target_os = "linux")]
        let other_tasks = sandbox.other_tasks();
        #[cfg(not(target_os = "linux"))]
        let other_tasks = None;
        let backstops = run.limits.backstops(run.launch.sanitized, other_tasks);
        let at_terminal = terminal.is_some();
        sys::before_exec(&mut command, runner.janitor.pipe(), move |janitor| {
            let group = process::setsid()?;
            rustix::io::write(janitor, &group.as_raw_pid().to_ne_bytes())?;
            if at_terminal {
                process::ioctl_tiocsctty(rustix::stdio::stdin())?;
            }
            #[cfg(target_os = "linux")]
            sandbox.enter()?;
            backstops.iter().try_for_each(|&(resource, most)| lower(resource, most))
        });
        let pid = start(&mut command)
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
fn set_environment(command: &mut Command, runner: &Runner, run: Run) {
    // Java would size its heap and its threads by the machine, not by the limits.
    let java = format!(
        "-Xmx{}k -Xss8m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=1 \
         -XX:-UsePerfData -Dfile.encoding=UTF-8 -Djava.io.tmpdir=.",
        (run.limits.memory / 2048).max(8192)
    );
    command
        .env_clear()
        .env("HOME", run.folder)
        .env("TMPDIR", run.folder)
        .env("JAVA_TOOL_OPTIONS", java);
    command.envs([
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("TERM", "dumb"),
        ("LANG", "C.UTF-8"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        ("OPENBLAS_NUM_THREADS", "1"),
        // The leak checker needs ptrace, and the clock is loaded ahead of the sanitizer.
        ("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0:handle_abort=1:handle_sigill=1"),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ]);
    if let Some(seed) = run.seed {
        command
            .env("PLAYGRADE_SEED", seed.to_string())
            .env("PLAYGRADE_LINES", lines_file(run.folder));
        command.envs(runner.clock.iter().map(|clock| ("LD_PRELOAD", clock)));
    }
    command.envs(run.launch.env.iter().cloned());
}

/// The file whose length tells the clock how many lines were typed. It lies beside the program's
/// folder, where the program cannot change it.
pub fn lines_file(folder: &Path) -> std::path::PathBuf {
    folder.with_extension("lines")
}

fn start(command: &mut Command) -> io::Result<Pid> {
    let mut tries = 0;
    loop {
        match janitor::unless_interrupted(|| command.spawn()) {
            Ok(child) => return Ok(Pid::from_child(&child)),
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
