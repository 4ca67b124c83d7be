//! Leaving out the lines that a program writes to standard error only for its author.
//!
//! Standard error cannot simply be dropped: Python writes its prompts there, and some programs
//! write the messages that the assignment asks for.

use std::collections::HashSet;

use anyhow::Result;

use super::script::{Dialogue, Script};
use crate::assignment::table::{Setup, Table};
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript};

/// Plays the game of this seed again, and gives it without its debugging lines, if it has any.
pub fn replay_without(
    table: &Table,
    script: &Script,
    dialogue: &Dialogue,
    seed: u32,
) -> Result<Option<Transcript>> {
    let setup = Setup { errors_apart: true, ..script.setup.clone() };
    let Some(played) =
        table.with(table.program).type_lines(&setup, &[seed], &dialogue.lines)?.pop()
    else {
        return Ok(None);
    };
    let right_lines = dialogue.right.iter().flat_map(|right| right.text.lines());
    let wanted: HashSet<String> = right_lines.map(|line| shape(&line.to_lowercase())).collect();
    let is_wanted = |line: &str| {
        let line = dialogue.masks.masked(line).to_lowercase();
        line.trim().is_empty() || wanted.contains(&shape(&line))
    };
    // The two streams came apart, so which of them came first is not known.
    let (mut errors_first, mut output_first) =
        (played.transcript.clone(), played.transcript.clone());
    let mut has_debug_lines = false;
    for (lines, errors) in played.errors.iter().enumerate() {
        let is_waiting = played.transcript.ending_after(lines) == Ending::Waiting;
        let prompt_start =
            if is_waiting { errors.rfind('\n').map_or(0, |end| end + 1) } else { errors.len() };
        let (whole_lines, prompt) = errors.split_at(prompt_start);
        let kept: String =
            whole_lines.split_inclusive('\n').filter(|line| is_wanted(line)).collect();
        has_debug_lines |= kept.len() < whole_lines.len();
        let output = played.transcript.reply(lines);
        *errors_first.reply_mut(lines) = format!("{kept}{output}{prompt}");
        *output_first.reply_mut(lines) = format!("{output}{kept}{prompt}");
    }
    if !has_debug_lines || played.transcript.ending.is_broken() {
        return Ok(None);
    }
    Ok(Some(if dialogue.outcome(&output_first).is_some() { output_first } else { errors_first }))
}
