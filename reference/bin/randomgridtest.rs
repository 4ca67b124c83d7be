//! Prints a random grid and checks it.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use playgrade::{check_random_grid, random_grid};

/// Print a random Memory Quiz grid and check it. Exits with 1 if it is not a valid board.
#[derive(Parser)]
#[command(name = "randomgridtest", version)]
struct Options {
    /// Deal the grid with this number; it is the same on every machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Rows and columns, from 1 to 255
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    size: u8,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let grid = random_grid(options.size, options.seed.unwrap_or_else(rand::random));
    let width = (grid.len().pow(2) / 2).to_string().len().max(2);
    let mut text = String::new();
    for row in &grid {
        let cards: Vec<String> = row.iter().map(|card| format!("{card:width$}")).collect();
        text += &(cards.join(" ") + "\n");
    }
    let (verdict, status) = match check_random_grid(&grid, grid.len()) {
        Ok(()) => ("The grid is valid.".to_owned(), ExitCode::SUCCESS),
        Err(error) => (format!("The grid is not valid: {error}."), ExitCode::FAILURE),
    };
    // A closed pipe does not change the verdict.
    let _ = writeln!(io::stdout(), "{text}{verdict}");
    status
}
