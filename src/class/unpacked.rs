//! `submissions/ID/`: each hand-in as it was graded, for people and for other tools.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::submission::{File, FileOnDisk, Submission};
use crate::text::fingerprint;

/// The files that can be written under a folder. A name such as `..` cannot.
pub fn writable(submission: &Submission) -> Vec<&File> {
    const LONGEST_NAME: usize = 255;
    let is_plain = |part| matches!(part, Component::Normal(name) if name.len() <= LONGEST_NAME);
    let mut files: Vec<&File> = Vec::new();
    for file in &submission.files {
        let path = Path::new(&file.name);
        let is_taken = files.iter().any(|other| path.starts_with(&other.name));
        if !file.name.is_empty()
            && !file.name.contains('\0')
            && path.components().all(is_plain)
            && !is_taken
        {
            files.push(file);
        }
    }
    files
}

pub fn hash_of(files: &[&File]) -> String {
    fingerprint(files.iter().map(|file| (&*file.name, &*file.bytes)))
}

/// The hash of all that is in a folder now, to tell whether someone has changed it.
pub fn hash_of_folder(folder: &Path) -> Option<String> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.ok()?;
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(folder).ok()?.to_string_lossy().into_owned();
            files.push(File { name, bytes: fs::read(entry.path()).ok()? });
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Some(hash_of(&Vec::from_iter(&files)))
}

/// Whether `folder` has these files. It may have others too, such as a program that a marker built.
pub fn has(folder: &Path, files: &[&File]) -> bool {
    files
        .iter()
        .all(|file| fs::read(folder.join(&file.name)).is_ok_and(|bytes| bytes == file.bytes))
}

pub fn write(folder: &Path, files: &[&File]) -> Result<()> {
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, &file.bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

pub fn read(folder: &Path, names: &[String]) -> Result<Submission> {
    let on_disk = |name: &String| FileOnDisk { name: name.clone(), path: folder.join(name) };
    Submission::gather(&Vec::from_iter(names.iter().map(on_disk)))
}

#[test]
fn no_file_is_written_outside_the_folder_or_over_another() {
    let files = ["..", "/etc/a", "a", "a", "a/b", "c/d"]
        .map(|name| File { name: name.into(), bytes: Vec::new() });
    let submission = Submission { files: files.into(), unreadable: None };
    assert_eq!(Vec::from_iter(writable(&submission).iter().map(|file| &file.name)), ["a", "c/d"]);
}
