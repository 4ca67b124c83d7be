//! What the checks start from, and what they gather, for the games of one size.

use super::cards::Grid;
use super::dialect::Dialect;
use super::facts::{FIRST_MOVE_TURN, QuizGame};
use super::quiz_check::QuizCheck;
use super::wording::Wording;
use crate::games::findings::Findings;
use crate::verdict::{Evidence, Verdict};

/// One program's games of one size, and what is known before any of them is followed.
#[derive(Clone, Copy)]
pub struct GamesOfOneSize<'a> {
    pub games: &'a [QuizGame<'a>],
    pub dialect: &'a Dialect,
    pub wording: &'a Wording,
    /// Some reply has a flipped view and a board both.
    pub draws_two_views: bool,
    /// Some miss has its cards shown and its turn counted. A reply with neither is then a refusal.
    pub shows_and_counts_misses: bool,
    /// `flip` or `match` is known to fail.
    pub are_views_faulty: bool,
}

impl<'a> GamesOfOneSize<'a> {
    pub fn new(games: &'a [QuizGame<'a>], dialect: &'a Dialect, wording: &'a Wording) -> Self {
        let mut moves = games.iter().flat_map(|game| &game.moves);
        let draws_two_views = moves.any(|played| played.separate_board().is_some());
        let shows_and_counts_misses = games.iter().any(QuizGame::shows_and_counts_a_miss);
        Self {
            games,
            dialect,
            wording,
            draws_two_views,
            shows_and_counts_misses,
            are_views_faulty: false,
        }
    }
}

#[derive(Default)]
pub struct Observations<'a> {
    pub findings: Findings<QuizCheck>,
    pub is_grid_always_the_same: bool,
    /// It crashes after it has announced a win, and so probably after any game's last line.
    pub crashes_on_leaving: bool,
    /// What the program says at a true win.
    pub win_words: Vec<&'a str>,
    /// For hints: each game that was won, with the count of turns that the program gave.
    pub final_counts: Vec<(WonGame, Option<i64>)>,
    /// For hints: the pairs that had been found in each game that ended early.
    pub pairs_at_early_endings: Vec<usize>,
}

pub struct WonGame {
    pub moves: i64,
    pub misses: i64,
}

/// A failure in one turn of a game.
pub fn failure(game: &QuizGame, turn: usize, what: &str) -> Verdict {
    failure_with_grid(game, &Grid::blank(game.size), turn, what)
}

/// A failure in one turn of a game, shown with the grid as far as it is known.
pub fn failure_with_grid(game: &QuizGame, grid: &Grid, turn: usize, what: &str) -> Verdict {
    let size = game.size;
    let message = if turn < FIRST_MOVE_TURN {
        format!("size {size}: {what}")
    } else {
        // The student counts turns from the first move.
        let typed = &game.transcript.exchanges[turn - 1].typed;
        format!("size {size}, turn {}, `{typed}`: {what}", turn - 1)
    };
    let evidence = Evidence { state: grid.drawing(), ..Evidence::at(game.transcript, turn) };
    Verdict::failed(message).showing(evidence)
}
