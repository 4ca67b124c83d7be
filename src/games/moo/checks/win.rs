//! `win`: the game ends at four bulls, never before or after, and then shows the secret.

use super::moment::Moment;
use super::observations::Observations;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::scoring::{ALL_BULLS, ScorePart};

pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    for moment in &seen.moments {
        // A program that crashes after it has shown the secret did end the game.
        let crashed_after_win = moment.broke() && moment.is_win() && moment.shows_secret();
        if moment.said.is_refused || moment.broke() && !crashed_after_win {
            continue;
        }
        let ended = moment.ended_game() || crashed_after_win;
        if ended != moment.is_win() {
            judge_wrong_ending(moment, ended, findings);
        } else if ended {
            judge_right_ending(moment, findings);
        }
    }
}

fn judge_right_ending(moment: &Moment, findings: &mut MooFindings) {
    if moment.shows_secret() {
        findings.saw_right(MooCheck::Win);
    } else {
        moment.spoil(findings);
        findings.saw_wrong(MooCheck::Win, moment.turn, || moment.secret_not_shown());
    }
}

fn judge_wrong_ending(moment: &Moment, ended: bool, findings: &mut MooFindings) {
    moment.spoil(findings);
    if is_charged_elsewhere(moment, ended, findings) {
        return;
    }
    let what = if ended {
        "the game ended before four bulls"
    } else {
        "the game went on after four bulls"
    };
    findings.saw_wrong(MooCheck::Win, moment.turn, || moment.failure_beside_snapshot(what));
}

/// Whether a game that ended, or did not, in the wrong turn did so by a fault that has been charged.
fn is_charged_elsewhere(moment: &Moment, ended: bool, findings: &MooFindings) -> bool {
    if moment.is_cheat() && findings.has_failed(MooCheck::Cheat) {
        return true;
    }
    let repeats_failed = findings.has_failed(MooCheck::Repeats);
    match moment.said.value(ScorePart::Bulls) {
        // The game may rightly follow a count of bulls that is wrong.
        Some(bulls) => {
            let follows_bulls = (bulls >= ALL_BULLS) == ended;
            follows_bulls && (findings.has_failed(MooCheck::Bulls) || repeats_failed)
        }
        // Ending the game may be its way to refuse repeated digits.
        None => !moment.is_plain() && repeats_failed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{PROMPT, games, only_loss, without_line};

    #[test]
    fn a_win_that_does_not_show_the_secret_costs_only_win() {
        let games = games(|_, reply| without_line(&reply, "number was"));
        assert!(only_loss(&games, MooCheck::Win).message.ends_with("the secret is not shown"));
    }

    #[test]
    fn going_on_after_four_bulls_costs_only_win() {
        let games = games(|_, reply| if reply.ends_with(PROMPT) { reply } else { reply + PROMPT });
        assert!(only_loss(&games, MooCheck::Win).message.ends_with("went on after four bulls"));
    }
}
