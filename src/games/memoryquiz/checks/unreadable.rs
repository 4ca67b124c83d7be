//! A view that is never found may be there in a form that the reader does not know.
//! Then the fault may be the grader's, and a person must decide.

use crate::games::findings::Findings;
use crate::games::memoryquiz::facts::{Move, QuizGame, SIZE_TURN};
use crate::games::memoryquiz::observations::{GamesOfOneSize, failure};
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::read::grid::{self, View};
use crate::transcript::tokens::tokens;
use crate::verdict::{Evidence, Verdict};

/// No failure is earlier than the opening, so none replaces a verdict that is given for it.
const OPENING: usize = 0;
/// A view may have two kinds of back, such as one for found cards. More kinds must be faces.
const MOST_KINDS_OF_BACK: usize = 2;
/// A reply without cards may give the turn and a score. More numbers than that may be cards.
const MOST_NUMBERS_WITHOUT_CARDS: usize = 2;

pub fn judge(played: GamesOfOneSize, findings: &mut Findings<QuizCheck>) {
    let Some(game) = played.games.iter().find(|game| survived_moves(game).next().is_some()) else {
        return;
    };
    let moves: Vec<&Move> = played.games.iter().flat_map(survived_moves).collect();
    let views: Vec<&View> = moves.iter().flat_map(|made| &made.screen.views).collect();
    let example = Evidence::at(game.transcript, moves[0].turn);
    if views.is_empty() {
        if let Some(drawn) = size_that_is_off_by_one(game) {
            let what = format!("the board has {drawn} rows of {drawn} cards");
            findings.decide(QuizCheck::Match, OPENING, failure(game, SIZE_TURN, &what));
            return;
        }
        if played.dialect.back.is_none() {
            findings.decide(QuizCheck::Match, OPENING, could_not_read("the board", &example));
        }
    }
    if are_cards_pictures(&views) {
        let verdict = could_not_read("the cards, which are not numbers", &example);
        findings.decide(QuizCheck::Flip, OPENING, verdict.clone());
        findings.decide(QuizCheck::Match, OPENING, verdict);
    } else if may_cards_be_in_text(&moves, game.size) {
        findings.decide(QuizCheck::Flip, OPENING, could_not_read("the turned cards", &example));
    }
}

fn survived_moves<'a>(game: &'a QuizGame<'a>) -> impl Iterator<Item = &'a Move<'a>> {
    game.moves.iter().filter(|made| !game.broke_at(made.turn))
}

fn could_not_read(what: &str, example: &Evidence) -> Verdict {
    Verdict::undecided(format!("the grader could not read {what}")).showing(example.clone())
}

/// The size of the first board, if it has a row too few or too many.
fn size_that_is_off_by_one(game: &QuizGame) -> Option<usize> {
    let reply = game.transcript.reply(SIZE_TURN);
    [game.size - 1, game.size + 1]
        .into_iter()
        .find(|&size| grid::back_of_first_board(reply, size).is_some())
}

/// Cards may be drawn as letters or pictures, which look like several kinds of back.
fn are_cards_pictures(views: &[&View]) -> bool {
    views.iter().all(|view| view.cards.iter().all(Option::is_none))
        && views.iter().any(|view| view.symbols > MOST_KINDS_OF_BACK)
}

/// Whether no miss ever showed its cards, while most such replies had text that could hold them.
fn may_cards_be_in_text(moves: &[&Move], size: usize) -> bool {
    if moves.iter().any(|made| made.shows_a_miss()) {
        return false;
    }
    let (mut without_cards, mut with_room_for_cards) = (0, 0);
    for made in moves {
        if made.shows_neither_card() && made.separate_board().is_none() {
            without_cards += 1;
            with_room_for_cards += usize::from(has_room_for_cards(&made.screen.text, size));
        }
    }
    2 * with_room_for_cards > without_cards
}

/// Whether `text` has numbers to spare, or enough lines to be a drawing.
fn has_room_for_cards(text: &[&str], size: usize) -> bool {
    let numbers = text.iter().flat_map(|line| tokens(line)).filter_map(|token| token.value());
    numbers.count() > MOST_NUMBERS_WITHOUT_CARDS || text.len() > size
}

#[test]
fn a_bare_prompt_has_no_room_for_cards() {
    assert!(!has_room_for_cards(&["No match.", "Turn 2?"], 4));
    assert!(has_room_for_cards(&["You drew 3 and five.", "Turn 2?"], 4));
}
