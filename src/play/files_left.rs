//! The files that a run leaves in its folder.

use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use super::driver_end;
use super::host::GameHost;
use super::setup::{Input, Script};
use crate::submission::File;
use crate::terminal::{MIB, Pace};
use crate::transcript::{END_OF_INPUT, Ending, Transcript};

/// No more than this is read of what a program leaves.
const MOST_FILES: usize = 1_000;
const MOST_BYTES: u64 = 64 * MIB;

/// A finished run, and the files that were in its folder then.
pub struct RunWithFiles {
    pub game: Transcript,
    pub files: Vec<File>,
}

impl GameHost<'_> {
    /// Runs a script to its end. `pace` is for a piped one.
    pub fn run_for_files(&self, script: &Script, seed: u32, pace: Pace) -> Result<RunWithFiles> {
        let limits = self.budget().limits(self.limits_for(&script.setup));
        let (mut game, folder) = match &script.input {
            Input::Typed(lines) => {
                let mut live = self.start(&script.setup, seed, limits)?;
                live.type_lines(lines)?;
                // Many programs write their file only as they end, after a pause or "Play again?".
                live.type_lines(&["", "n", END_OF_INPUT].map(String::from))?;
                let (session, folder) = live.into_parts();
                let played = session.finish();
                (
                    played.transcript.until(lines.len().min(played.transcript.exchanges.len())),
                    folder,
                )
            }
            Input::Piped(input) => {
                let (captured, folder) =
                    self.pipe_in_folder(&script.setup, seed, limits, input, pace)?;
                let opening = crate::transcript::clean::clean(&captured.output);
                (
                    Transcript { seed, opening, exchanges: Vec::new(), ending: captured.ending },
                    Some(folder),
                )
            }
        };
        let (ending, last_turn) = (game.ending, game.exchanges.len());
        game.ending = driver_end::settle(self.program, game.reply_mut(last_turn), ending);
        Ok(RunWithFiles {
            game,
            files: folder.map(|folder| files_in(folder.path())).unwrap_or_default(),
        })
    }
}

impl RunWithFiles {
    pub fn ran_away(&self) -> bool {
        matches!(self.game.ending, Ending::Over(_))
    }
}

/// The ordinary files under `folder`. A link is not followed, since it could lead to the instructor's files.
fn files_in(folder: &Path) -> Vec<File> {
    let (mut files, mut room) = (Vec::new(), MOST_BYTES);
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten().take(MOST_FILES);
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let size = entry.metadata().map_or(u64::MAX, |metadata| metadata.len());
        if size <= room
            && let (Ok(name), Ok(bytes)) =
                (entry.path().strip_prefix(folder), std::fs::read(entry.path()))
        {
            room -= size;
            files.push(File { name: name.to_string_lossy().into(), bytes });
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}

#[test]
fn a_link_is_not_a_file_that_was_left() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.txt"), "mine").unwrap();
    std::os::unix::fs::symlink("own.txt", folder.path().join("link.txt")).unwrap();
    assert_eq!(
        Vec::from_iter(files_in(folder.path()).into_iter().map(|file| file.name)),
        ["own.txt"]
    );
}
