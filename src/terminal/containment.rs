//! What every run shares: the guards, the janitor, the clock and the disk.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use super::disk;
use super::janitor::Janitor;
use super::layers::Layers;

pub struct Containment {
    /// The folder that holds all scratch folders.
    pub root: PathBuf,
    times_disk_was_full: AtomicUsize,
    pub layers: Layers,
    pub janitor: Janitor,
    /// The preloaded clock, where the platform has it.
    pub clock: Option<PathBuf>,
    /// What the instructor lets every program read.
    pub shared: Vec<PathBuf>,
}

impl Containment {
    /// Must be called before any thread is started, because it forks.
    pub fn new(layers: Layers, shared: Vec<PathBuf>) -> Result<Self> {
        let temp_folder = temp_folder(&layers);
        let advice = format!(
            "cannot use {} for scratch files; set TMPDIR to another folder",
            temp_folder.display()
        );
        let root = make_root(&temp_folder).context(advice.clone())?;
        let janitor = Janitor::hire(&root).context("cannot start the clean-up process")?;
        let mut containment =
            Self { root, times_disk_was_full: 0.into(), layers, janitor, clock: None, shared };
        containment.let_programs_in().context(advice.clone())?;
        containment.clock = containment.unpack_clock().context(advice)?;
        Ok(containment)
    }

    /// Programs that run as other users may pass through the scratch folder, but not list it.
    fn let_programs_in(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        if let Some(other) = super::sandbox::user::OtherUser::for_this_thread(self.layers.run_as) {
            std::os::unix::fs::chown(&self.root, None, Some(other.group))?;
            fs::set_permissions(&self.root, fs::Permissions::from_mode(0o710))?;
        }
        Ok(())
    }

    pub fn watch_disk(&self) {
        if disk::is_full(&self.root) {
            self.times_disk_was_full.fetch_add(1, Ordering::Relaxed);
        }
    }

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
}

/// The system's folder for temporary files, or `/tmp` if programs could not use that one.
fn temp_folder(layers: &Layers) -> PathBuf {
    let folder = std::env::temp_dir();
    let is_unreachable = folder.canonicalize().is_ok_and(|real| !layers.can_reach(&real));
    // LD_PRELOAD cannot name a path with a space or a colon.
    if folder.to_string_lossy().contains([' ', ':']) || is_unreachable {
        "/tmp".into()
    } else {
        folder
    }
}

/// Makes a private folder, which the janitor is to remove.
fn make_root(temp_folder: &Path) -> Result<PathBuf> {
    let parent = temp_folder.canonicalize()?;
    #[cfg(target_os = "linux")]
    anyhow::ensure!(
        !rustix::fs::statvfs(&parent)?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC),
        "it is mounted noexec"
    );
    let private = fs::Permissions::from_mode(0o700);
    Ok(tempfile::Builder::new()
        .prefix("playgrade-")
        .permissions(private)
        .tempdir_in(&parent)?
        .keep())
}
