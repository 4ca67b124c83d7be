//! Finding the typed lines in a snapshot, which does not mark them.
//!
//! A typed line always ends a line of the snapshot, but so may something that the program printed:
//! after `1` is typed at `Take: `, the program may answer `I take 1`.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::transcript::tokens::shape;
use crate::transcript::{Ending, Exchange, Transcript, last_line};

/// A place where a line may have been typed.
struct Place<'a> {
    line_number: usize,
    /// The whole line, and its start up to the typed text.
    line: &'a str,
    prompt: &'a str,
    /// All the text up to the typed text, and all after its line.
    before: &'a str,
    after: &'a str,
}

/// Each line of `text` that ends with `typed`.
fn places<'a>(text: &'a str, typed: &str) -> Vec<Place<'a>> {
    let (mut places, mut start) = (Vec::new(), 0);
    for (line_number, line) in text.split_inclusive('\n').enumerate() {
        if let Some(prompt) = line.trim_end().strip_suffix(typed) {
            let (before, after) = (&text[..start + prompt.len()], &text[start + line.len()..]);
            places.push(Place { line_number, line, prompt, before, after });
        }
        start += line.len();
    }
    places
}

/// Takes apart the snapshot of a game in which every line of the script was typed.
pub fn split(snapshot: &str, script: &[String]) -> Result<Transcript> {
    let mut replies: Vec<String> = Vec::new();
    let mut rest = snapshot;
    for typed in script {
        let places = places(rest, typed.trim());
        // A game asks the same question again and again, so a place at the last prompt is best.
        let last_prompt = replies.last().map(|reply| shape(last_line(reply)));
        let at_last_prompt = places.iter().find(|place| Some(shape(place.prompt)) == last_prompt);
        let Some(place) = at_last_prompt.or(places.first()) else {
            bail!("no prompt in it is followed by the script's line `{}`", typed.trim());
        };
        replies.push(place.before.into());
        rest = place.after;
    }
    replies.push(rest.lines().flat_map(|line| [line, "\n"]).collect());
    let opening = replies.remove(0);
    let exchanges = script
        .iter()
        .zip(replies)
        .map(|(typed, reply)| Exchange { typed: typed.trim().into(), reply });
    Ok(Transcript { seed: 0, opening, exchanges: exchanges.collect(), ending: Ending::Exited(0) })
}

/// The shapes of one program's prompts and of its other lines.
///
/// They guide the cutting of a snapshot in which the solution may have ended before the script did.
pub struct KnownLines {
    prompts: HashSet<String>,
    printed: HashSet<String>,
}

impl KnownLines {
    pub fn in_game(game: &Transcript) -> Self {
        let (mut prompts, mut printed) = (HashSet::new(), HashSet::new());
        for turn in 0..=game.exchanges.len() {
            let reply = game.reply(turn);
            let (finished_lines, prompt) = reply.rsplit_once('\n').unwrap_or(("", reply));
            printed.extend(finished_lines.lines().map(shape));
            if turn < game.exchanges.len() || !prompt.is_empty() {
                prompts.insert(shape(prompt));
            }
        }
        Self { prompts, printed }
    }

    /// `text` before and after the place where `typed` was typed. Of several such places, it takes
    /// the one that is as far down as the prompt in the program's own reply is.
    pub fn cut<'a>(
        &self,
        text: &'a str,
        typed: &str,
        own_reply: &str,
    ) -> Option<(&'a str, &'a str)> {
        let own_prompt_line = own_reply.matches('\n').count();
        let place = places(text, typed.trim_end())
            .into_iter()
            .filter(|place| self.may_be_typed(place, typed))
            .min_by_key(|place| place.line_number.abs_diff(own_prompt_line))?;
        Some((place.before, place.after))
    }

    fn may_be_typed(&self, place: &Place, typed: &str) -> bool {
        if self.prompts.contains(&shape(place.prompt)) {
            return true;
        }
        // In `Total 21`, the 1 was not typed.
        let splits_a_word =
            place.prompt.ends_with(char::is_alphanumeric) && !typed.trim().is_empty();
        !splits_a_word && !self.printed.contains(&shape(place.line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_revealed_secret_is_not_taken_for_the_typed_line() {
        let script = ["0 0".into(), "1 2".into()];
        let game = split("Hi\nGuess? 0 0\nIt is 1 2\nGuess? 1 2\nIt was 1 2", &script).unwrap();
        let exchanges = [("0 0", "It is 1 2\nGuess? "), ("1 2", "It was 1 2\n")];
        assert_eq!(game, Transcript::of("Hi\nGuess? ", &exchanges));
    }

    #[test]
    fn a_snapshot_that_lacks_a_typed_line_is_refused() {
        assert!(split("Guess? 1\nNo", &["2".into()]).unwrap_err().to_string().contains("`2`"));
    }

    #[test]
    fn a_line_that_only_ends_like_a_typed_one_is_not_cut() {
        let game = Transcript::of("Take: ", &[("1", "I take 2\nTake: ")]);
        let known = KnownLines::in_game(&game);
        assert_eq!(known.cut("I take 1\nYou win", "1", game.reply(1)), None);
        let cut = known.cut("I take 1\nTake: 1\nBye", "1", game.reply(1));
        assert_eq!(cut, Some(("I take 1\nTake: ", "Bye")));
    }
}
