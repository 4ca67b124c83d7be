//! Finding drawings of a square grid of cards in a reply, whatever their frames and labels.
//!
//! A line is cut into pieces, pieces make a row, and rows make a view. A reply's views and its
//! other lines together are a screen.

mod pieces;
mod rows;
mod screen;
mod view;

pub use screen::{Screen, back_of_first_board, read};
pub use view::View;
