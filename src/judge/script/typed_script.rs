//! One `NAME.in` that is typed at a terminal, with its snapshot.

use anyhow::Result;

use super::dialogue::Dialogue;
use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::{Input, Script};
use crate::transcript::compare::Comparison;
use crate::verdict::CheckId;

pub struct TypedScript {
    pub(super) script: Script,
    pub(super) dialogue: Dialogue,
    pub(super) exit_status: Option<u8>,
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
        Ok(Self { script, dialogue, exit_status: manifest.exit_status_of(name) })
    }

    pub fn name(&self) -> &CheckId {
        &self.script.name
    }
}
