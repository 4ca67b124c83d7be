//! Readers of a stranger's words. Each is a pure function of text, and knows no game.

pub mod difference;
pub mod grid;
pub mod numbers;
pub mod own_words;
pub mod prompts;
pub mod templates;
pub mod typed_lines;
pub mod usual_lines;
pub mod victory;
