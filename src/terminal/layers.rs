//! Which guards this machine offers. Each is tried, never assumed.

use anyhow::{Result, bail};

/// Turns layers off, to test what happens on a kernel that lacks them.
const SWITCH: &str = "PLAYGRADE_WITHOUT";
const NAMES: [&str; 5] = ["landlock", "seccomp", "process-count", "proc-syscall", "proc"];

/// How the kernel is made to count a run's processes apart from everyone else's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Counting {
    /// Root is exempt from the limit, so its programs run as an unused user.
    SpareUser,
    UserNamespace,
}

/// How the grader learns that a program waits for input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub(super) counting: Option<Counting>,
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
    pub(super) fn find() -> Result<Self> {
        let off = std::env::var(SWITCH).unwrap_or_default();
        let off: Vec<&str> = off.split(',').filter(|name| !name.is_empty()).collect();
        if let Some(unknown) = off.iter().find(|name| !NAMES.contains(name)) {
            bail!("{SWITCH} names `{unknown}`; the layers are {}", NAMES.join(", "));
        }
        let mut layers = Self::offered();
        let wanted = |name| !off.contains(&name);
        layers.landlock &= wanted("landlock");
        layers.scoped_signals &= layers.landlock;
        layers.seccomp &= wanted("seccomp");
        layers.counting = layers.counting.filter(|_| wanted("process-count"));
        if !wanted("proc") {
            layers.sight = Sight::Silence;
        } else if !wanted("proc-syscall") && layers.sight == Sight::SystemCalls {
            layers.sight = Sight::States;
        }
        Ok(layers)
    }

    pub(super) const NONE: Self = Self {
        landlock: false,
        scoped_signals: false,
        seccomp: false,
        counting: None,
        sight: Sight::Silence,
    };

    #[cfg(target_os = "linux")]
    fn offered() -> Self {
        super::sandbox::try_layers()
    }

    #[cfg(not(target_os = "linux"))]
    fn offered() -> Self {
        Self::NONE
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
                active: self.counting.is_some(),
                guards: "the kernel caps each program's processes",
                without: "a fork bomb is stopped only once it is seen (it needs user namespaces, or root outside a container)",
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
            missing.map(|l| format!("without {}, {}", l.name, l.without)).collect();
        (!missing.is_empty()).then(|| missing.join("; "))
    }
}
