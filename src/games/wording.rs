//! What the built-in games share in holding a program's words against the snapshots.

use anyhow::{Context, Result};

use crate::assignment::Folder;
use crate::read::difference::{Difference, quoted};
use crate::read::typed_lines;
use crate::transcript::Transcript;
use crate::transcript::compare::same_wording;
use crate::verdict::{Evidence, Verdict};

/// Each script's name, and its snapshot taken apart into turns.
pub fn recorded_games(folder: &Folder) -> Result<Vec<(String, Transcript)>> {
    let mut games = Vec::new();
    for script in folder.scripts() {
        let game = typed_lines::split(&folder.snapshot(script)?, &folder.lines(script)?)
            .with_context(|| format!("{script}.snap does not follow {script}.in"))?;
        games.push((script.into(), game));
    }
    Ok(games)
}

/// The failure of `wording`, quoting the first line that differs.
pub fn misworded(game: &Transcript, turn: usize, expected: String, strict: bool) -> Verdict {
    let message = match Difference::line_by_line(&expected, game.reply(turn), |a, b| {
        same_wording(a, b, false)
    }) {
        Some(Difference::Changed { expected, actual }) => {
            format!("expected {}, got {}", quoted(expected), quoted(actual))
        }
        Some(Difference::Missing(line)) => format!("{} is missing", quoted(line)),
        Some(Difference::Extra(line)) => format!("{} is not in the sample run", quoted(line)),
        None if strict => "the white space differs from the sample run's".into(),
        None => "the text differs from the sample run's".into(),
    };
    Verdict::failed(message).showing(Evidence::at(game, turn).expecting(expected))
}
