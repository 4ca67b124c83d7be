//! Starting a program's process, confined.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::fs::Mode;
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit};

use super::containment::Containment;
use super::environment::environment;
use super::janitor::{self, Janitor};
use super::launch::Run;
#[cfg(target_os = "linux")]
use super::sandbox::confinement::Sandbox;
use super::sys;

/// A start that fails for a passing reason is tried again, for five seconds in all.
const MOST_RETRIES: usize = 500;
const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// The program's ends of its three standard streams.
#[derive(Clone, Copy)]
pub struct StandardStreams<'a> {
    pub input: BorrowedFd<'a>,
    pub output: BorrowedFd<'a>,
    pub errors: BorrowedFd<'a>,
    /// The path of the pseudo-terminal that they are open on, if they are.
    pub terminal: Option<&'a Path>,
}

/// All that a new process needs before its `exec`. It is made beforehand, because by then nothing
/// may be allocated.
pub struct ProcessSetup<'a> {
    janitor: &'a Janitor,
    streams: StandardStreams<'a>,
    folder: CString,
    #[cfg(target_os = "linux")]
    pub sandbox: Sandbox,
    backstops: Vec<(Resource, u64)>,
}

/// A program's arguments and `NAME=value` strings, as `exec` takes them.
pub struct CommandLine {
    args: Vec<CString>,
    env: Vec<CString>,
}

impl CommandLine {
    pub fn new(containment: &Containment, run: Run) -> Result<Self> {
        let mut args = vec![c_string(run.launch.program.as_ref())?];
        for arg in &run.launch.args {
            args.push(c_string(arg)?);
        }
        let mut env = Vec::new();
        for (name, value) in environment(run, containment.clock.as_deref()) {
            env.push(c_string(&[name.as_ref(), &*value].join("=".as_ref()))?);
        }
        Ok(Self { args, env })
    }
}

impl<'a> ProcessSetup<'a> {
    pub fn new(
        containment: &'a Containment,
        run: Run,
        streams: StandardStreams<'a>,
    ) -> Result<Self> {
        let folder = c_string(run.folder.as_ref())?;
        #[cfg(target_os = "linux")]
        let sandbox = Sandbox::new(containment, run, streams.terminal)?;
        #[cfg(target_os = "linux")]
        let other_tasks = sandbox.other_tasks();
        #[cfg(not(target_os = "linux"))]
        let other_tasks = None;
        Ok(Self {
            janitor: &containment.janitor,
            streams,
            folder,
            #[cfg(target_os = "linux")]
            sandbox,
            backstops: run.limits.backstops(run.launch.sanitized, other_tasks),
        })
    }

    pub fn start(&mut self, CommandLine { args, env }: &CommandLine) -> io::Result<Pid> {
        let mut retries = 0;
        loop {
            match janitor::unless_interrupted(|| sys::spawn(args, env, &mut || self.enter())) {
                Err(error) if retries < MOST_RETRIES && will_pass(&error) => {
                    retries += 1;
                    std::thread::sleep(RETRY_PAUSE);
                }
                started => return started,
            }
        }
    }

    /// Runs in the new process, before its `exec`. It may not allocate, lock or panic.
    fn enter(&mut self) -> io::Result<()> {
        let group = process::setsid()?;
        self.janitor.note(group)?;
        rustix::stdio::dup2_stdin(self.streams.input)?;
        rustix::stdio::dup2_stdout(self.streams.output)?;
        rustix::stdio::dup2_stderr(self.streams.errors)?;
        process::chdir(&*self.folder)?;
        // What a compiler writes as one spare user is run by another.
        process::umask(Mode::from_raw_mode(0o022));
        if self.streams.terminal.is_some() {
            process::ioctl_tiocsctty(self.streams.input)?;
        }
        #[cfg(target_os = "linux")]
        self.sandbox.enter()?;
        self.backstops.iter().try_for_each(|&(resource, most)| lower(resource, most))
    }
}

fn c_string(text: &OsStr) -> Result<CString> {
    CString::new(text.as_bytes()).context("an argument holds a zero byte")
}

/// Another thread's child holds a just-written program open until its own `exec`, and a
/// neighbour's fork bomb can use up the machine's processes for a moment.
fn will_pass(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::ETXTBSY | libc::EAGAIN))
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    // SIGXCPU, which names the cause, is sent only while the hard limit lies beyond the soft one.
    let hard = if resource == Resource::Cpu { most + 1 } else { most };
    let limit = Rlimit { current: Some(most.min(allowed)), maximum: Some(hard.min(allowed)) };
    match process::setrlimit(resource, limit) {
        // macOS refuses these two. The grader's own watch on memory does not depend on them.
        Err(Errno::INVAL) if matches!(resource, Resource::Data | Resource::Stack) => Ok(()),
        result => Ok(result?),
    }
}
