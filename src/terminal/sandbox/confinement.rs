//! The sandbox of one program.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use rustix::process::{self, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use super::files;
use super::system_calls::Filter;
use super::user::{self, OtherUser};
use crate::terminal::containment::Containment;
use crate::terminal::launch::Run;
use crate::terminal::layers::Layers;
use crate::terminal::run_as::RunAs;
use crate::terminal::sys;

/// How many tasks others may start on the machine while a game lasts.
const ROOM_FOR_NEW_TASKS: u64 = 1024;

/// Made before `fork`, so that entering it afterwards takes nothing but system calls.
pub struct Sandbox {
    pub(super) run_as: RunAs,
    pub other_user: Option<OtherUser>,
    kept_capability: CapabilitySet,
    counts_processes: bool,
    /// The kernel kills it if the thread that started it ends. The janitor is the other guard.
    outlives_thread: bool,
    files: Option<landlock::RulesetCreated>,
    filter: Option<Filter>,
}

impl Sandbox {
    pub fn new(containment: &Containment, run: Run, terminal: Option<&Path>) -> Result<Self> {
        let mut files = None;
        if containment.layers.landlock {
            let readable =
                run.launch.readable.iter().chain(&containment.shared).chain(&containment.clock);
            let writable = [run.folder].into_iter().chain(terminal);
            files = Some(files::rules(readable, writable).context("cannot set up Landlock")?);
        }
        let outlives_thread = run.launch.outlives_thread;
        let sandbox = Self { files, outlives_thread, ..Self::without_files(&containment.layers) };
        if let (Some(other), Some(terminal)) = (sandbox.other_user, terminal) {
            // Node opens its terminal again by name.
            std::os::unix::fs::chown(terminal, Some(other.user), None)
                .with_context(|| format!("cannot hand {} to the program", terminal.display()))?;
        }
        Ok(sandbox)
    }

    pub(super) fn without_files(layers: &Layers) -> Self {
        Self {
            run_as: layers.run_as,
            other_user: OtherUser::for_this_thread(layers.run_as),
            kept_capability: user::capability_to_reach_tools(
                layers.run_as,
                layers.landlock,
                layers.seccomp,
            ),
            counts_processes: layers.counts_processes,
            outlives_thread: false,
            files: None,
            filter: if layers.seccomp { Filter::new(layers.scoped_signals) } else { None },
        }
    }

    /// How many tasks of others the kernel will count against the program's limit, at most.
    pub fn other_tasks(&self) -> Option<u64> {
        if self.counts_processes {
            return Some(0);
        }
        // The fourth field is `running/all`.
        let load = std::fs::read_to_string("/proc/loadavg").ok()?;
        let (_, all_tasks) = load.split(' ').nth(3)?.split_once('/')?;
        Some(all_tasks.parse::<u64>().ok()? + ROOM_FOR_NEW_TASKS)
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
        if !self.outlives_thread {
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
        }
        // Orphans stay the program's descendants, where the census counts them. An old gVisor
        // refuses this, and they are then still killed with the program's group.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        self.files.as_ref().map_or(Ok(()), files::enter)?;
        self.filter.as_mut().map_or(Ok(()), Filter::enter)
    }
}
