//! Finding where a game leaves the nearest of the solution's games.

use std::collections::HashSet;

use super::mismatch::{difference, mismatch};
use super::script::Dialogue;
use crate::assignment::verdict::{Evidence, Verdict};
use crate::transcript::Transcript;
use crate::transcript::compare::Comparison;
use crate::transcript::mask::MASKED;
use crate::transcript::tokens::shape;

/// The failure of a game that is none of the right ones, at the first reply that differs.
pub fn failure(dialogue: &Dialogue, game: &Transcript, comparison: &Comparison) -> Verdict {
    let evidence =
        |lines| Evidence { is_example: dialogue.right.len() > 1, ..Evidence::at(game, lines) };
    let nearest = nearest(dialogue, game);
    let habits = LinesOfProgram::in_game(game);
    let (mut rest, mut lines) = (nearest, 0);
    loop {
        let cut =
            dialogue.lines.get(lines).and_then(|typed| habits.cut(rest, typed, game.reply(lines)));
        let (right_reply, after) = cut.unwrap_or((rest, ""));
        if cut.is_none()
            && lines < game.exchanges.len()
            && dialogue.masks_whole_text()
            && nearest.contains(MASKED)
        {
            // A mask has swallowed the typed line, so the snapshot cannot be taken apart.
            let whole = Evidence { is_example: dialogue.right.len() > 1, ..Evidence::at(game, 0) };
            return difference(whole, nearest, &game.text(), comparison);
        }
        let is_same = comparison.same_dialogue(right_reply, game.reply(lines));
        if !is_same || cut.is_none() || lines == game.exchanges.len() {
            return mismatch(evidence(lines), right_reply, comparison);
        }
        (rest, lines) = (after, lines + 1);
    }
}

/// The right transcript that shares the longest start with `game`, and then the most words.
fn nearest<'a>(dialogue: &'a Dialogue, game: &Transcript) -> &'a str {
    let played = dialogue.normal_form(game);
    let nearest = dialogue.right.iter().max_by_key(|right| {
        let right = dialogue.comparison.normal_form(&right.text);
        let shared_start = right.bytes().zip(played.bytes()).take_while(|(a, b)| a == b).count();
        let same_words = right.split(' ').zip(played.split(' ')).filter(|(a, b)| a == b).count();
        (shared_start, same_words, std::cmp::Reverse(right.len().abs_diff(played.len())))
    });
    nearest.map_or("", |right| &right.text)
}

/// The shapes of a program's prompts and of its other lines.
///
/// A snapshot does not mark what was typed. These tell the line `Take: 1`, where the player typed
/// 1, from the line `I take 1`, where the program printed it.
struct LinesOfProgram {
    prompts: HashSet<String>,
    printed: HashSet<String>,
}

impl LinesOfProgram {
    fn in_game(game: &Transcript) -> Self {
        let (mut prompts, mut printed) = (HashSet::new(), HashSet::new());
        for lines in 0..=game.exchanges.len() {
            let (finished, prompt) =
                game.reply(lines).rsplit_once('\n').unwrap_or(("", game.reply(lines)));
            printed.extend(finished.lines().map(shape));
            if lines < game.exchanges.len() || !prompt.is_empty() {
                prompts.insert(shape(prompt));
            }
        }
        Self { prompts, printed }
    }

    /// `text` before and after the place where `typed` was typed. Of several such places, it takes
    /// the one that is as far down as the prompt in the program's own reply is.
    fn cut<'a>(&self, text: &'a str, typed: &str, own_reply: &str) -> Option<(&'a str, &'a str)> {
        let (mut start, mut cuts) = (0, Vec::new());
        for (number, line) in text.split_inclusive('\n').enumerate() {
            if let Some(prompt) = line.trim_end().strip_suffix(typed.trim_end()) {
                let is_known_prompt = self.prompts.contains(&shape(prompt));
                // In `Total 21`, the 1 was not typed.
                let splits_a_word =
                    prompt.ends_with(char::is_alphanumeric) && !typed.trim().is_empty();
                if is_known_prompt || !splits_a_word && !self.printed.contains(&shape(line)) {
                    cuts.push((number, &text[..start + prompt.len()], &text[start + line.len()..]));
                }
            }
            start += line.len();
        }
        let own_lines = own_reply.matches('\n').count();
        let (_, before, after) = cuts.into_iter().min_by_key(|cut| cut.0.abs_diff(own_lines))?;
        Some((before, after))
    }
}

#[test]
fn a_line_that_only_ends_like_a_typed_one_is_not_cut() {
    let game = Transcript::of("Take: ", &[("1", "I take 2\nTake: ")]);
    let lines = LinesOfProgram::in_game(&game);
    assert_eq!(lines.cut("I take 1\nYou win", "1", game.reply(1)), None);
    assert_eq!(
        lines.cut("I take 1\nTake: 1\nBye", "1", game.reply(1)),
        Some(("I take 1\nTake: ", "Bye"))
    );
}
