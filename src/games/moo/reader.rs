//! Learning how a Moo words its scores, and reading its games with that.

use std::collections::{BTreeSet, HashSet};

use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::fitting::{Fitting, Sample};
use super::refusal::Refusal;
use super::scoring::{BULLS, COWS, is_distinct};
use crate::read::numbers::{Reading, Reply, Run, Slot};
use crate::read::prompts::is_over;
use crate::read::usual_lines::UsualLines;
use crate::text::pattern;
use crate::transcript::Transcript;

#[derive(Clone, Default)]
pub struct Dialect {
    /// Where the bulls and the cows stand.
    pub slots: [Option<Slot>; 2],
    /// A count of 0 is left out, as in `2 bulls` or `Nothing!`.
    omits_zero: bool,
    /// The share of scores that the slots explain, from 0 to 1.
    pub fit: f64,
    pub usual_lines: UsualLines,
    pub refusal: Option<Refusal>,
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
    /// The program refused the guess, and so gave it no score.
    pub is_refused: bool,
    /// The program repeats the guess in words that it does not use in the middle of a game, as in
    /// "The secret was 1234". That is a win, even if it then starts another game unasked.
    pub declares_win: bool,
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
                if !dialect.declares_win(game, &guesses[..lines]) {
                    samples.push(Sample {
                        game: number,
                        guess,
                        reply,
                        is_plain: is_distinct(&guess),
                    });
                }
            }
        }
        let plain = samples.iter().filter(|sample| sample.is_plain);
        dialect.refusal = Refusal::learn(
            &plain.map(|sample| (sample.guess, sample.reply.text)).collect::<Vec<_>>(),
        );
        samples.retain(|sample| !dialect.refuses(sample.guess, sample.reply.text));
        // The program's own word for each secret: what it revealed, or else the guess that won.
        let claim = |game: &Transcript| {
            let turns = dialect.turns(game);
            let revealed =
                turns.iter().filter(|turn| turn.guess == CHEAT).find_map(Turn::shown_secret);
            revealed.filter(|_| !dialect.reveal_lies).or(turns
                .last()
                .filter(|last| {
                    last.declares_win || is_over(game, turns.len()) && !game.ending.is_broken()
                })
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
                self.usual_lines.note(game.reply(lines));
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

    fn refuses(&self, guess: Digits, reply: &str) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.is_reply(guess, reply))
    }

    /// Whether the reply to the last of `guesses` names that guess as the secret.
    fn declares_win(&self, game: &Transcript, guesses: &[Digits]) -> bool {
        let Some((&guess, earlier)) = guesses.split_last() else { return false };
        // "You have tried 1234 before" is no win.
        if guess == CHEAT || earlier.contains(&guess) || self.usual_lines.is_empty() {
            return false;
        }
        let reply = Reply::split(game.reply(guesses.len()), guesses);
        let names_the_guess = reply
            .runs
            .iter()
            .any(|run| run.digits == guess && !self.usual_lines.is_usual(reply.line(run.line)));
        let speaks_of_winning =
            pattern!(r"(?i-u)secret|answer|number was|you (did it|w[io]n|got it)|correct|congrat");
        names_the_guess
            && self
                .usual_lines
                .unusual(reply.text)
                .iter()
                .any(|line| speaks_of_winning.is_match(line))
    }

    /// The reply to the last of `guesses`, without the tokens that cannot be its score.
    fn reply<'a>(&self, game: &'a Transcript, guesses: &[Digits]) -> Reply<'a> {
        let mut reply = Reply::split(game.reply(guesses.len()), guesses);
        let prompt = reply.text.matches('\n').count();
        if is_over(game, guesses.len()) {
            reply.keep_lines(|_, line| self.usual_lines.is_usual(line));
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
        let mut score = self.slots.each_ref().map(|slot| slot.as_ref().and_then(read));
        let is_refused = self.refuses(guess, reply.text);
        let has_other_score =
            score[BULLS].as_ref().is_some_and(|(bulls, span)| span.is_some() && *bulls != 4);
        let declares_win = !has_other_score && self.declares_win(game, guesses);
        for count in [BULLS, COWS] {
            let is_only_implied = score[count].as_ref().is_some_and(|(_, span)| span.is_none());
            if is_refused || declares_win && !is_over(game, guesses.len()) && is_only_implied {
                score[count] = None;
            }
        }
        let mut shown = reply.runs.clone();
        for example in self.examples.iter().filter(|_| !is_over(game, guesses.len())) {
            if let Some(at) = shown.iter().rposition(|run| run.digits == *example) {
                shown.remove(at);
            }
        }
        // After a win the secret is the guess, so there only the usual line is an echo.
        let is_echo = |run: &Run| match guesses.iter().rposition(|earlier| run.digits == earlier) {
            Some(at)
                if at + 1 == guesses.len()
                    && guess != CHEAT
                    && (declares_win || is_over(game, guesses.len())) =>
            {
                self.usual_lines.is_usual(reply.line(run.line))
            }
            found => found.is_some(),
        };
        shown.retain(|run| !is_echo(run));
        Turn { guess, score, shown, is_refused, declares_win }
    }
}
