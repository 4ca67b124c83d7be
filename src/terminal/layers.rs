//! Which guards this machine offers. Each is tried, never assumed.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, bail};

use super::run_as::RunAs;

/// Turns layers off, to test what happens on a kernel that lacks them.
const SWITCH: &str = "PLAYGRADE_WITHOUT";
const NAMES: [&str; 5] = ["landlock", "seccomp", "process-count", "proc-syscall", "proc"];

/// How the grader learns that a program waits for input, the best way first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Sight {
    /// It sees the program blocked in a read of the terminal.
    SystemCalls,
    /// It sees the program asleep, and waits for a short silence.
    States,
    /// It only waits for a silence.
    Silence,
}

#[derive(Clone, Debug)]
pub struct Layers {
    /// Landlock confines files.
    pub(super) landlock: bool,
    /// Landlock also keeps signals inside the sandbox (Linux 6.12).
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(super) scoped_signals: bool,
    pub(super) seccomp: bool,
    pub(super) run_as: RunAs,
    /// The kernel counts each program's processes apart from everyone else's.
    pub(super) counts_processes: bool,
    pub(super) sight: Sight,
}

/// One line of `grade doctor`.
pub struct Layer {
    pub name: &'static str,
    pub active: bool,
    pub guards: &'static str,
    /// What goes unguarded without it, and how to get it.
    pub without: &'static str,
}

impl Layers {
    /// The layers that `try_layers` finds to work, less those that are switched off.
    pub(super) fn find(try_layers: fn() -> Self) -> Result<Self> {
        let off = std::env::var(SWITCH).unwrap_or_default();
        let off: Vec<&str> = off.split(',').filter(|name| !name.is_empty()).collect();
        if let Some(unknown) = off.iter().find(|name| !NAMES.contains(name)) {
            bail!("{SWITCH} names `{unknown}`; the layers are {}", NAMES.join(", "));
        }
        let mut layers = try_layers();
        layers.landlock &= !off.contains(&"landlock");
        layers.scoped_signals &= layers.landlock;
        layers.seccomp &= !off.contains(&"seccomp");
        layers.counts_processes &= !off.contains(&"process-count");
        if !layers.counts_processes && layers.run_as == RunAs::Namespace {
            layers.run_as = RunAs::Grader;
        }
        if off.contains(&"proc") {
            layers.sight = Sight::Silence;
        } else if off.contains(&"proc-syscall") && layers.sight == Sight::SystemCalls {
            layers.sight = Sight::States;
        }
        Ok(layers)
    }

    pub(super) const NONE: Self = Self {
        landlock: false,
        scoped_signals: false,
        seccomp: false,
        run_as: RunAs::Grader,
        counts_processes: false,
        sight: Sight::Silence,
    };

    /// Whether a program would run as root, because the grader can turn it into nobody else.
    pub fn would_run_as_root(&self) -> bool {
        #[cfg(target_os = "linux")]
        let is_root = super::sandbox::user::is_root();
        #[cfg(not(target_os = "linux"))]
        let is_root = rustix::process::geteuid().is_root();
        is_root && !self.run_as.is_another_user()
    }

    /// Whether a program can leave a file outside its folder, for a later game to read.
    pub fn lets_games_share_files(&self) -> bool {
        !self.landlock
    }

    /// Whether programs can get to `path`. As another user they may be kept out of root's folders.
    pub fn can_reach(&self, path: &Path) -> bool {
        #[cfg(target_os = "linux")]
        if !super::sandbox::user::capability_to_reach_tools(
            self.run_as,
            self.landlock,
            self.seccomp,
        )
        .is_empty()
        {
            return true;
        }
        !self.run_as.is_another_user() || path.ancestors().all(is_open_to_everyone)
    }

    pub fn list(&self) -> [Layer; 4] {
        [
            Layer {
                name: "Landlock",
                active: self.landlock,
                guards: "programs read and write only their own files",
                without: "programs can read and change your files (it needs Linux 5.13 with Landlock enabled)",
            },
            Layer {
                name: "seccomp",
                active: self.seccomp,
                guards: "programs cannot use the network or outlive their game",
                without: "programs can use the network and outlive their game (it needs Linux on x86-64, ARM64 or RISC-V)",
            },
            Layer {
                name: "process count",
                active: self.counts_processes,
                guards: "the kernel caps each program's processes",
                without: "a fork bomb is stopped only once it is seen (it needs root, or user namespaces on Linux 5.14)",
            },
            Layer {
                name: "wait detection",
                active: self.sight == Sight::SystemCalls,
                guards: "the grader sees when a program waits for input",
                without: "a pause is taken for a prompt, which is slower and less sure (it needs /proc/PID/syscall)",
            },
        ]
    }

    /// One sentence on what is missing, if anything is.
    pub fn shortfall(&self) -> Option<String> {
        let missing = self.list().into_iter().filter(|layer| !layer.active);
        let missing: Vec<String> =
            missing.map(|layer| format!("without {}, {}", layer.name, layer.without)).collect();
        if missing.is_empty() { None } else { Some(missing.join("; ")) }
    }
}

fn is_open_to_everyone(path: &Path) -> bool {
    const OTHERS_MAY_ENTER_OR_RUN: u32 = 0o001;
    path.metadata().is_ok_and(|found| found.permissions().mode() & OTHERS_MAY_ENTER_OR_RUN != 0)
}
