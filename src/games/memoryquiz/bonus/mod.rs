//! The bonus, `check-grid`: the student's `checkRandomGrid`, called on right and wrong grids.

mod adapters;

use anyhow::Result;
use playgrade::{check_random_grid, random_grid};

use super::cards::{USUAL_SIZE, cells, pairs_at};
use crate::judge::functions::{Callables, skipped};
use crate::play::GameHost;
use crate::verdict::Verdict;
use adapters::NAME;
pub use adapters::function;

type Rows = Vec<Vec<i32>>;

/// How many valid grids are tried before the wrong ones.
const VALID_GRIDS: usize = 6;

/// Changes that spoil a grid: each `(from, to)` turns one card `from` into `to`.
const SPOILERS: [&[(i32, i32)]; 13] = [
    &[(8, 9)],
    &[(1, 0)],
    &[(3, -1)],
    // Out of range, though still in pairs.
    &[(8, 9), (8, 9)],
    &[(1, 0), (1, 0)],
    // One card three times, then four times.
    &[(2, 1)],
    &[(8, 7)],
    &[(7, 8)],
    &[(5, 4), (5, 4)],
    &[(8, 1), (8, 1)],
    // With the right sum.
    &[(1, 2), (8, 7)],
    &[(3, 4), (3, 4), (6, 5), (6, 5)],
    &[(1, 0), (1, 0), (8, 9), (8, 9)],
];

/// The verdict, and a note if larger grids are judged otherwise.
pub fn judge(host: &GameHost, callables: &Callables) -> Result<(Verdict, Option<String>)> {
    if callables.is_empty() {
        return Ok((skipped(), None));
    }
    let grids = grids_to_try(host.seeds(NAME));
    let calls: Vec<Vec<i32>> = grids.iter().map(numbers_of_call).collect();
    let (answers, _) = callables.call(host, NAME, &calls, &[])?;
    for (number, grid) in grids.iter().enumerate() {
        let is_valid = check_random_grid(grid, USUAL_SIZE).is_ok();
        if answers.get(number).is_some_and(|answer| answer.returned == is_valid) {
            continue;
        }
        // Once more on its own: a function that is called once in a game may keep a global tally.
        if let Some(fault) = fault_on_its_own(host, callables, grid)? {
            return Ok((Verdict::failed(fault), None));
        }
    }
    Ok((Verdict::passed(), note_on_larger_grids(host, callables)?))
}

fn fault_on_its_own(host: &GameHost, callables: &Callables, grid: &Rows) -> Result<Option<String>> {
    let validity = check_random_grid(grid, USUAL_SIZE);
    let (answers, problem) = callables.call(host, NAME, &[numbers_of_call(grid)], &[])?;
    if answers.first().is_some_and(|answer| answer.returned == validity.is_ok()) {
        return Ok(None);
    }
    let what = match (problem, validity) {
        // It could not be called at all, so the grid does not matter.
        (Some(problem), _) if callables.obstacle(NAME).is_some() => return Ok(Some(problem)),
        (Some(problem), _) => format!("{problem}; the grid was"),
        (None, Ok(())) => format!("`{NAME}` rejects this valid grid"),
        (None, Err(why)) => format!("`{NAME}` accepts this grid, though {why}"),
    };
    let rows: Vec<String> =
        grid.iter().map(|row| row.iter().map(|card| format!("{card:3}")).collect()).collect();
    Ok(Some(format!("{what}:\n{}", rows.join("\n"))))
}

fn note_on_larger_grids(host: &GameHost, callables: &Callables) -> Result<Option<String>> {
    for size in [6, 8] {
        let (answers, _) =
            callables.call(host, NAME, &[numbers_of_call(&random_grid(size, 1))], &[])?;
        if !answers.first().is_some_and(|answer| answer.returned) {
            return Ok(Some(format!(
                "`{NAME}` does not accept valid grids of size 6 and 8, whose cards run to size*size/2. The bonus is scored at size 4."
            )));
        }
    }
    Ok(None)
}

/// The size, and then the cards row by row.
fn numbers_of_call(grid: &Rows) -> Vec<i32> {
    [vec![grid.len() as i32], grid.concat()].concat()
}

/// Valid grids, and then wrong ones.
fn grids_to_try(seeds: impl Iterator<Item = u32>) -> Vec<Rows> {
    let mut deals = seeds.map(|seed| random_grid(USUAL_SIZE as u8, seed.into()));
    let mut grids: Vec<Rows> = deals.by_ref().take(VALID_GRIDS).collect();
    for (changes, mut grid) in SPOILERS.into_iter().zip(deals.by_ref()) {
        for &(from, to) in changes {
            if let Some(card) = grid.iter_mut().flatten().find(|card| **card == from) {
                *card = to;
            }
        }
        grids.push(grid);
    }
    // A wrong card in each place in turn, for a loop that stops short.
    let highest_card = pairs_at(USUAL_SIZE) as i32;
    for (cell, mut grid) in cells(USUAL_SIZE).zip(deals) {
        let card = &mut grid[cell.row][cell.column];
        *card = *card % highest_card + 1;
        grids.push(grid);
    }
    grids
}

#[test]
fn every_spoiled_grid_is_invalid() {
    for (number, grid) in grids_to_try(1..).iter().enumerate() {
        assert_eq!(check_random_grid(grid, USUAL_SIZE).is_ok(), number < VALID_GRIDS, "{grid:?}");
    }
}
