//! What one game of Moo shows: its turns, its secret, and where it ended.

use playgrade::moo::{CHEAT, Digits};

use super::reader::{Dialect, Turn};
use super::scoring::{BULLS, COWS, Case, Scored, deduce, explained, is_distinct};
use crate::read::prompts::is_over;
use crate::transcript::Transcript;

pub struct Game<'a> {
    pub transcript: &'a Transcript,
    /// Up to the end of the game, or to the guess that should have ended it.
    pub turns: Vec<Turn>,
    pub secret: Option<Digits>,
    /// The program ended the game at the last of `turns`.
    pub ended: bool,
}

impl<'a> Game<'a> {
    pub fn read(transcript: &'a Transcript, dialect: &Dialect) -> Self {
        let mut turns = dialect.turns(transcript);
        let mut ended = is_over(transcript, turns.len()) && !transcript.ending.is_broken();
        // What follows a win belongs to another game, with another secret.
        let first_win = turns.iter().position(|turn| turn.declares_win);
        let first_game = &turns[..first_win.map_or(turns.len(), |at| at + 1)];
        let secret = secret_of(first_game, ended || first_win.is_some(), dialect.reveal_lies);
        if let Some(at) = turns.iter().position(|turn| Some(turn.guess) == secret) {
            // It may wait at a last question of its own, which is no prompt for a guess.
            let reply = transcript.reply(at + 1);
            let has_news = !dialect.usual_lines.unusual(reply).is_empty()
                && !dialect.usual_lines.ends_at_prompt(reply);
            if at + 1 < turns.len() {
                ended = false;
            } else if !ended && has_news && !transcript.ending.is_broken() {
                ended = true;
                let finished = Transcript {
                    ending: crate::transcript::Ending::Exited(0),
                    ..transcript.clone()
                };
                turns = dialect.turns(&finished);
            }
            turns.truncate(at + 1);
        }
        Self { transcript, turns, secret, ended }
    }

    /// Each secret that the cheat code showed, with the lines typed until then.
    pub fn reveals(&self) -> impl Iterator<Item = (usize, Digits)> {
        (1..)
            .zip(&self.turns)
            .filter(|(_, turn)| turn.guess == CHEAT)
            .filter_map(|(lines, turn)| Some((lines, turn.shown_secret()?)))
    }

    /// Whether the program crashed or was stopped in its reply to this many lines.
    pub fn broke_at(&self, lines: usize) -> bool {
        self.transcript.ending_after(lines).is_broken()
    }

    pub fn ended_at(&self, lines: usize) -> bool {
        self.ended && lines == self.turns.len()
    }

    /// The turns of a game whose secret is known, with the lines typed until each.
    pub fn cases(&self) -> impl Iterator<Item = (usize, &Turn, Case)> {
        let before = |lines: usize| {
            [BULLS, COWS].map(|of| {
                self.turns[..lines - 1].iter().rev().find_map(|turn| turn.value(of)).unwrap_or(0)
            })
        };
        (1..).zip(&self.turns).filter_map(move |(lines, turn)| {
            Some((
                lines,
                turn,
                Case { secret: self.secret?, guess: turn.guess, before: before(lines) },
            ))
        })
    }
}

/// The cheat code is believed unless the scores all point elsewhere.
fn secret_of(turns: &[Turn], ended: bool, reveal_lies: bool) -> Option<Digits> {
    let scored = turns
        .iter()
        .filter(|turn| is_distinct(&turn.guess) && turn.score.iter().any(Option::is_some));
    let scores: Vec<Scored> =
        scored.map(|turn| (turn.guess, [turn.value(BULLS), turn.value(COWS)])).collect();
    let last = turns.last()?;
    let won_with = Some(last.guess).filter(|&guess| ended && guess != CHEAT);
    let revealed = turns.iter().filter(|turn| turn.guess == CHEAT).find_map(Turn::shown_secret);
    let deduced = |fewest: usize| match (scores.len() >= fewest).then(|| deduce(&scores)) {
        Some((best, share)) if best.len() == 1 => Some((best[0], share)),
        _ => None,
    };
    if let Some(revealed) = revealed.filter(|_| !reveal_lies) {
        if won_with == Some(revealed) || explained(revealed, &scores) == 1.0 {
            return Some(revealed);
        }
        let other = won_with.filter(|&guess| scores.len() >= 4 && explained(guess, &scores) == 1.0);
        return other
            .or_else(|| deduced(9).filter(|&(_, share)| share == 1.0).map(|(secret, _)| secret))
            .or(Some(revealed));
    }
    let parting = last.shown_secret().filter(|_| ended);
    if won_with.is_some_and(|guess| parting == Some(guess) || explained(guess, &scores) == 1.0) {
        return won_with;
    }
    let claimed =
        parting.into_iter().chain(won_with).map(|secret| (secret, explained(secret, &scores)));
    let likeliest = claimed
        .chain(deduced(4).filter(|&(_, share)| share == 1.0))
        .reduce(|a, b| if b.1 > a.1 { b } else { a });
    likeliest
        .filter(|&(secret, share)| share > 0.5 || parting == Some(secret))
        .map(|(secret, _)| secret)
}
