//! One program's way of wording its replies: learning it, and reading a turn with it.

use std::collections::{BTreeSet, HashSet};

use playgrade::moo::{CHEAT, Digits, parse_guess};

use super::fitting::best_format;
use super::refusal::Refusal;
use super::samples::{Sample, Samples, ScoreFormat};
use super::turn::MooTurn;
use crate::games::moo::scoring::{ALL_BULLS, BullsAndCows, ScorePart, is_distinct};
use crate::read::numbers::{DigitRun, Reply};
use crate::read::prompts::is_over;
use crate::read::usual_lines::UsualLines;
use crate::text::pattern;
use crate::transcript::Transcript;

/// Digits are taken for a fixed part of the text only if this many different replies all have them.
const REPLIES_TO_PROVE_AN_EXAMPLE: usize = 4;

#[derive(Clone, Default)]
pub struct Dialect {
    pub score_format: ScoreFormat,
    pub usual_lines: UsualLines,
    pub refusal: Option<Refusal>,
    /// What the cheat code shows has proved not to be the secret.
    pub reveal_is_false: bool,
    /// Digits that are part of the program's text, such as an example in its prompt.
    examples: BTreeSet<Vec<u8>>,
}

/// Learning.
impl Dialect {
    pub fn learn(games: &[Transcript]) -> Self {
        Self::default().relearn(games)
    }

    /// Starts again from more games, keeping only what is known of the cheat code.
    pub fn relearn(&self, games: &[Transcript]) -> Self {
        let mut dialect = Self { reveal_is_false: self.reveal_is_false, ..Self::default() };
        dialect.learn_usual_words(games);
        let mut rows = dialect.mid_game_samples(games);
        let plain = rows.iter().filter(|sample| sample.is_plain());
        let replies: Vec<_> = plain.map(|sample| (sample.guess, sample.reply.text)).collect();
        dialect.refusal = Refusal::learn(&replies);
        rows.retain(|sample| !dialect.refuses(sample.guess, sample.reply.text));
        let claimed_secrets =
            games.iter().map(|game| dialect.claimed_secret(game).filter(is_distinct)).collect();
        dialect.score_format = best_format(&Samples { rows, claimed_secrets });
        dialect
    }

    /// Adds what the program says to ordinary guesses in the middle of these games.
    pub fn learn_usual_words(&mut self, games: &[Transcript]) {
        let mut replies_seen = HashSet::new();
        let mut in_every_reply: Option<BTreeSet<Vec<u8>>> = None;
        for game in games {
            let guesses = guesses(game);
            for turn in 1..guesses.len() {
                let reply = game.reply(turn);
                if guesses[turn - 1] == CHEAT || !replies_seen.insert(reply) {
                    continue;
                }
                self.usual_lines.note(reply);
                let runs = Reply::split(reply, &guesses[..turn]).runs;
                let in_this_reply: BTreeSet<_> = runs.into_iter().map(|run| run.digits).collect();
                match &mut in_every_reply {
                    Some(so_far) => so_far.retain(|digits| in_this_reply.contains(digits)),
                    None => in_every_reply = Some(in_this_reply),
                }
            }
        }
        if replies_seen.len() >= REPLIES_TO_PROVE_AN_EXAMPLE {
            self.examples = in_every_reply.unwrap_or_default();
        }
    }

    fn mid_game_samples<'a>(&self, games: &'a [Transcript]) -> Vec<Sample<'a>> {
        let mut samples = Vec::new();
        for (game_number, game) in games.iter().enumerate() {
            let guesses = guesses(game);
            for turn in (1..=guesses.len()).take_while(|&turn| !is_over(game, turn)) {
                if !self.declares_win(game, &guesses[..turn]) {
                    let reply = self.reply_for_scoring(game, &guesses[..turn]);
                    samples.push(Sample { game_number, guess: guesses[turn - 1], reply });
                }
            }
        }
        samples
    }

    /// The program's own word for a game's secret: what it revealed, or else the guess that won.
    fn claimed_secret(&self, game: &Transcript) -> Option<Digits> {
        let turns = self.turns(game);
        let revealed = turns.iter().find_map(MooTurn::revealed_secret);
        if revealed.is_some() && !self.reveal_is_false {
            return revealed;
        }
        let last = turns.last()?;
        let is_won = last.declares_win || is_over(game, turns.len()) && !game.ending.is_broken();
        is_won.then_some(last.guess)
    }
}

/// Reading. Where a method takes `guesses`, it reads the reply to the last of them.
impl Dialect {
    pub fn turns(&self, game: &Transcript) -> Vec<MooTurn> {
        let guesses = guesses(game);
        (1..=guesses.len()).map(|turn| self.read_turn(game, &guesses[..turn])).collect()
    }

    pub fn last_turn(&self, game: &Transcript) -> MooTurn {
        self.read_turn(game, &guesses(game))
    }

    fn read_turn(&self, game: &Transcript, guesses: &[Digits]) -> MooTurn {
        let (turn, guess) = (guesses.len(), guesses[guesses.len() - 1]);
        let reply = self.reply_for_scoring(game, guesses);
        let is_last = is_over(game, turn);
        let mut score = self.score_format.read(&reply);
        let writes_a_losing_score = score
            .bulls
            .as_ref()
            .is_some_and(|bulls| bulls.span.is_some() && bulls.value != ALL_BULLS);
        let declares_win = !writes_a_losing_score && self.declares_win(game, guesses);
        let is_refused = self.refuses(guess, reply.text);
        if is_refused {
            score = BullsAndCows::default();
        } else if declares_win && !is_last {
            // A win may be announced with no score, which is not the same as a score of 0.
            for part in ScorePart::BOTH {
                score[part].take_if(|reading| reading.span.is_none());
            }
        }
        let mut shown = if is_last { reply.runs.clone() } else { self.without_examples(&reply) };
        let may_have_won = guess != CHEAT && (declares_win || is_last);
        shown.retain(|run| {
            if may_have_won && run.digits == guess {
                // After a win the secret is the guess, so there only a usual line holds an echo.
                !self.usual_lines.is_usual(reply.line(run.line))
            } else {
                !guesses.iter().any(|typed| run.digits == typed)
            }
        });
        MooTurn { guess, score, shown, is_refused, declares_win }
    }

    /// Each example is left out only once, because the secret may happen to be the same digits.
    fn without_examples(&self, reply: &Reply) -> Vec<DigitRun> {
        let mut runs = reply.runs.clone();
        for example in &self.examples {
            if let Some(at) = runs.iter().rposition(|run| run.digits == *example) {
                runs.remove(at);
            }
        }
        runs
    }

    fn refuses(&self, guess: Digits, reply: &str) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.is_reply(guess, reply))
    }

    /// Whether the reply names the guess as the secret.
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
        names_the_guess && self.usual_lines.unusual(reply.text).into_iter().any(speaks_of_winning)
    }

    /// The reply without the tokens that cannot be its score: a game's closing words, or a prompt.
    fn reply_for_scoring<'a>(&self, game: &'a Transcript, guesses: &[Digits]) -> Reply<'a> {
        let mut reply = Reply::split(game.reply(guesses.len()), guesses);
        let prompt_line = reply.text.matches('\n').count();
        if is_over(game, guesses.len()) {
            reply.keep_lines(|_, line| self.usual_lines.is_usual(line));
        } else if reply.tokens.first().is_some_and(|first| first.line < prompt_line) {
            reply.keep_lines(|number, _| number < prompt_line);
        }
        reply
    }
}

fn guesses(game: &Transcript) -> Vec<Digits> {
    game.exchanges.iter().map_while(|exchange| parse_guess(&exchange.typed)).collect()
}

fn speaks_of_winning(line: &str) -> bool {
    pattern!(r"(?i-u)secret|answer|number was|you (did it|w[io]n|got it)|correct|congrat")
        .is_match(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{games, games_scored_as, unfinished};

    #[test]
    fn an_echo_and_an_example_are_not_the_secret() {
        let dialect = Dialect::learn(&games(|_, reply| reply.replace("Guess?", "Guess (4567)?")));
        let reply = "0 0 0 0: bulls = 0 cows = 0\nPsst, 1 6 7 8\nYour Guess (4567)? ";
        let turn = dialect.last_turn(&unfinished(&[("0 0 0 0", reply)]));
        assert_eq!((turn.shown.len(), turn.revealed_secret()), (1, Some([1, 6, 7, 8])));
    }

    #[test]
    fn a_zero_that_is_left_unsaid_is_read() {
        let dialect = Dialect::learn(&games_scored_as(|bulls, cows| {
            format!("Got {bulls} bulls {cows} cows").replace("0 bulls", "").replace("0 cows", "")
        }));
        let turn = dialect.last_turn(&unfinished(&[("1 2 3 4", "Got 2 cows\nYour Guess? ")]));
        assert_eq!(turn.clue().score, BullsAndCows { bulls: Some(0), cows: Some(2) });
        assert!(!turn.is_written(ScorePart::Bulls));
    }

    #[test]
    fn naming_the_guess_as_the_secret_is_a_win_unless_it_was_tried_before() {
        let dialect = Dialect::learn(&games(|_, reply| reply));
        let exchange = ("1 2 3 4", "The secret was 1234\nYour Guess? ");
        let turns = dialect.turns(&unfinished(&[exchange, exchange]));
        assert_eq!([turns[0].declares_win, turns[1].declares_win], [true, false]);
    }
}
