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
    folders: AtomicUsize,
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
        let layers = Layers::find()?;
        #[cfg(target_os = "linux")]
        sys::schedule_as_batch();
        let mut parent = std::env::temp_dir();
        // LD_PRELOAD cannot name a path with a space or a colon.
        if parent.to_string_lossy().contains([' ', ':']) {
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
        let mut runner = Self { root, folders: 0.into(), layers, janitor, clock: None, shared };
        runner.clock = runner.unpack_clock()?;
        Ok(runner)
    }

    #[cfg(target_os = "linux")]
    fn unpack_clock(&self) -> Result<Option<PathBuf>> {
        let path = self.root.join("clock.so");
        fs::write(&path, include_bytes!(concat!(env!("OUT_DIR"), "/clock.so")))?;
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
        let path = self.root.join(self.folders.fetch_add(1, Ordering::Relaxed).to_string());
        janitor::unless_interrupted(|| fs::create_dir(&path))
            .context("cannot make a scratch folder")?;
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
            .with_context(|| format!("cannot copy {name} to a scratch folder"))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        janitor::remove(&self.0);
    }
}
