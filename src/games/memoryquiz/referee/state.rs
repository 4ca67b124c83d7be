//! What the referee keeps track of while it follows one game.

use playgrade::memoryquiz::Cell;

use crate::games::findings::Damage;
use crate::games::memoryquiz::cards::{Grid, is_face_up};
use crate::games::memoryquiz::facts::{BOTH_CARDS, Move, QuizGame};
use crate::games::memoryquiz::observations::{GamesOfOneSize, Observations, failure_with_grid};
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::games::memoryquiz::wording::ReplyKind;
use crate::read::grid::View;

/// The back of a card in a corrected view, if the program has shown none of its own.
pub const SPARE_BACK: &str = "**";
/// Stands for a card that was turned over, but whose value was never seen.
const UNKNOWN_CARD: i32 = 0;

pub struct Referee<'a, 'b> {
    pub all: GamesOfOneSize<'a>,
    pub seen: &'b mut Observations<'a>,
    pub game: &'a QuizGame<'a>,
    game_number: usize,
    /// The true cards, as far as they are known.
    pub grid: Grid,
    /// The cards moved, so only places can be judged.
    pub do_cards_move: bool,
    /// The board as it should be.
    pub found: Grid,
    /// The flipped view as it should be.
    pub chosen: Grid,
    pub turned_before: Vec<Cell>,
    /// The board that the program drew last, unless it served as a flipped view too.
    pub last_board: Option<&'a View>,
    pub misses: usize,
    /// The program turned over other cells than it was given, so its pairs are not the player's.
    pub has_turned_other_cells: bool,
    /// Its board has differed from the rules', so it may count other pairs as found.
    pub has_board_been_wrong: bool,
}

/// Something that is wrong in one reply.
pub struct Fault {
    pub check: QuizCheck,
    pub what: String,
    pub damage: Damage,
    /// The reply with the fault put right, if that can be shown.
    pub right_reply: Option<String>,
}

impl<'a, 'b> Referee<'a, 'b> {
    /// `grid` is `None` if the game's cards moved.
    pub fn new(
        all: GamesOfOneSize<'a>,
        game_number: usize,
        grid: Option<Grid>,
        seen: &'b mut Observations<'a>,
    ) -> Self {
        let game = &all.games[game_number];
        Self {
            all,
            seen,
            game,
            game_number,
            do_cards_move: grid.is_none(),
            grid: grid.unwrap_or_else(|| Grid::blank(game.size)),
            found: Grid::blank(game.size),
            chosen: Grid::blank(game.size),
            turned_before: Vec::new(),
            last_board: None,
            misses: 0,
            has_turned_other_cells: false,
            has_board_been_wrong: false,
        }
    }

    /// Plays a move by the rules. Says whether it is a match, if that can be told.
    pub fn apply(&mut self, played: &Move) -> Option<bool> {
        if self.do_cards_move {
            for which in BOTH_CARDS {
                self.grid[played.cells[which]] = played.shown[which];
            }
        }
        let is_match = match played.cells.map(|cell| self.grid[cell]) {
            [Some(first), Some(second)] => Some(first == second),
            // With one card of each move never shown properly, only the board can tell.
            _ if self.all.dialect.unreliable_card.is_some() => played.board_keeps_a_card(),
            _ => None,
        };
        self.chosen = Grid::blank(self.game.size);
        for cell in played.cells {
            self.chosen[cell] = self.grid[cell].or(Some(UNKNOWN_CARD));
            if is_match == Some(true) {
                self.found[cell] = self.chosen[cell];
            }
        }
        if is_match != Some(true) {
            self.misses += 1;
        }
        is_match
    }

    pub fn is_up_on_last_board(&self, cell: Cell) -> bool {
        self.last_board.is_some_and(|board| is_face_up(board, cell))
    }

    pub fn reply(&self, turn: usize) -> &'a str {
        self.game.transcript.reply(turn)
    }

    /// What the snapshots would say here.
    pub fn right_reply(&self, kind: ReplyKind, turn: usize) -> Option<String> {
        // A win counts the moves that were made, and a prompt gives the number of the next.
        let turn_number = if kind == ReplyKind::Win { turn - 1 } else { turn };
        let wording = self.all.wording;
        let sample = wording.sample(self.game.size, kind)?;
        Some(sample.filled(&self.chosen, &self.found, turn_number, &wording.back))
    }

    pub fn saw_right(&mut self, check: QuizCheck) {
        self.seen.findings.saw_right(check);
    }

    pub fn saw_wrong(&mut self, turn: usize, fault: Fault) {
        self.spoil(turn, fault.damage);
        self.seen.findings.saw_wrong(fault.check, turn, || {
            let mut verdict = failure_with_grid(self.game, &self.grid, turn, &fault.what);
            if let Some(right_reply) = fault.right_reply {
                verdict.evidence = verdict.evidence.map(|evidence| evidence.expecting(right_reply));
            }
            verdict
        });
    }

    pub fn spoil(&mut self, turn: usize, damage: Damage) {
        self.seen.findings.spoil(self.game_number, turn, damage);
    }

    pub fn damage(&self, turn: usize) -> Damage {
        self.seen.findings.damage(self.game_number, turn)
    }
}
