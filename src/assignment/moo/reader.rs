//! Learning how a Moo words its scores, and reading its games with that.

use std::collections::{BTreeSet, HashSet};

use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::fitting::{Fitting, Sample};
use super::reply::{Reading, Reply, Run, Slot};
use super::scoring::is_distinct;
use crate::assignment::habits::{Habits, is_over};
use crate::transcript::Transcript;

#[derive(Clone, Default)]
pub struct Dialect {
    /// Where the bulls and the cows stand.
    pub slots: [Option<Slot>; 2],
    /// A count of 0 is left out, as in `2 bulls` or `Nothing!`.
    omits_zero: bool,
    /// The share of scores that the slots explain, from 0 to 1.
    pub fit: f64,
    pub habits: Habits,
    /// What the cheat code shows has proved not to be the secret.
    pub reveal_lies: bool,
    /// Numbers that are part of the program's text, such as an example in its prompt.
    examples: Vec<Vec<u8>>,
}

/// One guess, and what the reply to it says.
pub struct Turn {
    pub guess: Digits,
    pub score: [Option<Reading>; 2],
    /// Four-digit numbers that are not an example, nor an echo of a guess.
    pub shown: Vec<Run>,
}

impl Turn {
    pub fn value(&self, of: usize) -> Option<i64> {
        self.score[of].as_ref().map(|reading| reading.0)
    }

    pub fn shown_secret(&self) -> Option<Digits> {
        self.shown.iter().find_map(|run| run.digits[..].try_into().ok())
    }
}

fn guesses(game: &Transcript) -> Vec<Digits> {
    game.exchanges.iter().map_while(|exchange| parse_guess(&exchange.typed)).collect()
}

impl Dialect {
    pub fn learn(games: &[Transcript]) -> Self {
        Self::default().relearn(games)
    }

    /// Starts again from more games, keeping only what is known of the cheat code.
    pub fn relearn(&self, games: &[Transcript]) -> Self {
        let mut dialect = Self { reveal_lies: self.reveal_lies, ..Self::default() };
        dialect.learn_habits(games);
        let mut samples = Vec::new();
        for (number, game) in games.iter().enumerate() {
            let guesses = guesses(game);
            for lines in (1..=guesses.len()).take_while(|&lines| !is_over(game, lines)) {
                let (guess, reply) = (guesses[lines - 1], dialect.reply(game, &guesses[..lines]));
                samples.push(Sample { game: number, guess, reply, is_plain: is_distinct(&guess) });
            }
        }
        // The program's own word for each secret: what it revealed, or else the guess that won.
        let claim = |game: &Transcript| {
            let turns = dialect.turns(game);
            let revealed =
                turns.iter().filter(|turn| turn.guess == CHEAT).find_map(Turn::shown_secret);
            revealed.filter(|_| !dialect.reveal_lies).or(turns
                .last()
                .filter(|_| is_over(game, turns.len()) && !game.ending.is_broken())
                .map(|turn| turn.guess))
        };
        let claims: Vec<_> = games.iter().map(|game| claim(game).filter(is_distinct)).collect();
        (dialect.slots, dialect.omits_zero, dialect.fit) = Fitting { samples, claims }.best();
        dialect
    }

    /// Adds what these games say in their middles.
    pub fn learn_habits(&mut self, games: &[Transcript]) {
        let (mut seen, mut examples) = (HashSet::new(), None::<BTreeSet<Vec<u8>>>);
        for game in games {
            let guesses = guesses(game);
            for lines in (1..guesses.len())
                .filter(|&lines| guesses[lines - 1] != CHEAT && seen.insert(game.reply(lines)))
            {
                self.habits.note(game.reply(lines));
                let runs = Reply::split(game.reply(lines), &guesses[..lines])
                    .runs
                    .into_iter()
                    .map(|run| run.digits);
                examples = Some(
                    runs.filter(|run| examples.as_ref().is_none_or(|so_far| so_far.contains(run)))
                        .collect(),
                );
            }
        }
        if seen.len() >= 4 {
            self.examples = examples.into_iter().flatten().collect();
        }
    }

    /// The reply to the last of `guesses`, without the tokens that cannot be its score.
    fn reply<'a>(&self, game: &'a Transcript, guesses: &[Digits]) -> Reply<'a> {
        let mut reply = Reply::split(game.reply(guesses.len()), guesses);
        let prompt = reply.text.matches('\n').count();
        if is_over(game, guesses.len()) {
            reply.keep_lines(|_, line| self.habits.is_ordinary(line));
        } else if reply.tokens.first().is_some_and(|first| first.line < prompt) {
            reply.keep_lines(|number, _| number < prompt);
        }
        reply
    }

    pub fn turns(&self, game: &Transcript) -> Vec<Turn> {
        let guesses = guesses(game);
        (1..=guesses.len()).map(|lines| self.turn_of(game, &guesses[..lines])).collect()
    }

    pub fn last_turn(&self, game: &Transcript) -> Turn {
        self.turn_of(game, &guesses(game))
    }

    fn turn_of(&self, game: &Transcript, guesses: &[Digits]) -> Turn {
        let (reply, guess) = (self.reply(game, guesses), guesses[guesses.len() - 1]);
        let read = |slot: &Slot| slot.read(&reply).or(self.omits_zero.then_some((0, None)));
        let score = self.slots.each_ref().map(|slot| slot.as_ref().and_then(read));
        let mut shown = reply.runs.clone();
        for example in self.examples.iter().filter(|_| !is_over(game, guesses.len())) {
            if let Some(at) = shown.iter().rposition(|run| run.digits == *example) {
                shown.remove(at);
            }
        }
        // After a win the secret is the guess, so there only the usual line is an echo.
        let is_echo = |run: &Run| match guesses.iter().rposition(|earlier| run.digits == earlier) {
            Some(at)
                if at + 1 == guesses.len() && guess != CHEAT && is_over(game, guesses.len()) =>
            {
                self.habits.is_ordinary(reply.line(run.line))
            }
            found => found.is_some(),
        };
        shown.retain(|run| !is_echo(run));
        Turn { guess, score, shown }
    }
}
