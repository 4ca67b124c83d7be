//! The model solution to Moo, extra credit included.

#[path = "../console.rs"]
mod console;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use playgrade::moo::{self, Digits, Score};

const INSTRUCTIONS: &str = "\
Welcome to the game of moo.
I will pick a secret four digit number, which you try to guess
Any single digit will only be used once in the secret number.
When inputting your guess, separate the digits by a space (ie: 4 5 6 7)
I'll tell you how many cows (right digit, but wrong place)
and bulls (right digit in the right place) you get.
When you get four bulls, you win!";

/// Guess the four secret digits.
#[derive(Parser)]
#[command(name = "moo", version)]
struct Options {
    /// Play the game with this number; it is the same on every machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play with this secret, such as 1678
    #[arg(long, conflicts_with = "seed", value_parser = parse_secret)]
    secret: Option<Digits>,
}

fn parse_secret(text: &str) -> Result<Digits, &'static str> {
    moo::parse_guess(text)
        .filter(|digits| (1..4).all(|place| !digits[..place].contains(&digits[place])))
        .ok_or("a secret is four distinct digits, such as 1678")
}

fn main() -> ExitCode {
    let options = Options::parse();
    let seed = options.seed.unwrap_or_else(rand::random);
    console::finish(play(options.secret.unwrap_or_else(|| moo::secret(seed))))
}

fn play(secret: Digits) -> io::Result<()> {
    let mut out = io::stdout();
    let shown = secret.map(|digit| digit.to_string()).join(" ");
    writeln!(out, "{INSTRUCTIONS}")?;
    let mut guesses = 0;
    loop {
        let guess = console::ask("Your Guess? ", |line| {
            moo::parse_guess(line).ok_or("A guess is four digits, such as 4 5 6 7 or 4567.".into())
        })?;
        guesses += 1;
        let Score { bulls, cows } = moo::score(secret, guess);
        writeln!(out, "bulls = {bulls} cows = {cows}")?;
        if guess == moo::CHEAT {
            writeln!(out, "Secret number revealed: {shown}")?;
        }
        if guess == secret {
            writeln!(out, "The secret number was: {shown}")?;
            return writeln!(out, "You did it in {guesses} guesses");
        }
    }
}
