//! Files that a command makes, without ever overwriting one.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};

pub struct NewFile {
    pub name: String,
    pub bytes: Vec<u8>,
    is_program: bool,
}

impl NewFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_program: false }
    }

    pub fn program(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { is_program: true, ..Self::new(name, bytes) }
    }

    /// Its Unix permissions.
    pub fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// Writes all of `files` into `folder`, or none if one is there already.
pub fn write_new(folder: &Path, files: &[NewFile]) -> Result<()> {
    for file in files {
        let path = folder.join(&file.name);
        if path.symlink_metadata().is_ok() {
            bail!("{} is there already; nothing was written", path.display());
        }
    }
    for file in files {
        let path = folder.join(&file.name);
        create(&path, file).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn create(path: &Path, file: &NewFile) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut created =
        fs::File::options().write(true).create_new(true).mode(file.mode()).open(path)?;
    created.write_all(&file.bytes)
}
