//! Letting several markers, and a run of the grader, use one folder without loss.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::class::file_names::PRIVATE;

/// No other `grade class` may start here for as long as the file that this gives stays open.
pub fn claim_for_grading(path: &Path) -> Result<File> {
    let lock = lock_file(path, "lock")?;
    // Some network disks have no locks, which is no reason to stop.
    if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        bail!("another grade is writing to {}", path.display());
    }
    Ok(lock)
}

/// Waits until nobody else is changing the marks, and keeps them waiting while the file stays open.
pub fn wait_for_turn(path: &Path) -> Result<File> {
    let lock = lock_file(path, "turn")?;
    match lock.lock() {
        Err(error)
            if error.kind() != std::io::ErrorKind::Unsupported
                && error.raw_os_error() != Some(libc::ENOLCK) =>
        {
            Err(error).with_context(|| format!("cannot lock {}", path.display()))
        }
        _ => Ok(lock),
    }
}

/// Writes a file of decisions, which nothing could make again, whole or not at all. It reaches the disk
/// before it takes the old one's place, keeps that one's permissions, and follows a link.
pub fn replace_persons_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let path = path.canonicalize().unwrap_or(path.into());
        let mut draft = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(path.parent().unwrap_or(&path))?;
        if let Ok(old) = fs::metadata(&path) {
            // Markers share the file by its group, which a new file need not have.
            let _ = std::os::unix::fs::fchown(draft.as_file(), None, Some(old.gid()));
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Another marker may own the file, and reading it is enough to lock it.
fn lock_file(folder: &Path, name: &str) -> Result<File> {
    let path = folder.join(PRIVATE).join(name);
    File::create(&path)
        .or_else(|error| File::open(&path).map_err(|_| error))
        .with_context(|| format!("cannot write {}", path.display()))
}
