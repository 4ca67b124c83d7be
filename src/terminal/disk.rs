//! How much of the disk one game uses, and how much is left for the others.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// With less than this free, a program's ordinary write may already have failed.
const NEARLY_FULL: u64 = 64 * 1024;
/// The least that a file or a folder is counted as, so that many empty ones add up too.
const BLOCK: u64 = 4096;

/// The bytes that the files under `folder` take.
pub fn used_in(folder: &Path) -> u64 {
    let mut used = 0;
    let mut unread = vec![folder.to_owned()];
    while let Some(next) = unread.pop() {
        for entry in fs::read_dir(next).into_iter().flatten().flatten() {
            let Ok(file) = entry.metadata() else { continue };
            used += file.len().max(BLOCK);
            if file.is_dir() {
                unread.push(entry.path());
            }
        }
    }
    used
}

/// The bytes in files that a process has deleted but still holds open. No folder lists them.
pub fn held_open_by(process: i32) -> u64 {
    let descriptors = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    descriptors
        .filter_map(|descriptor| fs::metadata(descriptor.path()).ok())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| file.len())
        .sum()
}

/// The bytes that can still be written to the disk that holds `folder`.
fn free_space(folder: &Path) -> u64 {
    let Ok(disk) = rustix::fs::statvfs(folder) else { return u64::MAX };
    // A disk with no fixed size, or no fixed number of files, gives 0 for the total.
    if disk.f_files > 0 && disk.f_favail == 0 {
        0
    } else if disk.f_blocks == 0 {
        u64::MAX
    } else {
        disk.f_bavail.saturating_mul(disk.f_frsize)
    }
}

pub fn is_full(folder: &Path) -> bool {
    free_space(folder) < NEARLY_FULL
}
