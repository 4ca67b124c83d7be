//! What to start, and under which limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::limits::Limits;

/// How to start a program or a compiler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    /// What it may read besides the system's files.
    pub readable: Vec<PathBuf>,
    /// A sanitizer reserves terabytes at the start, so only the memory in use can be limited.
    pub sanitized: bool,
    /// At a terminal, its standard error is collected apart, and is not part of the transcript.
    pub errors_apart: bool,
    /// It takes the terminal out of line mode only to edit a line itself, as Node does.
    pub edits_lines: bool,
    /// It is used by other threads after the one that started it has ended.
    pub outlives_thread: bool,
}

/// One run of a [`Launch`].
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub launch: &'a Launch,
    pub limits: Limits,
    /// The working folder, and the only place where it may write.
    pub folder: &'a Path,
    /// Sets the clock. `None` leaves the real one.
    pub seed: Option<u32>,
}

impl Run<'_> {
    /// The file whose length tells the clock how many lines were typed. It lies beside the
    /// program's folder, where the program cannot change it.
    pub(super) fn lines_file(&self) -> PathBuf {
        self.folder.with_extension("lines")
    }
}
