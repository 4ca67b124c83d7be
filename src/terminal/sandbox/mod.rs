//! Containment on Linux: Landlock for files, seccomp for the rest, and a process count of its own.

mod files;
mod system_calls;

use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rustix::process::{self, Gid, Pid, Signal, Uid, WaitOptions};
use rustix::thread::{self, CapabilitiesSecureBits as SecureBits, CapabilitySet, CapabilitySets};

use super::layers::{Counting, Layers, Sight};
use super::{Run, Runner, sys};

/// Spare users are this plus a thread id: far above people's ids, and one for each running game.
const FIRST_SPARE_USER: u32 = 0x7000_0000;

/// Made before `fork`, so that entering it afterwards takes nothing but system calls.
pub struct Sandbox {
    counting: Option<Counting>,
    spare_user: u32,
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
        if let (Some(Counting::SpareUser), Some(terminal)) = (sandbox.counting, terminal) {
            // Node opens its terminal again by name.
            std::os::unix::fs::chown(terminal, Some(sandbox.spare_user), None)?;
        }
        Ok(sandbox)
    }

    fn without_files(layers: &Layers) -> Self {
        Self {
            counting: layers.counting,
            spare_user: FIRST_SPARE_USER + thread::gettid().as_raw_pid() as u32,
            files: None,
            filter: layers
                .seccomp
                .then(|| system_calls::Filter::new(layers.scoped_signals))
                .flatten(),
        }
    }

    /// How many tasks of others the kernel will count against the program's limit, at most.
    pub fn other_tasks(&self) -> Option<u64> {
        if self.counting.is_some() {
            return Some(0);
        }
        // The fourth field is `running/all`. The room is for what starts while the game lasts.
        let load = std::fs::read_to_string("/proc/loadavg").ok()?;
        Some(load.split(['/', ' ']).nth(4)?.parse::<u64>().ok()? + 1024)
    }

    /// Confines the calling process, which has just been forked.
    pub fn enter(&mut self) -> io::Result<()> {
        sys::close_others_at_exec();
        let mut kept = CapabilitySet::empty();
        match self.counting {
            Some(Counting::SpareUser) => {
                // It must still reach an interpreter in root's home. Landlock bounds what it reads.
                kept = CapabilitySet::DAC_READ_SEARCH;
                let bits =
                    SecureBits::NO_SETUID_FIXUP | SecureBits::NO_ROOT | SecureBits::NO_ROOT_LOCKED;
                thread::set_capabilities_secure_bits(bits)?;
                let (user, group) =
                    (Uid::from_raw(self.spare_user), Gid::from_raw(self.spare_user));
                thread::set_thread_groups(&[])?;
                thread::set_thread_res_gid(group, group, group)?;
                thread::set_thread_res_uid(user, user, user)?;
            }
            Some(Counting::UserNamespace) => sys::enter_user_namespace()?,
            None => {}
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
        // Orphans stay the program's descendants, where the census counts them.
        process::set_child_subreaper(Some(process::getpid()))?;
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
    let counting =
        if process::geteuid().is_root() { Counting::SpareUser } else { Counting::UserNamespace };
    // A spare user is no use if it hides the program's system calls, as it does in Docker.
    let choices = [(true, Some(counting)), (true, None), (false, Some(counting)), (false, None)];
    for wanted in [Sight::SystemCalls, Sight::States, Sight::Silence] {
        for choice in choices {
            (layers.seccomp, layers.counting) = choice;
            if trial(&layers).is_ok_and(|sight| sight == wanted) {
                layers.seccomp &= system_calls::Filter::new(layers.scoped_signals).is_some();
                return Layers { sight: wanted, ..layers };
            }
        }
    }
    Layers::NONE
}

/// Confines a child, and reports how well it can be seen into.
fn trial(layers: &Layers) -> io::Result<Sight> {
    let mut sandbox = Sandbox::without_files(layers);
    let (mut ours, mut theirs) = std::os::unix::net::UnixStream::pair()?;
    let Some(pid) = sys::fork_before_threads()? else {
        drop(ours);
        // A change of user hides a process until its `exec`.
        let visible = || Ok(process::set_dumpable_behavior(process::DumpableBehavior::Dumpable)?);
        let _ = sandbox
            .enter()
            .and_then(|()| visible())
            .and_then(|()| theirs.write(&[1]))
            .and_then(|_| theirs.read(&mut [0]));
        sys::exit_now(0);
    };
    drop(theirs);
    let sight = ours.read_exact(&mut [0]).map(|()| sight_into(pid));
    drop(ours);
    process::waitpid(Some(pid), WaitOptions::empty())?;
    sight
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
