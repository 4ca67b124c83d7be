//! What one game of Memory Quiz shows, move by move.
//!
//! A `turn` here is a turn of the transcript: 0 is the opening, 1 is the size, and 2 is the first
//! move. The number that the program prints for a move is [`Move::number`].

use playgrade::memoryquiz::{Cell, parse_move};

use super::cards::{Grid, USUAL_SIZE, card_in, shows_both, shows_either, transposed};
use super::dialect::Dialect;
use crate::read::grid::{self, Screen, View};
use crate::read::prompts::is_over;
use crate::text::pattern;
use crate::transcript::Transcript;

pub const FORFEIT: &str = "zzzz";

pub const SIZE_TURN: usize = 1;
pub const FIRST_MOVE_TURN: usize = 2;

/// The first card of a move and the second, as indexes of [`Move::cells`] and [`Move::shown`].
pub const BOTH_CARDS: [usize; 2] = [0, 1];

/// Whether `reply` has a face-down board of the usual size.
pub fn shows_a_board(reply: &str) -> bool {
    grid::back_of_first_board(reply, USUAL_SIZE).is_some()
}

/// The size that the player asked for.
pub fn size_of_game(transcript: &Transcript) -> usize {
    transcript.exchanges.first().and_then(|first| first.typed.parse().ok()).unwrap_or(USUAL_SIZE)
}

/// The face-down symbol of the game's first board.
pub fn back_in(transcript: &Transcript) -> Option<String> {
    grid::back_of_first_board(&transcript.exchanges.first()?.reply, size_of_game(transcript))
}

/// One move, and the reply to it.
pub struct Move<'a> {
    pub turn: usize,
    /// The cells that the program turned over.
    pub cells: [Cell; 2],
    pub screen: Screen<'a>,
    /// The two cards, as far as they were shown.
    pub shown: [Option<i32>; 2],
}

impl<'a> Move<'a> {
    /// `None` if what was typed in this turn is no move.
    pub fn read(game: &'a Transcript, turn: usize, dialect: &Dialect) -> Option<Self> {
        let typed = parse_move(&game.exchanges[turn - 1].typed)?;
        let cells = if dialect.transposes { typed.map(transposed) } else { typed };
        let screen = dialect.read(game.reply(turn), size_of_game(game));
        let mut played = Self { turn, cells, screen, shown: [None; 2] };
        played.shown = cells.map(|cell| card_in(played.flipped_view()?, cell));
        if !played.shows_both_cards() {
            let told = typed.map(|cell| card_told_in_words(&played.screen.text, cell));
            if !told.contains(&None) {
                played.shown = told;
            }
        }
        Some(played)
    }

    /// The move without its lines of text, which are all that it borrows from the transcript.
    pub fn without_text(self) -> Move<'static> {
        let Self { turn, cells, screen, shown } = self;
        Move { turn, cells, screen: Screen { views: screen.views, text: Vec::new() }, shown }
    }

    /// The first move is number 1.
    pub fn number(&self) -> usize {
        self.turn - SIZE_TURN
    }

    pub fn shows_both_cards(&self) -> bool {
        !self.shown.contains(&None)
    }

    pub fn shows_a_miss(&self) -> bool {
        self.shows_both_cards() && self.shown[0] != self.shown[1]
    }

    pub fn shows_neither_card(&self) -> bool {
        self.shown == [None; 2]
    }

    /// The views that may be of the chosen cards: all before the board, or else the only one.
    pub fn possible_flipped_views(&self) -> &[View] {
        match &self.screen.views[..] {
            [before_board @ .., _] if !before_board.is_empty() => before_board,
            one_or_none => one_or_none,
        }
    }

    /// The view of the chosen cards. A lone view serves for this and for the board.
    pub fn flipped_view(&self) -> Option<&View> {
        let views = self.possible_flipped_views();
        views.iter().find(|view| shows_both(view, self.cells)).or(views.last())
    }

    /// The board, if it is drawn apart from the flipped view.
    pub fn separate_board(&self) -> Option<&View> {
        match &self.screen.views[..] {
            [_, .., board] => Some(board),
            _ => None,
        }
    }

    /// Whether a separate board shows either card face up.
    pub fn board_keeps_a_card(&self) -> Option<bool> {
        Some(shows_either(self.separate_board()?, self.cells))
    }

    /// Whether the program plainly took these two cards for a pair, or plainly did not.
    /// It is plain when the flipped view and a separate board agree.
    pub fn plainly_matched(&self) -> Option<bool> {
        let look_equal = self.shown[0]? == self.shown[1]?;
        if self.board_keeps_a_card()? == look_equal { Some(look_equal) } else { None }
    }

    /// Whether the program plainly paired two cards that differ in `grid`, or the reverse.
    pub fn contradicts(&self, grid: &Grid) -> bool {
        self.plainly_matched().is_some_and(|matched| matched != grid.has_same_card_in(self.cells))
    }
}

/// A card that is given in words: `a1 is 3`, `3 at a1`, or `a1 and b2 are 3 and 5`.
fn card_told_in_words(text: &[&str], cell: Cell) -> Option<i32> {
    let name = cell.to_string();
    let line = text.iter().map(|line| line.to_lowercase()).find(|line| line.contains(&name))?;
    let name_or_number = pattern!(r"(?-u)\b[a-h][1-8]\b|\b\d+\b");
    let items: Vec<&str> = name_or_number.find_iter(&line).map(|found| found.as_str()).collect();
    // For each item, its card, or `None` for a cell's name.
    let cards: Vec<Option<i32>> = items.iter().map(|item| item.parse().ok()).collect();
    let name_at = items.iter().position(|item| *item == name)?;
    let are_names_together = cards.windows(2).any(|neighbours| neighbours == [None, None]);
    let distance = if are_names_together { 2 } else { 1 };
    let do_names_come_first = cards.last()?.is_some();
    let card_at =
        if do_names_come_first { name_at + distance } else { name_at.checked_sub(distance)? };
    *cards.get(card_at)?
}

/// A cell that showed another card than it had before.
#[derive(Debug, PartialEq)]
pub struct ChangedCard {
    pub turn: usize,
    pub cell: Cell,
    pub before: i32,
    pub now: i32,
}

pub struct QuizGame<'a> {
    pub transcript: &'a Transcript,
    pub size: usize,
    /// The reply to the size.
    pub first_screen: Screen<'a>,
    /// Up to a forfeit.
    pub moves: Vec<Move<'a>>,
}

impl<'a> QuizGame<'a> {
    pub fn read(transcript: &'a Transcript, dialect: &Dialect) -> Self {
        let size = size_of_game(transcript);
        let first_screen = match transcript.exchanges.first() {
            Some(first) => dialect.read(&first.reply, size),
            None => Screen::default(),
        };
        let moves = (FIRST_MOVE_TURN..=transcript.exchanges.len())
            .map_while(|turn| Move::read(transcript, turn, dialect))
            .collect();
        Self { transcript, size, first_screen, moves }
    }

    pub fn read_all(transcripts: &'a [Transcript], dialect: &Dialect) -> Vec<Self> {
        transcripts.iter().map(|transcript| Self::read(transcript, dialect)).collect()
    }

    pub fn last_turn(&self) -> usize {
        self.transcript.exchanges.len()
    }

    /// The turn in which `zzzz` was typed, if it was.
    pub fn forfeit_turn(&self) -> Option<usize> {
        Some(self.transcript.exchanges.iter().position(|exchange| exchange.typed == FORFEIT)? + 1)
    }

    /// Whether the program crashed, or had to be stopped, in this turn.
    pub fn broke_at(&self, turn: usize) -> bool {
        self.transcript.ending_after(turn).is_broken()
    }

    /// Whether the program itself ended the game in this turn.
    pub fn ended_at(&self, turn: usize) -> bool {
        is_over(self.transcript, turn) && !self.broke_at(turn)
    }

    /// Whether the reply to a move ends with the very prompt at which the move was typed.
    pub fn asks_again_after(&self, played: &Move) -> bool {
        let earlier_move = self.moves.iter().find(|earlier| earlier.turn + 1 == played.turn);
        let screen_before = earlier_move.map_or(&self.first_screen, |earlier| &earlier.screen);
        match (screen_before.text.last(), played.screen.text.last()) {
            (Some(before), Some(after)) => before.trim() == after.trim(),
            _ => false,
        }
    }

    /// Whether some miss showed its two cards, and was followed by a new prompt.
    pub fn shows_and_counts_a_miss(&self) -> bool {
        self.moves.iter().any(|played| played.shows_a_miss() && !self.asks_again_after(played))
    }

    pub fn dealt_grid(&self) -> Grid {
        Grid::dealt(self.size, self.transcript.seed)
    }

    /// The first time that a cell showed another card than before, looking only at `which_cards`
    /// of each move. If both cards of a move changed, it is the one nearer the top left.
    pub fn first_change(&self, which_cards: &[usize]) -> Option<ChangedCard> {
        let mut seen = Grid::blank(self.size);
        for played in &self.moves {
            let mut in_grid_order = which_cards.to_vec();
            in_grid_order.sort_by_key(|&which| played.cells[which]);
            for which in in_grid_order {
                let cell = played.cells[which];
                let Some(now) = played.shown[which] else { continue };
                let before = *seen[cell].get_or_insert(now);
                if before != now {
                    return Some(ChangedCard { turn: played.turn, cell, before, now });
                }
            }
        }
        None
    }

    /// The grid as it was first shown by `trusted_cards` of each move. The boards fill any gaps.
    pub fn seen_grid(&self, trusted_cards: &[usize]) -> Grid {
        let mut grid = Grid::blank(self.size);
        for played in &self.moves {
            for &which in trusted_cards {
                grid.fill_in(played.cells[which], played.shown[which]);
            }
        }
        for played in &self.moves {
            let Some(board) = played.separate_board() else { continue };
            for cell in played.cells {
                grid.fill_in(cell, card_in(board, cell));
            }
        }
        grid
    }

    /// The grid as the boards alone showed it.
    pub fn grid_on_boards(&self) -> Grid {
        self.seen_grid(&[])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::memoryquiz::made_up::{edit, right_game};

    const A1: Cell = Cell { row: 0, column: 0 };

    #[test]
    fn a_move_shows_its_cards_and_whether_they_were_kept() {
        let transcript = right_game("a1b1 a1a2 zzzz");
        let game = QuizGame::read(&transcript, &Dialect::default());
        let [miss, pair] = &game.moves[..] else { panic!("two moves were made") };
        assert_eq!((miss.shown, miss.plainly_matched()), ([Some(1), Some(3)], Some(false)));
        assert_eq!((pair.number(), pair.plainly_matched()), (2, Some(true)));
        assert_eq!(game.forfeit_turn(), Some(4));
        assert_eq!(game.seen_grid(&BOTH_CARDS).known_cards(), 3);
        assert_eq!(game.grid_on_boards().known_cards(), 2);
    }

    #[test]
    fn a_card_may_be_told_in_words() {
        for line in ["A1 is 3, b2 is 5", "3 at a1, 5 at b2", "a1 and b2 are 3 and 5"] {
            assert_eq!(card_told_in_words(&[line], A1), Some(3), "{line}");
        }
        assert_eq!(card_told_in_words(&["Move (such as a1b2)?"], A1), None);
    }

    #[test]
    fn a_card_that_changes_is_noticed() {
        let mut transcript = right_game("a1b1 a1c1");
        edit(&mut transcript, 3, " 1 --", " 7 --");
        let game = QuizGame::read(&transcript, &Dialect::default());
        let change = ChangedCard { turn: 3, cell: A1, before: 1, now: 7 };
        assert_eq!(game.first_change(&BOTH_CARDS), Some(change));
        assert_eq!(game.first_change(&[1]), None);
    }
}
