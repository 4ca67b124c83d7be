//! Telling the author how a recording differs from the stored one.

use std::collections::BTreeSet;

use anyhow::Result;

use super::changes::Changes;
use crate::assignment::{Folder, SOLUTION_FILE};
use crate::cli::args::RecordArgs;
use crate::cli::output::{show, tell};
use crate::judge::outputs::RecordedOutputs;
use crate::judge::script::Recording;
use crate::judge::solution::RecordedSolution;
use crate::report::text::diff_lines;
use crate::text::{count, one_line};
use crate::transcript::END_OF_INPUT;
use crate::transcript::diff::diff;

/// Says what the solution's games against itself showed, and adds what must be written.
pub fn compare_rules(
    recorded: &RecordedSolution,
    folder: &Folder,
    changes: &mut Changes,
) -> Result<()> {
    let stored = folder.text(SOLUTION_FILE);
    let state = match &stored {
        Some(stored) if *stored == recorded.json => "up to date",
        Some(_) => "changed",
        None => "new",
    };
    show(&format!(
        "{SOLUTION_FILE}: {state} (it explains {} of its own)\n",
        count(recorded.games, "game")
    ))?;
    if stored.as_ref() != Some(&recorded.json) {
        changes.replaces_a_snapshot |= stored.is_some();
        changes.files.push((SOLUTION_FILE.into(), Some(recorded.json.clone())));
    }
    if recorded.games_ended == 0 {
        tell(
            "note",
            "no game came to its end, so how a game ends is not checked. Does `inputs` lack the line that ends one?",
        );
    }
    for (what, places) in [
        (
            "no game reached these lines, so what they print is not checked. Wider `inputs` may reach them",
            &recorded.unreached,
        ),
        ("these inputs crash the solution, so they are never typed there", &recorded.crashes),
    ] {
        if !places.is_empty() {
            tell("note", &format!("{what}:\n{}", places.join("\n")));
        }
    }
    Ok(())
}

/// Says how the files that the solution left differ from the stored ones, and adds what must be written.
pub fn compare_outputs(
    outputs: &[(String, RecordedOutputs)],
    folder: &Folder,
    solution: usize,
    changes: &mut Changes,
) -> Result<()> {
    let mut unchecked = BTreeSet::new();
    for (script, recorded) in outputs {
        let name = Folder::recorded_name(script, solution, "files");
        let stored = folder.text(&name);
        if stored != recorded.json {
            let difference = match (&stored, &recorded.json) {
                (Some(old), Some(new)) => format!("changed\n{}", diff_lines(&diff(old, new))),
                (None, _) => "new\n".into(),
                (_, None) => "no longer needed\n".into(),
            };
            show(&format!("{}: {difference}", one_line(&name)))?;
            changes.replaces_a_snapshot |= stored.is_some();
            changes.files.push((name, recorded.json.clone()));
        }
        unchecked.extend(&recorded.unchecked);
    }
    for file in unchecked {
        tell(
            "note",
            &format!(
                "the solution writes {file}, and nothing checks it. To check it, add outputs = [{file:?}] to the manifest."
            ),
        );
    }
    Ok(())
}

/// Says how a script's recording differs from the stored one, and adds what must be written.
pub fn compare_with_stored(
    recording: &Recording,
    folder: &Folder,
    solution: usize,
    args: &RecordArgs,
    changes: &mut Changes,
) -> Result<()> {
    let (name, variety) = (one_line(&recording.script), variety_of(recording));
    if recording.is_left_waiting {
        tell(
            "note",
            &format!(
                "when {name}.in runs out, the solution is left waiting for input, so nothing that it would print later is checked. If it reads until its input ends, make {END_OF_INPUT} the script's last line."
            ),
        );
    }
    if recording.strays > 0 {
        tell(
            "warning",
            &format!(
                "on {name}.in, the solution itself would not pass in {} of those recorded, because a random number fell outside the tolerance. Right programs will then be left to a person. Widen the tolerance.",
                count(recording.strays, "game")
            ),
        );
    }
    match Recording::stored(folder, &recording.script) {
        Some(stored) if recording.is_current(&stored) => {
            show(&format!("{name}: up to date ({variety})\n"))?;
            if recording.adds_to(&stored) && !args.check {
                changes.files.extend(recording.files(solution)?);
            }
            return Ok(());
        }
        Some(stored) => {
            show(&format!("{name}: changed ({variety})\n{}", difference(&stored, recording)))?
        }
        None => show(&format!("{name}: new ({variety})\n"))?,
    }
    changes.replaces_a_snapshot |= folder.files.contains_key(&format!("{}.snap", recording.script));
    changes.files.extend(recording.files(solution)?);
    Ok(())
}

fn variety_of(recording: &Recording) -> String {
    match &recording.outcomes {
        Some(all) => {
            format!("{} in {}", count(all.outcomes.len(), "outcome"), count(all.games, "game"))
        }
        None => "always the same".into(),
    }
}

/// A diff between a transcript that is gone and the nearest one that is new.
fn difference(stored: &Recording, fresh: &Recording) -> String {
    let (gone, new) = (only_in(stored, fresh), only_in(fresh, stored));
    let old = gone.first().copied().unwrap_or(&stored.transcript);
    // `max_by_key` gives the last of equals, and the first is wanted.
    let nearest = new.iter().copied().rev().max_by_key(|text| shared_start(text, old));
    let mut text = String::new();
    let is_random = stored.outcomes.is_some() || fresh.outcomes.is_some();
    if is_random && gone.len() + new.len() > 0 {
        text = format!("{} gone and {} new, such as:\n", count(gone.len(), "outcome"), new.len());
    }
    text + &diff_lines(&diff(old, nearest.unwrap_or(&fresh.transcript)))
}

/// The transcripts that one recording has and the other lacks.
fn only_in<'a>(one: &'a Recording, other: &Recording) -> Vec<&'a str> {
    let others = other.transcripts();
    one.transcripts().into_iter().filter(|text| !others.contains(text)).collect()
}

/// How many bytes two texts have in common at their start.
fn shared_start(one: &str, other: &str) -> usize {
    one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()
}
