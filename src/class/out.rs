//! The output folder: saved results, and a record of which files in it are the grader's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::report::Report;
use crate::text;

const FORMAT: u32 = 1;
const PRIVATE: &str = ".playgrade";
const LEDGER: &str = ".playgrade/files.json";

#[derive(Serialize, Deserialize)]
struct Ledger {
    format: u32,
    /// Each file that is ours, with the hashes that we may have left it with.
    files: BTreeMap<String, Vec<String>>,
}

impl Ledger {
    /// A ledger that a crash or a full disk left damaged still shows that the folder is ours. Each
    /// of `names` is then taken to have been edited, so it is set aside and not overwritten.
    fn read(bytes: &[u8], names: &[String]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_else(|_| {
            let stated = serde_json::from_slice::<serde_json::Value>(bytes).ok();
            let format = stated.and_then(|json| json["format"].as_u64()?.try_into().ok());
            let files = names.iter().map(|name| (name.clone(), Vec::new())).collect();
            Self { format: format.unwrap_or(FORMAT), files }
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<R> {
    format: u32,
    report: R,
}

pub struct OutFolder {
    path: PathBuf,
    ledger: Ledger,
    _lock: File,
}

fn hash(bytes: &[u8]) -> String {
    text::fingerprint([("", bytes)])
}

impl OutFolder {
    /// Opens or makes the folder, and refuses it if one of `names` is there and is not ours.
    pub fn open(path: &Path, names: &[String]) -> Result<Self> {
        let ledger = match fs::read(path.join(LEDGER)) {
            Ok(bytes) => Ledger::read(&bytes, names),
            Err(_) => Ledger { format: FORMAT, files: BTreeMap::new() },
        };
        ensure!(ledger.format == FORMAT, "{} was written by a newer grade", path.display());
        let is_foreign = |name: &&String| {
            path.join(name).symlink_metadata().is_ok() && !ledger.files.contains_key(*name)
        };
        let links = ["feedback", PRIVATE].into_iter().find(|name| path.join(name).is_symlink());
        if let Some(name) = names.iter().find(is_foreign).map(String::as_str).or(links) {
            bail!(
                "{} was not written by grade, and would be overwritten; move it, or choose another --out",
                path.join(name).display()
            );
        }
        for folder in ["feedback", ".playgrade/saved"] {
            fs::create_dir_all(path.join(folder)).with_context(|| {
                format!("cannot make the folder {}", path.join(folder).display())
            })?;
        }
        let lock = path.join(PRIVATE).join("lock");
        let lock =
            File::create(&lock).with_context(|| format!("cannot write {}", lock.display()))?;
        // Some network disks have no locks, which is no reason to stop.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another grade is writing to {}", path.display());
        }
        Ok(Self { path: path.into(), ledger, _lock: lock })
    }

    fn saved_name(key: &str) -> String {
        format!("{PRIVATE}/saved/{key}.json")
    }

    /// One that cannot be read is simply graded again.
    pub fn saved(&self, key: &str) -> Option<Report> {
        let saved: Saved<Report> =
            serde_json::from_slice(&fs::read(self.path.join(Self::saved_name(key))).ok()?).ok()?;
        (saved.format == FORMAT).then_some(saved.report)
    }

    pub fn save(&self, key: &str, report: &Report) -> Result<()> {
        self.replace(
            &Self::saved_name(key),
            &serde_json::to_vec(&Saved { format: FORMAT, report })?,
        )
    }

    /// Whole or not at all, even if the grader is killed.
    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let draft =
            self.path.join(PRIVATE).join(format!("draft-{:?}", std::thread::current().id()));
        let path = self.path.join(name);
        fs::write(&draft, bytes)
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn write_ledger(&self) -> Result<()> {
        self.replace(LEDGER, &serde_json::to_vec(&self.ledger)?)
    }

    /// Writes `files`, and removes the feedback pages of students who are gone. A file of ours that
    /// someone has edited is set aside first. Gives the names of those set aside.
    pub fn publish(&mut self, files: &[(String, Vec<u8>)]) -> Result<Vec<String>> {
        let wanted: BTreeMap<&String, String> =
            files.iter().map(|(name, bytes)| (name, hash(bytes))).collect();
        let (mut set_aside, mut current) = (Vec::new(), Vec::new());
        for (name, hashes) in &self.ledger.files {
            let is_stale = name.strip_prefix("feedback/").is_some_and(|page| !page.contains('/'))
                && !wanted.contains_key(name);
            let Some(found) = fs::read(self.path.join(name)).ok().map(|bytes| hash(&bytes)) else {
                continue;
            };
            if wanted.get(name) == Some(&found) {
                current.push(name.clone());
            } else if hashes.contains(&found) && is_stale {
                let path = self.path.join(name);
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            } else if !hashes.contains(&found) && wanted.contains_key(name) {
                let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
                let free = (1..)
                    .map(|n| format!("{stem}.edited-{n}.{extension}"))
                    .find(|free| !self.path.join(free).exists());
                let free = free.expect("the numbers never run out");
                let path = self.path.join(name);
                fs::rename(&path, self.path.join(&free))
                    .with_context(|| format!("cannot rename {}", path.display()))?;
                set_aside.push(free);
            }
        }
        // Claimed before they are written, so that after a kill they are still known to be ours.
        wanted.iter().for_each(|(&name, hash)| {
            self.ledger.files.entry(name.clone()).or_default().push(hash.clone())
        });
        self.write_ledger()?;
        for (name, bytes) in files.iter().filter(|(name, _)| current.binary_search(name).is_err()) {
            self.replace(name, bytes)?;
        }
        self.ledger.files.retain(|name, _| self.path.join(name).exists());
        self.ledger.files.extend(wanted.into_iter().map(|(name, hash)| (name.clone(), vec![hash])));
        self.write_ledger()?;
        Ok(set_aside)
    }
}
