//! The extra credit, `compact`: each guess such as `4567` is treated as it is with spaces.

use std::collections::HashSet;

use playgrade::moo::{CHEAT, Digits};

use super::moment::Moment;
use super::observations::Observations;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::reading::{MooGame, MooTurn};
use crate::games::moo::scoring::{GuessForm, ScorePart, is_distinct};
use crate::transcript::tokens::shape;
use crate::verdict::Verdict;

/// The guesses that the extra credit names.
const HANDOUT_EXAMPLES: [Digits; 3] = [[4, 5, 6, 7], [0, 1, 2, 3], CHEAT];

/// The games that were played for this check alone.
pub struct CompactGames<'a> {
    pub games: Vec<MooGame<'a>>,
    /// The same games in the program's usual form. They are needed only if it scores wrongly.
    pub twins: Vec<MooGame<'a>>,
    pub usual_form: GuessForm,
}

pub fn judge(seen: &Observations, trial: &CompactGames, findings: &mut MooFindings) {
    // A program that is stuck at some other question shows nothing of how it reads a guess.
    if !reads_usual_guesses(seen) {
        return;
    }
    if let Some(fault) = fault_in(seen, trial, findings) {
        findings.decide(MooCheck::Compact, 0, Verdict::failed(fault));
        return;
    }
    let scores_are_judged = ScorePart::BOTH
        .iter()
        .any(|part| findings.has_passed(part.check()) || findings.has_failed(part.check()));
    let all_ended = trial.games.iter().all(|game| game.ended);
    if !trial.games.is_empty() && (scores_are_judged || all_ended) {
        findings.saw_right(MooCheck::Compact);
    }
}

/// Whether there is any sign that a guess was read: a score, a secret, or replies that differ.
fn reads_usual_guesses(seen: &Observations) -> bool {
    if seen.dialect.score_format.slots.has_either()
        || seen.games.iter().any(|game| game.secret.is_some())
    {
        return true;
    }
    let exchanges = seen.games.iter().flat_map(|game| &game.transcript.exchanges);
    exchanges.map(|exchange| shape(&exchange.reply)).collect::<HashSet<_>>().len() > 1
}

fn fault_in(seen: &Observations, trial: &CompactGames, findings: &MooFindings) -> Option<String> {
    let (mut games, mut moments) = (Vec::new(), Vec::new());
    for (game_number, game) in trial.games.iter().enumerate() {
        // An improper secret has no right scores.
        if game.secret.as_ref().is_none_or(is_distinct) {
            games.push(game);
            moments.extend(Moment::all_in(game, game_number, seen.key));
        }
    }
    let misread = moments.iter().find(|moment| is_misread(moment, &trial.twins, findings));
    if let Some(moment) = misread.or_else(|| lost_leading_zero(&moments)) {
        let what = if moment.said.is_refused { "was refused" } else { "was not read as one guess" };
        return Some(format!("`{}` {what}", moment.typed()));
    }
    let stuck = games.iter().find(|game| got_nowhere(seen, game, trial.usual_form, findings))?;
    Some(format!("`{}` was not read as one guess", stuck.transcript.exchanges[0].typed))
}

/// Whether the very first guess got nowhere.
fn got_nowhere(
    seen: &Observations,
    game: &MooGame,
    usual_form: GuessForm,
    findings: &MooFindings,
) -> bool {
    let Some(first) = game.turns.first() else { return false };
    let is_lucky_win = game.ended && game.secret == Some(first.guess);
    if is_lucky_win {
        return false;
    }
    // A game may stop after one guess because of its score, and that guess was then read.
    let was_read = usual_form == GuessForm::Compact
        && ScorePart::BOTH.into_iter().any(|part| first.is_written(part));
    let stopped_at_once = game.last_turn() == 1 && !was_read;
    let lacks_score = ScorePart::BOTH
        .into_iter()
        .any(|part| seen.slot(part).is_some() && first.value(part).is_none());
    let cheat_stopped_working = game.secret.is_none() && findings.has_passed(MooCheck::Cheat);
    stopped_at_once || lacks_score || cheat_stopped_working
}

/// Only what works with the program's usual input is asked of it here.
fn is_misread(moment: &Moment, twins: &[MooGame], findings: &MooFindings) -> bool {
    if moment.said.is_refused {
        // It is refused in the usual form too, which has been charged. But the credit is for these.
        HANDOUT_EXAMPLES.contains(&moment.attempt.guess)
    } else if moment.is_win() {
        findings.has_passed(MooCheck::Win) && !moment.game.ended && !moment.broke()
    } else if moment.is_cheat() {
        findings.has_passed(MooCheck::Cheat) && !moment.shows_secret()
    } else if moment.broke() || moment.reply().trim().is_empty() {
        findings.has_passed(MooCheck::Runs)
    } else {
        !moment.ended_game() && !is_scored_as_usual(moment, twins, findings)
    }
}

/// A part that the program scores rightly must be right. Any other must be as it is in the twin.
fn is_scored_as_usual(moment: &Moment, twins: &[MooGame], findings: &MooFindings) -> bool {
    ScorePart::BOTH.into_iter().all(|part| {
        if findings.has_passed(part.check()) && moment.is_plain() {
            moment.gives_right(part)
        } else {
            twin_turn(moment, twins).is_none_or(|twin| twin.value(part) == moment.said.value(part))
        }
    })
}

/// The same guess at the same secret, in the program's usual form.
fn twin_turn<'a>(moment: &Moment, twins: &'a [MooGame]) -> Option<&'a MooTurn> {
    let twin = twins.get(moment.game_number)?;
    let said = twin.turns.get(moment.turn - 1)?;
    let is_same_attempt = twin.secret == moment.game.secret && said.guess == moment.attempt.guess;
    is_same_attempt.then_some(said)
}

/// A program that takes only compact guesses has no other form to be held against. Its reading is
/// at fault if the guesses that start with 0, and no others, are scored wrongly.
fn lost_leading_zero<'a, 'b>(moments: &'a [Moment<'b>]) -> Option<&'a Moment<'b>> {
    let mut first_wrong = None;
    for moment in moments.iter().filter(|moment| moment.is_plain() && !moment.ended_game()) {
        if moment.said.is_refused
            || ScorePart::BOTH.into_iter().all(|part| moment.gives_right(part))
        {
            continue;
        }
        if moment.attempt.guess[0] != 0 || moment.said.value(ScorePart::Bulls).is_none() {
            return None;
        }
        first_wrong.get_or_insert(moment);
    }
    first_wrong
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{
        Asked, PROMPT, compact_games, games, judged_with_compact, unfinished,
    };
    use crate::transcript::Transcript;
    use crate::verdict::Status;

    fn verdict(usual: &[Transcript], compact: &[Transcript]) -> Verdict {
        judged_with_compact(usual, compact).get(MooCheck::Compact).unwrap().clone()
    }

    #[test]
    fn the_same_replies_to_compact_guesses_pass() {
        let verdict = verdict(&games(|_, reply| reply), &compact_games(|_, reply| reply));
        assert_eq!(verdict.status, Status::Passed);
    }

    #[test]
    fn waiting_for_three_more_numbers_fails() {
        let verdict = verdict(&games(|_, reply| reply), &[unfinished(&[("4567", "")])]);
        assert_eq!(verdict.message, "`4567` was not read as one guess");
    }

    #[test]
    fn nothing_is_claimed_of_a_program_that_read_no_guess_at_all() {
        let stuck = |typed| [unfinished(&[(typed, "Take your time.\nReady? (yes/no) ")])];
        assert_eq!(verdict(&stuck("1 2 3 4"), &stuck("4567")).status, Status::Undecided);
    }

    #[test]
    fn refusing_a_digit_that_the_examples_lack_does_not_cost_the_credit() {
        fn refuse_nine(asked: &Asked, reply: String) -> String {
            if asked.guess.contains(&9) { format!("No\n{PROMPT}") } else { reply }
        }
        assert_eq!(
            verdict(&games(refuse_nine), &compact_games(refuse_nine)).status,
            Status::Passed
        );
    }
}
