//! Memory Quiz: the player turns over two cards in each move, until all the pairs are found.
//!
//! Start at `judge`. It has the `player` play the `plans`, reads each game into `facts`, and hands
//! those to the `checks` and the `referee`.

mod bonus;
mod cards;
mod checks;
mod dialect;
mod facts;
mod judge;
#[cfg(test)]
mod made_up;
mod observations;
mod plans;
mod player;
mod playing;
mod quiz_check;
mod referee;
mod scouting;
mod sizes;
mod wording;

use super::built_in::{BuiltIn, checks_of};
use crate::submission::{File, Provided};
use crate::text::pattern;
use facts::shows_a_board;
use judge::MemoryQuiz;
use wording::Wording;

pub static GAME: BuiltIn = BuiltIn {
    name: "memoryquiz",
    load_judge: |folder, _, strict| {
        let checks = checks_of(GAME.name)?;
        Ok(Box::new(MemoryQuiz { checks, wording: Wording::load(folder, strict)? }))
    },
    takes_repeats: false,
    skeleton: ("memoryquiz.c", include_str!("skeleton.c")),
    provide: randomgrid,
    is_mentioned_in: |text| {
        pattern!(r"(?-u)memory[ _-]?(quiz|game)|randomgrid|grid size|zzzz").is_match(text)
    },
    trial_inputs: &[&["4", "a1b2"]],
    is_played_in: |game| game.exchanges.iter().any(|exchange| shows_a_board(&exchange.reply)),
};

/// A student's own `randomgrid.h` stays, because they may declare the bonus function there.
fn randomgrid() -> Provided {
    let files = [
        ("randomgrid.h", include_str!("../../../reference/randomgrid.h")),
        ("randomgrid.c", include_str!("../../../reference/randomgrid.c")),
    ];
    Provided {
        files: files.map(|(name, text)| File { name: name.into(), bytes: text.into() }).into(),
        replaces: ["randomgrid.c", "randomgrid.cpp", "randomgridtest.c"].map(String::from).into(),
    }
}
