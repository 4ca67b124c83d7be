//! The output folder: saved reports, and a record of which files in it are the grader's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::file_names::{FEEDBACK, STUDENTS, SUBMISSIONS};
use super::unpacked;
use crate::report::Report;
use crate::submission;
use crate::text;

const FORMAT: u32 = 1;
const PRIVATE: &str = ".playgrade";
const SAVED: &str = ".playgrade/saved";
const LEDGER: &str = ".playgrade/files.json";

#[derive(Serialize, Deserialize)]
struct Ledger {
    format: u32,
    /// Each file that is ours, with the hashes that we may have left it with. A hand-in's whole
    /// folder has one entry.
    files: BTreeMap<String, Vec<String>>,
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
    ledger: Ledger,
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

    /// No other `grade class` may start here for as long as the file that this gives stays open.
    pub fn claim_for_grading(&self) -> Result<File> {
        let lock = lock_file(&self.path, "lock")?;
        // Some network disks have no locks, which is no reason to stop.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another grade is writing to {}", self.path.display());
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

    /// Makes `submissions/STEM/` hold `files`. Gives the new name of an earlier one that someone had edited.
    pub fn unpack(&mut self, stem: &str, files: &[&submission::File]) -> Result<Option<String>> {
        let name = format!("{SUBMISSIONS}/{stem}");
        let folder = self.path.join(&name);
        if folder.is_dir() && unpacked::has(&folder, files) && !self.has_left_more_in(&name, files)
        {
            self.ledger.files.insert(name, vec![unpacked::hash_of(files)]);
            return Ok(None);
        }
        let set_aside = self.clear_away(&name)?;
        let draft = self.path.join(PRIVATE).join("draft");
        let _ = fs::remove_dir_all(&draft);
        fs::create_dir(&draft).with_context(|| format!("cannot make {}", draft.display()))?;
        unpacked::write(&draft, files)?;
        fs::rename(&draft, &folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        self.ledger.files.insert(name, vec![unpacked::hash_of(files)]);
        Ok(set_aside)
    }

    /// Whether the folder was last written for another hand-in, of which some file may be left.
    fn has_left_more_in(&self, name: &str, files: &[&submission::File]) -> bool {
        let ours = self.ledger.files.get(name).map_or(&[][..], Vec::as_slice);
        !ours.is_empty() && !ours.contains(&unpacked::hash_of(files))
    }

    /// Claims the folders of `stems` before they are written, and clears those of all others away.
    pub fn expect_hand_ins(&mut self, stems: &[&str]) -> Result<()> {
        let names: BTreeSet<String> =
            stems.iter().map(|stem| format!("{SUBMISSIONS}/{stem}")).collect();
        let ours = self.ledger.files.keys().filter(|name| is_in(name, SUBMISSIONS));
        for gone in ours.filter(|name| !names.contains(*name)) {
            self.clear_away(gone)?;
        }
        for name in names {
            self.ledger.files.entry(name).or_default();
        }
        self.write_ledger()
    }

    /// Removes a hand-in's folder, or sets it aside if it is not as we left it.
    fn clear_away(&self, name: &str) -> Result<Option<String>> {
        let folder = self.path.join(name);
        if folder.symlink_metadata().is_err() {
            return Ok(None);
        }
        let ours = self.ledger.files.get(name).map_or(&[][..], Vec::as_slice);
        if !unpacked::hash_of_folder(&folder).is_some_and(|hash| ours.contains(&hash)) {
            return self.set_aside(name).map(Some);
        }
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
        Ok(None)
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
    fn set_aside(&self, name: &str) -> Result<String> {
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

    fn write_ledger(&self) -> Result<()> {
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

    /// As `replace`, for a file of decisions, which nothing could make again. It reaches the disk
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

/// Another marker may own the file, and reading it is enough to lock it.
fn lock_file(folder: &Path, name: &str) -> Result<File> {
    let path = folder.join(PRIVATE).join(name);
    File::create(&path)
        .or_else(|error| File::open(&path).map_err(|_| error))
        .with_context(|| format!("cannot write {}", path.display()))
}

fn is_in(name: &str, folder: &str) -> bool {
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
