//! From a zip or a folder to a hand-in for each student.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::hand_in::{Claim, HandIn};
use super::layout::Layout;
use super::{blackboard, brightspace, canvas, gradescope};
use crate::submission::archive::{self, Allowance};
use crate::submission::clutter::is_clutter;
use crate::submission::file::inner_paths;
use crate::submission::folder::{FileOnDisk, walk};
use crate::terminal::Scratch;
use crate::text;

/// The files that an LMS writes beside the students' own.
const LMS_OWN_FILES: [&str; 2] = ["index.html", gradescope::METADATA];

/// The most bytes that a file system allows in a name.
const LONGEST_NAME: usize = 255;
/// A longer name keeps its start, where the ids are, and its end, where the extension is.
const KEPT_START: usize = 160;
const KEPT_END: usize = 80;
/// A hash in place of the middle keeps two such names apart.
const HASH_DIGITS: usize = 8;

pub struct Download {
    pub layout: Layout,
    pub hand_ins: Vec<HandIn>,
}

/// Reads a download. A zip is unpacked into `scratch`, and whatever is under `skip` is left out.
/// `known_ids` holds the ids in the gradebook, if there is one.
pub fn read(
    path: &Path,
    scratch: &Scratch,
    skip: &[PathBuf],
    known_ids: &HashSet<String>,
) -> Result<Download> {
    ensure!(path.exists(), "there is no file or folder named {}", path.display());
    let was_zipped = !path.is_dir();
    let mut root = if was_zipped { unpack(path, scratch)? } else { path.canonicalize()? };
    let mut files = walk(&root)?;
    files.retain(|file| !skip.iter().any(|skipped| file.path.starts_with(skipped)));
    let layout = find_layout(&mut root, &mut files, was_zipped);
    let mut hand_ins = if layout == Layout::Canvas {
        let ids = canvas::UserIds::learn(files.iter().map(|file| &*file.name), known_ids);
        group_by_student(files, |path| ids.claim(path))
    } else {
        group_by_student(files, |path| layout.claim(path))
    };
    hand_ins.extend(empty_folders(&root, &hand_ins, skip, layout)?);
    match layout {
        Layout::Gradescope => gradescope::name_submitters(&mut hand_ins, &root)?,
        Layout::Blackboard => blackboard::tidy(&mut hand_ins, known_ids),
        Layout::Brightspace => hand_ins.iter_mut().for_each(brightspace::merge_uploads),
        Layout::Canvas => hand_ins.iter_mut().for_each(canvas::undo_renaming),
        Layout::Moodle | Layout::Folder => {}
    }
    for hand_in in &mut hand_ins {
        // What the LMS itself wrote has no name, and is not graded.
        hand_in.files.retain(|file| !file.name.is_empty());
    }
    hand_ins.sort_by(|a, b| a.id.cmp(&b.id));
    ensure!(!hand_ins.is_empty(), "{} holds no submissions", path.display());
    Ok(Download { layout, hand_ins })
}

/// Finds the layout, moving `root` and the files' names into any folder that only wraps the rest.
///
/// Zipping a folder wraps everything in its name. A class of one student looks the same, so a
/// folder on disk is opened only if an LMS's names lie inside.
fn find_layout(root: &mut PathBuf, files: &mut [FileOnDisk], was_zipped: bool) -> Layout {
    loop {
        let layout = Layout::of(files);
        if layout != Layout::Folder {
            return layout;
        }
        let Some(wrapper) = folder_around_all(files) else { return layout };
        if !was_zipped
            && !files.iter().any(|file| inner_paths(&file.name).any(Layout::is_from_an_lms))
        {
            return layout;
        }
        for file in files.iter_mut() {
            file.name.drain(..wrapper.len());
        }
        root.push(wrapper);
    }
}

/// The folder that every file is in, with a `/` after it.
fn folder_around_all(files: &[FileOnDisk]) -> Option<String> {
    let (folder, _) = files.first()?.name.split_once('/')?;
    let folder = format!("{folder}/");
    if files.iter().all(|file| file.name.starts_with(&folder)) { Some(folder) } else { None }
}

fn unpack(path: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let zip = fs::File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let mut allowance = Allowance::CLASS;
    let unzipped = archive::unzip(BufReader::new(zip), &mut allowance, |name, content| {
        let name = name.split('/').map(shortened).collect::<Vec<_>>().join("/");
        if name.ends_with('/') {
            fs::create_dir_all(scratch.path().join(name))?;
        } else {
            let empty_file = scratch.put(&name, &[])?;
            io::copy(content, &mut fs::File::create(empty_file)?)?;
        }
        Ok(())
    });
    unzipped.with_context(|| format!("cannot use {}", path.display()))?;
    Ok(scratch.path().into())
}

/// A name that a file system accepts.
fn shortened(name: &str) -> String {
    if name.len() <= LONGEST_NAME {
        return name.into();
    }
    let start = &name[..name.floor_char_boundary(KEPT_START)];
    let end = &name[name.ceil_char_boundary(name.len() - KEPT_END)..];
    let hash = text::fingerprint([(name, &[][..])]);
    format!("{start}{}{end}", &hash[..HASH_DIGITS])
}

/// Joins each student's files, and keeps the latest attempt.
fn group_by_student(
    mut files: Vec<FileOnDisk>,
    claim: impl Fn(&str) -> Option<Claim>,
) -> Vec<HandIn> {
    if files.iter().any(|file| claim(&file.name).is_some()) {
        files.retain(|file| !LMS_OWN_FILES.contains(&&*file.name));
    }
    let mut claims = Vec::new();
    for FileOnDisk { name, path } in files {
        claims.push((claim(&name).unwrap_or_else(|| Claim::plain(&name)), name, path));
    }
    claims.sort_by_key(|(claim, ..)| claim.order);
    let mut students: BTreeMap<String, HandIn> = BTreeMap::new();
    for (Claim { id, name, late, attempt, time, file, .. }, stored_path, path) in claims {
        let hand_in = students.entry(id.clone()).or_default();
        if hand_in.files.is_empty() || attempt > hand_in.attempt {
            *hand_in = HandIn { id, name, late, attempt, ..HandIn::default() };
        } else if attempt < hand_in.attempt {
            continue;
        }
        hand_in.late |= late;
        hand_in.time = time.or(hand_in.time);
        hand_in.stored_paths.push(stored_path);
        hand_in.files.push(FileOnDisk { name: file, path });
    }
    students.into_values().collect()
}

/// A student whose folder is empty still gets a row.
fn empty_folders(
    root: &Path,
    found: &[HandIn],
    skip: &[PathBuf],
    layout: Layout,
) -> Result<Vec<HandIn>> {
    let mut names_by_id = BTreeMap::new();
    for entry in fs::read_dir(root)?.flatten() {
        let folder = entry.file_name().to_string_lossy().into_owned();
        let is_skipped = skip.iter().any(|skipped| skipped.starts_with(entry.path()));
        if entry.path().is_dir() && !is_skipped && !is_clutter(&folder) {
            // The folder belongs to whoever would own a file in it.
            let path = format!("{folder}/file");
            let owner = layout.claim(&path).unwrap_or_else(|| Claim::plain(&path));
            names_by_id.insert(owner.id, owner.name);
        }
    }
    for hand_in in found {
        names_by_id.remove(&hand_in.id);
    }
    Ok(names_by_id.into_iter().map(|(id, name)| HandIn { id, name, ..HandIn::default() }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &[&str]) -> Vec<FileOnDisk> {
        names.iter().map(|&name| FileOnDisk { name: name.into(), path: name.into() }).collect()
    }

    #[test]
    fn a_lone_folder_is_a_wrapper_in_a_zip_and_a_student_on_disk() {
        for (was_zipped, name) in [(true, "a.c"), (false, "ada/a.c")] {
            let mut files = files(&["ada/a.c"]);
            assert_eq!(find_layout(&mut PathBuf::new(), &mut files, was_zipped), Layout::Folder);
            assert_eq!(files[0].name, name);
        }
    }

    #[test]
    fn only_the_latest_attempt_is_kept() {
        let files = files(&[
            "Lab_ada_attempt_2031-02-04-09-00-00_new.c",
            "Lab_ada_attempt_2031-02-03-09-00-00_old.c",
            "index.html",
        ]);
        let hand_ins = group_by_student(files, blackboard::claim);
        assert_eq!(hand_ins.iter().map(HandIn::file_names).collect::<Vec<_>>(), [["new.c"]]);
    }

    #[test]
    fn a_long_name_keeps_its_ids_and_its_extension() {
        let name = shortened(&format!("ada_4021_{}.c", "é".repeat(200)));
        assert!(
            name.len() <= LONGEST_NAME && name.starts_with("ada_4021_") && name.ends_with(".c")
        );
    }
}
