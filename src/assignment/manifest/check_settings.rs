//! The manifest's `[checks.NAME]`.

use serde::Deserialize;
use toml::Spanned;

use super::values::{Amount, DataFile};
use crate::assignment::check::Check;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CheckSettings {
    points: Option<Amount>,
    description: Option<String>,
    hint: Option<String>,
    extra: Option<bool>,
    pub(super) hidden: Option<bool>,
    pub manual: bool,
    pub args: Option<Vec<String>>,
    pub files: Vec<DataFile>,
    pub exit_status: Option<u8>,
    pub driver: Option<DataFile>,
    pub program: Option<DataFile>,
    pub outputs: Option<Vec<DataFile>>,
    /// The script that `variety` plays.
    pub script: Option<Spanned<String>>,
}

impl CheckSettings {
    pub(super) fn has_keys_for_scripts(&self) -> bool {
        self.args.is_some() || !self.files.is_empty() || self.exit_status.is_some()
    }

    pub(super) fn has_keys_for_entries(&self) -> bool {
        self.driver.is_some() || self.program.is_some() || self.outputs.is_some()
    }

    pub fn apply_to(&self, check: &mut Check) {
        if let Some(Amount(points)) = self.points {
            check.points = points;
        }
        check.extra = self.extra.unwrap_or(check.extra);
        // `variety` is hidden if its script is, whatever the manifest says of `variety` itself.
        check.hidden |= self.hidden.unwrap_or(false);
        if let Some(hint) = &self.hint {
            check.hint = Some(hint.clone());
        }
        if let Some(description) = &self.description {
            check.description.clone_from(description);
        }
    }
}
