//! Made-up games for the unit tests.

use playgrade::memoryquiz::{Cell, Game, parse_move};

use crate::transcript::{Ending, Exchange, Transcript};

const GRID: [[i32; 4]; 4] = [[1, 1, 2, 2], [3, 3, 4, 4], [5, 5, 6, 6], [7, 7, 8, 8]];

/// A miss, and then every pair. The win comes in turn 10 of the transcript.
pub const WHOLE_GAME: &str = "a1b1 a1a2 a3a4 b1b2 b3b4 c1c2 c3c4 d1d2 d3d4";

/// What a right program prints for these moves. Its pairs lie side by side: a1 and a2, and so on.
pub fn right_game(moves: &str) -> Transcript {
    let mut game = Game::new(GRID.map(Vec::from).into()).unwrap();
    let opening = "Welcome to Memory Quiz.\nEnter desired grid size (4,6,or 8): ";
    let mut transcript = Transcript::of(opening, &[("4", &board_and_last_line(&game))]);
    for typed in moves.split_whitespace() {
        let reply = match parse_move(typed) {
            Some(cells) => {
                game.turn_over(cells).unwrap();
                flipped_view(cells) + &board_and_last_line(&game)
            }
            None => "You forfeit.\n".into(),
        };
        transcript.exchanges.push(Exchange { typed: typed.into(), reply });
    }
    if transcript.last_reply().ends_with("Move? ") {
        transcript.ending = Ending::Waiting;
    }
    transcript
}

/// Changes the first `right` in one reply to `wrong`.
pub fn edit(game: &mut Transcript, turn: usize, right: &str, wrong: &str) {
    let reply = game.reply_mut(turn);
    assert!(reply.contains(right), "no `{right}` in:\n{reply}");
    *reply = reply.replacen(right, wrong, 1);
}

fn flipped_view(chosen: [Cell; 2]) -> String {
    (0..4).map(|row| format!("  {}\n", faces(row, "--", |cell| chosen.contains(&cell)))).collect()
}

fn board_and_last_line(game: &Game) -> String {
    let mut text = String::from("\n  1  2  3  4\n");
    for (row, letter) in ('a'..='d').enumerate() {
        text += &format!("{letter} {}\n", faces(row, "**", |cell| game.is_found(cell)));
    }
    if game.is_won() {
        text + &format!("You won in {} turns.\n", game.turns())
    } else {
        text + &format!("Turn: {}  Move? ", game.turns() + 1)
    }
}

fn faces(row: usize, back: &str, is_face_up: impl Fn(Cell) -> bool) -> String {
    let mut faces = String::new();
    for (column, card) in GRID[row].iter().enumerate() {
        let face = if is_face_up(Cell { row, column }) { card.to_string() } else { back.into() };
        faces += &format!("{face:>2} ");
    }
    faces
}
