//! Writing to the terminal.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::text::{one_line, printable, shell_word};

/// Prints a line such as `warning: ...` on standard error. File names in it may be a stranger's.
pub fn tell(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}: {}", printable(message).replace('\n', "\n  "));
}

/// Prints to standard output, in colour only where that is wanted. A closed pipe is no error.
pub fn show(text: &str) -> Result<()> {
    let mut out = anstream::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the output")
        }
        _ => Ok(()),
    }
}

/// A path as part of a command that the user may paste.
pub fn pasteable(path: &Path) -> String {
    one_line(&shell_word(&path.to_string_lossy()))
}
