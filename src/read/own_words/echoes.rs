//! Telling where a program repeats what was typed from where it says the same word by chance.
//!
//! After `rock`, `You chose rock` is an echo. `Computer plays rock` is not, and the sign is that
//! the program also says it when something else was typed.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::words::{Piece, pieces};
use crate::transcript::Transcript;

/// Typed text is repeated within this many turns, or not at all.
pub const TURNS_REMEMBERED: usize = 3;

/// What is known of one program's echoes.
#[derive(Default)]
pub struct Echoes {
    /// Its lines that repeat nothing, each as its words.
    own_lines: HashSet<Vec<String>>,
    /// The words that both the player and the solution choose from, such as `rock` and `paper`.
    pub moves: BTreeSet<String>,
}

impl Echoes {
    pub fn of_solution(games: &[&Transcript]) -> Self {
        let mut echoes = Self::of_program(games, BTreeSet::new());
        let mut moves = BTreeSet::new();
        for_each_line(games, |line, typed| {
            if let Some((_, span)) = repeats(line, typed).next()
                && echoes.is_by_chance(line, &span)
            {
                moves.insert(line[span].to_string());
            }
        });
        echoes.moves = moves;
        echoes
    }

    pub fn of_program(games: &[&Transcript], moves: BTreeSet<String>) -> Self {
        let mut own_lines = HashSet::new();
        for_each_line(games, |line, typed| {
            if repeats(line, typed).next().is_none() {
                own_lines.insert(words_in(line));
            }
        });
        Self { own_lines, moves }
    }

    /// The latest typed text that `line` echoes: how many turns ago it was typed, and where it is.
    pub fn find(&self, line: &str, typed: &[String]) -> Option<(usize, Range<usize>)> {
        repeats(line, typed).find(|(_, span)| !self.is_by_chance(line, span))
    }

    fn is_by_chance(&self, line: &str, span: &Range<usize>) -> bool {
        let is_own_line_with = |word: &str| {
            self.own_lines
                .contains(&words_in(&[&line[..span.start], word, &line[span.end..]].concat()))
        };
        let word = &line[span.clone()];
        is_own_line_with(word)
            || self.moves.contains(word) && self.moves.iter().any(|other| is_own_line_with(other))
    }
}

/// Visits each line of the games in which words were typed, with the lines that were typed before it.
fn for_each_line(games: &[&Transcript], mut visit: impl FnMut(&str, &[String])) {
    for game in games {
        let typed = game.typed_lines();
        if typed.iter().any(|line| could_be_echoed(line)) {
            for turn in 0..=typed.len() {
                game.reply(turn).lines().for_each(|line| visit(line, &typed[..turn]));
            }
        }
    }
}

/// One letter turns up by chance, and numbers are matched by their value.
fn could_be_echoed(typed: &str) -> bool {
    typed.chars().filter(|c| c.is_alphabetic()).count() > 1
}

/// Each recently typed text that `line` has exactly, the latest first.
fn repeats(line: &str, typed: &[String]) -> impl Iterator<Item = (usize, Range<usize>)> {
    let recent = typed.iter().rev().take(TURNS_REMEMBERED).enumerate();
    recent
        .filter(|(_, typed)| could_be_echoed(typed))
        .filter_map(move |(turns_ago, typed)| Some((turns_ago, find_whole(line, typed.trim())?)))
}

fn words_in(line: &str) -> Vec<String> {
    let word = |(piece, _)| match piece {
        Piece::Word(word) => word,
        Piece::Number(_) => String::new(),
    };
    pieces(line).into_iter().map(word).collect()
}

/// Where `part` stands in `text`, other than inside a longer word.
pub fn find_whole(text: &str, part: &str) -> Option<Range<usize>> {
    let mut spans = text.match_indices(part).map(|(start, _)| start..start + part.len());
    spans.find(|span| {
        !text[..span.start].ends_with(char::is_alphanumeric)
            && !text[span.end..].starts_with(char::is_alphanumeric)
    })
}
