//! One `NAME.in` that is typed at a terminal, with its snapshot.

use anyhow::Result;

use super::dialogue::Dialogue;
use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::{Input, Script};
use crate::transcript::compare::Comparison;
use crate::verdict::CheckId;

#[derive(Clone)]
pub struct TypedScript {
    pub(super) script: Script,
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
        let script = Script {
            name: CheckId::named(name),
            setup: script_check::setup(folder, manifest, name),
            input: Input::Typed(dialogue.lines.clone()),
        };
        Ok(Self {
            script,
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
