//! Finding the typed lines in a snapshot, which does not mark them.
//!
//! A typed line always ends a line of the snapshot, but so may something that the program printed:
//! after `1` is typed at `Take: `, the program may answer `I take 1`.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::own_words::looks_like_prompt;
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

/// Takes apart a game whose typed lines are known. `typed_in` has their numbers, counted from 0.
pub fn split_at_lines(text: &str, script: &[String], typed_in: &[usize], ends: bool) -> Transcript {
    let ending = if ends { Ending::Exited(0) } else { Ending::Waiting };
    let mut game = Transcript { seed: 0, opening: String::new(), exchanges: Vec::new(), ending };
    let lines: Vec<&str> = text.lines().collect();
    // A stored game has lost the blank lines at its end, and one of them may have been typed.
    let line_count = lines.len().max(typed_in.last().map_or(0, |last| last + 1));
    for number in 0..line_count {
        let (line, turn) = (lines.get(number).copied().unwrap_or_default(), game.exchanges.len());
        match script.get(turn) {
            Some(typed) if typed_in.get(turn) == Some(&number) => {
                let prompt =
                    line.strip_suffix(typed.as_str()).or(line.strip_suffix(typed.trim_end()));
                *game.reply_mut(turn) += prompt.unwrap_or(line);
                game.exchanges.push(Exchange { typed: typed.clone(), reply: String::new() });
            }
            _ => *game.reply_mut(turn) += &format!("{line}\n"),
        }
    }
    game
}

/// Takes apart a game that was stored with no note of its typed lines, and may have ended before its script did.
pub fn split_by_guess(text: &str, script: &[String], is_known_to_end: bool) -> Transcript {
    let lines: Vec<&str> = text.lines().collect();
    let mut prompts: HashSet<String> = HashSet::new();
    let mut typed_in: Vec<usize> = Vec::new();
    for (turn, typed) in script.iter().enumerate() {
        let start = typed_in.last().map_or(0, |line| line + 1);
        let candidates = (start..lines.len())
            .filter_map(|line| Some((line, prompt_before(lines[line], typed)?)));
        // The last line of a game that ends is its result, unless it is a prompt that was seen before.
        let candidates = candidates.filter(|(line, prompt)| {
            prompts.contains(&shape(prompt))
                || line + 1 < lines.len()
                || (turn + 1 == script.len() && turn == 0)
        });
        let best = candidates.min_by_key(|&(line, prompt)| {
            let later_lines_left_out = lines_left_out(&lines[line + 1..], &script[turn + 1..]);
            (
                later_lines_left_out,
                !prompts.contains(&shape(prompt)),
                !looks_like_prompt(prompt),
                line,
            )
        });
        let Some((line, prompt)) = best else { break };
        prompts.insert(shape(prompt));
        typed_in.push(line);
    }
    let last = last_line(text);
    let still_asks = typed_in.len() == script.len()
        && (looks_like_prompt(last) || prompts.contains(&shape(last)));
    split_at_lines(text, script, &typed_in, is_known_to_end || !still_asks)
}

/// The start of `line`, if `typed` may have been typed after it.
fn prompt_before<'a>(line: &'a str, typed: &str) -> Option<&'a str> {
    let prompt = line.trim_end().strip_suffix(typed.trim())?;
    let splits_a_word = prompt.ends_with(char::is_alphanumeric) && !typed.trim().is_empty();
    let is_a_sentence =
        prompt.trim_end().ends_with(char::is_alphanumeric) && !looks_like_prompt(prompt);
    let ends_a_sentence =
        typed.trim().is_empty() && !prompt.is_empty() && !looks_like_prompt(prompt);
    if splits_a_word || is_a_sentence || ends_a_sentence { None } else { Some(prompt) }
}

/// How many of the script's lines cannot be placed in `lines`, in order.
fn lines_left_out(lines: &[&str], script: &[String]) -> usize {
    let mut lines = lines.iter();
    let placed =
        script.iter().take_while(|typed| lines.any(|line| prompt_before(line, typed).is_some()));
    script.len() - placed.count()
}

#[test]
fn a_guess_tells_a_typed_line_from_a_result_that_ends_like_it() {
    let turns = |text, script: &[&str]| {
        let script: Vec<String> = script.iter().map(|line| line.to_string()).collect();
        let game = split_by_guess(text, &script, false);
        (game.exchanges.into_iter().map(|exchange| exchange.reply).collect::<Vec<_>>(), game.ending)
    };
    assert_eq!(
        turns("n: 1\nResult: 1\nn: 1\nResult: 1\nn:", &["1", "1"]),
        (vec!["Result: 1\nn: ".into(), "Result: 1\nn:\n".into()], Ending::Waiting)
    );
    assert_eq!(
        turns("a: 1\nb: 1\nSum 2", &["1", "1"]),
        (vec!["b: ".into(), "Sum 2\n".into()], Ending::Exited(0))
    );
    assert_eq!(
        turns("Guess: 3\nTries: 1", &["3", "1"]),
        (vec!["Tries: 1\n".into()], Ending::Exited(0))
    );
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
