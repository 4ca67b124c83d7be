//! Cells, and the cards that lie in them.

use std::ops::{Index, IndexMut};

use playgrade::memoryquiz::Cell;
use playgrade::{GridError, check_random_grid, random_grid};

use crate::read::grid::View;

/// The size of the sample run, at which most games are played.
pub const USUAL_SIZE: usize = 4;

pub fn pairs_at(size: usize) -> usize {
    size * size / 2
}

/// Every cell, row by row.
pub fn cells(size: usize) -> impl Iterator<Item = Cell> {
    (0..size * size).map(move |place| Cell { row: place / size, column: place % size })
}

pub fn transposed(cell: Cell) -> Cell {
    Cell { row: cell.column, column: cell.row }
}

/// The card that `view` shows in `cell`, if it is face up.
pub fn card_in(view: &View, cell: Cell) -> Option<i32> {
    view.at(cell.row, cell.column)
}

pub fn is_face_up(view: &View, cell: Cell) -> bool {
    card_in(view, cell).is_some()
}

pub fn shows_both(view: &View, cells: [Cell; 2]) -> bool {
    cells.iter().all(|&cell| is_face_up(view, cell))
}

pub fn shows_either(view: &View, cells: [Cell; 2]) -> bool {
    cells.iter().any(|&cell| is_face_up(view, cell))
}

/// A square of cards, indexed by [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    size: usize,
    /// Row by row. `None` is a card that is not known, or is face down.
    pub cards: Vec<Option<i32>>,
}

impl Grid {
    pub fn blank(size: usize) -> Self {
        Self { size, cards: vec![None; size * size] }
    }

    /// What the grader's `getRandomGrid` deals in the game with this seed.
    pub fn dealt(size: usize, seed: u32) -> Self {
        let cards = random_grid(size as u8, seed.into()).concat();
        Self { size, cards: cards.into_iter().map(Some).collect() }
    }

    pub fn known_cards(&self) -> usize {
        self.cards.iter().flatten().count()
    }

    pub fn is_complete(&self) -> bool {
        !self.cards.contains(&None)
    }

    /// Fills in a card, unless one is known there already.
    pub fn fill_in(&mut self, cell: Cell, card: Option<i32>) {
        self[cell] = self[cell].or(card);
    }

    pub fn has_same_card_in(&self, [first, second]: [Cell; 2]) -> bool {
        self[first] == self[second]
    }

    pub fn cells_with(&self, card: i32) -> Vec<Cell> {
        cells(self.size).filter(|&cell| self[cell] == Some(card)).collect()
    }

    /// `None` unless every card is known.
    pub fn validity(&self) -> Option<Result<(), GridError>> {
        let mut rows = Vec::new();
        for row in self.cards.chunks(self.size) {
            rows.push(row.iter().copied().collect::<Option<Vec<i32>>>()?);
        }
        Some(check_random_grid(&rows, self.size))
    }

    /// Its lettered rows, for a report. `None` if no card is known.
    pub fn drawing(&self) -> Option<String> {
        if self.known_cards() == 0 {
            return None;
        }
        let mut rows = Vec::new();
        for (letter, cards) in ('a'..).zip(self.cards.chunks(self.size)) {
            let faces =
                cards.iter().map(|card| card.map_or("  ?".into(), |card| format!("{card:3}")));
            rows.push(format!("{letter}{}", faces.collect::<String>()));
        }
        Some(rows.join("\n"))
    }
}

impl Index<Cell> for Grid {
    type Output = Option<i32>;

    fn index(&self, cell: Cell) -> &Option<i32> {
        &self.cards[cell.row * self.size + cell.column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<i32> {
        &mut self.cards[cell.row * self.size + cell.column]
    }
}

#[test]
fn a_grid_is_drawn_as_far_as_it_is_known_and_is_valid_only_when_complete() {
    let mut grid = Grid::blank(2);
    assert_eq!(grid.drawing(), None);
    grid[Cell { row: 1, column: 0 }] = Some(2);
    assert_eq!(grid.drawing().unwrap(), "a  ?  ?\nb  2  ?");
    assert!(grid.validity().is_none());
    assert!(matches!(Grid::dealt(4, 1).validity(), Some(Ok(()))));
}
