//! What the reference programs need from a terminal.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

/// Shows `prompt` until `read` accepts a line, explaining each refusal. The end of input is an
/// error that [`finish`] takes for a clean end.
pub fn ask<T>(prompt: &str, mut read: impl FnMut(&str) -> Result<T, String>) -> io::Result<T> {
    let mut out = io::stdout();
    loop {
        write!(out, "{prompt}")?;
        out.flush()?;
        let mut line = Vec::new();
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        match read(String::from_utf8_lossy(&line).trim()) {
            Ok(answer) => return Ok(answer),
            Err(why) => writeln!(out, "{why}")?,
        }
    }
}

/// A player who closes the input or the output has only left the game.
pub fn finish(game: io::Result<()>) -> ExitCode {
    use io::ErrorKind::{BrokenPipe, UnexpectedEof};
    match game {
        Err(error) if !matches!(error.kind(), UnexpectedEof | BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
