//! Finding where a game leaves the nearest of the solution's games.

use std::cmp::Reverse;

use super::dialogue::Dialogue;
use crate::judge::mismatch::{wrong_reply, wrong_text};
use crate::read::typed_lines::KnownLines;
use crate::transcript::Transcript;
use crate::transcript::mask::MASKED;
use crate::verdict::{Evidence, Verdict};

/// The failure of a game that is none of the right ones, at the first reply that differs.
pub fn failure(dialogue: &Dialogue, game: &Transcript) -> Verdict {
    let comparison = &dialogue.comparison;
    let nearest = nearest_right_game(dialogue, game);
    let known_lines = KnownLines::in_game(game);
    let (mut rest, mut turn) = (nearest, 0);
    loop {
        let evidence = Evidence { is_example: dialogue.is_random(), ..Evidence::at(game, turn) };
        let is_last_turn = turn == game.exchanges.len();
        let next_typed = dialogue.lines.get(turn);
        let Some((right_reply, after)) =
            next_typed.and_then(|typed| known_lines.cut(rest, typed, game.reply(turn)))
        else {
            if !is_last_turn && dialogue.masks_whole_text() && nearest.contains(MASKED) {
                // A mask has swallowed the typed line, so the snapshot cannot be taken apart.
                return wrong_text(
                    Evidence { turn: 0, ..evidence },
                    nearest,
                    &game.text(),
                    comparison,
                );
            }
            // The solution reads no more, so all that is left is its last reply.
            return wrong_reply(evidence, rest, comparison);
        };
        if is_last_turn || !comparison.same_dialogue(right_reply, game.reply(turn)) {
            return wrong_reply(evidence, right_reply, comparison);
        }
        (rest, turn) = (after, turn + 1);
    }
}

fn nearest_right_game<'a>(dialogue: &'a Dialogue, game: &Transcript) -> &'a str {
    let played = dialogue.normal_form(game);
    let nearest = dialogue
        .right_games
        .iter()
        .max_by_key(|right| nearness(&dialogue.normal_form_of_text(&right.text), &played));
    nearest.map_or("", |right| &right.text)
}

/// Greater for texts that share a longer start, then more words, and then are closer in length.
fn nearness(right: &str, played: &str) -> (usize, usize, Reverse<usize>) {
    let shared_start = right.bytes().zip(played.bytes()).take_while(|(a, b)| a == b).count();
    let same_words = right.split(' ').zip(played.split(' ')).filter(|(a, b)| a == b).count();
    (shared_start, same_words, Reverse(right.len().abs_diff(played.len())))
}

#[test]
fn a_game_is_held_against_the_right_game_that_it_follows_longest() {
    let dialogue = Dialogue::of(&["1", "2"], &["? 1\nYes", "? 1\nNo\n? 2\nYes"]);
    let game = Transcript::of("? ", &[("1", "No\n? "), ("2", "No\n")]);
    assert_eq!(
        failure(&dialogue, &game).message,
        "after `2`: expected, for example, `Yes`, got `No`"
    );
}
