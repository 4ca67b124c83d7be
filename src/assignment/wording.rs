//! What the two built-in games share in holding a program's words against the snapshots.

use anyhow::{Context, Result, bail};

use super::Folder;
use super::verdict::{Evidence, Verdict};
use crate::text::clip;
use crate::transcript::compare::same_wording;
use crate::transcript::{Transcript, snapshot};

/// Each script's name, and its snapshot taken apart into exchanges.
pub fn recorded_games(folder: &Folder) -> Result<Vec<(String, Transcript)>> {
    let game = |script: &str| {
        let game = snapshot::split(&folder.snapshot(script)?, &folder.lines(script)?);
        Ok((
            script.into(),
            game.with_context(|| format!("{script}.snap does not follow {script}.in"))?,
        ))
    };
    folder.scripts().into_iter().map(game).collect()
}

/// One reply in a snapshot, which stands for all replies of its kind.
#[derive(Clone)]
pub struct Template {
    pub script: String,
    pub typed: String,
    pub reply: String,
    /// The reply with the game's values taken out. Equal wordings have equal keys.
    pub key: String,
}

/// The wording of one kind of reply. Where snapshots disagree, the one that was edited wins over
/// those that are still as shipped, so that one edit is enough to change what is expected.
pub fn agreed(
    kind: &str,
    mut found: Vec<Template>,
    shipped: impl FnOnce() -> Result<Vec<Template>>,
) -> Result<Template> {
    let differ = |a: &Template, b: &Template| {
        !same_wording(&a.key, &b.key, false) && !same_wording(&b.key, &a.key, false)
    };
    if found.iter().any(|other| differ(&found[0], other)) {
        let shipped = shipped()?;
        found.retain(|template| shipped.iter().all(|original| differ(original, template)));
    }
    if let Some(other) = found.iter().find(|other| differ(&found[0], other)) {
        bail!(
            "{}.snap and {}.snap word {kind} in two ways, so no program could match both:\n{}\n{}",
            found[0].script,
            other.script,
            found[0].reply,
            other.reply
        );
    }
    found.into_iter().next().with_context(|| format!("no snapshot shows {kind}"))
}

/// The failure of `wording`, quoting the first line that differs.
pub fn misworded(game: &Transcript, lines: usize, expected: String, strict: bool) -> Verdict {
    let filled = |text| str::lines(text).filter(|line| !line.trim().is_empty());
    let (mut wanted, mut found) = (filled(&expected), filled(game.reply(lines)));
    let quoted = |line: &str| format!("`{}`", clip(line.trim(), 70));
    let message = loop {
        match (wanted.next(), found.next()) {
            (Some(a), Some(b)) if same_wording(a, b, false) => {}
            (Some(a), Some(b)) => break format!("expected {}, got {}", quoted(a), quoted(b)),
            (Some(a), None) => break format!("{} is missing", quoted(a)),
            (None, Some(b)) => break format!("{} is not in the sample run", quoted(b)),
            (None, None) if strict => break "the white space differs from the sample run's".into(),
            (None, None) => break "the text differs from the sample run's".into(),
        }
    };
    drop((wanted, found));
    Verdict::failed(message).showing(Evidence::at(game, lines).expecting(expected))
}
