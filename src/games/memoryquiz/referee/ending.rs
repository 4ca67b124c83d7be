//! `win`: the game ends at the last pair, never before or after, and says that the player won.

use super::state::{Fault, Referee};
use super::turn_number;
use crate::games::findings::Damage;
use crate::games::memoryquiz::cards::pairs_at;
use crate::games::memoryquiz::facts::Move;
use crate::games::memoryquiz::observations::WonGame;
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::games::memoryquiz::wording::ReplyKind;
use crate::read::victory::{Announcement, announcement};
use crate::text::count;
use crate::transcript::clean::before_crash;
use crate::transcript::tokens::tokens;
use crate::verdict::{Evidence, Verdict};

/// Every failure is earlier than this turn, and so replaces a verdict that is given for it.
const AFTER_EVERY_TURN: usize = usize::MAX;

/// Judges a move that found the last pair, or after which the program ended the game.
pub fn judge<'a>(referee: &mut Referee<'a, '_>, played: &Move<'a>, kind: ReplyKind) {
    let is_last_pair = kind == ReplyKind::Win;
    let has_ended = referee.game.ended_at(played.turn) || has_left_the_game(referee, played);
    if is_last_pair && has_ended {
        judge_last_words(referee, played);
    } else if referee.has_board_been_wrong || referee.has_turned_other_cells {
        // The program has found other pairs than the player, and another check has paid for that.
        referee.spoil(played.turn, Damage::Lines);
    } else if is_last_pair {
        fail(referee, played, kind, "the game went on after the last pair".into());
    } else {
        let found = referee.found.known_cards() / 2;
        referee.seen.pairs_at_early_endings.push(found);
        let all_pairs = count(pairs_at(referee.game.size), "pair");
        fail(referee, played, kind, format!("the game ended after {found} of {all_pairs}"));
    }
}

/// A program that crashes after its last line did end the game. The crash is for `runs`.
pub fn judge_win_before_crash(referee: &mut Referee, played: &Move) {
    let text = played.screen.text.join("\n");
    let last_words = referee.all.dialect.usual_lines.unusual(before_crash(&text)).join("\n");
    if announcement(&[&last_words]) == Announcement::Win {
        referee.saw_right(QuizCheck::Win);
        referee.seen.crashes_on_leaving = true;
    }
}

/// A program that still waits has left the game if it waits at a line that no game has.
fn has_left_the_game(referee: &Referee, played: &Move) -> bool {
    let usual_lines = &referee.all.dialect.usual_lines;
    let Some(last_line) = played.screen.text.last() else { return false };
    !usual_lines.ends_at_prompt(last_line) && !usual_lines.is_usual(last_line)
}

fn fail(referee: &mut Referee, played: &Move, kind: ReplyKind, what: String) {
    let right_reply = referee.right_reply(kind, played.turn);
    referee.saw_wrong(
        played.turn,
        Fault { check: QuizCheck::Win, what, damage: Damage::Lines, right_reply },
    );
}

fn judge_last_words<'a>(referee: &mut Referee<'a, '_>, played: &Move<'a>) {
    let last_words = referee.all.dialect.unusual(&played.screen.text);
    match announcement(&last_words) {
        Announcement::Win => referee.saw_right(QuizCheck::Win),
        Announcement::Unclear => leave_undecided(referee, played.turn),
        Announcement::NoWin => {
            let what = "the game ended without saying that the player won";
            return fail(referee, played, ReplyKind::Win, what.into());
        }
    }
    judge_final_count(referee, played, &last_words);
    referee.seen.win_words = last_words;
}

fn leave_undecided(referee: &mut Referee, turn: usize) {
    let findings = &mut referee.seen.findings;
    if findings.verdict(QuizCheck::Win).is_none() {
        let verdict = Verdict::undecided(
            "the grader could not tell whether the last words say that the player won",
        );
        let evidence = Evidence::at(referee.game.transcript, turn);
        findings.decide(QuizCheck::Win, AFTER_EVERY_TURN, verdict.showing(evidence));
    }
}

fn judge_final_count(referee: &mut Referee, played: &Move, last_words: &[&str]) {
    // The count may also be in a line that every turn has.
    let has_number =
        last_words.iter().flat_map(|line| tokens(line)).any(|token| token.value().is_some());
    let text = if has_number { last_words } else { &played.screen.text };
    let shown =
        turn_number::judge(referee, text, played.turn, played.number(), "the final count of turns");
    let game = WonGame { moves: played.number() as i64, misses: referee.misses as i64 };
    referee.seen.final_counts.push((game, shown.and_then(|count| count.try_into().ok())));
}
