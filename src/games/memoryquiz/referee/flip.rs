//! `flip`: a move shows the two chosen cards, with their values, and no other hidden card.

use playgrade::memoryquiz::Cell;

use super::state::{Fault, Referee, SPARE_BACK};
use crate::games::findings::Damage;
use crate::games::memoryquiz::cards::{Grid, cells, is_face_up};
use crate::games::memoryquiz::facts::Move;
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::games::memoryquiz::wording::ReplyKind;
use crate::text::replace;

pub fn judge(referee: &mut Referee, played: &Move, kind: ReplyKind) {
    let others = other_cells_shown(played);
    let leaked = others.iter().find(|&&cell| !may_be_shown(referee, played, cell));
    referee.has_turned_other_cells |= leaked.is_some() && !played.shows_both_cards();
    // Found pairs in this view, or a view too few, are a matter of wording, unless a fault in the
    // views may be the cause.
    if referee.all.are_views_faulty {
        if !others.is_empty() {
            referee.spoil(played.turn, Damage::Drawings);
        } else if has_lone_view(played) {
            referee.spoil(played.turn, Damage::Lines);
        }
    }
    let what = match (wrong_card(&referee.grid, played), leaked) {
        (Some(what), _) => what,
        (None, Some(cell)) => format!("the card at {cell} was shown too, but it was not chosen"),
        (None, None) => return referee.saw_right(QuizCheck::Flip),
    };
    let (damage, right_reply) = match played.flipped_view() {
        Some(view) if !has_lone_view(played) => {
            let reply = referee.reply(played.turn);
            let edits = view.edits(reply, &referee.chosen.cards, SPARE_BACK);
            (Damage::Drawings, Some(replace(reply, edits)))
        }
        _ => (Damage::Lines, referee.right_reply(kind, played.turn)),
    };
    referee.saw_wrong(played.turn, Fault { check: QuizCheck::Flip, what, damage, right_reply });
}

/// Whether the reply shows a card that was neither chosen nor face up already.
pub fn shows_hidden_card(referee: &Referee, played: &Move) -> bool {
    other_cells_shown(played).into_iter().any(|cell| !may_be_shown(referee, played, cell))
}

fn has_lone_view(played: &Move) -> bool {
    played.screen.views.len() == 1
}

/// What is wrong with the first chosen card that is not shown as it is in `grid`.
fn wrong_card(grid: &Grid, played: &Move) -> Option<String> {
    for (cell, shown) in played.cells.into_iter().zip(played.shown) {
        match (shown, grid[cell]) {
            (None, _) => return Some(format!("the card at {cell} was not shown")),
            (Some(shown), Some(card)) if shown != card => {
                return Some(format!("the card at {cell} is {card}, but {shown} was shown"));
            }
            _ => {}
        }
    }
    None
}

fn other_cells_shown(played: &Move) -> Vec<Cell> {
    let mut others = Vec::new();
    for view in played.possible_flipped_views() {
        others.extend(cells(view.size).filter(|&cell| is_face_up(view, cell)));
    }
    others.retain(|cell| !played.cells.contains(cell));
    others
}

fn may_be_shown(referee: &Referee, played: &Move, cell: Cell) -> bool {
    // A card that an earlier move left face up on the board is a matter for `match`.
    let was_left_up = referee.is_up_on_last_board(cell)
        || has_lone_view(played) && referee.turned_before.contains(&cell);
    referee.found[cell].is_some() || was_left_up
}
