//! One `NAME.in` that is typed at a terminal, with its snapshot.

use anyhow::Result;

use super::dialogue::Dialogue;
use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::Script;
use crate::transcript::compare::Comparison;
use crate::verdict::CheckId;

#[derive(Clone)]
pub struct TypedScript {
    pub(super) script: Script,
    pub(super) description: String,
    pub(super) dialogue: Dialogue,
    pub(super) exit_status: Option<u8>,
    pub(super) is_hidden: bool,
}

impl TypedScript {
    pub fn load(
        folder: &Folder,
        manifest: &Manifest,
        comparison: &Comparison,
        name: &str,
    ) -> Result<Self> {
        let dialogue = Dialogue::load(folder, manifest, comparison, name)?;
        Ok(Self {
            script: script_check::script(folder, manifest, name)?,
            description: script_check::description_of_driver(manifest, name)
                .unwrap_or(format!("plays {name}.in as the solution does")),
            dialogue,
            exit_status: manifest.exit_status_of(name),
            is_hidden: manifest.is_hidden(name),
        })
    }

    /// Lets a program give some replies as this solution does, and others as another does.
    pub fn accept_replies_of(&mut self, other: &Self) {
        self.dialogue.accept_replies_of(&other.dialogue);
    }

    pub fn name(&self) -> &CheckId {
        &self.script.name
    }
}
