//! The folders under `submissions/`, each of which is ours, and is replaced, as a whole.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};

use super::folder::{OutFolder, is_in};
use crate::class::file_names::{PRIVATE, SUBMISSIONS};
use crate::class::unpacked;
use crate::submission;

impl OutFolder {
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
}
