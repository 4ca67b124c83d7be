//! `wording`: the text is the sample run's, wherever no other fault has spoiled it.

use std::collections::HashSet;

use super::moment::Moment;
use super::observations::Observations;
use crate::games::moo::check::{MooCheck, MooFindings};
use crate::games::moo::scoring::is_distinct;
use crate::games::moo::wording::{MooWording, Occasion};
use crate::games::wording::misworded;
use crate::read::prompts::without_key_prompt;
use crate::transcript::Transcript;
use crate::transcript::tokens::shape;

/// This comes after `compact`, because earning that allows some other words.
pub fn judge(seen: &Observations, findings: &mut MooFindings) {
    let mut openings_seen = HashSet::new();
    for (game_number, game) in seen.games.iter().enumerate() {
        if game.turns.is_empty() {
            continue;
        }
        if openings_seen.insert(shape(&game.transcript.opening)) {
            judge_opening(&seen.key.wording, game.transcript, findings);
        }
        for moment in Moment::all_in(game, game_number, seen.key) {
            if !moment.is_spoiled(findings) {
                judge_reply(&seen.key.wording, &moment, findings);
            }
        }
    }
}

fn judge_opening(wording: &MooWording, game: &Transcript, findings: &mut MooFindings) {
    // A program that never flushes its output has paid for that under `runs`.
    if game.opening.is_empty() && findings.has_failed(MooCheck::Runs) {
        return;
    }
    let takes_compact = findings.has_passed(MooCheck::Compact);
    let is_right = wording.matches(Occasion::Opening, &game.opening, takes_compact);
    findings.observe(MooCheck::Wording, is_right, 0, || {
        misworded(game, 0, wording.right_opening(), wording.strict)
    });
}

fn judge_reply(wording: &MooWording, moment: &Moment, findings: &mut MooFindings) {
    let occasion = Occasion::of(moment.attempt.guess, Some(moment.attempt.secret));
    // With an improper secret, the other checks did not look for lines gained or lost.
    let is_ordinary_turn = occasion == Occasion::Score && !moment.ended_game();
    if !is_distinct(&moment.attempt.secret) && !is_ordinary_turn {
        return;
    }
    let reply = if moment.is_win() { without_key_prompt(moment.reply()) } else { moment.reply() };
    let is_right = wording.matches(occasion, reply, findings.has_passed(MooCheck::Compact));
    findings.observe(MooCheck::Wording, is_right, moment.turn, || {
        misworded(moment.game.transcript, moment.turn, moment.right_reply(), wording.strict)
    });
}

#[test]
fn right_scores_in_other_words_cost_only_wording() {
    use crate::games::moo::made_up::{games_scored_as, only_loss};

    let games = games_scored_as(|bulls, cows| format!("{bulls}A{cows}B"));
    let message = only_loss(&games, MooCheck::Wording).message;
    assert_eq!(message, "expected `bulls = 0 cows = 0`, got `0A0B`");
}
