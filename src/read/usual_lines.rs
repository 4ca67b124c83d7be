//! What a program says in the middle of a game, which tells its prompts from its last words.

use std::collections::HashSet;

use super::prompts::asks_to_leave;
use crate::transcript::last_line;
use crate::transcript::tokens::shape;

/// The lines that a program has been seen to print while a game went on. They are kept as shapes,
/// so `Turn 3?` and `Turn 4?` are one line.
#[derive(Clone, Default)]
pub struct UsualLines {
    prompts: HashSet<String>,
    lines: HashSet<String>,
}

impl UsualLines {
    /// Takes in a reply after which the game went on.
    pub fn note(&mut self, reply: &str) {
        if !asks_to_leave(reply) {
            self.prompts.insert(shape(last_line(reply)));
            self.lines.extend(reply.lines().map(shape));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn is_usual(&self, line: &str) -> bool {
        self.lines.contains(&shape(line))
    }

    pub fn ends_at_prompt(&self, reply: &str) -> bool {
        self.prompts.contains(&shape(last_line(reply)))
    }

    /// The lines of `reply` that were never seen in the middle of a game.
    pub fn unusual<'a>(&self, reply: &'a str) -> Vec<&'a str> {
        reply.lines().filter(|line| !line.trim().is_empty() && !self.is_usual(line)).collect()
    }
}

#[test]
fn a_line_stays_usual_when_its_numbers_change() {
    let mut usual = UsualLines::default();
    usual.note("1 bull\nGuess 2? ");
    usual.note("You win!\nPlay again? ");
    assert_eq!(usual.unusual("4 bulls\n\nYou win!\n"), ["You win!"]);
    assert!(usual.ends_at_prompt("Guess 17? ") && !usual.ends_at_prompt("Play again? "));
}
