//! What recording would do to the assignment's folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::assignment::Folder;

#[derive(Default)]
pub struct Changes {
    /// Each file's name and its new text, or `None` if it is to be removed.
    pub files: Vec<(String, Option<String>)>,
    pub replaces_a_snapshot: bool,
}

impl Changes {
    pub fn applied_to(&self, mut folder: Folder) -> Folder {
        for (name, text) in &self.files {
            match text {
                Some(text) => folder.files.insert(name.clone(), text.clone().into_bytes()),
                None => folder.files.remove(name),
            };
        }
        folder
    }

    pub fn write(&self, dir: &Path) -> Result<()> {
        for (name, text) in &self.files {
            let path = dir.join(name);
            if let Some(text) = text {
                fs::write(&path, text)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            } else if path.exists() {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
