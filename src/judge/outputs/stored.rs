//! `NAME.files`: the files that the solution left when it was recorded.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::assignment::Folder;
use crate::submission::File;
use crate::text;
use crate::transcript::compare::Comparison;

const FORMAT: u64 = 1;
const BYTES_IN_A_LINE: usize = 16;

/// The text of each file of one run, by its name.
pub type Texts = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct StoredFiles {
    format: u64,
    /// A hash of the script and of the masks.
    pub origin: String,
    pub games: usize,
    /// More than one if the solution's files vary.
    pub outcomes: Vec<Texts>,
}

impl StoredFiles {
    pub fn new(origin: String, games: usize, outcomes: Vec<Texts>) -> Self {
        Self { format: FORMAT, origin, games, outcomes }
    }

    pub fn load(folder: &Folder, script: &str) -> Result<Option<Self>> {
        folder.recorded_json(&format!("{script}.files"), FORMAT)
    }
}

/// What a recording depends on.
pub fn origin_of(folder: &Folder, script: &str, masks_hash: Option<String>) -> String {
    let input = folder.text(&format!("{script}.in")).unwrap_or_default();
    let words = input.split_whitespace().chain(masks_hash.as_deref());
    text::short_hash(words)
}

/// The file as it is compared: masked text, or if it is not text, its bytes in hexadecimal.
pub fn text_of(file: &File, comparison: &Comparison) -> String {
    let text = text::decode(&file.bytes);
    if !text.contains('\0') {
        return comparison.masked(&text).into_owned();
    }
    let line = |bytes: &[u8]| format!("{bytes:02x?}\n");
    file.bytes.chunks(BYTES_IN_A_LINE).map(line).collect()
}
