//! The games that the player sets out to play. A plan names cards, not cells, so it fits any grid.

use playgrade::memoryquiz::Cell;

use super::cards::{Grid, USUAL_SIZE, pairs_at};
use super::facts::{BOTH_CARDS, QuizGame};
use crate::play::{Dice, GAMES};

/// Enough to overflow a small array of moves, or to reach a limit on turns that should not be there.
const MISSES_IN_LONG_GAME: usize = 45;
/// Forfeits come in rounds of this many. It is odd, so that rounds differ in which have misses.
const FORFEITS_IN_ROUND: usize = 11;
const MOVES_BEFORE_LARGER_FORFEIT: usize = 3;
/// How many forfeits and whole games are played before the larger sizes.
const EARLY_FORFEITS: usize = 5;
const EARLY_WHOLE_GAMES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub value: i32,
    /// 0 for the copy that comes first in the grid, and 1 for the other.
    pub copy: usize,
}

#[derive(Clone)]
pub enum Plan {
    /// Looks at a few cells from both sides, then plays the dealt pairs whatever is shown.
    Scout,
    /// Turns these cards over, exploring first if the grid is not known. A game that is not
    /// forfeited is then played to its end.
    Moves { size: usize, moves: Vec<[Card; 2]>, then_forfeit: bool },
}

impl Plan {
    pub fn size(&self) -> usize {
        match self {
            Self::Scout => USUAL_SIZE,
            Self::Moves { size, .. } => *size,
        }
    }

    /// A recorded game, carried over by its cards to whatever grid the program deals.
    pub fn like(recorded: &QuizGame) -> Self {
        let grid = recorded.seen_grid(&BOTH_CARDS);
        let mut moves = Vec::new();
        for played in &recorded.moves {
            if let [Some(first), Some(second)] = played.cells.map(|cell| card_at(&grid, cell)) {
                moves.push([first, second]);
            }
        }
        Self::Moves { size: recorded.size, moves, then_forfeit: recorded.forfeit_turn().is_some() }
    }
}

fn card_at(grid: &Grid, cell: Cell) -> Option<Card> {
    let value = grid[cell]?;
    let copy = grid.cells_with(value).iter().position(|&other| other == cell)?;
    Some(Card { value, copy })
}

/// All the games that follow the scouts.
pub struct Schedule {
    pub games: Vec<Plan>,
    /// One whole game at each size, to be played again if the program may read the real clock.
    pub one_of_each_size: Vec<Plan>,
}

impl Schedule {
    /// `recorded` are the plans of the games in the snapshots.
    pub fn draw(dice: &mut Dice, recorded: &[Plan]) -> Self {
        let whole: Vec<Plan> = (0..GAMES).map(|number| whole_game(number, dice)).collect();
        let forfeits: Vec<Plan> = (0..GAMES).map(|number| forfeited_game(number, dice)).collect();
        let larger_whole = [6, 8, 6, 8].map(|size| larger_game(size, false, dice));
        let larger_forfeits = [6, 8].map(|size| larger_game(size, true, dice));
        let (early_whole, late_whole) = whole.split_at(EARLY_WHOLE_GAMES);
        let (early_forfeits, late_forfeits) = forfeits.split_at(EARLY_FORFEITS);
        // A few of each kind come first, so that a runaway leaves something of each to judge.
        let in_order: [&[Plan]; 7] = [
            early_forfeits,
            &larger_forfeits,
            early_whole,
            &larger_whole,
            recorded,
            late_whole,
            late_forfeits,
        ];
        let [at_six, at_eight, ..] = &larger_whole;
        let one_of_each_size = vec![late_whole[0].clone(), at_six.clone(), at_eight.clone()];
        Self { games: in_order.concat(), one_of_each_size }
    }
}

/// Each pair is found last in turn. The first game is perfect, and the second is long.
fn whole_game(number: usize, dice: &mut Dice) -> Plan {
    let misses = match number {
        0 => 0,
        1 => MISSES_IN_LONG_GAME,
        _ => 2 + number % 3,
    };
    let moves = winning_moves(USUAL_SIZE, number, misses, dice);
    Plan::Moves { size: USUAL_SIZE, moves, then_forfeit: false }
}

/// Forfeits come at the first turn, after a miss, after a match, and with one pair left.
fn forfeited_game(number: usize, dice: &mut Dice) -> Plan {
    let misses = if number.is_multiple_of(2) { 0 } else { 4 };
    let mut moves = winning_moves(USUAL_SIZE, number, misses, dice);
    let place_in_round = number % FORFEITS_IN_ROUND;
    if place_in_round == FORFEITS_IN_ROUND - 1 {
        moves.pop();
    } else {
        // Three games forfeit at once, three after one move, and so on.
        moves.truncate(place_in_round / 3);
    }
    Plan::Moves { size: USUAL_SIZE, moves, then_forfeit: true }
}

fn larger_game(size: usize, then_forfeit: bool, dice: &mut Dice) -> Plan {
    const CARDS_ON_LARGEST_BOARD: usize = 64;
    let last_pair = dice.below(CARDS_ON_LARGEST_BOARD);
    let misses = size;
    let mut moves = winning_moves(size, last_pair, misses, dice);
    if then_forfeit {
        moves.truncate(MOVES_BEFORE_LARGER_FORFEIT);
    }
    Plan::Moves { size, moves, then_forfeit }
}

/// Every pair in a random order, with misses among them. `last_pair` counts from 0, and wraps round.
fn winning_moves(size: usize, last_pair: usize, misses: usize, dice: &mut Dice) -> Vec<[Card; 2]> {
    let pairs = pairs_at(size);
    let mut order: Vec<i32> = (1..=pairs as i32).collect();
    order.swap(last_pair % pairs, pairs - 1);
    dice.shuffle(&mut order[..pairs - 1]);
    // A miss needs two pairs still on the board, so none comes just before the last pair.
    let mut misses_before = vec![0; pairs];
    for _ in 0..misses {
        misses_before[dice.below(pairs - 1)] += 1;
    }
    let mut moves = Vec::new();
    for (found, &value) in order.iter().enumerate() {
        for _ in 0..misses_before[found] {
            let mut left = order[found..].to_vec();
            dice.shuffle(&mut left);
            moves.push([left[0], left[1]].map(|value| Card { value, copy: dice.below(2) }));
        }
        let copy = dice.below(2);
        moves.push([Card { value, copy }, Card { value, copy: 1 - copy }]);
    }
    moves
}

#[test]
fn a_plan_has_its_misses_and_ends_with_the_chosen_pair() {
    let moves = winning_moves(4, 10, 5, &mut Dice::new(1));
    let misses = moves.iter().filter(|[first, second]| first.value != second.value).count();
    assert_eq!((moves.len(), misses), (13, 5));
    assert_eq!(moves[12].map(|card| card.value), [3, 3]);
}
