//! `grid`: working out each game's true grid, which must be valid, stay still, and vary.

use std::collections::BTreeSet;

use crate::games::findings::Findings;
use crate::games::memoryquiz::cards::{Grid, card_in};
use crate::games::memoryquiz::facts::{BOTH_CARDS, ChangedCard, FIRST_MOVE_TURN, Move, QuizGame};
use crate::games::memoryquiz::observations::{GamesOfOneSize, Observations, failure_with_grid};
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::verdict::Verdict;

/// Judges `grid`, and gives each game's true grid: `None` where the cards moved.
pub fn judge(played: GamesOfOneSize, seen: &mut Observations) -> Vec<Option<Grid>> {
    let games = played.games;
    let shown_grids = shown_grids(played);
    // What is shown is the grid, unless it contradicts itself. Then the deal says which part lies.
    let needs_deal = played.dialect.uses_dealt_grid
        && !games.iter().zip(&shown_grids).all(|(game, shown)| is_consistent(game, shown));
    // If only one card of a move ever changes, the flipped view is at fault and not the grid.
    let do_both_cards_change = BOTH_CARDS
        .iter()
        .all(|&which| games.iter().any(|game| game.first_change(&[which]).is_some()));
    let mut true_grids = Vec::new();
    for (game, shown) in games.iter().zip(shown_grids) {
        let dealt = game.dealt_grid();
        let follows_deal = needs_deal && !game.moves.iter().any(|made| made.contradicts(&dealt));
        let grid = if follows_deal { dealt } else { shown };
        let does_change_mean_moving = !follows_deal && (do_both_cards_change || needs_deal);
        if does_change_mean_moving && let Some(change) = game.first_change(&BOTH_CARDS) {
            let ChangedCard { turn, cell, before, now } = change;
            let what = format!("the card at {cell} was {before}, and now it is {now}");
            seen.findings
                .saw_wrong(QuizCheck::Grid, turn, || failure_with_grid(game, &grid, turn, &what));
            true_grids.push(None);
        } else {
            judge_validity(game, &grid, &mut seen.findings);
            true_grids.push(Some(grid));
        }
    }
    if !seen.findings.has_failed(QuizCheck::Grid)
        && let Some(fault) = lack_of_variety(games, &true_grids)
    {
        seen.findings.decide(QuizCheck::Grid, FIRST_MOVE_TURN, fault);
        seen.is_grid_always_the_same = true;
    }
    true_grids
}

/// Each game's grid, from the views that can be believed.
fn shown_grids(played: GamesOfOneSize) -> Vec<Grid> {
    let reliable_cards = played.dialect.reliable_cards();
    let flipped: Vec<Grid> =
        played.games.iter().map(|game| game.seen_grid(&reliable_cards)).collect();
    let on_boards: Vec<Grid> = played.games.iter().map(QuizGame::grid_on_boards).collect();
    // If only the boards add up to a valid grid, it is the flipped view that has its values wrong.
    let are_only_boards_valid = flipped.iter().zip(&on_boards).any(|(flipped, on_boards)| {
        matches!((flipped.validity(), on_boards.validity()), (Some(Err(_)), Some(Ok(()))))
    });
    if are_only_boards_valid { on_boards } else { flipped }
}

/// Whether every move showed both its cards, and no view ever gave one of them another value.
fn is_consistent(game: &QuizGame, grid: &Grid) -> bool {
    game.first_change(&BOTH_CARDS).is_none()
        && game.moves.iter().all(|made| made.shows_both_cards() && board_agrees(made, grid))
}

fn board_agrees(played: &Move, grid: &Grid) -> bool {
    let Some(board) = played.screen.views.last() else { return true };
    played
        .cells
        .iter()
        .all(|&cell| card_in(board, cell).is_none_or(|card| Some(card) == grid[cell]))
}

fn judge_validity(game: &QuizGame, grid: &Grid, findings: &mut Findings<QuizCheck>) {
    let Some(&Move { turn, .. }) = game.moves.last() else { return };
    match grid.validity() {
        None => {}
        Some(Ok(())) => findings.saw_right(QuizCheck::Grid),
        Some(Err(why)) => findings.saw_wrong(QuizCheck::Grid, turn, || {
            failure_with_grid(game, grid, turn, &format!("the grid is not valid: {why}"))
        }),
    }
}

/// The failure of a program whose games started at different times, and all had one grid.
fn lack_of_variety(games: &[QuizGame], grids: &[Option<Grid>]) -> Option<Verdict> {
    let mut complete = Vec::new();
    for (game, grid) in games.iter().zip(grids) {
        if let Some(grid) = grid
            && grid.is_complete()
        {
            complete.push((game, grid));
        }
    }
    let &(first_game, first_grid) = complete.first()?;
    let seeds: BTreeSet<u32> = complete.iter().map(|(game, _)| game.transcript.seed).collect();
    if seeds.len() == 1 || complete.iter().any(|(_, grid)| *grid != first_grid) {
        return None;
    }
    // No one move is at fault, so the message names none.
    let message = format!(
        "size {}: the grid was the same in all {} games, though they started at different times",
        first_game.size,
        seeds.len()
    );
    Some(Verdict { message, ..failure_with_grid(first_game, first_grid, FIRST_MOVE_TURN, "") })
}
