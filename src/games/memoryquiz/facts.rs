//! What one game of Memory Quiz shows, move by move.

use playgrade::memoryquiz::{Cell, parse_move};
use playgrade::random_grid;

use crate::read::grid::{self, Screen, View};
use crate::read::prompts::is_over;
use crate::read::usual_lines::UsualLines;
use crate::text::pattern;
use crate::transcript::Transcript;

pub const FORFEIT: &str = "zzzz";

/// What the first games taught about a program.
#[derive(Clone, Default)]
pub struct Dialect {
    /// The board's face-down symbol.
    pub back: Option<String>,
    pub usual_lines: UsualLines,
    /// It plays the grid that the grader's `getRandomGrid` deals.
    pub dealt: bool,
    /// It takes a move's letter for the column. The player then types its moves that way round.
    pub transposes: bool,
    /// The first or the second card of a move is not shown, or not with its own value.
    pub unreliable: [bool; 2],
}

pub fn transposed(cell: Cell) -> Cell {
    Cell { row: cell.column, column: cell.row }
}

pub fn cells(size: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..size * size).map(move |at| Cell { row: at / size, column: at % size })
}

pub fn dealt_grid(size: usize, seed: u32) -> Vec<Option<i32>> {
    random_grid(size as u8, seed.into()).concat().into_iter().map(Some).collect()
}

/// One move, and the reply to it.
pub struct Move<'a> {
    /// Lines typed up to and including it.
    pub lines: usize,
    /// The cells that the program turned over.
    pub cells: [Cell; 2],
    pub screen: Screen<'a>,
    /// The two cards, as far as they were shown.
    pub shown: [Option<i32>; 2],
}

impl<'a> Move<'a> {
    pub fn read(
        game: &'a Transcript,
        lines: usize,
        size: usize,
        dialect: &Dialect,
    ) -> Option<Self> {
        let typed = parse_move(&game.exchanges[lines - 1].typed)?;
        let cells = if dialect.transposes { typed.map(transposed) } else { typed };
        let screen = grid::read(game.reply(lines), size, dialect.back.as_deref());
        let mut this = Self { lines, cells, screen, shown: [None; 2] };
        this.shown = cells.map(|cell| this.flipped()?.at(cell));
        if this.shown.contains(&None)
            && let [Some(a), Some(b)] = typed.map(|cell| told(&this.screen, cell))
        {
            this.shown = [Some(a), Some(b)];
        }
        Some(this)
    }

    /// The view of the chosen cards. A lone view serves for this and for the board.
    pub fn flipped(&self) -> Option<&View> {
        let before_board = &self.screen.views[..self.screen.views.len().saturating_sub(1)];
        let shows_both = |view: &&View| self.cells.iter().all(|&cell| view.at(cell).is_some());
        self.screen
            .views
            .iter()
            .take(before_board.len().max(1))
            .find(shows_both)
            .or(before_board.last())
            .or(self.board())
    }

    pub fn board(&self) -> Option<&View> {
        self.screen.views.last()
    }

    /// Whether a board of its own shows either card face up.
    pub fn board_keeps_a_card(&self) -> Option<bool> {
        let board = self.board().filter(|_| self.screen.views.len() > 1)?;
        Some(self.cells.iter().any(|&cell| board.at(cell).is_some()))
    }

    /// Whether the program plainly took these two cards for a pair, or plainly did not.
    pub fn plainly_matched(&self) -> Option<bool> {
        let looks_equal = self.shown[0]? == self.shown[1]?;
        self.board_keeps_a_card().is_none_or(|kept| kept == looks_equal).then_some(looks_equal)
    }
}

/// A card that is given in words: `a1 is 3`, `3 at a1`.
fn told(screen: &Screen, cell: Cell) -> Option<i32> {
    let name = cell.to_string();
    let line =
        screen.text.iter().map(|line| line.to_lowercase()).find(|line| line.contains(&name))?;
    let items: Vec<&str> = pattern!(r"(?-u)\b[a-h][1-8]\b|\b\d+\b")
        .find_iter(&line)
        .map(|found| found.as_str())
        .collect();
    let at = items.iter().position(|item| *item == name)?;
    let name_first = items[items.len() - 1].parse::<i32>().is_ok();
    let is_list = items.windows(2).any(|pair| pair.iter().all(|item| item.parse::<i32>().is_err()));
    let step = 1 + usize::from(is_list);
    items.get(if name_first { at + step } else { at.checked_sub(step)? })?.parse().ok()
}

pub struct Game<'a> {
    pub transcript: &'a Transcript,
    pub size: usize,
    /// The reply to the size.
    pub start: Screen<'a>,
    /// Up to a forfeit.
    pub moves: Vec<Move<'a>>,
}

impl<'a> Game<'a> {
    pub fn read(transcript: &'a Transcript, dialect: &Dialect) -> Self {
        let size =
            transcript.exchanges.first().and_then(|first| first.typed.parse().ok()).unwrap_or(4);
        let start = transcript
            .exchanges
            .first()
            .map(|first| grid::read(&first.reply, size, dialect.back.as_deref()));
        let moves = (2..=transcript.exchanges.len())
            .map_while(|lines| Move::read(transcript, lines, size, dialect))
            .collect();
        Self { transcript, size, start: start.unwrap_or_default(), moves }
    }

    pub fn place(&self, cell: Cell) -> usize {
        cell.row * self.size + cell.column
    }

    /// The lines typed up to and including `zzzz`, if it was typed.
    pub fn forfeit(&self) -> Option<usize> {
        Some(self.transcript.exchanges.iter().position(|exchange| exchange.typed == FORFEIT)? + 1)
    }

    pub fn broke_at(&self, lines: usize) -> bool {
        self.transcript.ending_after(lines).is_broken()
    }

    pub fn ended_at(&self, lines: usize) -> bool {
        is_over(self.transcript, lines) && !self.broke_at(lines)
    }

    /// Each card that a move showed in its `position` (0 or 1): lines typed, cell and value.
    pub fn sightings(&self, position: usize) -> impl Iterator<Item = (usize, Cell, i32)> {
        self.moves
            .iter()
            .filter_map(move |turn| Some((turn.lines, turn.cells[position], turn.shown[position]?)))
    }

    /// The first time that a cell showed another card than before, in these positions of a move.
    pub fn first_change(&self, positions: &[usize]) -> Option<(usize, Cell, i32, i32)> {
        let mut all: Vec<_> =
            positions.iter().flat_map(|&position| self.sightings(position)).collect();
        all.sort_unstable();
        let mut seen = vec![None; self.size * self.size];
        all.into_iter().find_map(|(lines, cell, card)| {
            let before = *seen[self.place(cell)].get_or_insert(card);
            (before != card).then_some((lines, cell, before, card))
        })
    }

    /// The grid as first shown, leaving out a position that cannot be trusted.
    pub fn seen_grid(&self, unreliable: [bool; 2]) -> Vec<Option<i32>> {
        let mut grid = vec![None; self.size * self.size];
        for turn in &self.moves {
            for position in (0..2).filter(|&position| !unreliable[position]) {
                let card = &mut grid[self.place(turn.cells[position])];
                *card = card.or(turn.shown[position]);
            }
        }
        for turn in &self.moves {
            for (cell, board) in turn.cells.into_iter().filter_map(|cell| {
                Some((cell, turn.board().filter(|_| turn.screen.views.len() > 1)?))
            }) {
                grid[self.place(cell)] = grid[self.place(cell)].or(board.at(cell));
            }
        }
        grid
    }
}

impl Dialect {
    /// Learns from games at size 4 that were played as [`super::player::Plan::Scout`].
    pub fn learn(scouts: &[Transcript], transposes: bool) -> Self {
        let back = scouts
            .iter()
            .find_map(|game| grid::back_of_first_board(&game.exchanges.first()?.reply, 4));
        let mut dialect = Self { back, transposes, ..Self::default() };
        let games: Vec<Game> = scouts.iter().map(|game| Game::read(game, &dialect)).collect();
        let moves = || games.iter().flat_map(|game| &game.moves);
        let most = |part: usize, whole: usize| whole > 0 && 4 * part >= 3 * whole;

        let (mut agreeing, mut compared, mut won) = (0, 0, false);
        for game in &games {
            let dealt = dealt_grid(4, game.transcript.seed);
            // The last sighting of each cell, so that one that was seen often does not count more.
            let views = game.moves.iter().flat_map(|turn| &turn.screen.views);
            let mut last = game.seen_grid([false; 2]);
            views.for_each(|view| {
                last.iter_mut().zip(&view.cards).for_each(|(last, card)| *last = card.or(*last))
            });
            compared += last.iter().flatten().count();
            agreeing += last.iter().zip(&dealt).filter(|(seen, dealt)| seen == dealt).count();
            let is_pair =
                |turn: &&Move| dealt[game.place(turn.cells[0])] == dealt[game.place(turn.cells[1])];
            let kept = game
                .moves
                .iter()
                .filter(is_pair)
                .filter(|turn| {
                    turn.board_keeps_a_card() == Some(true) && turn.shown[0] == turn.shown[1]
                })
                .count();
            won |= game.moves.iter().filter(is_pair).count() == 8
                && game.ended_at(game.moves.len() + 1)
                || kept == 8;
        }
        // A pair or two may agree by luck.
        dialect.dealt = won || compared >= 8 && most(agreeing, compared);

        let is_unreliable = |position: usize| {
            let missing = moves().filter(|turn| turn.shown[position].is_none()).count();
            4 * missing > moves().count()
                || games.iter().any(|game| game.first_change(&[position]).is_some())
        };
        // If both are, the cards themselves move, or none is ever shown.
        dialect.unreliable = match [0, 1].map(is_unreliable) {
            [true, true] => [false; 2],
            one => one,
        };
        games.iter().for_each(|game| dialect.note_habits(game));
        dialect
    }

    pub fn note_habits(&mut self, game: &Game) {
        let screens = [&game.start].into_iter().chain(game.moves.iter().map(|turn| &turn.screen));
        // The last reply that was read may be a win.
        for screen in screens.take(game.moves.len().max(usize::from(game.forfeit().is_some()))) {
            self.usual_lines.note(&screen.text.join("\n"));
        }
    }
}

/// Whether the flipped view always mirrors the move in the diagonal, and whether the program then
/// plays on with the mirrored cells.
pub fn transposition(scouts: &[Game]) -> (bool, bool) {
    let telling = || {
        scouts
            .iter()
            .flat_map(|game| &game.moves)
            .filter(|turn| !turn.cells.iter().all(|cell| turn.cells.contains(&transposed(*cell))))
    };
    let mirrored = |turn: &Move| {
        turn.shown.contains(&None)
            && turn.flipped().is_some_and(|view| {
                turn.cells.iter().all(|&cell| view.at(transposed(cell)).is_some())
            })
    };
    let in_view =
        telling().filter(|turn| mirrored(turn)).count() >= (3 * telling().count() / 4).max(4);
    let kept_as_typed = telling()
        .filter(|turn| {
            turn.screen.views.len() > 1
                && turn
                    .board()
                    .is_some_and(|board| turn.cells.iter().all(|&cell| board.at(cell).is_some()))
        })
        .count();
    (in_view, in_view && 4 * kept_as_typed < telling().count())
}
