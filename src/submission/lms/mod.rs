//! Who handed in which files, in a folder or in a download from an LMS.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Language;
use super::archive::{self, Allowance};
use super::files::walk;
use crate::terminal::Scratch;
use crate::text::{self, pattern};

mod brightspace;
mod canvas;
mod gradescope;

/// One student's hand-in. The files stay on disk until it is graded.
#[derive(Clone, Debug, Default)]
pub struct HandIn {
    pub id: String,
    pub name: String,
    pub late: bool,
    pub files: Vec<(String, PathBuf)>,
    /// What became of files that are not graded.
    pub notes: Vec<String>,
    /// Orders one student's attempts.
    attempt: String,
}

pub struct Download {
    /// `Canvas`, `Moodle` and so on, or `a folder`.
    pub layout: &'static str,
    pub hand_ins: Vec<HandIn>,
}

/// What one file's path says about its owner.
#[derive(Default)]
struct Claim {
    id: String,
    name: String,
    late: bool,
    attempt: String,
    /// Orders the files of one attempt, where the LMS numbers or dates them as they come.
    order: Option<u64>,
    /// The name that the student gave it. Empty for a file that the LMS itself wrote.
    file: String,
}

type Layout = (&'static str, fn(&str) -> Option<Claim>);

/// Canvas comes last because its names are the least distinct.
const LAYOUTS: [Layout; 5] = [
    ("Moodle", moodle),
    ("Blackboard", blackboard),
    ("Brightspace", brightspace::claim),
    ("Gradescope", gradescope::claim),
    ("Canvas", canvas::claim),
];

/// Reads a download. A zip is unpacked into `scratch`, and whatever is under `skip` is left out.
/// `known_ids` holds the ids in the gradebook, if there is one.
pub fn read(
    path: &Path,
    scratch: &Scratch,
    skip: &[PathBuf],
    known_ids: &HashSet<String>,
) -> Result<Download> {
    ensure!(path.exists(), "there is no file or folder named {}", path.display());
    let mut root = if path.is_dir() { path.canonicalize()? } else { unpack(path, scratch)? };
    let mut files = walk(&root)?;
    files.retain(|(_, path)| !skip.iter().any(|skip| path.starts_with(skip)));
    let layout = loop {
        let fits = |(_, claim): &&Layout| {
            let claims: Vec<Claim> = files.iter().filter_map(|(name, _)| claim(name)).collect();
            // `ada_2031_10_a.c` and `bo_2031_10_a.c` only look like Canvas: one id has two names.
            let mut names = BTreeMap::new();
            let is_consistent = claims
                .iter()
                .all(|claim| *names.entry(&claim.id).or_insert(&claim.name) == &claim.name);
            2 * claims.len() >= files.len().max(1) && is_consistent
        };
        let layout = LAYOUTS.iter().find(fits);
        // Zipping a folder wraps everything in its name. A class of one student looks the same,
        // so a folder on disk is opened only if an LMS's names lie inside.
        let wrapper =
            files.first().and_then(|(name, _)| Some(format!("{}/", name.split_once('/')?.0)));
        let wrapper = wrapper.filter(|wrapper| {
            layout.is_none() && files.iter().all(|(name, _)| name.starts_with(wrapper))
        });
        let Some(wrapper) = wrapper else { break layout };
        let known = |(name, _): &(String, _)| {
            let mut inside = name.match_indices('/').map(|(slash, _)| &name[slash + 1..]);
            inside.any(|inside| LAYOUTS.iter().any(|(_, claim)| claim(inside).is_some()))
        };
        if path.is_dir() && !files.iter().any(known) {
            break layout;
        }
        files.iter_mut().for_each(|(name, _)| *name = name[wrapper.len()..].into());
        root.push(wrapper);
    };
    let (layout, claim) = layout.copied().unwrap_or(("a folder", |_| None));
    let mut hand_ins = if layout == "Canvas" {
        let ids = canvas::Ids::learn(files.iter().map(|(name, _)| &**name), known_ids);
        group(files, |path| ids.claim(path))
    } else {
        group(files, claim)
    };
    hand_ins.extend(empty_folders(&root, &hand_ins, skip, claim)?);
    match layout {
        "Gradescope" => gradescope::name_submitters(&mut hand_ins, &root)?,
        "Blackboard" => hand_ins.iter_mut().for_each(read_receipt),
        "Brightspace" => hand_ins.iter_mut().for_each(brightspace::merge_uploads),
        "Canvas" => hand_ins.iter_mut().for_each(canvas::undo_renaming),
        _ => {}
    }
    hand_ins.iter_mut().for_each(|hand_in| hand_in.files.retain(|(name, _)| !name.is_empty()));
    hand_ins.sort_by(|a, b| a.id.cmp(&b.id));
    ensure!(!hand_ins.is_empty(), "{} holds no submissions", path.display());
    Ok(Download { layout, hand_ins })
}

fn unpack(path: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let zip = BufReader::new(
        fs::File::open(path).with_context(|| format!("cannot open {}", path.display()))?,
    );
    let unzipped = archive::unzip(zip, &mut { Allowance::CLASS }, |name, content| {
        let name = name.split('/').map(shortened).collect::<Vec<_>>().join("/");
        if name.ends_with('/') {
            return Ok(fs::create_dir_all(scratch.path().join(name))?);
        }
        io::copy(content, &mut fs::File::create(scratch.put(&name, &[])?)?)?;
        Ok(())
    });
    unzipped.with_context(|| format!("cannot use {}", path.display()))?;
    Ok(scratch.path().into())
}

/// A name that fits a file system's 255 bytes. The ids are at its start, and the extension at its end.
fn shortened(name: &str) -> String {
    if name.len() <= 255 {
        return name.into();
    }
    let hash = text::fingerprint([(name, &[][..])]);
    format!(
        "{}{}{}",
        &name[..name.floor_char_boundary(160)],
        &hash[..8],
        &name[name.ceil_char_boundary(name.len() - 80)..]
    )
}

/// Joins each student's files, and keeps the latest attempt.
fn group(files: Vec<(String, PathBuf)>, claim: impl Fn(&str) -> Option<Claim>) -> Vec<HandIn> {
    let recognised = files.iter().any(|(name, _)| claim(name).is_some());
    let mut claims: Vec<(Claim, PathBuf)> = files
        .into_iter()
        .filter(|(name, _)| {
            !(recognised && ["index.html", gradescope::METADATA].contains(&name.as_str()))
        })
        .map(|(name, path)| (claim(&name).unwrap_or_else(|| plain(&name)), path))
        .collect();
    claims.sort_by_key(|(claim, _)| claim.order);
    let mut students: BTreeMap<String, HandIn> = BTreeMap::new();
    for (Claim { id, name, late, attempt, file, .. }, path) in claims {
        let hand_in = students.entry(id.clone()).or_default();
        if hand_in.files.is_empty() || attempt > hand_in.attempt {
            *hand_in = HandIn { id, name, late, attempt, ..HandIn::default() };
        } else if attempt < hand_in.attempt {
            continue;
        }
        hand_in.late |= late;
        hand_in.files.push((file, path));
    }
    students.into_values().collect()
}

/// A file or a folder that is named for its student.
fn plain(path: &str) -> Claim {
    let (student, file) = path.split_once('/').unwrap_or((path, path));
    Claim { id: student.into(), name: student.into(), file: file.into(), ..Claim::default() }
}

/// A student whose folder is empty still gets a row.
fn empty_folders(
    root: &Path,
    found: &[HandIn],
    skip: &[PathBuf],
    claim: fn(&str) -> Option<Claim>,
) -> Result<Vec<HandIn>> {
    let folders = fs::read_dir(root)?.flatten().filter(|entry| {
        entry.path().is_dir() && !skip.iter().any(|skip| skip.starts_with(entry.path()))
    });
    let names = folders.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let paths = names.filter(|name| !archive::is_clutter(name)).map(|name| format!("{name}/file"));
    let owners = paths.map(|path| claim(&path).unwrap_or_else(|| plain(&path)));
    let mut missing: BTreeMap<String, String> =
        owners.map(|owner| (owner.id, owner.name)).collect();
    found.iter().for_each(|hand_in| _ = missing.remove(&hand_in.id));
    Ok(missing.into_iter().map(|(id, name)| HandIn { id, name, ..HandIn::default() }).collect())
}

/// `Ada Quill_7301_assignsubmission_file/moo.cpp`, with or without folders.
fn moodle(path: &str) -> Option<Claim> {
    let found = pattern!(r"^([^/]*?)(?:_([0-9]+))?_assignsubmission_[a-z]+(?:_?/|_)(.+)$")
        .captures(path)?;
    let id = found.get(2).map_or(&found[1], |id| id.as_str());
    Some(Claim { id: id.into(), name: found[1].into(), file: found[3].into(), ..Claim::default() })
}

/// `Moo_aquill_attempt_2031-02-03-14-05-09_moo.cpp`, and a receipt that ends `-09.txt`. The word
/// `attempt` is translated.
fn blackboard(path: &str) -> Option<Claim> {
    let found = pattern!(r"^[^/]*?_([^/]+?)_[^_/0-9]+_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)$")
        .captures(path)?;
    let file = found.get(3).map_or("", |file| file.as_str()).into();
    Some(Claim {
        id: found[1].into(),
        name: found[1].into(),
        attempt: found[2].into(),
        file,
        ..Claim::default()
    })
}

/// A receipt has the student's name, and the files' names before Blackboard mangled them. Its
/// labels are translated, so it is read by its form.
fn read_receipt(hand_in: &mut HandIn) {
    let receipt = hand_in
        .files
        .iter()
        .find(|(name, _)| name.is_empty())
        .filter(|(_, path)| !path.is_symlink());
    let Some(receipt) = receipt.and_then(|(_, path)| fs::read(path).ok()) else { return };
    let receipt = text::decode(&receipt);
    let values: Vec<&str> =
        receipt.lines().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
    if let Some((name, id)) = values.first().and_then(|who| who.strip_suffix(')')?.rsplit_once('('))
    {
        hand_in.name = name.trim().into();
        // An assignment's title may hold `_`, and only the receipt says where the username starts.
        if hand_in.id.ends_with(&format!("_{id}")) {
            hand_in.id = id.into();
        }
    }
    for (name, path) in hand_in.files.iter_mut().filter(|(name, _)| !name.is_empty()) {
        let stored =
            values.windows(2).find(|pair| path.file_name().is_some_and(|file| file == pair[1]));
        if let Some(original) = stored
            .map(|pair| pair[0])
            .filter(|name| !name.contains('/') && name.contains(char::is_alphanumeric))
        {
            *name = original.into();
        }
    }
}

/// A file's language and text, if it is source.
fn source_code(name: &str, path: &Path) -> Option<(Language, String)> {
    let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    Some((Language::of(name).filter(|_| is_file)?, text::decode(&fs::read(path).ok()?)))
}
