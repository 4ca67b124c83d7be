//! How much of the disk one game uses, and how much is left for the others.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

/// With less than this free, a program's ordinary write may already have failed.
const NEARLY_FULL: u64 = 64 * 1024;
/// The least that a file or a folder is counted as, so that many empty ones add up too.
const BLOCK: u64 = 4096;
/// No path can name anything deeper, and a walk without end would keep the grader from its watch.
const DEEPEST_FOLDER: usize = 2048;

/// The bytes that the files under `folder` take.
pub fn used_in(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(DEEPEST_FOLDER).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_file_or_a_link_counts_as_a_block() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("empty"), "").unwrap();
        fs::write(folder.path().join("large"), [0; 10_000]).unwrap();
        std::os::unix::fs::symlink("large", folder.path().join("link")).unwrap();
        assert_eq!(used_in(folder.path()), 10_000 + 2 * BLOCK);
    }
}
