//! `cheat`: `0 0 0 0`, and no other guess, reveals the secret. It is scored, and the game goes on.

use super::moment::Moment;
use super::observations::Observations;
use super::repeats::{fail_if_always_fatal, judge_score};
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::read::numbers::Reply;

pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    let cheats = seen.moments_where(|moment| moment.is_cheat());
    // If other guesses end the game too, the fault is in the ending.
    let others_end_game = seen.moments.iter().any(|moment| is_miss(moment) && moment.ended_game());
    for moment in cheats.iter().filter(|moment| !moment.broke() && !moment.said.is_refused) {
        if moment.ended_game() && !others_end_game {
            let what = "the cheat code ended the game";
            findings
                .saw_wrong(MooCheck::Cheat, moment.turn, || moment.failure_beside_snapshot(what));
        }
        let shows_secret = moment.shows_secret();
        findings.observe(MooCheck::Cheat, shows_secret, moment.turn, || moment.secret_not_shown());
        judge_score(seen, MooCheck::Cheat, moment, findings);
        if moment.ended_game() || !shows_secret {
            moment.spoil(findings);
        }
    }
    fail_if_always_fatal(MooCheck::Cheat, &cheats, findings);
    judge_other_guesses(seen, findings);
}

fn is_miss(moment: &Moment) -> bool {
    !moment.is_cheat() && !moment.is_win()
}

/// No other guess may give the secret away while the game goes on.
fn judge_other_guesses(seen: &Observations, findings: &mut MooFindings) {
    let leaks = seen.moments_where(|moment| {
        is_miss(moment) && !moment.ended_game() && !moment.broke() && moment.shows_secret()
    });
    if leaks.is_empty() {
        return;
    }
    for leak in leaks {
        leak.spoil(findings);
        let what = "this is not the cheat code, but the secret was revealed";
        findings.saw_wrong(MooCheck::Cheat, leak.turn, || leak.failure_beside_snapshot(what));
    }
    // The same mistake may add its line to a win, which then shows the secret twice.
    for moment in &seen.moments {
        let runs = Reply::split(moment.reply(), &[]).runs;
        if runs.iter().filter(|run| run.digits == moment.attempt.secret).count() > 1 {
            moment.spoil(findings);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{games, only_loss, without_line};
    use crate::games::moo::scoring::spaced;

    #[test]
    fn revealing_nothing_costs_only_cheat() {
        let games = games(|_, reply| without_line(&reply, "revealed"));
        assert!(only_loss(&games, MooCheck::Cheat).message.ends_with("the secret is not shown"));
    }

    #[test]
    fn revealing_at_another_guess_costs_only_cheat() {
        let games = games(|asked, reply| match asked.turn {
            3 => format!("Secret number revealed: {}\n{reply}", spaced(&asked.secret)),
            _ => reply,
        });
        assert!(only_loss(&games, MooCheck::Cheat).message.contains("this is not the cheat code"));
    }
}
