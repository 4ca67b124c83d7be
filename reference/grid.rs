//! Dealing a Memory Quiz grid, and checking one.

use crate::dice::Dice;

/// Deals `size` rows of `size` cards: each of 1 to `size * size / 2`, twice.
///
/// At an odd size the spare cell holds 0. A seed gives the same grid in every release, and the
/// same as `getRandomGrid` in `randomgrid.c`.
pub fn random_grid(size: u8, seed: u64) -> Vec<Vec<i32>> {
    let cells = i32::from(size).pow(2);
    let mut cards: Vec<i32> = (0..cells / 2 * 2).map(|place| place / 2 + 1).collect();
    cards.resize(cells as usize, 0);
    Dice::new(seed).shuffle(&mut cards);
    cards.chunks(usize::from(size.max(1))).map(<[i32]>::to_vec).collect()
}

/// What is wrong with a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The size is odd, 0, or above 255.
    #[error("size {0} cannot be filled with pairs: it must be even, from 2 to 254")]
    Size(usize),
    /// There are too many or too few rows, or cards in a row.
    #[error("the grid is not {0} rows of {0} cards")]
    Shape(usize),
    /// A card is outside 1 to `highest`.
    #[error("card {card} is outside 1 to {highest}")]
    Range { card: i32, highest: i32 },
    /// A card is there `times` times.
    #[error("card {card} is there {times} time{}, not twice", if *times == 1 { "" } else { "s" })]
    NotTwice { card: i32, times: usize },
}

/// Checks that `grid` is `size` by `size` and holds each of 1 to `size * size / 2` twice.
pub fn check_random_grid(grid: &[Vec<i32>], size: usize) -> Result<(), GridError> {
    if size == 0 || size > 255 || size % 2 == 1 {
        return Err(GridError::Size(size));
    }
    if grid.len() != size || grid.iter().any(|row| row.len() != size) {
        return Err(GridError::Shape(size));
    }
    let highest = (size * size / 2) as i32;
    let mut tally = vec![0; highest as usize];
    for &card in grid.iter().flatten() {
        if !(1..=highest).contains(&card) {
            return Err(GridError::Range { card, highest });
        }
        tally[card as usize - 1] += 1;
    }
    match (1..).zip(tally).find(|&(_, times)| times != 2) {
        Some((card, times)) => Err(GridError::NotTwice { card, times }),
        None => Ok(()),
    }
}
