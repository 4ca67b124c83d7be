//! How one program draws and plays the game.

use crate::read::grid::{self, Screen};
use crate::read::usual_lines::UsualLines;

/// What the first games taught about a program.
#[derive(Clone, Default)]
pub struct Dialect {
    /// The board's face-down symbol.
    pub back: Option<String>,
    pub usual_lines: UsualLines,
    /// It plays the grid that the grader's `getRandomGrid` deals.
    pub uses_dealt_grid: bool,
    /// It takes a move's letter for the column. The player then types its moves that way round.
    pub transposes: bool,
    /// Which card of a move, if just one, is not shown, or not with its own value.
    /// The first is 0 and the second is 1.
    pub unreliable_card: Option<usize>,
}

impl Dialect {
    pub fn read<'a>(&self, reply: &'a str, size: usize) -> Screen<'a> {
        grid::read(reply, size, self.back.as_deref())
    }

    /// The cards of a move, 0 and 1, that it shows as they are.
    pub fn reliable_cards(&self) -> Vec<usize> {
        (0..2).filter(|&which| Some(which) != self.unreliable_card).collect()
    }

    /// The lines that it was never seen to print in the middle of a game.
    pub fn unusual<'a>(&self, lines: &[&'a str]) -> Vec<&'a str> {
        lines.iter().copied().filter(|line| !self.usual_lines.is_usual(line)).collect()
    }
}
