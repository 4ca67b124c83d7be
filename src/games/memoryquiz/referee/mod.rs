//! Following one game of Memory Quiz by the rules, and holding each reply against them.
//!
//! Its tests are those of `checks`, which can show that a fault costs one check and no other.

mod board;
mod ending;
mod flip;
mod state;
mod turn_number;

use super::cards::Grid;
use super::facts::{Move, SIZE_TURN};
use super::observations::{GamesOfOneSize, Observations};
use super::quiz_check::QuizCheck;
use super::wording::ReplyKind;
use crate::games::findings::Damage;
use crate::games::wording::misworded;
use crate::read::prompts::without_key_prompt;
use crate::transcript::compare::same_wording;
use state::{Fault, Referee};

/// Follows one of `all` games. Its true `grid` is `None` if the cards moved.
pub fn follow<'a>(
    all: GamesOfOneSize<'a>,
    game_number: usize,
    grid: Option<Grid>,
    seen: &mut Observations<'a>,
) {
    let referee = &mut Referee::new(all, game_number, grid, seen);
    let game = referee.game;
    if game.last_turn() < SIZE_TURN || game.broke_at(SIZE_TURN) {
        return;
    }
    judge_wording(referee, ReplyKind::Opening, 0, &[]);
    for view in &game.first_screen.views {
        board::judge_view(referee, view, SIZE_TURN, &[]);
    }
    turn_number::judge_prompt(referee, &game.first_screen.text, SIZE_TURN);
    judge_wording(referee, ReplyKind::FirstBoard, SIZE_TURN, &game.first_screen.text);
    for played in &game.moves {
        let can_go_on = follow_move(referee, played);
        if !can_go_on {
            break;
        }
    }
}

/// Says whether the rest of the game can be followed.
fn follow_move<'a>(referee: &mut Referee<'a, '_>, played: &'a Move<'a>) -> bool {
    // Naming a card that was found is invalid input, and silence is for `runs`.
    let names_found_card = played.cells.iter().any(|&cell| referee.found[cell].is_some());
    if names_found_card || referee.reply(played.turn).trim().is_empty() {
        return false;
    }
    let is_match = referee.apply(played);
    let kind = if referee.found.is_complete() {
        ReplyKind::Win
    } else if is_match == Some(true) {
        ReplyKind::Match
    } else {
        ReplyKind::Miss
    };
    // A crash may cut a view short.
    if referee.game.broke_at(played.turn) {
        if kind == ReplyKind::Win {
            ending::judge_win_before_crash(referee, played);
        }
        return false;
    }
    if is_face_up_card_refused(referee, played) {
        return false;
    }
    if is_refused(referee, played) {
        judge_refusal(referee, played);
        return false;
    }
    judge_reply(referee, played, kind, is_match.is_some())
}

/// A refused move shows no card and is asked for again, in a program that takes other moves.
fn is_refused(referee: &Referee, played: &Move) -> bool {
    referee.all.shows_and_counts_misses
        && played.shows_neither_card()
        && !flip::shows_hidden_card(referee, played)
        && referee.game.asks_again_after(played)
}

fn judge_refusal(referee: &mut Referee, played: &Move) {
    // After such a fault the program may take the cards for found, and another check has paid.
    if referee.has_board_been_wrong || referee.has_turned_other_cells {
        return;
    }
    let what = "the move is valid, but the program refused it and asked for the same turn again";
    let fault = Fault {
        check: QuizCheck::Runs,
        what: what.into(),
        damage: Damage::Lines,
        right_reply: None,
    };
    referee.saw_wrong(played.turn, fault);
}

/// A card that another fault left face up may be refused.
fn is_face_up_card_refused(referee: &Referee, played: &Move) -> bool {
    let lacks_a_view = referee.all.draws_two_views && played.separate_board().is_none();
    lacks_a_view && played.cells.iter().any(|&cell| referee.is_up_on_last_board(cell))
}

/// Says whether the game goes on. `is_kind_sure` is false if a seeming miss may have been a match.
fn judge_reply<'a>(
    referee: &mut Referee<'a, '_>,
    played: &'a Move<'a>,
    kind: ReplyKind,
    is_kind_sure: bool,
) -> bool {
    flip::judge(referee, played, kind);
    referee.turned_before.extend(played.cells);
    if is_kind_sure {
        board::judge(referee, played, kind);
    } else {
        referee.spoil(played.turn, Damage::Lines);
    }
    let goes_on = kind != ReplyKind::Win && !referee.game.ended_at(played.turn);
    if goes_on {
        turn_number::judge_prompt(referee, &played.screen.text, played.turn);
    } else if is_kind_sure && !referee.do_cards_move {
        ending::judge(referee, played, kind);
    } else {
        referee.spoil(played.turn, Damage::Lines);
    }
    judge_wording(referee, kind, played.turn, &played.screen.text);
    goes_on
}

/// Judges as much of a reply as its faults have left intact. `text` is its lines outside the views.
fn judge_wording(referee: &mut Referee, kind: ReplyKind, turn: usize, text: &[&str]) {
    let (game, wording) = (referee.game, referee.all.wording);
    let Some(sample) = wording.sample(game.size, kind) else { return };
    let Some(right_reply) = referee.right_reply(kind, turn) else { return };
    let is_right = match referee.damage(turn) {
        Damage::None => {
            same_wording(&right_reply, graded_part(referee.reply(turn), kind), wording.strict)
        }
        Damage::Drawings => same_wording(&sample.text, graded_part(&text.join("\n"), kind), false),
        Damage::Lines => return,
    };
    referee.seen.findings.observe(QuizCheck::Wording, is_right, turn, || {
        misworded(game.transcript, turn, right_reply, wording.strict)
    });
}

/// A last "press Enter" costs nothing.
fn graded_part(reply: &str, kind: ReplyKind) -> &str {
    if kind == ReplyKind::Win { without_key_prompt(reply) } else { reply }
}
