//! The output folder: saved reports, and a record of which files in it are the grader's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::class::file_names::{FEEDBACK, PRIVATE, STUDENTS, SUBMISSIONS};
use crate::report::Report;
use crate::text;

const FORMAT: u32 = 1;
const SAVED: &str = ".playgrade/saved";
const LEDGER: &str = ".playgrade/files.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Ledger {
    format: u32,
    /// Each file that is ours, with the hashes that we may have left it with. A hand-in's whole
    /// folder has one entry.
    pub(super) files: BTreeMap<String, Vec<String>>,
}

impl Ledger {
    /// A ledger that a crash or a full disk left damaged still shows that the folder is ours. Each
    /// of `names` is then taken to have been edited, so it is set aside and not overwritten.
    fn read(folder: &Path, names: &[String]) -> Self {
        let Ok(bytes) = fs::read(folder.join(LEDGER)) else {
            return Self { format: FORMAT, files: BTreeMap::new() };
        };
        if let Ok(ledger) = serde_json::from_slice(&bytes) {
            return ledger;
        }
        let files = names.iter().map(|name| (name.clone(), Vec::new())).collect();
        Self { format: OutFolder::stated_format(&bytes).unwrap_or(FORMAT), files }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<R> {
    format: u32,
    report: R,
}

/// A file to write, named by its path within the folder.
pub struct OutFile {
    name: String,
    bytes: Vec<u8>,
}

impl OutFile {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// What was found of an earlier run's files.
#[derive(Default)]
struct EarlierFiles {
    /// These need not be written again.
    up_to_date: BTreeSet<String>,
    /// The new names of those that someone had edited.
    set_aside: Vec<String>,
}

pub struct OutFolder {
    pub path: PathBuf,
    pub(super) ledger: Ledger,
}

impl OutFolder {
    /// Opens or makes the folder, and refuses it if one of `names` is there and is not ours.
    pub fn open(path: &Path, names: &[String]) -> Result<Self> {
        let ledger = Ledger::read(path, names);
        ensure!(ledger.format == FORMAT, "{} was written by a newer grade", path.display());
        if let Some(name) = first_foreign_file(path, names, &ledger) {
            bail!(
                "{} was not written by grade, and would be overwritten; move it, or choose another --out",
                path.join(name).display()
            );
        }
        for folder in [FEEDBACK, STUDENTS, SUBMISSIONS, SAVED].map(|name| path.join(name)) {
            fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        Ok(Self { path: path.into(), ledger })
    }

    /// A file of ours that cannot be read may be a newer grade's, and not damaged at all.
    pub fn stated_format(bytes: &[u8]) -> Option<u32> {
        let json: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        json["format"].as_u64()?.try_into().ok()
    }

    /// A saved report that cannot be read counts as none, so it is simply graded again.
    pub fn saved(&self, key: &str) -> Option<Report> {
        let json = fs::read(self.path.join(saved_name(key))).ok()?;
        let saved: Saved<Report> = serde_json::from_slice(&json).ok()?;
        if saved.format == FORMAT { Some(saved.report) } else { None }
    }

    pub fn save(&self, key: &str, report: &Report) -> Result<()> {
        let json = serde_json::to_vec(&Saved { format: FORMAT, report })?;
        self.replace(&saved_name(key), &json)
    }

    /// Writes `files`, and removes the pages of students who are gone. A file of ours that
    /// someone has edited is set aside first. Gives the names of those set aside.
    pub fn publish(&mut self, files: &[OutFile]) -> Result<Vec<String>> {
        let new_hashes: BTreeMap<String, String> =
            files.iter().map(|file| (file.name.clone(), hash(&file.bytes))).collect();
        let earlier = self.make_way_for(&new_hashes)?;
        // Files are claimed before they are written, so that after a kill they are known to be ours.
        for (name, hash) in &new_hashes {
            self.ledger.files.entry(name.clone()).or_default().push(hash.clone());
        }
        self.write_ledger()?;
        for file in files {
            if !earlier.up_to_date.contains(&file.name) {
                self.replace(&file.name, &file.bytes)?;
            }
        }
        self.ledger.files.retain(|name, _| self.path.join(name).exists());
        for (name, hash) in new_hashes {
            self.ledger.files.insert(name, vec![hash]);
        }
        self.write_ledger()?;
        Ok(earlier.set_aside)
    }

    fn make_way_for(&self, new_hashes: &BTreeMap<String, String>) -> Result<EarlierFiles> {
        let mut earlier = EarlierFiles::default();
        for (name, our_hashes) in &self.ledger.files {
            let path = self.path.join(name);
            let Ok(bytes) = fs::read(&path) else { continue };
            let found = hash(&bytes);
            let is_edited = !our_hashes.contains(&found);
            match new_hashes.get(name) {
                Some(new) if *new == found => {
                    earlier.up_to_date.insert(name.clone());
                }
                Some(_) if is_edited => earlier.set_aside.push(self.set_aside(name)?),
                None if !is_edited && (is_in(name, FEEDBACK) || is_in(name, STUDENTS)) => {
                    fs::remove_file(&path)
                        .with_context(|| format!("cannot remove {}", path.display()))?;
                }
                _ => {}
            }
        }
        Ok(earlier)
    }

    /// Renames `grades.csv` to `grades.edited-1.csv`, or the next name that is free, and gives that.
    pub(super) fn set_aside(&self, name: &str) -> Result<String> {
        let (stem, extension) = match name.rfind('.') {
            Some(dot) if !is_in(name, SUBMISSIONS) => name.split_at(dot),
            _ => (name, ""),
        };
        let new_name = (1..)
            .map(|number| format!("{stem}.edited-{number}{extension}"))
            .find(|new_name| !self.path.join(new_name).exists())
            .expect("the numbers never run out");
        let path = self.path.join(name);
        fs::rename(&path, self.path.join(&new_name))
            .with_context(|| format!("cannot rename {}", path.display()))?;
        Ok(new_name)
    }

    pub(super) fn write_ledger(&self) -> Result<()> {
        self.replace(LEDGER, &serde_json::to_vec(&self.ledger)?)
    }

    /// Writes a file whole or not at all, even if the grader is killed.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let draft = self.path.join(PRIVATE).join(format!(
            "draft-{}-{:?}",
            std::process::id(),
            std::thread::current().id()
        ));
        let path = self.path.join(name);
        fs::write(&draft, bytes)
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A file that is in our way and is not ours. A link in place of one of our folders counts too.
fn first_foreign_file<'a>(folder: &Path, names: &'a [String], ledger: &Ledger) -> Option<&'a str> {
    for name in names {
        if folder.join(name).symlink_metadata().is_ok() && !ledger.files.contains_key(name) {
            return Some(name);
        }
    }
    [FEEDBACK, STUDENTS, SUBMISSIONS, PRIVATE]
        .into_iter()
        .find(|name| folder.join(name).is_symlink())
}

pub(super) fn is_in(name: &str, folder: &str) -> bool {
    name.split_once('/').is_some_and(|(first, _)| first == folder)
}

fn saved_name(key: &str) -> String {
    format!("{SAVED}/{key}.json")
}

fn hash(bytes: &[u8]) -> String {
    text::fingerprint([("", bytes)])
}

#[test]
fn an_edited_file_is_set_aside_and_a_page_of_a_student_who_left_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (grades, page) = (folder.path().join("grades.csv"), folder.path().join("feedback/a.html"));
    let mut out = OutFolder::open(folder.path(), &[]).unwrap();
    out.publish(&[OutFile::new("grades.csv", "1"), OutFile::new("feedback/a.html", "")]).unwrap();
    fs::write(&grades, "edited").unwrap();
    assert_eq!(out.publish(&[OutFile::new("grades.csv", "2")]).unwrap(), ["grades.edited-1.csv"]);
    assert_eq!(fs::read_to_string(grades).unwrap(), "2");
    assert!(!page.exists());
}
