//! Running one program: its terminal, clock, limits and sandbox.
//!
//! The processes:
//!
//! ```text
//! grade ── janitor              its own session; reads a pipe that only `grade` writes
//!       ├─ program ── children  a session and process group for each run
//!       └─ program ...
//! ```
//!
//! Between `fork` and `exec` a child tells the janitor its process group, then confines itself.
//! A failure there comes back through a pipe as an `Err`: the grader's trouble.
//! Whatever the program does after that is an `Ending`: the student's result.
//!
//! A run ends with a kill of its group, which the system-call filter keeps anything from leaving.
//! If `grade` dies instead, the pipe closes, and the janitor kills the groups and removes the
//! scratch folder.

mod census;
mod child;
mod disk;
pub mod inherited;
mod janitor;
mod layers;
mod limits;
mod pipes;
#[cfg(target_os = "linux")]
mod sandbox;
mod session;
#[allow(unsafe_code)]
mod sys;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use janitor::Janitor;
pub use layers::Layers;
pub use limits::{Limits, MIB};
pub use pipes::Pace;
pub use session::{Played, Session};

/// How to start a program or a compiler.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    /// What it may read besides the system's files.
    pub readable: Vec<PathBuf>,
    /// A sanitizer reserves terabytes at the start, so only the memory in use can be limited.
    pub sanitized: bool,
    /// At a terminal, its standard error is collected apart, and is not part of the transcript.
    pub errors_apart: bool,
    /// It takes the terminal out of line mode only to edit a line itself, as Node does.
    pub edits_lines: bool,
}

/// One run of a [`Launch`].
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub launch: &'a Launch,
    pub limits: Limits,
    /// The working folder, and the only place where it may write.
    pub folder: &'a Path,
    /// Sets the clock. `None` leaves the real one.
    pub seed: Option<u32>,
}

/// Starts programs, and answers for leaving none behind.
pub struct Runner {
    root: PathBuf,
    times_disk_was_full: AtomicUsize,
    layers: Layers,
    janitor: Janitor,
    /// The preloaded clock, where the platform has it.
    clock: Option<PathBuf>,
    /// What the instructor lets every program read.
    shared: Vec<PathBuf>,
}

impl Runner {
    /// Must be called before any thread is started, because it forks.
    pub fn new(shared: Vec<PathBuf>) -> Result<Self> {
        inherited::raise_soft_limits();
        let layers = Layers::find()?;
        #[cfg(target_os = "linux")]
        sys::schedule_as_batch();
        let mut parent = std::env::temp_dir();
        // LD_PRELOAD cannot name a path with a space or a colon.
        let is_unreachable = parent.canonicalize().is_ok_and(|real| !layers.can_reach(&real));
        if parent.to_string_lossy().contains([' ', ':']) || is_unreachable {
            parent = "/tmp".into();
        }
        let advice = || {
            format!(
                "cannot use {} for scratch files; set TMPDIR to another folder",
                parent.display()
            )
        };
        let parent = parent.canonicalize().with_context(advice)?;
        #[cfg(target_os = "linux")]
        anyhow::ensure!(
            !rustix::fs::statvfs(&parent)?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC),
            "{}: it is mounted noexec",
            advice()
        );
        let private = fs::Permissions::from_mode(0o700);
        let root =
            tempfile::Builder::new().prefix("playgrade-").permissions(private).tempdir_in(&parent);
        let root = root.with_context(advice)?.keep();
        let janitor = Janitor::hire(&root).context("cannot start the clean-up process")?;
        let mut runner =
            Self { root, times_disk_was_full: 0.into(), layers, janitor, clock: None, shared };
        runner.let_programs_in().with_context(advice)?;
        runner.clock = runner.unpack_clock().with_context(advice)?;
        Ok(runner)
    }

    /// Programs that run as other users may pass through the scratch folder, but not list it.
    fn let_programs_in(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if let Some(other) = sandbox::user::OtherUser::for_this_thread(self.layers.run_as) {
            std::os::unix::fs::chown(&self.root, None, Some(other.group))?;
            fs::set_permissions(&self.root, fs::Permissions::from_mode(0o710))?;
        }
        Ok(())
    }

    /// The folder that holds the scratch folder, for messages.
    pub fn scratch_disk(&self) -> &Path {
        self.root.parent().unwrap_or(&self.root)
    }

    fn watch_disk(&self) {
        if disk::is_full(&self.root) {
            self.times_disk_was_full.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// If this has grown since a program started, one of its writes may have failed.
    pub fn times_disk_was_full(&self) -> usize {
        self.times_disk_was_full.load(Ordering::Relaxed)
    }

    #[cfg(target_os = "linux")]
    fn unpack_clock(&self) -> Result<Option<PathBuf>> {
        let path = self.root.join("clock.so");
        fs::write(&path, include_bytes!(concat!(env!("OUT_DIR"), "/clock.so")))?;
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755))?;
        Ok(Some(path))
    }

    #[cfg(not(target_os = "linux"))]
    fn unpack_clock(&self) -> Result<Option<PathBuf>> {
        Ok(None)
    }

    pub fn layers(&self) -> &Layers {
        &self.layers
    }

    pub fn shared(&self) -> &[PathBuf] {
        &self.shared
    }

    /// Whether programs can be given a clock on this platform.
    pub fn sets_clocks(&self) -> bool {
        self.clock.is_some()
    }

    /// A new, empty folder, removed when the value is dropped.
    pub fn scratch(&self) -> Result<Scratch> {
        // Without Landlock, only its name keeps one program out of another's folder.
        let path = self.root.join(format!("{:016x}", rand::random::<u64>()));
        janitor::unless_interrupted(|| fs::create_dir(&path)).with_context(|| {
            format!("cannot make a scratch folder in {}", self.scratch_disk().display())
        })?;
        // Under root, programs run as a spare user. The parent folder keeps other users out.
        fs::set_permissions(&path, fs::Permissions::from_mode(0o777))?;
        Ok(Scratch(path))
    }
}

/// A folder that lasts for one build or one game.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file that the sandboxed program may read and change.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.0.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
            fs::write(&path, bytes)?;
            let mut made = path.ancestors().take_while(|made| *made != self.0);
            made.try_for_each(|made| fs::set_permissions(made, fs::Permissions::from_mode(0o777)))
        };
        janitor::unless_interrupted(write)
            .with_context(|| format!("cannot write the scratch file {}", path.display()))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        janitor::remove(&self.0);
    }
}
