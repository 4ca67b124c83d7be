//! Learning a program's dialect from the scouts: the first games, which are played at size 4.

use super::cards::{Grid, card_in, cells, pairs_at, shows_both, transposed};
use super::dialect::Dialect;
use super::facts::{BOTH_CARDS, Move, QuizGame, SIZE_TURN, back_in};
use crate::transcript::Transcript;

/// A pair or two may agree with the deal by luck, so fewer cards than this prove nothing.
const FEWEST_CARDS_TO_COMPARE: usize = 8;
/// A move or two may look mirrored by luck.
const FEWEST_MIRRORED_MOVES: usize = 4;

pub fn learn_dialect(scouts: &[Transcript], transposes: bool) -> Dialect {
    let back = scouts.iter().find_map(back_in);
    let mut dialect = Dialect { back, transposes, ..Dialect::default() };
    let games = QuizGame::read_all(scouts, &dialect);
    dialect.uses_dealt_grid =
        games.iter().any(is_won_by_dealt_pairs) || mostly_show_dealt_cards(&games);
    dialect.unreliable_card = match BOTH_CARDS.map(|which| is_unreliable(&games, which)) {
        [true, false] => Some(0),
        [false, true] => Some(1),
        // If both are, the cards themselves move, or none is ever shown.
        _ => None,
    };
    learn_usual_lines(&mut dialect, &games);
    dialect
}

pub fn learn_usual_lines(dialect: &mut Dialect, games: &[QuizGame]) {
    for game in games {
        if !game.moves.is_empty() || game.forfeit_turn().is_some() {
            dialect.usual_lines.note(&game.first_screen.text.join("\n"));
        }
        // The reply to the last move is left out, because it may be a win.
        let Some((_, earlier_moves)) = game.moves.split_last() else { continue };
        for played in earlier_moves {
            dialect.usual_lines.note(&played.screen.text.join("\n"));
        }
    }
}

/// Whether playing all the dealt pairs ended the game, or left them all on the board.
fn is_won_by_dealt_pairs(game: &QuizGame) -> bool {
    let dealt = game.dealt_grid();
    let (mut pairs_played, mut pairs_kept) = (0, 0);
    for played in game.moves.iter().filter(|played| dealt.has_same_card_in(played.cells)) {
        pairs_played += 1;
        if played.board_keeps_a_card() == Some(true) && played.shown[0] == played.shown[1] {
            pairs_kept += 1;
        }
    }
    let all_pairs = pairs_at(game.size);
    let ended_at_last_pair =
        pairs_played == all_pairs && game.ended_at(SIZE_TURN + game.moves.len());
    ended_at_last_pair || pairs_kept == all_pairs
}

/// Whether three in four of the cards that were seen are the dealt ones. A fault may spoil the rest.
fn mostly_show_dealt_cards(games: &[QuizGame]) -> bool {
    let (mut compared, mut agreeing) = (0, 0);
    for game in games {
        let (seen, dealt) = (grid_as_last_seen(game), game.dealt_grid());
        compared += seen.known_cards();
        agreeing += cells(game.size).filter(|&cell| seen[cell] == dealt[cell]).count();
    }
    compared >= FEWEST_CARDS_TO_COMPARE && 4 * agreeing >= 3 * compared
}

/// The last sighting of each cell, so that one that was seen often does not count more.
fn grid_as_last_seen(game: &QuizGame) -> Grid {
    let mut grid = game.seen_grid(&BOTH_CARDS);
    for view in game.moves.iter().flat_map(|played| &played.screen.views) {
        for cell in cells(game.size) {
            grid[cell] = card_in(view, cell).or(grid[cell]);
        }
    }
    grid
}

/// Whether this card of a move ever changes, or is missing from more than one move in four.
fn is_unreliable(games: &[QuizGame], which: usize) -> bool {
    let moves = all_moves(games);
    let missing = moves.iter().filter(|played| played.shown[which].is_none()).count();
    4 * missing > moves.len() || games.iter().any(|game| game.first_change(&[which]).is_some())
}

fn all_moves<'a>(games: &'a [QuizGame<'a>]) -> Vec<&'a Move<'a>> {
    games.iter().flat_map(|game| &game.moves).collect()
}

/// Where a program swaps rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transposition {
    Nowhere,
    /// The flipped view mirrors the move in the diagonal, but the board keeps the typed cells.
    InFlippedView,
    /// The program also plays on with the mirrored cells.
    InWholeMove,
}

pub fn transposition(scouts: &[QuizGame]) -> Transposition {
    let mut moves = all_moves(scouts);
    // A move such as `a2b1` is its own mirror image, and tells nothing.
    moves.retain(|played| {
        !played.cells.iter().all(|&cell| played.cells.contains(&transposed(cell)))
    });
    let mirrored = moves.iter().filter(|played| is_shown_mirrored(played)).count();
    let kept_as_typed = moves.iter().filter(|played| is_kept_as_typed(played)).count();
    // As above, three moves in four make a habit, and fewer than one in four may be luck.
    if mirrored < (3 * moves.len() / 4).max(FEWEST_MIRRORED_MOVES) {
        Transposition::Nowhere
    } else if 4 * kept_as_typed < moves.len() {
        Transposition::InWholeMove
    } else {
        Transposition::InFlippedView
    }
}

fn is_shown_mirrored(played: &Move) -> bool {
    let mirrored = played.cells.map(transposed);
    !played.shows_both_cards()
        && played.flipped_view().is_some_and(|view| shows_both(view, mirrored))
}

fn is_kept_as_typed(played: &Move) -> bool {
    played.separate_board().is_some_and(|board| shows_both(board, played.cells))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::memoryquiz::made_up::{WHOLE_GAME, right_game};

    #[test]
    fn a_win_is_not_among_the_usual_lines() {
        let dialect = learn_dialect(&[right_game(WHOLE_GAME)], false);
        assert_eq!(dialect.back.as_deref(), Some("**"));
        assert_eq!((dialect.uses_dealt_grid, dialect.unreliable_card), (false, None));
        assert_eq!(
            dialect.unusual(&["Turn: 30 Move?", "You won in 9 turns."]),
            ["You won in 9 turns."]
        );
    }

    #[test]
    fn swapped_rows_and_columns_are_noticed() {
        let mut game = right_game("a2a3 a2a4 a3b3 a4b4");
        let dialect = Dialect::default();
        assert_eq!(transposition(&[QuizGame::read(&game, &dialect)]), Transposition::Nowhere);
        for (exchange, typed) in
            game.exchanges[1..].iter_mut().zip(["b1c1", "b1d1", "c1c2", "d1d2"])
        {
            exchange.typed = typed.into();
        }
        assert_eq!(transposition(&[QuizGame::read(&game, &dialect)]), Transposition::InWholeMove);
    }
}
