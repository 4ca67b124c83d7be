//! The guesses of each game, laid down before its secret is known.

use playgrade::moo::{CHEAT, Digits, parse_guess};

use crate::play::{Dice, GAMES};
use crate::transcript::Transcript;

/// A guess that is aimed at the secret: 0 to 3 stand for its digits, and 4 to 9 for those it lacks.
/// With the secret `1 6 7 8`, the shape `[1, 0, 4, 5]` is the guess `6 1 0 2`.
pub type Shape = [usize; 4];

pub const WIN: Shape = [0, 1, 2, 3];
/// In a shape, the first of the six digits that the secret lacks.
pub const FIRST_ABSENT: usize = 4;
pub const ABSENT_DIGITS: usize = 6;

const BULL_AND_COW: Shape = [4, 1, 0, 5];
const BULL_AND_TWO_COWS: Shape = [3, 4, 2, 1];

/// One shape for each of the 13 losing scores is in these two lists. Those nearest to a win are
/// played last, because a program that ends too early is likeliest to end on them.
const FAR_MISSES: [Shape; 9] = [
    [4, 5, 6, 7],
    [1, 4, 5, 6],
    [4, 5, 6, 3],
    [1, 0, 4, 5],
    BULL_AND_COW,
    [0, 4, 2, 5],
    [1, 2, 4, 0],
    BULL_AND_TWO_COWS,
    [4, 1, 0, 3],
];
const NEAR_MISSES: [Shape; 4] = [[1, 2, 3, 0], [0, 2, 3, 1], [1, 0, 2, 3], [0, 1, 2, 4]];

pub const SCOUTING_GAMES: usize = 4;

/// The aimed guesses of distinct digits in a game. One game is long, to find a limit on guesses.
const MISSES_IN_A_GAME: usize = 5;
const MISSES_IN_THE_LONG_GAME: usize = 50;

#[derive(Clone, Copy)]
pub enum Step {
    Guess(Digits),
    Aimed(Shape),
    /// 0, then three digits of the secret in their places: misread if the 0 is lost.
    LeadingZero,
}

#[derive(Clone)]
pub struct Plan {
    pub seed: u32,
    pub steps: Vec<Step>,
    /// The secret that this seed gave before.
    pub expected_secret: Option<Digits>,
    /// Whether it may use the cheat code to learn a secret that it needs.
    pub may_cheat: bool,
}

impl Plan {
    fn new(seed: u32, steps: Vec<Step>) -> Self {
        Self { seed, steps, expected_secret: None, may_cheat: true }
    }

    /// The shortest game that shows the secret.
    pub fn quick_win(seed: u32) -> Self {
        Self::new(seed, vec![Step::Aimed(WIN)])
    }

    pub fn win_without_cheating(seed: u32) -> Self {
        let steps = vec![Step::Aimed(BULL_AND_COW), Step::Aimed(WIN)];
        Self { may_cheat: false, ..Self::new(seed, steps) }
    }

    /// The extra credit's examples. `0000` is not first, where untouched zeros would pass for it.
    pub fn compact_examples(seed: u32) -> Self {
        let steps = vec![
            Step::Guess([4, 5, 6, 7]),
            Step::Guess([0, 1, 2, 3]),
            Step::Guess(CHEAT),
            Step::LeadingZero,
            Step::Aimed(BULL_AND_COW),
            Step::Aimed(BULL_AND_TWO_COWS),
            Step::Aimed(WIN),
        ];
        Self::new(seed, steps)
    }

    /// A snapshot's game, carried over to whatever secret the program draws.
    pub fn like_recorded(seed: u32, recorded: &Transcript) -> Self {
        let guesses: Vec<Digits> =
            recorded.exchanges.iter().filter_map(|exchange| parse_guess(&exchange.typed)).collect();
        // A recorded game is played until it is won, so its last guess is its secret.
        let Some(&recorded_secret) = guesses.last() else { return Self::new(seed, Vec::new()) };
        let mut steps = Vec::new();
        for guess in guesses {
            if guess == CHEAT {
                steps.push(Step::Guess(CHEAT));
            } else {
                // A guess with the same bulls and cows, in the same places, against the new secret.
                steps.push(Step::Aimed(shape_of(guess, recorded_secret)));
            }
        }
        Self::new(seed, steps)
    }
}

/// The secret's digits, then the others. A shape is a list of places in this.
pub fn secret_then_others(secret: Digits) -> Vec<u8> {
    secret.into_iter().chain((0..10).filter(|digit| !secret.contains(digit))).collect()
}

/// The guess that has this shape for this secret.
pub fn aim(shape: Shape, secret: Digits) -> Digits {
    let digits = secret_then_others(secret);
    shape.map(|place| digits[place])
}

fn shape_of(guess: Digits, secret: Digits) -> Shape {
    let digits = secret_then_others(secret);
    guess.map(|guessed| {
        let place = digits.iter().position(|&digit| digit == guessed).unwrap_or(FIRST_ABSENT);
        // A secret that repeats a digit makes the list longer than ten.
        place.min(9)
    })
}

fn blind_guess(dice: &mut Dice) -> Step {
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    dice.shuffle(&mut digits);
    Step::Guess([digits[0], digits[1], digits[2], digits[3]])
}

/// Games to learn a program's words from. Half use the cheat code late, in case it breaks a game.
pub fn scouting_plans(seeds: impl Iterator<Item = u32>, dice: &mut Dice) -> Vec<Plan> {
    let mut plans = Vec::new();
    for (game_number, seed) in seeds.take(SCOUTING_GAMES).enumerate() {
        let mut steps = Vec::new();
        if game_number < SCOUTING_GAMES / 2 {
            steps.push(Step::Guess(CHEAT));
            steps.extend(FAR_MISSES.map(Step::Aimed));
        } else {
            steps.extend(FAR_MISSES.map(|_| blind_guess(dice)));
            steps.push(Step::Guess(CHEAT));
        }
        steps.extend(NEAR_MISSES.map(Step::Aimed));
        if !game_number.is_multiple_of(2) {
            // A second look at the secret shows whether it stays the same.
            steps.push(Step::Guess(CHEAT));
        }
        steps.push(Step::Aimed(WIN));
        plans.push(Plan::new(seed, steps));
    }
    plans
}

/// Games that each try every check, and between them every placing of right and wrong digits.
pub fn thorough_plans(seeds: impl Iterator<Item = u32>, dice: &mut Dice) -> Vec<Plan> {
    let (mut plain, mut repeating): (Vec<Shape>, Vec<Shape>) =
        losing_placings().partition(repeats_no_secret_digit);
    dice.shuffle(&mut plain);
    dice.shuffle(&mut repeating);
    let (mut plain, mut repeating) = (plain.into_iter().cycle(), repeating.into_iter().cycle());
    let mut plans = Vec::new();
    for (game_number, seed) in seeds.take(GAMES).enumerate() {
        let offset = dice.below(ABSENT_DIGITS);
        let is_long = game_number == GAMES - 1;
        let misses = if is_long { MISSES_IN_THE_LONG_GAME } else { MISSES_IN_A_GAME };
        let mut shapes: Vec<Shape> =
            plain.by_ref().take(misses).map(|shape| vary_absent_digits(shape, offset)).collect();
        shapes.extend(repeating.next());
        shapes.push(many_repeats(game_number, FIRST_ABSENT + offset));
        shapes.sort_by_key(nearness_to_a_win);
        let mut steps = opening_steps(game_number, dice);
        steps.extend(shapes.into_iter().map(Step::Aimed));
        steps.push(Step::Aimed(WIN));
        plans.push(Plan::new(seed, steps));
    }
    plans
}

/// Every way but the win to fill four places with the secret's digits and one that it lacks.
fn losing_placings() -> impl Iterator<Item = Shape> {
    // These are the numbers of four digits in base 5.
    (0..625).map(|n| [n / 125, n / 25 % 5, n / 5 % 5, n % 5]).filter(|&shape| shape != WIN)
}

fn repeats_no_secret_digit(shape: &Shape) -> bool {
    (0..4).all(|at| shape[at] == FIRST_ABSENT || !shape[..at].contains(&shape[at]))
}

/// Gives each place that holds an absent digit a different one.
fn vary_absent_digits(mut shape: Shape, offset: usize) -> Shape {
    for (at, digit) in shape.iter_mut().enumerate() {
        if *digit == FIRST_ABSENT {
            *digit += (at + offset) % ABSENT_DIGITS;
        }
    }
    shape
}

/// By turns, one digit of the secret four times, or an absent digit twice among two of the secret's.
/// The secret's digits change from one pair of games to the next, like the wheels of a counter.
fn many_repeats(game_number: usize, absent: usize) -> Shape {
    let pair_number = game_number / 2;
    let (fast_wheel, slow_wheel) = (pair_number % 4, pair_number / 4 % 4);
    if game_number.is_multiple_of(2) {
        [fast_wheel; 4]
    } else {
        [absent, fast_wheel, absent, slow_wheel]
    }
}

/// One for each digit of the secret that is used, and one more for each bull.
fn nearness_to_a_win(shape: &Shape) -> usize {
    let used = (0..4).filter(|place| shape.contains(place)).count();
    let bulls = (0..4).filter(|&place| shape[place] == place).count();
    used + bulls
}

/// The cheat code, and then a guess that a careless test would take for it, such as `0 0 7 0` or,
/// in every fifth game, `7 7 7 7`. In every third game the cheat code is not the first guess.
fn opening_steps(game_number: usize, dice: &mut Dice) -> Vec<Step> {
    let nonzero = 1 + dice.below(9) as u8;
    let mut like_cheat = CHEAT;
    if game_number % 5 == 4 {
        like_cheat = [nonzero; 4];
    } else {
        like_cheat[game_number % 4] = nonzero;
    }
    let mut steps = Vec::new();
    if game_number % 3 == 2 {
        steps.push(blind_guess(dice));
    }
    steps.extend([Step::Guess(CHEAT), Step::Guess(like_cheat)]);
    steps
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use playgrade::moo::score;

    use super::*;

    const SECRET: Digits = [1, 6, 7, 8];

    #[test]
    fn a_shape_and_a_guess_give_each_other() {
        assert_eq!(aim([1, 0, 4, 5], SECRET), [6, 1, 0, 2]);
        assert_eq!(shape_of([6, 1, 0, 2], SECRET), [1, 0, 4, 5]);
    }

    #[test]
    fn the_misses_have_every_losing_score() {
        let scores = FAR_MISSES.iter().chain(&NEAR_MISSES).map(|&shape| {
            let score = score(SECRET, aim(shape, SECRET));
            (score.bulls, score.cows)
        });
        assert_eq!(scores.collect::<BTreeSet<_>>().len(), 13);
    }

    #[test]
    fn the_thorough_games_try_every_placing_of_distinct_digits() {
        let mut tried = BTreeSet::new();
        for plan in thorough_plans(0.., &mut Dice::new(1)) {
            for step in plan.steps {
                if let Step::Aimed(shape) = step {
                    tried.insert(shape.map(|place| place.min(FIRST_ABSENT)));
                }
            }
        }
        assert!(losing_placings().filter(repeats_no_secret_digit).all(|one| tried.contains(&one)));
    }
}
