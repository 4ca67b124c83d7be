//! The instructor's side of the Moo and Memory Quiz handouts.
//!
//! ```
//! let score = playgrade::moo::score([1, 6, 7, 8], [1, 6, 8, 7]);
//! assert_eq!((score.bulls, score.cows), (2, 2));
//!
//! let grid = playgrade::random_grid(4, 7);
//! assert_eq!(playgrade::check_random_grid(&grid, 4), Ok(()));
//! ```

mod dice;
mod grid;
pub mod memoryquiz;
pub mod moo;

pub use grid::{GridError, check_random_grid, random_grid};
