//! One `NAME.in` with its `NAME.out`.

use crate::assignment::{Folder, Manifest};
use crate::judge::script_check;
use crate::play::{Input, Script};
use crate::text;
use crate::transcript::clean::clean;
use crate::verdict::CheckId;

/// Input that is longer than this was never meant to be typed, and would be slow a line at a time.
const MOST_TYPED_LINES: usize = 200;

#[derive(Clone)]
pub struct PipedTest {
    pub(super) script: Script,
    pub(super) right_output: String,
    pub(super) exit_status: Option<u8>,
    pub(super) is_hidden: bool,
}

impl PipedTest {
    pub fn load(folder: &Folder, manifest: &Manifest, name: &str, answer_file: &str) -> Self {
        let stored = &folder.files[&format!("{name}.in")];
        // Text is passed on as UTF-8 with plain line ends. Anything else stays as it is.
        let as_text = text::decode(stored);
        let input = if as_text.contains('\0') { stored.clone() } else { as_text.into_bytes() };
        let right_output = clean(folder.text(answer_file).unwrap_or_default().as_bytes());
        let mut setup = script_check::setup(folder, manifest, name);
        setup.limits = Some(manifest.piped_limits(input.len(), right_output.len()));
        Self {
            script: Script { name: CheckId::named(name), setup, input: Input::Piped(input) },
            right_output,
            exit_status: manifest.exit_status_of(name),
            is_hidden: manifest.is_hidden(name),
        }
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
