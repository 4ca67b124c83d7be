//! Following a plan in a live game: finding the secret, and typing the guesses.

use anyhow::Result;
use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::plans::{ABSENT_DIGITS, FIRST_ABSENT, Plan, Step, WIN, aim, secret_then_others};
use crate::games::moo::deduction::{
    Clue, FEWEST_CLUES, PROPER_SECRETS, explains_all, likeliest_secrets, proper_secrets,
    repeating_secrets,
};
use crate::games::moo::reading::{Dialect, MooTurn};
use crate::games::moo::scoring::{ALL_BULLS, BullsAndCows, GuessForm, is_distinct};
use crate::play::{Dice, GameHost, LiveGame, Setup};
use crate::read::prompts::is_over;
use crate::transcript::Transcript;

/// A game in which the program refuses more guesses than this is given up.
const MOST_REFUSALS: usize = 60;
/// Right scores settle a secret well before this. After it, the player takes the likeliest.
const MOST_CLUES: usize = 16;

const WINNING_SCORE: BullsAndCows<Option<i64>> =
    BullsAndCows { bulls: Some(ALL_BULLS), cows: Some(0) };

/// What is known of a program before a game.
#[derive(Clone, Default)]
pub struct Approach {
    pub dialect: Dialect,
    pub form: GuessForm,
    /// The cheat code shows nothing, shows something other than the secret, or ends the game.
    pub cheat_is_useless: bool,
    pub cheat_ends_game: bool,
}

/// Plays a game for each plan, as far as the budget allows.
pub fn play_all(host: &GameHost, plans: &[Plan], approach: &Approach) -> Result<Vec<Transcript>> {
    let seeds: Vec<u32> = plans.iter().map(|plan| plan.seed).collect();
    let played = host.play(&Setup::unscripted(), &seeds, |index, live| {
        Player::new(live, &plans[index], approach).follow_plan()
    })?;
    Ok(played.into_iter().map(|played| played.transcript).collect())
}

struct Player<'a> {
    live: &'a mut LiveGame,
    plan: &'a Plan,
    approach: &'a Approach,
    dice: Dice,
    /// What the player takes the secret to be, and whether it has that from the cheat code.
    secret: Option<Digits>,
    is_revealed: bool,
    clues: Vec<Clue>,
    refusals: usize,
    /// Nothing more is typed once this is set.
    has_stopped: bool,
}

impl<'a> Player<'a> {
    fn new(live: &'a mut LiveGame, plan: &'a Plan, approach: &'a Approach) -> Self {
        Self {
            has_stopped: is_over(live.transcript(), 0),
            live,
            plan,
            approach,
            dice: Dice::new(plan.seed.into()),
            secret: plan.expected_secret,
            is_revealed: false,
            clues: Vec::new(),
            refusals: 0,
        }
    }

    fn follow_plan(&mut self) -> Result<()> {
        for &step in &self.plan.steps {
            let guess = match step {
                Step::Guess(guess) => guess,
                Step::Aimed(shape) => self.aimed_guess(|secret| aim(shape, secret))?,
                Step::LeadingZero => {
                    self.aimed_guess(|secret| [0, secret[1], secret[2], secret[3]])?
                }
            };
            // A secret that holds a 10 cannot be typed.
            self.type_guess(guess.map(|digit| digit.min(9)))?;
            if matches!(step, Step::Aimed(WIN)) {
                self.try_again_if_missed(guess)?;
            }
        }
        Ok(())
    }

    /// A guess that is made from the secret, or a blind one if the secret cannot be found.
    fn aimed_guess(&mut self, from_secret: impl Fn(Digits) -> Digits) -> Result<Digits> {
        let may_cheat = self.plan.may_cheat && !self.approach.cheat_is_useless;
        if self.secret.is_none() && may_cheat && !self.has_cheated() {
            self.type_guess(CHEAT)?;
        }
        self.deduce_secret()?;
        Ok(match self.secret {
            Some(secret) => from_secret(secret),
            None => self.blind_guess(),
        })
    }

    fn has_cheated(&self) -> bool {
        let exchanges = &self.live.transcript().exchanges;
        exchanges.iter().any(|exchange| parse_guess(&exchange.typed) == Some(CHEAT))
    }

    /// A secret that was only expected or deduced may prove wrong when it is typed.
    fn try_again_if_missed(&mut self, guess: Digits) -> Result<()> {
        let missed = self.clues.last().is_some_and(|last| last.score.bulls != Some(ALL_BULLS));
        if self.is_revealed || !missed {
            return Ok(());
        }
        self.secret = None;
        self.deduce_secret()?;
        match self.secret {
            Some(secret) if secret != guess => self.type_guess(secret),
            _ => Ok(()),
        }
    }

    fn type_guess(&mut self, guess: Digits) -> Result<()> {
        if self.has_stopped || guess == CHEAT && self.approach.cheat_ends_game {
            return Ok(());
        }
        self.live.type_line(&self.approach.form.write(&guess))?;
        let (game, dialect) = (self.live.transcript(), &self.approach.dialect);
        // Silence may only be a refusal of repeated digits, once the program is known to answer.
        let may_be_refusal = !is_distinct(&guess) && dialect.score_format.fit > 0.0;
        let is_mute = game.last_reply().trim().is_empty() && !may_be_refusal;
        let has_won = self.is_revealed && self.secret == Some(guess);
        self.has_stopped = is_over(game, game.exchanges.len()) || is_mute || has_won;
        if !self.has_stopped && !self.is_revealed {
            self.learn_from(&dialect.last_turn(game));
        }
        Ok(())
    }

    fn learn_from(&mut self, said: &MooTurn) {
        if said.declares_win {
            self.has_stopped = true;
        } else if said.is_refused {
            self.refusals += 1;
            self.has_stopped = self.refusals > MOST_REFUSALS;
        } else if !self.approach.cheat_is_useless
            && let Some(secret) = said.revealed_secret()
        {
            self.secret = Some(secret);
            self.is_revealed = true;
        } else if is_distinct(&said.guess) {
            let clue = said.clue();
            self.clues.push(clue);
            let may_be_the_secret = self.secret.is_none_or(|secret| secret == said.guess);
            self.has_stopped = clue.score == WINNING_SCORE && may_be_the_secret;
        }
    }

    /// Guesses until the scores give the secret away, taking care not to win on the way.
    fn deduce_secret(&mut self) -> Result<()> {
        let can_read_scores = self.approach.dialect.score_format.slots.has_either();
        while can_read_scores && self.secret.is_none() && !self.has_stopped {
            let candidates = self.candidates();
            if candidates.len() == 1 || self.clues.len() >= MOST_CLUES {
                self.secret = candidates.first().copied();
            } else {
                let guess = self.probing_guess(&candidates);
                self.type_guess(guess)?;
            }
        }
        Ok(())
    }

    /// The likeliest secrets. If no proper one gives the scores so far, the program's may repeat a
    /// digit. Typing that one makes the program say so itself.
    fn candidates(&self) -> Vec<Digits> {
        if self.clues.len() < FEWEST_CLUES {
            return Vec::new();
        }
        let proper = likeliest_secrets(&self.clues);
        if proper.first().is_some_and(|&secret| explains_all(secret, &self.clues)) {
            return proper;
        }
        let repeating = repeating_secrets(&self.clues);
        if repeating.is_empty() { proper } else { repeating }
    }

    /// Three digits of a likely secret, which tell more than a blind guess does.
    fn probing_guess(&mut self, candidates: &[Digits]) -> Digits {
        let mut guess = match candidates.get(self.dice.below(candidates.len().max(1))) {
            Some(&candidate) if is_distinct(&candidate) => candidate,
            _ => self.blind_guess(),
        };
        let other_digit = secret_then_others(guess)[FIRST_ABSENT + self.dice.below(ABSENT_DIGITS)];
        guess[self.dice.below(4)] = other_digit;
        guess
    }

    fn blind_guess(&mut self) -> Digits {
        proper_secrets().nth(self.dice.below(PROPER_SECRETS)).expect("there are that many")
    }
}
