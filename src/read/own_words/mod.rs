//! Reading a game in a program's own words, against the games that the solution plays.
//!
//! The rule is to fail only on a contradiction, to pass only on evidence, and otherwise to ask.
//!
//! [`Solution`] learns from the solution's games what matters in each reply: whether it asks for
//! more, its computed numbers and text, and its message. [`Reader`] learns from one program's games
//! where that program puts those things, and then reads each game with four tests, in `flow`,
//! `values`, `computed_text` and `whole_reply`.

mod answers;
mod claims;
mod clauses;
mod closeness;
mod computed_text;
mod content;
mod contradictions;
mod contrast;
mod denial;
mod drawings;
mod echoes;
mod evidence;
mod expected;
mod finding;
mod flow;
mod gist;
mod guessing;
mod hint;
mod labels;
mod masked_text;
mod meaning;
mod message_turn;
mod messages;
mod needs_no_words;
mod news;
mod operands;
mod pairing;
mod parts;
mod phrasebook;
mod reader;
mod reply;
mod said;
mod sentences;
mod signed_lines;
mod signs;
mod solution;
mod spelled_numbers;
mod spelling;
#[cfg(test)]
mod tests;
mod thesaurus;
mod tone;
mod usage;
mod values;
mod whole_reply;
mod won_games;
mod words;
mod yes_or_no;

pub use answers::{ANSWERS_FILE, Answers, answers_about, grouping_key, how_to_answer, with_answer};
pub use drawings::has_layout;
pub use finding::{Contradiction, Reading, refusal};
pub use phrasebook::{Phrasebook, check_labels};
pub use reader::Reader;
pub use reply::looks_like_prompt;
pub use solution::Solution;
