//! `bulls` and `cows`, for guesses of distinct digits.

use std::collections::HashMap;

use super::moment::Moment;
use super::observations::Observations;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::mistakes::scoring_mistakes;
use crate::games::moo::scoring::ScorePart;
use crate::verdict::{Evidence, Verdict};

/// With fewer scores than this, a known mistake might fit them all by accident.
const SCORES_TO_NAME_A_CAUSE: usize = 20;
/// A count is missing from the replies if more than one in this many shows that it is.
const REPLIES_PER_CLASH: usize = 4;
/// So many replies, to known secrets or in each game, should have been enough to find a score in.
const ENOUGH_REPLIES: usize = 10;
const ENOUGH_REPLIES_PER_GAME: usize = 4;

pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    let plain = seen.moments_where(|moment| moment.is_plain() && !moment.is_spoiled(findings));
    for part in ScorePart::BOTH {
        match seen.slot(part) {
            Some(slot) if slot.is_tally() || !may_be_in_other_words(part, &plain) => {
                judge_read_part(seen, part, &plain, findings);
                findings.explain(part.check(), causes_that_fit(part, &plain));
            }
            _ => judge_unread_part(seen, part, &plain, findings),
        }
    }
}

fn is_right(moment: &Moment, part: ScorePart) -> bool {
    // A win may be announced with no score.
    let is_ending = moment.ended_game() || moment.said.declares_win;
    moment.gives_right(part) || is_ending && !moment.said.is_written(part)
}

fn judge_read_part(
    seen: &Observations,
    part: ScorePart,
    plain: &[Moment],
    findings: &mut MooFindings,
) {
    // Cows are often worked out from the bulls, so they are judged only where the bulls are right.
    let leans_on_bulls =
        part == ScorePart::Cows && seen.slot(ScorePart::Bulls).is_some() && !are_swapped(plain);
    for moment in plain {
        if !leans_on_bulls || is_right(moment, ScorePart::Bulls) {
            let is_right = is_right(moment, part);
            findings.observe(part.check(), is_right, moment.turn, || moment.wrong_score(part));
        }
        if moment.said.value(part).is_none() && !moment.is_win() {
            moment.spoil(findings);
        }
    }
}

fn are_swapped(plain: &[Moment]) -> bool {
    plain.iter().filter(|moment| !moment.ended_game()).all(|moment| {
        let right = moment.attempt.right_score();
        moment.said.value(ScorePart::Bulls) == Some(right.cows)
            && moment.said.value(ScorePart::Cows) == Some(right.bulls)
    })
}

/// The causes of the known mistakes that give every number that the program gave.
fn causes_that_fit(part: ScorePart, plain: &[Moment]) -> Vec<&'static str> {
    if plain.len() < SCORES_TO_NAME_A_CAUSE {
        return Vec::new();
    }
    let mut causes = Vec::new();
    for mistake in scoring_mistakes(part) {
        let fits = plain.iter().all(|moment| {
            moment.said.value(part) == Some((mistake.shows)(&moment.attempt))
                || moment.is_win() && is_right(moment, part)
        });
        if fits {
            causes.push(mistake.cause);
        }
    }
    causes
}

/// Whether all that is wrong is that no number was found in replies that do speak of this part, as
/// in "a pair of cows".
fn may_be_in_other_words(part: ScorePart, plain: &[Moment]) -> bool {
    let wrong: Vec<&Moment> = plain.iter().filter(|moment| !is_right(moment, part)).collect();
    let only_lack_a_number = wrong.iter().all(|moment| {
        !moment.said.is_written(part) && moment.reply().to_lowercase().contains(part.noun())
    });
    !wrong.is_empty() && only_lack_a_number && clashes(part, plain) == 0
}

/// How often words that once answered one count answer another. Such words cannot give the count.
fn clashes(part: ScorePart, plain: &[Moment]) -> usize {
    let mut first_meanings = HashMap::new();
    let mut clashes = 0;
    for moment in plain.iter().filter(|moment| !moment.ended_game()) {
        let without_prompt = moment.reply().trim_end_matches(|c| c != '\n');
        let right = moment.attempt.right_score()[part];
        if *first_meanings.entry(without_prompt).or_insert(right) != right {
            clashes += 1;
        }
    }
    clashes
}

/// A count that cannot be read fails only if it is shown to be missing. Otherwise a person decides,
/// unless another fault left too little to read.
fn judge_unread_part(
    seen: &Observations,
    part: ScorePart,
    plain: &[Moment],
    findings: &mut MooFindings,
) {
    if REPLIES_PER_CLASH * clashes(part, plain) > plain.len() {
        findings.decide(part.check(), plain[0].turn, plain[0].wrong_score(part));
        for moment in &seen.moments {
            moment.spoil(findings);
        }
        return;
    }
    let replies: usize = seen.games.iter().map(|game| game.transcript.exchanges.len()).sum();
    let has_played_on = replies > ENOUGH_REPLIES_PER_GAME * seen.games.len()
        && !findings.has_failed(MooCheck::Runs)
        && !findings.has_failed(MooCheck::Secret);
    if plain.len() >= ENOUGH_REPLIES || has_played_on {
        let mut verdict = Verdict::undecided(format!(
            "the grader could not tell which part of the reply gives the {}s",
            part.noun()
        ));
        // The first guess is often the cheat code, so the second makes the better example.
        if let Some(game) = seen.games.iter().find(|game| game.last_turn() >= 2) {
            verdict = verdict.showing(Evidence::at(game.transcript, 2));
        }
        findings.decide(part.check(), 0, verdict);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::moo::made_up::{games_scored_as, judged, only_loss};
    use crate::verdict::Status;

    #[test]
    fn a_known_mistake_costs_one_part_and_is_named() {
        let games =
            games_scored_as(|bulls, cows| format!("bulls = {bulls} cows = {}", bulls + cows));
        let cause = only_loss(&games, MooCheck::Cows).cause;
        assert_eq!(cause.as_deref(), Some("bulls are also counted as cows"));
    }

    #[test]
    fn a_count_that_is_never_shown_fails() {
        let games = games_scored_as(|bulls, _| format!("bulls = {bulls}"));
        assert!(only_loss(&games, MooCheck::Cows).message.contains("no count of cows was shown"));
    }

    #[test]
    fn a_count_in_unknown_words_is_for_a_person() {
        let games = games_scored_as(|bulls, cows| {
            format!("{bulls} toros, {}", ["nada", "una", "dos", "tres", "cuatro"][cows as usize])
        });
        assert!(judged(&games).is(MooCheck::Cows, Status::Undecided));
    }
}
