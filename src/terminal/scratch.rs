//! Folders that programs are built and played in.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::janitor;

/// A folder that lasts for one build or one game.
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    pub(super) fn new_in(root: &Path) -> Result<Self> {
        // Without Landlock, only its name keeps one program out of another's folder.
        let path = root.join(format!("{:016x}", rand::random::<u64>()));
        janitor::unless_interrupted(|| fs::create_dir(&path)).with_context(|| {
            format!("cannot make a scratch folder in {}", root.parent().unwrap_or(root).display())
        })?;
        open_to_programs(&path)?;
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file that the sandboxed program may read and change.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let file = self.path.join(name);
        janitor::unless_interrupted(|| self.write(&file, bytes))
            .with_context(|| format!("cannot write the scratch file {}", file.display()))?;
        Ok(file)
    }

    /// Removes all that is in it. Says whether that worked.
    pub(super) fn clear(&self) -> bool {
        let Ok(entries) = fs::read_dir(&self.path) else { return false };
        entries.into_iter().all(|entry| {
            entry.is_ok_and(|entry| {
                fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path())).is_ok()
            })
        })
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(file.parent().unwrap_or(&self.path))?;
        fs::write(file, bytes)?;
        file.ancestors().take_while(|made| *made != self.path).try_for_each(open_to_programs)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        janitor::remove(&self.path);
    }
}

/// Under root, programs run as a spare user. The folder above all scratch folders keeps others out.
fn open_to_programs(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o777))
}
