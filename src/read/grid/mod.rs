//! Finding drawings of a square grid of cards in a reply, whatever their frames and labels.

mod rows;
mod views;

pub use views::{Screen, View, back_of_first_board, read};
