//! `turns`: the number in each prompt, and the final count.

use std::ops::Range;

use super::state::{Fault, Referee};
use crate::games::findings::Damage;
use crate::games::memoryquiz::quiz_check::QuizCheck;
use crate::games::memoryquiz::wording::tokens_of_line;
use crate::text::replace;

/// `text` is the lines of the reply that are not part of a view.
pub fn judge_prompt(referee: &mut Referee, text: &[&str], turn: usize) {
    if !referee.game.ended_at(turn) {
        // The size takes a turn of the transcript, so the next move has this turn's number.
        judge(referee, text, turn, turn, "the next turn's number");
    }
}

/// Looks for the number `right` in `text`, which are lines of the reply. Gives the number found.
pub fn judge(
    referee: &mut Referee,
    text: &[&str],
    turn: usize,
    right: usize,
    name: &str,
) -> Option<usize> {
    let reply = referee.reply(turn);
    let check = QuizCheck::Turns;
    let Some((shown, span)) = nearest_number(reply, text, right) else {
        let what = format!("{name} should be {right}, but it is not shown");
        referee.saw_wrong(turn, Fault { check, what, damage: Damage::Lines, right_reply: None });
        return None;
    };
    if shown == right {
        referee.saw_right(check);
    } else {
        let what = format!("{name} should be {right}, not {shown}");
        let right_reply = Some(replace(reply, vec![(span, right.to_string())]));
        referee.saw_wrong(turn, Fault { check, what, damage: Damage::None, right_reply });
    }
    Some(shown)
}

/// The number in `text` that is nearest to `right`, and its place in `reply`. A later line wins a tie.
fn nearest_number(reply: &str, text: &[&str], right: usize) -> Option<(usize, Range<usize>)> {
    let mut numbers = Vec::new();
    for token in text.iter().rev().flat_map(|line| tokens_of_line(reply, line)) {
        // The 1 in an example such as `a1b2` is no number.
        let is_in_cell_name = reply[..token.start].ends_with(|c| matches!(c, 'a'..='h'));
        if !is_in_cell_name && let Some(value) = token.value() {
            numbers.push((value, token.span()));
        }
    }
    numbers.into_iter().min_by_key(|(value, _)| value.abs_diff(right))
}

#[test]
fn the_digits_of_a_cell_are_not_the_number_of_the_turn() {
    let reply = "Pairs: 0\nTurn 3 (such as a1b2)?";
    let text: Vec<&str> = reply.lines().collect();
    assert_eq!(nearest_number(reply, &text, 2), Some((3, 14..15)));
}
