//! Leaving out the lines that a program writes to standard error only for its author.
//!
//! Standard error cannot simply be dropped: Python writes its prompts there, and some programs
//! write there the messages that the assignment asks for.

use std::collections::HashSet;

use super::dialogue::Dialogue;
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript};

/// A game put together from its two streams without its debugging lines. `None` if it has none.
///
/// `output` is the game as standard output shows it, and `errors` has standard error for each turn.
pub fn without_debug_lines(
    dialogue: &Dialogue,
    output: &Transcript,
    errors: &[String],
) -> Option<Transcript> {
    let right_lines = dialogue.right_games.iter().flat_map(|right| right.text.lines());
    let wanted: HashSet<String> = right_lines.map(|line| shape(&line.to_lowercase())).collect();
    // The two streams came apart, so which of them came first is not known.
    let (mut errors_first, mut output_first) = (output.clone(), output.clone());
    let mut has_debug_lines = false;
    for (turn, errors) in errors.iter().enumerate() {
        let (whole_lines, prompt) = split_off_prompt(errors, output.ending_after(turn));
        let mut kept = String::new();
        for line in whole_lines.split_inclusive('\n') {
            let masked = dialogue.comparison.masked(line).to_lowercase();
            if masked.trim().is_empty() || wanted.contains(&shape(&masked)) {
                kept += line;
            } else {
                has_debug_lines = true;
            }
        }
        let printed = output.reply(turn);
        *errors_first.reply_mut(turn) = format!("{kept}{printed}{prompt}");
        *output_first.reply_mut(turn) = format!("{printed}{kept}{prompt}");
    }
    if !has_debug_lines {
        None
    } else if dialogue.outcome(&output_first).is_some() {
        Some(output_first)
    } else {
        Some(errors_first)
    }
}

/// An unfinished last line is a prompt, if the program then waits.
fn split_off_prompt(errors: &str, ending: Ending) -> (&str, &str) {
    if ending != Ending::Waiting {
        return (errors, "");
    }
    errors.split_at(errors.rfind('\n').map_or(0, |line_end| line_end + 1))
}

#[test]
fn a_prompt_and_a_wanted_message_stay_and_a_debugging_line_goes() {
    let dialogue = Dialogue::of(&["0", "2"], &["N: 0\nToo low\nN: 2\n4"]);
    let output = Transcript::of("", &[("0", ""), ("2", "4\n")]);
    let errors = |last: &str| ["N: ", "Too low\nN: ", last].map(String::from);
    let game = without_debug_lines(&dialogue, &output, &errors("n is 2\n")).unwrap();
    assert_eq!(game.text(), "N: 0\nToo low\nN: 2\n4\n");
    assert_eq!(without_debug_lines(&dialogue, &output, &errors("")), None);
}
