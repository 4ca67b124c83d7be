//! The one list of the built-in assignments.

use anyhow::{Result, bail};

use super::built_in::BuiltIn;
use super::{memoryquiz, moo};
use crate::assignment::Manifest;
use crate::assignment::manifest::{SCRIPTED, SOLUTION};
use crate::submission::Provided;

static GAMES: [&BuiltIn; 2] = [&moo::GAME, &memoryquiz::GAME];

pub fn all() -> impl DoubleEndedIterator<Item = &'static BuiltIn> {
    GAMES.iter().copied()
}

pub fn named(name: &str) -> Option<&'static BuiltIn> {
    all().find(|game| game.name == name)
}

pub fn names() -> Vec<&'static str> {
    all().map(|game| game.name).collect()
}

/// The names with commas between them, for a message.
pub fn names_in_words() -> String {
    names().join(", ")
}

/// What the games provide. It is offered to every program, because a program is built to find out
/// which game it is for.
pub fn provided() -> Provided {
    all().map(|game| (game.provide)()).fold(Provided::default(), Provided::and)
}

/// The game that a manifest names as its `judge`. `None` for an instructor's own assignment.
pub fn for_manifest(manifest: &Manifest) -> Result<Option<&'static BuiltIn>> {
    let game = named(manifest.judge());
    if game.is_none() && !manifest.is_scripted() {
        return Err(manifest.unknown_judge(&[names(), vec![SCRIPTED, SOLUTION]].concat()));
    }
    if let Some(repeats) = &manifest.repeats
        && !game.is_some_and(|game| game.takes_repeats)
    {
        let takers: Vec<&str> =
            all().filter(|game| game.takes_repeats).map(|game| game.name).collect();
        bail!(
            "{}: `repeats` is only for judge = \"{}\"",
            manifest.place(repeats.span()),
            takers.join("\" or \"")
        );
    }
    Ok(game)
}

#[test]
fn a_manifest_is_refused_for_an_unknown_judge_or_another_games_key() {
    let error = |text: &str| {
        for_manifest(&Manifest::parse(text.into()).unwrap()).err().unwrap().to_string()
    };
    assert!(
        error("format = 1\njudge = 'mooo'")
            .contains("line 2: `mooo` is not known here; did you mean `moo`?")
    );
    assert!(
        error("format = 1\nrepeats = 'mastermind'")
            .contains("line 2: `repeats` is only for judge = \"moo\"")
    );
}
