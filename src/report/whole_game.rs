//! The game in which a fault showed, for the pages. A terminal's report has a replay command instead.

use serde::{Deserialize, Serialize};

use crate::text::{clip, first_lines, one_line, printable};
use crate::transcript::Transcript;

const LINES_SHOWN: usize = 200;
const LONGEST_LIST_OF_INPUTS: usize = 600;

#[derive(Clone, Serialize, Deserialize)]
pub struct WholeGame {
    /// The screen, with what was typed.
    pub text: String,
    /// The lines that were typed before the one at fault, with ` / ` between them.
    pub typed_before: String,
    /// Nothing was typed, so the fault's own evidence shows all that there is.
    pub is_one_reply: bool,
}

impl WholeGame {
    pub fn at(game: &Transcript, turn: usize) -> Self {
        let typed_before = game.typed_lines()[..turn.saturating_sub(1)].join(" / ");
        Self {
            text: printable(&first_lines(&game.text(), LINES_SHOWN)),
            typed_before: one_line(&clip(&typed_before, LONGEST_LIST_OF_INPUTS)),
            is_one_reply: game.exchanges.is_empty(),
        }
    }
}
