//! `runs`: the program takes guesses, and never crashes or hangs.

use super::observations::Observations;
use crate::games::findings::Damage;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::reading::MooGame;
use crate::games::moo::scoring::is_distinct;
use crate::judge::runs::{bad_ending, is_answered, unanswered};
use crate::terminal::Limits;
use crate::transcript::Ending;
use crate::verdict::Verdict;

pub fn judge(seen: &Observations, limits: &Limits, findings: &mut MooFindings) {
    let ever_answers = seen.any_guess_is_answered();
    for (game_number, game) in seen.games.iter().enumerate() {
        let turn = game.last_turn();
        let fault = fault_in(game, limits, ever_answers);
        if fault.is_some() || game.broke_at(turn) {
            findings.spoil(game_number, turn, Damage::Lines);
        }
        match fault {
            Some(fault) => findings.saw_wrong(MooCheck::Runs, turn, || fault),
            None if turn > 0 => findings.saw_right(MooCheck::Runs),
            None => {}
        }
    }
}

fn fault_in(game: &MooGame, limits: &Limits, ever_answers: bool) -> Option<Verdict> {
    let (transcript, turn) = (game.transcript, game.last_turn());
    // How a program ends is not held against it if more was typed after the game should have ended.
    if turn == transcript.exchanges.len()
        && let Some(fault) = bad_ending(transcript, limits)
    {
        return Some(fault);
    }
    let guess = game.turns.last()?.guess;
    if is_answered(transcript, turn) || game.broke_at(turn) {
        return None;
    }
    // Silence at a win, at repeated digits or at an exit is for another check to charge.
    let is_ordinary_turn =
        is_distinct(&guess) && Some(guess) != game.secret && transcript.ending == Ending::Waiting;
    if is_ordinary_turn || !ever_answers { Some(unanswered(transcript, turn)) } else { None }
}

/// Refusing valid guesses is one mistake. If it takes in the cheat code, `cheat` pays for it.
/// Otherwise `runs` does, which asks that the program takes guesses.
pub fn judge_refusals(seen: &Observations, findings: &mut MooFindings) {
    let Some(refusal) = &seen.dialect.refusal else { return };
    let refused = seen.moments_where(|moment| moment.said.is_refused);
    for moment in &refused {
        moment.spoil(findings);
    }
    let cheat = refused.iter().find(|moment| moment.is_cheat());
    let earliest =
        refused.iter().filter(|moment| moment.is_plain()).min_by_key(|moment| moment.turn);
    let (check, example) = match (cheat, earliest) {
        (Some(cheat), _) => (MooCheck::Cheat, cheat),
        (None, Some(earliest)) => (MooCheck::Runs, earliest),
        (None, None) => return,
    };
    let what = format!(
        "the guess was refused, as is every guess that {}, but such a guess is valid",
        refusal.guesses
    );
    findings.saw_wrong(check, example.turn, || example.failure_beside_snapshot(&what));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{PROMPT, games, lost, only_loss};

    #[test]
    fn a_right_program_loses_nothing() {
        assert_eq!(lost(&games(|_, reply| reply)), []);
    }

    #[test]
    fn a_crash_in_one_game_costs_only_runs() {
        let mut games = games(|_, reply| reply);
        games[1].exchanges.truncate(3);
        games[1].exchanges[2].reply.clear();
        games[1].ending = Ending::Exception;
        assert!(only_loss(&games, MooCheck::Runs).message.contains("crashed"));
    }

    #[test]
    fn refusing_a_digit_costs_only_runs() {
        let games = games(
            |asked, reply| if asked.guess.contains(&9) { format!("No\n{PROMPT}") } else { reply },
        );
        assert!(only_loss(&games, MooCheck::Runs).message.contains("every guess that holds a 9"));
    }
}
