//! Which built-in assignment a program is for.

use anyhow::Result;

use super::table::{Setup, Table};
use super::{BUILT_IN, memoryquiz};
use crate::text::pattern;

/// By words that only one of the two would use: in a source file, in its output or in its name.
pub fn by_words(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let is_moo =
        pattern!(r"(^|[^a-z])(moo|bulls?|cows?|initialize_secret)([^a-z]|$)").is_match(&text);
    let is_quiz =
        pattern!(r"(?-u)memory[ _-]?(quiz|game)|randomgrid|grid size|zzzz").is_match(&text);
    (is_moo != is_quiz).then_some(BUILT_IN[usize::from(is_quiz)])
}

/// By what it says, and by how it answers each game's first line.
pub fn by_play(table: &Table) -> Result<Option<&'static str>> {
    let seed: Vec<u32> = table.seeds("recognise").take(1).collect();
    let trials: [&[&str]; 4] = [&[], &["4", "a1b2"], &["0 0 0 0", "1 2 3 4"], &["0000", "1234"]];
    for lines in trials {
        let lines: Vec<String> = lines.iter().map(|line| line.to_string()).collect();
        let Some(game) =
            table.type_lines(&Setup::game(), &seed, &lines)?.pop().map(|played| played.transcript)
        else {
            break;
        };
        let cheat_shows_digits = || {
            pattern!(r"(?-u)\d([ ,-]*\d){3}").find_iter(game.reply(1)).any(|found| {
                found.as_str().contains(|c| ('1'..='9').contains(&c))
                    && !game.reply(2).contains(found.as_str())
            })
        };
        if let Some(name) = by_words(&game.text()) {
            return Ok(Some(name));
        } else if game.exchanges.is_empty() && !lines.is_empty() {
            break;
        } else if game.exchanges.iter().any(|exchange| memoryquiz::shows_a_board(&exchange.reply)) {
            return Ok(Some("memoryquiz"));
        } else if game.exchanges.len() == 2 && lines[0].starts_with('0') && cheat_shows_digits() {
            return Ok(Some("moo"));
        }
    }
    Ok(None)
}

#[test]
fn words_of_both_games_or_of_neither_decide_nothing() {
    assert_eq!(by_words("my moo (1).cpp"), Some("moo"));
    assert_eq!(by_words("#include \"randomgrid.h\""), Some("memoryquiz"));
    assert_eq!(by_words("Guess my number, smoothly"), None);
    assert_eq!(by_words("moo memoryquiz"), None);
}
