//! One `NAME.in` with its `NAME.out`.

use anyhow::Result;

use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::{Input, Script};

use crate::verdict::CheckId;

/// Input that is longer than this was never meant to be typed, and would be slow a line at a time.
const MOST_TYPED_LINES: usize = 200;

#[derive(Clone)]
pub struct PipedTest {
    pub(super) script: Script,
    pub(super) description: String,
    pub(super) right_output: String,
    pub(super) exit_status: Option<u8>,
    pub(super) is_hidden: bool,
}

impl PipedTest {
    pub fn load(
        folder: &Folder,
        manifest: &Manifest,
        name: &str,
        answer_file: &str,
    ) -> Result<Self> {
        Ok(Self {
            script: script_check::script(folder, manifest, name)?,
            description: script_check::description_of_driver(manifest, name)
                .unwrap_or(format!("gives the right output for {name}.in")),
            right_output: script_check::right_output(folder, answer_file),
            exit_status: manifest.exit_status_of(name),
            is_hidden: manifest.is_hidden(name),
        })
    }

    pub fn name(&self) -> &CheckId {
        &self.script.name
    }

    pub(super) fn input(&self) -> &[u8] {
        match &self.script.input {
            Input::Piped(bytes) => bytes,
            Input::Typed(_) => unreachable!("`load` makes every test a piped one"),
        }
    }

    pub(super) fn is_short_enough_to_type(&self) -> bool {
        self.input().split_inclusive(|&byte| byte == b'\n').count() <= MOST_TYPED_LINES
    }
}
