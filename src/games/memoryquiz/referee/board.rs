//! `match`: the board shows found pairs face up, and all else face down.

use playgrade::memoryquiz::Cell;

use super::state::{Fault, Referee, SPARE_BACK};
use crate::games::findings::Damage;
use crate::games::memoryquiz::cards::{card_in, cells};
use crate::games::memoryquiz::facts::Move;
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::games::memoryquiz::wording::ReplyKind;
use crate::read::grid::View;
use crate::text::replace;

/// Finds the board in the reply to a move, and judges it.
pub fn judge<'a>(referee: &mut Referee<'a, '_>, played: &'a Move<'a>, kind: ReplyKind) {
    match &played.screen.views[..] {
        [] => judge_missing_board(referee, played.turn, kind),
        [lone] if is_only_a_flipped_view(referee, played, lone, kind) => {}
        [lone] => judge_view(referee, lone, played.turn, &played.cells),
        [.., board] => judge_view(referee, board, played.turn, &[]),
    }
}

/// A reply with no view is a fault here only in a program whose one view is known to be the board.
fn judge_missing_board(referee: &mut Referee, turn: usize, kind: ReplyKind) {
    if kind == ReplyKind::Win || referee.all.dialect.back.is_none() || referee.all.draws_two_views {
        return;
    }
    let fault = Fault {
        check: QuizCheck::Match,
        what: "the board was not shown".into(),
        damage: Damage::Lines,
        right_reply: referee.right_reply(kind, turn),
    };
    referee.saw_wrong(turn, fault);
}

/// A program that draws both views may leave the board out when nothing has changed.
fn is_only_a_flipped_view(referee: &Referee, played: &Move, lone: &View, kind: ReplyKind) -> bool {
    let looks_like_board = lone.back.is_none() || lone.back == referee.all.dialect.back;
    let is_board_of_match = kind == ReplyKind::Match && looks_like_board;
    referee.all.draws_two_views && !is_board_of_match && !played.shows_neither_card()
}

/// `just_chosen` are the cells of the move, if this board serves as its flipped view too.
pub fn judge_view<'a>(
    referee: &mut Referee<'a, '_>,
    board: &'a View,
    turn: usize,
    just_chosen: &[Cell],
) {
    // A board shows that it keeps found pairs only once a pair has been found.
    if referee.found.known_cards() > 0 {
        referee.saw_right(QuizCheck::Match);
    }
    referee.last_board = if just_chosen.is_empty() { Some(board) } else { None };
    let Some(what) =
        cells(board.size).find_map(|cell| wrong_cell(referee, board, cell, just_chosen))
    else {
        return;
    };
    referee.has_board_been_wrong = true;
    // `flip` has paid for turning over the wrong cells, and the board only follows from that.
    if referee.has_turned_other_cells {
        return referee.spoil(turn, Damage::Lines);
    }
    let reply = referee.reply(turn);
    let back = referee.all.dialect.back.as_deref().unwrap_or(SPARE_BACK);
    let right_reply = Some(replace(reply, board.edits(reply, &referee.found.cards, back)));
    referee.saw_wrong(
        turn,
        Fault { check: QuizCheck::Match, what, damage: Damage::Drawings, right_reply },
    );
}

fn wrong_cell(referee: &Referee, board: &View, cell: Cell, just_chosen: &[Cell]) -> Option<String> {
    // In a lone view, a card that was never turned over is a matter for `flip`.
    let was_left_up = !just_chosen.contains(&cell)
        && (just_chosen.is_empty() || referee.turned_before.contains(&cell));
    let is_card_known = !referee.do_cards_move && referee.grid[cell].is_some();
    match (card_in(board, cell), referee.found[cell]) {
        (None, Some(_)) => {
            Some(format!("the card at {cell} was found, but the board does not show it"))
        }
        (Some(_), None) if was_left_up => {
            Some(format!("the card at {cell} is face up, but its pair was not found"))
        }
        (Some(shown), Some(card)) if shown != card && is_card_known => {
            Some(format!("the card at {cell} is {card}, but the board shows {shown}"))
        }
        _ => None,
    }
}
