//! What one game of Moo shows: its turns, its secret, and where it ended.

use playgrade::moo::{CHEAT, Digits};

use super::dialect::Dialect;
use super::turn::MooTurn;
use crate::games::moo::deduction::{
    CONVINCING_CLUES, Clue, FEWEST_CLUES, explains_all, only_secret, share_explained,
};
use crate::games::moo::scoring::is_distinct;
use crate::read::prompts::is_over;
use crate::text::pattern;
use crate::transcript::{Ending, Transcript};

/// A program that gets one of its two counts wrong still gives half its numbers rightly. So a guess
/// that ended the game is believed only if it explains more than that.
const HALF_THE_NUMBERS: f64 = 0.5;

pub struct MooGame<'a> {
    pub transcript: &'a Transcript,
    /// From turn 1 to the end of the game, or to the guess that should have ended it.
    pub turns: Vec<MooTurn>,
    pub secret: Option<Digits>,
    /// The program ended the game at the last of `turns`.
    pub ended: bool,
}

/// What the cheat code showed in one turn.
#[derive(Clone, Copy)]
pub struct Reveal {
    pub turn: usize,
    pub secret: Digits,
}

impl<'a> MooGame<'a> {
    pub fn read_all(transcripts: &'a [Transcript], dialect: &Dialect) -> Vec<Self> {
        transcripts.iter().map(|transcript| Self::read(transcript, dialect)).collect()
    }

    pub fn read(transcript: &'a Transcript, dialect: &Dialect) -> Self {
        let turns = dialect.turns(transcript);
        let ended = is_over(transcript, turns.len()) && !transcript.ending.is_broken();
        let secret = match turns.iter().position(|turn| turn.declares_win) {
            // What follows a win belongs to another game, with another secret.
            Some(win) => secret_of(&turns[..=win], true, dialect),
            None => secret_of(&turns, ended, dialect),
        };
        let mut game = Self { transcript, turns, secret, ended };
        if !game.stop_at_restart(dialect) {
            game.stop_at_winning_guess(dialect);
        }
        game
    }

    /// A program may give up on the player, and start a new game with a new secret. The first game
    /// has then ended, so the later turns are dropped. Says whether that happened.
    fn stop_at_restart(&mut self, dialect: &Dialect) -> bool {
        let mut turns = 1..=self.last_turn();
        let Some(turn) = turns.find(|&turn| announces_new_game(self.transcript, turn)) else {
            return false;
        };
        let (before, after) = self.turns.split_at(turn);
        let Some(secret) = secret_of(before, false, dialect) else { return false };
        if before.iter().any(|said| said.declares_win || said.guess == secret) {
            return false;
        }
        // Words alone may be a hint. The secret must be given away, or must stop being true.
        let last = &before[turn - 1];
        let is_given_away = last.guess != CHEAT && last.shown_secret() == Some(secret);
        let later_clues = clues_in(after);
        let stops_being_true = explains_all(secret, &clues_in(before))
            && !later_clues.is_empty()
            && !explains_all(secret, &later_clues);
        if !is_given_away && !stops_being_true {
            return false;
        }
        self.turns.truncate(turn);
        self.secret = Some(secret);
        self.ended = true;
        true
    }

    /// Drops the turns after the guess that was the secret, and settles whether the game ended there.
    fn stop_at_winning_guess(&mut self, dialect: &Dialect) {
        let winning = self.numbered_turns().find(|(_, said)| Some(said.guess) == self.secret);
        let Some((turn, _)) = winning else { return };
        // The program may wait at a last question of its own, which is no prompt for a guess.
        let reply = self.transcript.reply(turn);
        let has_closing_words = !dialect.usual_lines.unusual(reply).is_empty()
            && !dialect.usual_lines.ends_at_prompt(reply);
        if turn < self.last_turn() {
            self.ended = false;
        } else if !self.ended && has_closing_words && !self.transcript.ending.is_broken() {
            self.ended = true;
            // A last reply is read in another way than one in the middle of a game.
            let finished = Transcript { ending: Ending::Exited(0), ..self.transcript.clone() };
            self.turns = dialect.turns(&finished);
        }
        self.turns.truncate(turn);
    }

    /// The number of the last turn, which is 0 if no guess was typed.
    pub fn last_turn(&self) -> usize {
        self.turns.len()
    }

    pub fn numbered_turns(&self) -> impl Iterator<Item = (usize, &MooTurn)> {
        (1..).zip(&self.turns)
    }

    pub fn reveals(&self) -> impl Iterator<Item = Reveal> {
        self.numbered_turns()
            .filter_map(|(turn, said)| Some(Reveal { turn, secret: said.revealed_secret()? }))
    }

    /// A later reveal that differs from a first one that was true.
    pub fn changed_secret(&self) -> Option<Reveal> {
        let first = self.reveals().next()?;
        if self.secret != Some(first.secret) {
            return None;
        }
        self.reveals().find(|later| later.secret != first.secret)
    }

    /// Whether the program crashed or was stopped in this turn.
    pub fn broke_at(&self, turn: usize) -> bool {
        self.transcript.ending_after(turn).is_broken()
    }

    pub fn ended_at(&self, turn: usize) -> bool {
        self.ended && turn == self.last_turn()
    }
}

/// Whether this reply speaks of a new game, and the one before it did not, as a prompt would.
fn announces_new_game(game: &Transcript, turn: usize) -> bool {
    let new_game = pattern!(
        r"(?i-u)\b(new|another|next) (game|round|secret|number|code)|start(ing)? (over|again)|restart"
    );
    new_game.is_match(game.reply(turn)) && !new_game.is_match(game.reply(turn - 1))
}

fn clues_in(turns: &[MooTurn]) -> Vec<Clue> {
    let scored = turns.iter().filter(|turn| is_distinct(&turn.guess) && turn.score.has_either());
    scored.map(MooTurn::clue).collect()
}

fn secret_of(turns: &[MooTurn], ended: bool, dialect: &Dialect) -> Option<Digits> {
    let last = turns.last()?;
    let clues = clues_in(turns);
    let ending_guess = if ended && last.guess != CHEAT { Some(last.guess) } else { None };
    if !dialect.reveal_is_false
        && let Some(revealed) = turns.iter().find_map(MooTurn::revealed_secret)
    {
        return Some(secret_despite(revealed, ending_guess, &clues).unwrap_or(revealed));
    }
    let shown_at_end = if ended { last.shown_secret() } else { None };
    secret_without_cheat_code(shown_at_end, ending_guess, &clues)
}

/// The cheat code is believed unless the scores all point to another secret, which this gives.
fn secret_despite(
    revealed: Digits,
    ending_guess: Option<Digits>,
    clues: &[Clue],
) -> Option<Digits> {
    if ending_guess == Some(revealed) || explains_all(revealed, clues) {
        None
    } else if clues.len() >= FEWEST_CLUES
        && ending_guess.is_some_and(|guess| explains_all(guess, clues))
    {
        ending_guess
    } else {
        only_secret(clues, CONVINCING_CLUES)
    }
}

/// Whichever explains the scores best: what the last reply shows, the guess that ended the game,
/// or what the scores alone give.
fn secret_without_cheat_code(
    shown_at_end: Option<Digits>,
    ending_guess: Option<Digits>,
    clues: &[Clue],
) -> Option<Digits> {
    if ending_guess.is_some_and(|guess| shown_at_end == Some(guess) || explains_all(guess, clues)) {
        return ending_guess;
    }
    let mut candidates =
        [shown_at_end, ending_guess, only_secret(clues, FEWEST_CLUES)].into_iter().flatten();
    let mut best = candidates.next()?;
    for candidate in candidates {
        if share_explained(candidate, clues) > share_explained(best, clues) {
            best = candidate;
        }
    }
    let is_believable =
        shown_at_end == Some(best) || share_explained(best, clues) > HALF_THE_NUMBERS;
    is_believable.then_some(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{PROMPT, SECRETS, games};

    fn first_game(transcripts: &[Transcript]) -> MooGame<'_> {
        MooGame::read(&transcripts[0], &Dialect::learn(transcripts))
    }

    #[test]
    fn a_false_reveal_gives_way_to_the_scores() {
        let transcripts = games(|_, reply| reply.replace("revealed: 1 6", "revealed: 6 1"));
        let game = first_game(&transcripts);
        assert_eq!(game.reveals().next().unwrap().secret, [6, 1, 7, 8]);
        assert_eq!(game.secret, Some(SECRETS[0]));
    }

    #[test]
    fn a_secret_that_is_never_shown_is_deduced() {
        let transcripts = games(|_, reply| format!("{}\n{PROMPT}", reply.lines().next().unwrap()));
        let game = first_game(&transcripts);
        assert_eq!((game.secret, game.ended), (Some(SECRETS[0]), false));
    }

    #[test]
    fn a_last_question_of_its_own_ends_the_game() {
        let mut transcripts = games(|_, reply| reply.replace("guesses\n", "guesses\nInitials: "));
        transcripts[0].ending = Ending::Waiting;
        assert!(first_game(&transcripts).ended);
    }

    #[test]
    fn a_new_game_ends_the_first_only_if_the_secret_changes() {
        let mut transcripts = games(|asked, reply| match asked.turn {
            10 => reply.replace(PROMPT, &format!("Time for a new game!\n{PROMPT}")),
            _ => reply,
        });
        assert_eq!(first_game(&transcripts).last_turn(), transcripts[0].exchanges.len());
        let at_another_secret = transcripts[1].exchanges[10..].to_vec();
        transcripts[0].exchanges.splice(10.., at_another_secret);
        let game = first_game(&transcripts);
        assert_eq!((game.secret, game.ended_at(10)), (Some(SECRETS[0]), true));
    }
}
