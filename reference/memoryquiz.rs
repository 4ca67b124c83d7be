//! The rules of Memory Quiz.

use std::fmt;

use crate::{GridError, check_random_grid};

/// A place on the board, counted from 0. It is written `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = ('a'..='z').nth(self.row).unwrap_or('?');
        write!(f, "{letter}{}", self.column + 1)
    }
}

/// Reads a move such as `a1b2`.
pub fn parse_move(line: &str) -> Option<[Cell; 2]> {
    let cell = |letter: u8, digit: u8| {
        (letter.is_ascii_lowercase() && (b'1'..=b'9').contains(&digit))
            .then(|| Cell { row: usize::from(letter - b'a'), column: usize::from(digit - b'1') })
    };
    match *line.trim().as_bytes() {
        [a, b, c, d] => Some([cell(a, b)?, cell(c, d)?]),
        _ => None,
    }
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    #[error("{0} is named twice")]
    SameCell(Cell),
    #[error("{0} is already face up")]
    AlreadyFound(Cell),
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    grid: Vec<Vec<i32>>,
    found: Vec<Cell>,
    turns: usize,
}

impl Game {
    /// Starts with every card face down.
    pub fn new(grid: Vec<Vec<i32>>) -> Result<Self, GridError> {
        check_random_grid(&grid, grid.len())?;
        Ok(Self { grid, found: Vec::new(), turns: 0 })
    }

    /// Takes a turn, and says whether the cards matched. A refused move is not a turn.
    pub fn turn_over(&mut self, cells: [Cell; 2]) -> Result<bool, MoveError> {
        for cell in cells {
            self.card(cell).ok_or(MoveError::OffBoard(cell))?;
            if self.is_found(cell) {
                return Err(MoveError::AlreadyFound(cell));
            }
        }
        if cells[0] == cells[1] {
            return Err(MoveError::SameCell(cells[0]));
        }
        self.turns += 1;
        let matched = self.card(cells[0]) == self.card(cells[1]);
        if matched {
            self.found.extend(cells);
        }
        Ok(matched)
    }

    /// The card at `cell`, or `None` off the board.
    pub fn card(&self, cell: Cell) -> Option<i32> {
        self.grid.get(cell.row)?.get(cell.column).copied()
    }

    /// Whether `cell` belongs to a pair that was found.
    pub fn is_found(&self, cell: Cell) -> bool {
        self.found.contains(&cell)
    }

    /// The turns taken so far.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// Whether every pair was found.
    pub fn is_won(&self) -> bool {
        self.found.len() == self.grid.len().pow(2)
    }
}
