//! Telling a program's prompts from its output. Through a pipe they run together, but at a terminal
//! a prompt is what stands last when the program waits.

use crate::read::own_words::looks_like_prompt;
use crate::transcript::{Ending, Transcript};

/// All that the program printed in `game`, less its prompts. A line of `right_output` is no prompt.
pub fn without_prompts(game: &Transcript, right_output: &str) -> String {
    let mut output = String::new();
    for turn in 0..=game.exchanges.len() {
        let reply = game.reply(turn);
        let waits = game.ending_after(turn) == Ending::Waiting;
        output += if waits { before_prompt(reply, right_output) } else { reply };
    }
    output
}

fn before_prompt<'a>(reply: &'a str, right_output: &str) -> &'a str {
    let start = reply.trim_end().rfind('\n').map_or(0, |line_end| line_end + 1);
    let (before, last_line) = reply.split_at(start);
    let is_unfinished = !last_line.contains('\n') && last_line.contains(char::is_alphabetic);
    let is_wanted = right_output.lines().any(|line| line.trim() == last_line.trim());
    if (is_unfinished || looks_like_prompt(last_line)) && !is_wanted { before } else { reply }
}

#[test]
fn a_prompt_goes_but_an_answer_before_the_next_read_stays() {
    let game = Transcript::of(
        "How many?\n",
        &[("2", "Number: "), ("3", "9\nNumber: "), ("4", "16 "), ("", "Done\n")],
    );
    assert_eq!(without_prompts(&game, "9\n16 Done\n"), "9\n16 Done\n");
    let heading = Transcript::of("Squares:\n", &[("2", "4\n")]);
    assert_eq!(without_prompts(&heading, "Squares:\n4\n"), "Squares:\n4\n");
}
