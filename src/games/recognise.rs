//! Which built-in assignment a program is for.

use anyhow::Result;

use super::built_in::BuiltIn;
use super::registry;
use crate::play::{GameHost, Setup};

/// By words that only one game would use: in a source file, in its output or in its name.
pub fn by_words(text: &str) -> Option<&'static BuiltIn> {
    let text = text.to_ascii_lowercase();
    let mentioned: Vec<_> = registry::all().filter(|game| (game.is_mentioned_in)(&text)).collect();
    match mentioned[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// By what it says when it starts, and by how it answers each game's first lines.
pub fn by_play(host: &GameHost) -> Result<Option<&'static BuiltIn>> {
    // From the last game to the first: a grid size does a Moo no harm, but a guess may hang a quiz.
    let mut inputs: Vec<&[&str]> = vec![&[]];
    inputs.extend(registry::all().rev().flat_map(|game| game.trial_inputs));
    for input in inputs {
        let lines: Vec<String> = input.iter().map(|line| line.to_string()).collect();
        let Some(played) =
            host.type_lines_once(&Setup::unscripted(), host.first_seed("recognise"), &lines)?
        else {
            break;
        };
        let found = by_words(&played.text())
            .or_else(|| registry::all().rev().find(|game| (game.is_played_in)(&played)));
        let reads_nothing = played.exchanges.is_empty() && !lines.is_empty();
        if found.is_some() || reads_nothing {
            return Ok(found);
        }
    }
    Ok(None)
}

#[test]
fn words_of_both_games_or_of_neither_decide_nothing() {
    let name = |text| by_words(text).map(|game| game.name);
    assert_eq!(name("my moo (1).cpp"), Some("moo"));
    assert_eq!(name("#include \"randomgrid.h\""), Some("memoryquiz"));
    assert_eq!(name("Guess my number, smoothly"), None);
    assert_eq!(name("moo memoryquiz"), None);
}
