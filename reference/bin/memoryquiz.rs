//! The model solution to Memory Quiz.

#[path = "../console.rs"]
mod console;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use playgrade::memoryquiz::{Cell, Game, parse_move};
use playgrade::{check_random_grid, random_grid};

const SIZES: [usize; 3] = [4, 6, 8];

type Grid = Vec<Vec<i32>>;

/// Find all the pairs in the fewest turns. Type a move such as a1b2, or zzzz to give up.
#[derive(Parser)]
#[command(name = "memoryquiz", version)]
struct Options {
    /// Play the game with this number; it is the same on every machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play with these 16, 36 or 64 cards, row by row, with commas between
    #[arg(long, value_name = "CARDS", conflicts_with = "seed", value_parser = parse_grid)]
    grid: Option<Grid>,
}

fn parse_grid(text: &str) -> Result<Grid, String> {
    let cards = text
        .split(',')
        .map(|card| card.trim().parse().map_err(|_| format!("`{card}` is not a card")))
        .collect::<Result<Vec<i32>, _>>()?;
    let size = SIZES
        .into_iter()
        .find(|size| size * size == cards.len())
        .ok_or(format!("a grid has 16, 36 or 64 cards, not {}", cards.len()))?;
    let grid: Grid = cards.chunks(size).map(<[i32]>::to_vec).collect();
    check_random_grid(&grid, size).map_err(|error| error.to_string())?;
    Ok(grid)
}

fn main() -> ExitCode {
    console::finish(play(Options::parse()))
}

fn play(options: Options) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "Welcome to Memory Quiz. ")?;
    let grid = console::ask("Enter desired grid size (4,6,or 8): ", |line| deal(line, &options))?;
    let size = grid.len();
    let mut game = Game::new(grid).map_err(io::Error::other)?;
    write!(out, "{}", board(&game, size))?;
    while !game.is_won() {
        let prompt = format!("Turn: {}  Move? ", game.turns() + 1);
        let Some(cells) = console::ask(&prompt, |line| take_turn(&mut game, line))? else {
            return writeln!(out, "You forfeit.");
        };
        write!(out, "{}\n{}", flipped(&game, size, cells), board(&game, size))?;
    }
    writeln!(out, "You won in {} turns.", game.turns())
}

fn deal(line: &str, options: &Options) -> Result<Grid, String> {
    let size = line.parse().ok().filter(|size| SIZES.contains(size));
    let size = size.ok_or("The size must be 4, 6 or 8.")?;
    match &options.grid {
        Some(grid) if grid.len() == size => Ok(grid.clone()),
        Some(grid) => Err(format!("The grid given with --grid has size {}.", grid.len())),
        None => Ok(random_grid(size as u8, options.seed.unwrap_or_else(rand::random))),
    }
}

/// The cells that were turned over, or `None` for a forfeit.
fn take_turn(game: &mut Game, line: &str) -> Result<Option<[Cell; 2]>, String> {
    if line == "zzzz" {
        return Ok(None);
    }
    let cells = parse_move(line).ok_or("A move is two cells, such as a1b2, or zzzz to give up.")?;
    game.turn_over(cells).map_err(|error| format!("{error}."))?;
    Ok(Some(cells))
}

fn board(game: &Game, size: usize) -> String {
    let mut text: String = (1..=size).map(|column| format!("{column:3}")).collect();
    text.push('\n');
    for (row, letter) in (0..size).zip('a'..) {
        let cards = cards(game, size, row, |cell| game.is_found(cell), "** ");
        text += &format!("{letter} {cards}\n");
    }
    text
}

fn flipped(game: &Game, size: usize, cells: [Cell; 2]) -> String {
    (0..size)
        .map(|row| format!("  {}\n", cards(game, size, row, |cell| cells.contains(&cell), "-- ")))
        .collect()
}

fn cards(game: &Game, size: usize, row: usize, up: impl Fn(Cell) -> bool, back: &str) -> String {
    (0..size)
        .map(|column| Cell { row, column })
        .map(|cell| match game.card(cell) {
            Some(card) if up(cell) => format!("{card:2} "),
            _ => back.to_owned(),
        })
        .collect()
}
