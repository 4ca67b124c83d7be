//! Listing the files in a folder on disk.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use super::clutter;

/// A file that has not been read yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileOnDisk {
    /// A relative path, with `/` between its parts. An LMS may store the file under another name.
    pub name: String,
    pub path: PathBuf,
}

/// Everything under `folder` but clutter, in order of name. Links are listed and not followed.
pub fn walk(folder: &Path) -> Result<Vec<FileOnDisk>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !is_left_out(entry)) {
        let entry = entry.map_err(|error| cannot_read(error, folder))?;
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().into_owned();
            files.push(FileOnDisk { name, path: entry.into_path() });
        }
    }
    files.sort();
    Ok(files)
}

fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    clutter::is_clutter(&name)
        || clutter::is_tool_folder(&name, |path| entry.path().with_file_name(path).exists())
}

/// walkdir's own message would name the path a second time.
fn cannot_read(error: walkdir::Error, folder: &Path) -> Error {
    let message = format!("cannot read {}", error.path().unwrap_or(folder).display());
    match error.into_io_error() {
        Some(cause) => Error::new(cause).context(message),
        None => Error::msg(message),
    }
}

/// Writes files of these names and texts under `root`, and lists them in the order given.
#[cfg(test)]
pub fn write_files(root: &Path, files: &[(&str, &str)]) -> Vec<FileOnDisk> {
    let mut written = Vec::new();
    for &(name, text) in files {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        written.push(FileOnDisk { name: name.into(), path });
    }
    written
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clutter_is_left_out_and_links_are_not_followed() {
        // The temporary folder's own name starts with a dot, which must not make it clutter.
        let root = tempfile::tempdir().unwrap();
        let names = ["src/b.c", "a.c", ".git/HEAD", "target/CACHEDIR.TAG", "target/c.c"];
        write_files(root.path(), &names.map(|name| (name, "")));
        std::os::unix::fs::symlink("src", root.path().join("link")).unwrap();
        let found: Vec<_> = walk(root.path()).unwrap().into_iter().map(|file| file.name).collect();
        assert_eq!(found, ["a.c", "link", "src/b.c"]);
    }
}
