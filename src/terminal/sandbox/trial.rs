//! Finding out which guards work on this machine.

use std::io::{self, Read, Write};

use rustix::process::{self, Pid, Resource, Rlimit, WaitOptions};

use super::confinement::Sandbox;
use super::system_calls::Filter;
use super::user;
use crate::terminal::layers::{Layers, Sight};
use crate::terminal::run_as::RunAs;
use crate::terminal::sys;

const FIRST_LANDLOCK_TO_SCOPE_SIGNALS: i64 = 6;

/// Finds what works here by trying it in short-lived children. The process must have one thread.
pub fn try_layers() -> Layers {
    let version = sys::landlock_version();
    let mut layers = Layers {
        landlock: version >= 1,
        scoped_signals: version >= FIRST_LANDLOCK_TO_SCOPE_SIGNALS,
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
            layers.run_as = run_as;
            layers.seccomp = seccomp;
            let Ok(sight) = trial(&layers) else { continue };
            let working = Layers {
                sight,
                seccomp: seccomp && Filter::new(layers.scoped_signals).is_some(),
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
        // The child sends a byte once it is confined, and then waits until the parent hangs up.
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
    let can_count = can_read(pid, "status") && can_read(pid, "children");
    match (can_count, can_read(pid, "syscall")) {
        (true, true) => Sight::SystemCalls,
        (true, false) => Sight::States,
        (false, _) => Sight::Silence,
    }
}

fn can_read(pid: Pid, name: &str) -> bool {
    std::fs::read(format!("/proc/{0}/task/{0}/{name}", pid.as_raw_pid())).is_ok()
}
