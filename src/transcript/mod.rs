//! The record of a game, and ways to read, store and compare one.

pub mod clean;
pub mod compare;
pub mod diff;
pub mod mask;
pub mod snapshot;
pub mod tokens;

/// As a script's last line, it closes the program's input as Ctrl-D does.
pub const END_OF_INPUT: &str = "[end of input]";

/// A limit that a program can go over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    FileSize,
    Disk,
    Processes,
}

/// How a game stood when its transcript ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program was waiting for input.
    Waiting,
    Exited(i32),
    Signal(i32),
    /// An uncaught exception or a panic.
    Exception,
    Over(Limit),
    /// Stopped early to save time, after the program had run away in another game.
    CutShort,
}

impl Ending {
    /// Whether the program crashed or had to be stopped.
    pub fn is_broken(self) -> bool {
        !matches!(self, Self::Waiting | Self::Exited(_))
    }
}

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
    /// What the program had last printed after `lines` typed lines.
    pub fn reply(&self, lines: usize) -> &str {
        lines.checked_sub(1).map_or(&self.opening, |last| &self.exchanges[last].reply)
    }

    pub fn reply_mut(&mut self, lines: usize) -> &mut String {
        match lines.checked_sub(1) {
            Some(last) => &mut self.exchanges[last].reply,
            None => &mut self.opening,
        }
    }

    /// The game as it stood after `lines` typed lines.
    pub fn until(&self, lines: usize) -> Self {
        Self {
            seed: self.seed,
            opening: self.opening.clone(),
            exchanges: self.exchanges[..lines].to_vec(),
            ending: self.ending_after(lines),
        }
    }

    pub fn typed_lines(&self) -> Vec<String> {
        self.exchanges.iter().map(|exchange| exchange.typed.clone()).collect()
    }

    pub fn last_reply(&self) -> &str {
        self.reply(self.exchanges.len())
    }

    /// How the game stood after `lines` typed lines.
    pub fn ending_after(&self, lines: usize) -> Ending {
        if lines == self.exchanges.len() { self.ending } else { Ending::Waiting }
    }

    /// The screen after `lines` typed lines, as the handouts print it.
    pub fn text_until(&self, lines: usize) -> String {
        let mut text = self.opening.clone();
        for exchange in &self.exchanges[..lines] {
            text.extend([&exchange.typed, "\n", &exchange.reply]);
        }
        text
    }

    pub fn text(&self) -> String {
        self.text_until(self.exchanges.len())
    }

    /// The prompt and the line typed at it, for the last of `lines` typed lines.
    pub fn typed_line(&self, lines: usize) -> String {
        let Some(last) = lines.checked_sub(1) else { return String::new() };
        let prompt = self.reply(last).rsplit('\n').next().unwrap_or_default();
        format!("{prompt}{}", self.exchanges[last].typed)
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
        let exchange =
            |&(typed, reply): &(&str, &str)| Exchange { typed: typed.into(), reply: reply.into() };
        let exchanges = exchanges.iter().map(exchange).collect();
        Self { seed: 0, opening: opening.into(), exchanges, ending: Ending::Exited(0) }
    }
}
