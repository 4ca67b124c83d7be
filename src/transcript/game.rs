//! What was printed and typed in one game, turn by turn.
//!
//! Turn 0 is the opening, and turn 1 is the first typed line with its reply.

use super::ending::Ending;

/// As a script's last line, it closes the program's input as Ctrl-D does.
pub const END_OF_INPUT: &str = "[end of input]";

/// One typed line, and everything printed until the program next waited.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub typed: String,
    pub reply: String,
}

/// What the player saw in one run of a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    /// Sets the program's clock, its random bytes and its grid.
    pub seed: u32,
    pub opening: String,
    pub exchanges: Vec<Exchange>,
    pub ending: Ending,
}

impl Transcript {
    /// What the program printed in `turn`.
    pub fn reply(&self, turn: usize) -> &str {
        if turn == 0 { &self.opening } else { &self.exchanges[turn - 1].reply }
    }

    pub fn reply_mut(&mut self, turn: usize) -> &mut String {
        if turn == 0 { &mut self.opening } else { &mut self.exchanges[turn - 1].reply }
    }

    /// The game as it stood after `turn`.
    pub fn until(&self, turn: usize) -> Self {
        Self {
            seed: self.seed,
            opening: self.opening.clone(),
            exchanges: self.exchanges[..turn].to_vec(),
            ending: self.ending_after(turn),
        }
    }

    pub fn typed_lines(&self) -> Vec<String> {
        self.exchanges.iter().map(|exchange| exchange.typed.clone()).collect()
    }

    pub fn last_reply(&self) -> &str {
        self.reply(self.exchanges.len())
    }

    /// How the game stood after `turn`.
    pub fn ending_after(&self, turn: usize) -> Ending {
        if turn == self.exchanges.len() { self.ending } else { Ending::Waiting }
    }

    /// The screen after `turn`, as the handouts print it.
    pub fn text_until(&self, turn: usize) -> String {
        let mut text = self.opening.clone();
        for exchange in &self.exchanges[..turn] {
            text.extend([&exchange.typed, "\n", &exchange.reply]);
        }
        text
    }

    pub fn text(&self) -> String {
        self.text_until(self.exchanges.len())
    }

    /// The prompt and the line typed at it, in `turn`. The opening has none.
    pub fn typed_line(&self, turn: usize) -> String {
        if turn == 0 {
            return String::new();
        }
        let prompt = self.reply(turn - 1).rsplit('\n').next().unwrap_or_default();
        format!("{prompt}{}", self.exchanges[turn - 1].typed)
    }
}

/// The last line that is not blank.
pub fn last_line(text: &str) -> &str {
    text.trim_end().rsplit('\n').next().unwrap_or_default()
}

#[cfg(test)]
impl Transcript {
    /// A finished game, from its replies.
    pub fn of(opening: &str, exchanges: &[(&str, &str)]) -> Self {
        let exchanges = exchanges
            .iter()
            .map(|&(typed, reply)| Exchange { typed: typed.into(), reply: reply.into() })
            .collect();
        Self { seed: 0, opening: opening.into(), exchanges, ending: Ending::Exited(0) }
    }
}

#[test]
fn turns_are_counted_from_the_opening() {
    let game = Transcript::of("Hello\nFirst? ", &[("1", "Second? "), ("2", "Bye\n")]);
    assert_eq!(game.typed_line(1), "First? 1");
    assert_eq!(game.until(1).text(), "Hello\nFirst? 1\nSecond? ");
    assert_eq!([game.ending_after(1), game.ending_after(2)], [Ending::Waiting, Ending::Exited(0)]);
}
