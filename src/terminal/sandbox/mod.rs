//! Containment on Linux: Landlock for files, seccomp for the rest, and a process count of its own.

mod files;
mod system_calls;
pub mod user;

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::layers::{Layers, RunAs, Sight};
use super::{Run, Runner, sys};
use user::OtherUser;

/// Made before `fork`, so that entering it afterwards takes nothing but system calls.
pub struct Sandbox {
    run_as: RunAs,
    pub other_user: Option<OtherUser>,
    kept_capability: CapabilitySet,
    counts_processes: bool,
    files: Option<landlock::RulesetCreated>,
    filter: Option<system_calls::Filter>,
}

impl Sandbox {
    pub fn new(runner: &Runner, run: Run, terminal: Option<&Path>) -> Result<Self> {
        let layers = &runner.layers;
        let readable = run.launch.readable.iter().chain(&runner.shared).chain(&runner.clock);
        let files = layers
            .landlock
            .then(|| files::rules(readable, [run.folder].into_iter().chain(terminal)));
        let sandbox = Self {
            files: files.transpose().context("cannot set up Landlock")?,
            ..Self::without_files(layers)
        };
        if let (Some(other), Some(terminal)) = (sandbox.other_user, terminal) {
            // Node opens its terminal again by name.
            std::os::unix::fs::chown(terminal, Some(other.user), None)
                .with_context(|| format!("cannot hand {} to the program", terminal.display()))?;
        }
        Ok(sandbox)
    }

    fn without_files(layers: &Layers) -> Self {
        Self {
            run_as: layers.run_as,
            other_user: OtherUser::for_this_thread(layers.run_as),
            kept_capability: user::capability_to_reach_tools(layers),
            counts_processes: layers.counts_processes,
            files: None,
            filter: layers
                .seccomp
                .then(|| system_calls::Filter::new(layers.scoped_signals))
                .flatten(),
        }
    }

    /// How many tasks of others the kernel will count against the program's limit, at most.
    pub fn other_tasks(&self) -> Option<u64> {
        if self.counts_processes {
            return Some(0);
        }
        // The fourth field is `running/all`. The room is for what starts while the game lasts.
        let load = std::fs::read_to_string("/proc/loadavg").ok()?;
        Some(load.split(['/', ' ']).nth(4)?.parse::<u64>().ok()? + 1024)
    }

    /// Confines the calling process, which has just been forked.
    pub fn enter(&mut self) -> io::Result<()> {
        sys::close_others_at_exec();
        let kept = self.kept_capability;
        if let Some(other) = self.other_user {
            other.switch(!kept.is_empty())?;
        } else if self.run_as == RunAs::Namespace {
            sys::enter_user_namespace()?;
        }
        thread::set_capabilities(
            None,
            CapabilitySets { effective: kept, permitted: kept, inheritable: kept },
        )?;
        if !kept.is_empty() {
            thread::configure_capability_in_ambient_set(kept, true)?;
        }
        // This also keeps root from getting its capabilities back at `exec`.
        thread::set_no_new_privs(true)?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        // Orphans stay the program's descendants, where the census counts them. An old gVisor
        // refuses this, and they are then still killed with the program's group.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        self.files.as_ref().map_or(Ok(()), files::enter)?;
        self.filter.as_mut().map_or(Ok(()), system_calls::Filter::enter)
    }
}

/// Finds what works here by trying it in short-lived children. The process must have one thread.
pub fn try_layers() -> Layers {
    let version = sys::landlock_version();
    let mut layers = Layers {
        landlock: version >= 1,
        scoped_signals: version >= 6,
        seccomp: true,
        ..Layers::NONE
    };
    // The first that works is taken, so root stays root only if it can be nobody else.
    let users: &[RunAs] = if user::is_root() {
        &[RunAs::SpareUser, RunAs::Nobody, RunAs::Grader]
    } else {
        &[RunAs::Namespace, RunAs::Grader]
    };
    let mut best = None::<Layers>;
    for &run_as in users {
        for seccomp in [true, false] {
            (layers.run_as, layers.seccomp) = (run_as, seccomp);
            let Ok(sight) = trial(&layers) else { continue };
            let working = Layers {
                sight,
                seccomp: seccomp && system_calls::Filter::new(layers.scoped_signals).is_some(),
                counts_processes: matches!(run_as, RunAs::SpareUser | RunAs::Namespace),
                ..layers
            };
            // A namespace is given up if it hides the program's system calls. Another user never is.
            if sight == Sight::SystemCalls || run_as.is_another_user() {
                return working;
            }
            if best.as_ref().is_none_or(|best| sight < best.sight) {
                best = Some(working);
            }
        }
    }
    best.unwrap_or(Layers::NONE)
}

/// Confines a child, and reports how well it can be seen into.
fn trial(layers: &Layers) -> io::Result<Sight> {
    let mut sandbox = Sandbox::without_files(layers);
    let (mut ours, mut theirs) = std::os::unix::net::UnixStream::pair()?;
    let Some(pid) = sys::fork_before_threads()? else {
        drop(ours);
        if confine_for_trial(&mut sandbox).is_ok() && theirs.write(&[1]).is_ok() {
            let _ = theirs.read(&mut [0]);
        }
        sys::exit_now(0);
    };
    drop(theirs);
    let sight = ours.read_exact(&mut [0]).and_then(|()| {
        // A program that could not be killed must never be started.
        process::test_kill_process(pid)?;
        Ok(match sandbox.other_user {
            Some(other) => other.look_as(|| sight_into(pid)),
            None => sight_into(pid),
        })
    });
    drop(ours);
    process::waitpid(Some(pid), WaitOptions::empty())?;
    sight
}

fn confine_for_trial(sandbox: &mut Sandbox) -> io::Result<()> {
    sandbox.enter()?;
    // A change of user hides a process until its `exec`.
    process::set_dumpable_behavior(process::DumpableBehavior::Dumpable)?;
    if sandbox.run_as == RunAs::Namespace {
        // Before Linux 5.14 the grader and all its user's other processes count against a limit
        // in the new namespace. Then this fork, which makes the second process there, fails.
        process::setrlimit(Resource::Nproc, Rlimit { current: Some(2), maximum: Some(2) })?;
        let Some(second) = sys::fork_before_threads()? else { sys::exit_now(0) };
        process::waitpid(Some(second), WaitOptions::empty())?;
    }
    Ok(())
}

fn sight_into(pid: Pid) -> Sight {
    let readable =
        |name| std::fs::read(format!("/proc/{0}/task/{0}/{name}", pid.as_raw_pid())).is_ok();
    match (readable("status") && readable("children"), readable("syscall")) {
        (true, true) => Sight::SystemCalls,
        (true, false) => Sight::States,
        (false, _) => Sight::Silence,
    }
}
