//! What to type next in a game of Moo.

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::reader::Dialect;
use super::scoring::{
    BULLS, COWS, Scored, deduce, is_distinct, repeating_secrets, secrets, spaced,
};
use crate::play::Dice;
use crate::play::{GAMES, LiveGame};
use crate::read::prompts::is_over;
use crate::transcript::Transcript;

/// A guess given by places in the secret: 0 to 3 are its digits, 4 to 9 the digits that it lacks.
pub type Shape = [usize; 4];

/// A game in which the program refuses more guesses than this is given up.
const MOST_REFUSALS: usize = 60;

const WIN: Shape = [0, 1, 2, 3];

/// One shape for each of the 13 losing scores. Those nearest to a win come last, because a program
/// that ends too early is likeliest to end on them.
#[rustfmt::skip]
const EVERY_SCORE: [Shape; 13] = [
    [4, 5, 6, 7], [1, 4, 5, 6], [4, 5, 6, 3], [1, 0, 4, 5], [4, 1, 0, 5], [0, 4, 2, 5], [1, 2, 4, 0],
    [3, 4, 2, 1], [4, 1, 0, 3], [1, 2, 3, 0], [0, 2, 3, 1], [1, 0, 2, 3], [0, 1, 2, 4],
];

#[derive(Clone, Copy)]
pub enum Step {
    Guess(Digits),
    Shaped(Shape),
    /// 0, then three digits of the secret in their places: misread if the 0 is lost.
    LeadingZero,
}

#[derive(Clone)]
pub struct Plan {
    pub seed: u32,
    pub steps: Vec<Step>,
    /// The secret that this seed gave before.
    pub hunch: Option<Digits>,
    /// Whether it may use the cheat code to learn a secret that it needs.
    pub may_cheat: bool,
}

impl Plan {
    pub fn new(seed: u32, steps: Vec<Step>) -> Self {
        Self { seed, steps, hunch: None, may_cheat: true }
    }
}

fn blind(dice: &mut Dice) -> Step {
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    dice.shuffle(&mut digits);
    Step::Guess([digits[0], digits[1], digits[2], digits[3]])
}

/// Games to learn a program's words from. Half use the cheat code late, in case it breaks a game.
pub fn scouting(seeds: impl Iterator<Item = u32>, dice: &mut Dice) -> Vec<Plan> {
    let plan = |(number, seed): (usize, u32)| {
        let (before, shapes) =
            if number < 2 { (0, &EVERY_SCORE[..]) } else { (9, &EVERY_SCORE[9..]) };
        let mut steps: Vec<Step> = (0..before).map(|_| blind(dice)).collect();
        steps.push(Step::Guess(CHEAT));
        steps.extend(shapes.iter().copied().map(Step::Shaped));
        // A second look at the secret shows whether it stays the same.
        steps.extend((number % 2 == 1).then_some(Step::Guess(CHEAT)));
        steps.push(Step::Shaped(WIN));
        Plan::new(seed, steps)
    };
    seeds.take(4).enumerate().map(plan).collect()
}

/// Games that each try every check, and between them every placing of right and wrong digits.
pub fn thorough(seeds: impl Iterator<Item = u32>, dice: &mut Dice) -> Vec<Plan> {
    // A 4 stands for any digit that the secret lacks.
    let placings = (0..625).map(|n| [n / 125, n / 25 % 5, n / 5 % 5, n % 5]);
    let once_each =
        |shape: &Shape| (0..4).all(|at| shape[at] == 4 || !shape[..at].contains(&shape[at]));
    let (mut plain, mut repeating): (Vec<Shape>, Vec<Shape>) =
        placings.filter(|&shape| shape != WIN).partition(once_each);
    dice.shuffle(&mut plain);
    dice.shuffle(&mut repeating);
    let (mut plain, mut repeating) = (plain.into_iter().cycle(), repeating.into_iter().cycle());
    let plan = |(number, seed): (usize, u32)| {
        let turn = dice.below(6);
        let spread = |shape: Shape| {
            std::array::from_fn(|at| if shape[at] == 4 { 4 + (at + turn) % 6 } else { shape[at] })
        };
        // One game is long, to find a limit on guesses.
        let mut shapes: Vec<Shape> =
            plain.by_ref().take(if number == GAMES - 1 { 50 } else { 5 }).map(spread).collect();
        shapes.extend(repeating.by_ref().take(1));
        shapes.push(
            [[number / 2 % 4; 4], [4 + turn, number / 2 % 4, 4 + turn, number / 8 % 4]][number % 2],
        );
        shapes.sort_by_key(|shape| {
            (0..4).filter(|place| shape.contains(place)).count()
                + (0..4).filter(|&at| shape[at] == at).count()
        });
        let mut near_cheat = CHEAT;
        near_cheat[number % 4] = 1 + dice.below(9) as u8;
        if number % 5 == 4 {
            near_cheat = [near_cheat[number % 4]; 4];
        }
        let mut steps: Vec<Step> = (0..number % 3 / 2).map(|_| blind(dice)).collect();
        steps.extend([Step::Guess(CHEAT), Step::Guess(near_cheat)]);
        steps.extend(shapes.into_iter().chain([WIN]).map(Step::Shaped));
        Plan::new(seed, steps)
    };
    seeds.take(GAMES).enumerate().map(plan).collect()
}

/// A win with no cheat code.
pub fn honest(seed: u32, hunch: Option<Digits>) -> Plan {
    Plan {
        hunch,
        may_cheat: false,
        ..Plan::new(seed, vec![Step::Shaped(EVERY_SCORE[4]), Step::Shaped(WIN)])
    }
}

/// The extra credit's examples. `0000` is not first, where untouched zeros would pass for it.
pub fn compact(seed: u32) -> Plan {
    let guesses = [[4, 5, 6, 7], [0, 1, 2, 3], CHEAT].map(Step::Guess);
    let aimed = [
        Step::LeadingZero,
        Step::Shaped([4, 1, 0, 5]),
        Step::Shaped([3, 4, 2, 1]),
        Step::Shaped(WIN),
    ];
    Plan::new(seed, guesses.into_iter().chain(aimed).collect())
}

/// A fixture's script, carried over to whatever secret the program draws.
pub fn carried_over(script: &Transcript) -> Vec<Step> {
    let guesses: Vec<Digits> =
        script.exchanges.iter().filter_map(|exchange| parse_guess(&exchange.typed)).collect();
    let places = pool(guesses.last().copied().unwrap_or(CHEAT));
    let step = |&guess: &Digits| match guess {
        CHEAT => Step::Guess(CHEAT),
        _ => Step::Shaped(
            guess.map(|digit| places.iter().position(|&other| other == digit).unwrap_or(4).min(9)),
        ),
    };
    guesses.iter().map(step).collect()
}

/// The secret's digits, then the others.
fn pool(secret: Digits) -> Vec<u8> {
    secret.into_iter().chain((0..10).filter(|digit| !secret.contains(digit))).collect()
}

/// What is known of a program before a game.
#[derive(Clone, Default)]
pub struct Approach {
    pub dialect: Dialect,
    /// Guesses are typed as `4567`.
    pub compact: bool,
    /// The cheat code shows something other than the secret, or nothing.
    pub cheat_lies: bool,
    /// The cheat code ends the game.
    pub cheat_kills: bool,
}

struct Player<'a, 'b> {
    live: &'a mut LiveGame<'b>,
    approach: &'a Approach,
    dice: Dice,
    secret: Option<Digits>,
    revealed: bool,
    scores: Vec<Scored>,
    refusals: usize,
    stopped: bool,
}

pub fn play(live: &mut LiveGame, plan: &Plan, approach: &Approach) -> Result<()> {
    let (dice, stopped) = (Dice::new(plan.seed.into()), is_over(live.transcript(), 0));
    let mut player = Player {
        live,
        approach,
        dice,
        secret: plan.hunch,
        revealed: false,
        scores: Vec::new(),
        refusals: 0,
        stopped,
    };
    for &step in &plan.steps {
        let shape = match step {
            Step::Guess(guess) => {
                player.guess(guess)?;
                continue;
            }
            Step::Shaped(shape) => Some(shape),
            Step::LeadingZero => None,
        };
        let guess = match (player.find_secret(plan.may_cheat)?, shape) {
            (Some(secret), Some(shape)) => shape.map(|place| pool(secret)[place]),
            (Some(secret), None) => [0, secret[1], secret[2], secret[3]],
            (None, _) => player.any_guess(),
        };
        // A secret that holds a 10 cannot be typed.
        player.guess(guess.map(|digit| digit.min(9)))?;
        if shape == Some(WIN)
            && !player.revealed
            && player.scores.last().is_some_and(|last| last.1[BULLS] != Some(4))
        {
            player.secret = None;
            if let Some(secret) = player.find_secret(false)?.filter(|&secret| secret != guess) {
                player.guess(secret)?;
            }
        }
    }
    Ok(())
}

impl Player<'_, '_> {
    fn guess(&mut self, guess: Digits) -> Result<()> {
        if self.stopped || guess == CHEAT && self.approach.cheat_kills {
            return Ok(());
        }
        let typed = spaced(&guess);
        self.live.type_line(&if self.approach.compact { typed.replace(' ', "") } else { typed })?;
        let (game, dialect) = (self.live.transcript(), &self.approach.dialect);
        // Silence may only be a refusal of repeated digits, once the program is known to answer.
        let is_mute =
            game.last_reply().trim().is_empty() && (is_distinct(&guess) || dialect.fit == 0.0);
        self.stopped = is_over(game, game.exchanges.len())
            || is_mute
            || self.revealed && self.secret == Some(guess);
        if self.stopped || self.revealed {
            return Ok(());
        }
        let turn = dialect.last_turn(game);
        if turn.declares_win {
            self.stopped = true;
        } else if turn.is_refused {
            self.refusals += 1;
            self.stopped = self.refusals > MOST_REFUSALS;
        } else if guess == CHEAT
            && !self.approach.cheat_lies
            && let Some(secret) = turn.shown_secret()
        {
            (self.secret, self.revealed) = (Some(secret), true);
        } else if is_distinct(&guess) {
            self.scores.push((guess, [turn.value(BULLS), turn.value(COWS)]));
            self.stopped = turn.value(BULLS) == Some(4)
                && self.secret.is_none_or(|secret| secret == guess)
                && turn.value(COWS) == Some(0);
        }
        Ok(())
    }

    fn any_guess(&mut self) -> Digits {
        secrets().nth(self.dice.below(5040)).unwrap_or([1, 2, 3, 4])
    }

    /// If no proper secret gives the scores so far, the program's may repeat a digit. Typing that
    /// one makes the program say so itself.
    fn likeliest_secrets(&self) -> Vec<Digits> {
        if self.scores.len() < 4 {
            return Vec::new();
        }
        let (proper, share_explained) = deduce(&self.scores);
        let repeating =
            if share_explained < 1.0 { repeating_secrets(&self.scores) } else { Vec::new() };
        if repeating.is_empty() { proper } else { repeating }
    }

    /// By the cheat code if that works, or else from the scores, taking care not to win on the way.
    fn find_secret(&mut self, may_cheat: bool) -> Result<Option<Digits>> {
        let has_cheated = self
            .live
            .transcript()
            .exchanges
            .iter()
            .any(|exchange| parse_guess(&exchange.typed) == Some(CHEAT));
        if self.secret.is_none() && may_cheat && !self.approach.cheat_lies && !has_cheated {
            self.guess(CHEAT)?;
        }
        while self.secret.is_none()
            && !self.stopped
            && self.approach.dialect.slots.iter().any(Option::is_some)
        {
            let likeliest = self.likeliest_secrets();
            if likeliest.len() == 1 || self.scores.len() >= 16 {
                self.secret = likeliest.first().copied();
            } else {
                // Three digits of a likely secret tell more than a blind guess does.
                let mut guess = likeliest
                    .get(self.dice.below(likeliest.len().max(1)))
                    .copied()
                    .unwrap_or_else(|| self.any_guess());
                if !is_distinct(&guess) {
                    guess = self.any_guess();
                }
                guess[self.dice.below(4)] = pool(guess)[4 + self.dice.below(6)];
                self.guess(guess)?;
            }
        }
        Ok(self.secret)
    }
}
