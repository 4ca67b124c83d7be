//! `repeats`: a guess with repeated digits is accepted and scored.
//!
//! The cheat code is such a guess too, so `cheat` uses these functions for it.

use super::moment::Moment;
use super::observations::Observations;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::scoring::ScorePart;

/// Games this short have no middle, from which to learn how a score reads.
const VERY_SHORT_GAME: usize = 2;

pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    let repeating = seen.moments_where(|moment| !moment.is_plain() && !moment.is_cheat());
    for moment in &repeating {
        judge_score(seen, MooCheck::Repeats, moment, findings);
    }
    fail_if_always_fatal(MooCheck::Repeats, &repeating, findings);
}

/// Holds a score against the parts of scoring that are known to work, and charges `check`.
pub fn judge_score(
    seen: &Observations,
    check: MooCheck,
    moment: &Moment,
    findings: &mut MooFindings,
) {
    // A reply that ends the game is read only as far as it is like the others.
    let is_unread_ending = moment.ended_game()
        && seen.moments.iter().all(|other| other.game.last_turn() <= VERY_SHORT_GAME);
    if moment.broke() || is_unread_ending || moment.said.is_refused {
        return;
    }
    let can_read_scores = seen.dialect.score_format.slots.has_either();
    if can_read_scores && !moment.said.score.has_either() && !moment.is_win() {
        moment.spoil(findings);
        let what = "the guess was not scored";
        findings.saw_wrong(check, moment.turn, || moment.failure_beside_snapshot(what));
        return;
    }
    let is_charged_elsewhere =
        moment.ended_game() || check == MooCheck::Cheat && findings.has_failed(MooCheck::Repeats);
    for part in ScorePart::BOTH.into_iter().filter(|&part| seen.slot(part).is_some()) {
        // Cows are often worked out from the bulls.
        let should_work = findings.has_passed(part.check())
            && (part == ScorePart::Bulls || moment.gives_right(ScorePart::Bulls));
        let is_in_range =
            moment.said.value(part).is_some_and(|value| moment.right_range(part).contains(&value));
        let holds = is_in_range || !should_work || is_charged_elsewhere;
        findings.observe(check, holds, moment.turn, || moment.wrong_score(part));
    }
}

/// A guess of a kind that always crashes the program fails its own check too, if other guesses work.
pub fn fail_if_always_fatal(check: MooCheck, moments: &[Moment], findings: &mut MooFindings) {
    let Some(first) = moments.first() else { return };
    if moments.iter().all(Moment::broke) && findings.has_passed(MooCheck::Bulls) {
        let what = "the program does not survive this guess";
        findings.saw_wrong(check, first.turn, || first.failure(what));
    }
}

#[test]
fn not_scoring_repeated_digits_costs_only_repeats() {
    use crate::games::moo::made_up::{PROMPT, games, only_loss};

    let games = games(|asked, reply| {
        let repeats = asked.guess[0] == asked.guess[1] && asked.guess != playgrade::moo::CHEAT;
        if repeats { format!("No repeats, please\n{PROMPT}") } else { reply }
    });
    assert!(only_loss(&games, MooCheck::Repeats).message.ends_with("the guess was not scored"));
}
