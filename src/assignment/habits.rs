//! What a program says in the middle of a game, which tells its prompts from its last words.

use std::collections::HashSet;

use crate::text::pattern;
use crate::transcript::clean::asks_for_key;
use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Transcript, last_line};

#[derive(Clone, Default)]
pub struct Habits {
    prompts: HashSet<String>,
    lines: HashSet<String>,
}

impl Habits {
    /// Takes in the text of a reply after which the game went on.
    pub fn note(&mut self, reply: &str) {
        if !asks_to_leave(reply) {
            self.prompts.insert(shape(last_line(reply)));
            self.lines.extend(reply.lines().map(shape));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn is_ordinary(&self, line: &str) -> bool {
        self.lines.contains(&shape(line))
    }

    pub fn ends_at_prompt(&self, reply: &str) -> bool {
        self.prompts.contains(&shape(last_line(reply)))
    }

    /// The lines of `reply` that were never seen in the middle of a game.
    pub fn news<'a>(&self, reply: &'a str) -> Vec<&'a str> {
        reply.lines().filter(|line| !line.trim().is_empty() && !self.is_ordinary(line)).collect()
    }
}

/// Whether the game is plainly over after `lines` typed lines, though the program may still wait.
pub fn is_over(game: &Transcript, lines: usize) -> bool {
    // "Starting a new game" may be an opening, and no game is over before it has begun.
    game.ending_after(lines) != Ending::Waiting || lines > 0 && asks_to_leave(game.reply(lines))
}

fn asks_to_leave(reply: &str) -> bool {
    let line = last_line(reply).to_ascii_lowercase();
    asks_for_key(reply)
        || ["play", "another", "new game", "more", "y/n", "yes"]
            .iter()
            .any(|word| line.contains(word))
            && pattern!(
                r"(?-u)play (it )?again|replay|(another|new|one more) (game|round)|y/n|yes/no"
            )
            .is_match(&line)
}

/// What to type at a question that is no part of the game, if `reply` stops at one.
pub fn small_talk(reply: &str, is_opening: bool) -> Option<&'static str> {
    let line = last_line(reply).to_ascii_lowercase();
    let offers_play = || {
        reply.contains('1')
            && pattern!(r"(?im-u)^[ \[(]*1[]).: -]+(play|start|new game)").is_match(reply)
    };
    match () {
        () if asks_for_key(reply) => Some(""),
        () if is_opening
            && ["your name", "name:", "name?"].iter().any(|words| line.contains(words)) =>
        {
            Some("Ada")
        }
        () if is_opening && line.contains("y/n") => Some("y"),
        () if is_opening && !line.contains("guess") && offers_play() => Some("1"),
        () => None,
    }
}
