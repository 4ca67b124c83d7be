//! Finding the lines in which the solution answers by a sign, as in `Square: ✓` and `Square: ✗`.

use std::collections::{BTreeMap, BTreeSet};

use super::drawings::is_drawing;
use super::expected::{Expected, SignedLine};
use super::words::{Phrase, Word};

/// A line without words may be a face, such as `:-)`. A longer one is a border.
const LONGEST_FACE: usize = 3;

/// A line's words, and how many lines with those words come before it in the reply.
type Place = (Phrase, usize);

/// What the solution has printed in one place.
#[derive(Default)]
struct Variants {
    /// Each text with its signs.
    signs_of: BTreeMap<String, String>,
    /// The signs again, without any that were just typed and so may only be repeated.
    untyped_signs: BTreeSet<String>,
}

impl Variants {
    fn add(&mut self, turn: &Expected, line: usize) {
        let signs = turn.reply.lines[line].signs();
        let is_typed = |sign: char| turn.reply.typed.iter().any(|typed| typed.contains(sign));
        self.untyped_signs.insert(signs.replace(is_typed, ""));
        self.signs_of.insert(turn.line_with_blanks(line), signs);
    }

    fn differ_in_signs(&self) -> bool {
        let all_signs: BTreeSet<&String> = self.signs_of.values().collect();
        all_signs.len() > 1 && self.untyped_signs.len() > 1
    }

    /// `✗` stands against `✓`. One dash more or fewer may be only the author's slip.
    fn rivals_of(&self, signs: &str) -> BTreeSet<String> {
        let has_more = |one: &str, other: &str| one.chars().any(|sign| !other.contains(sign));
        let mut rivals = BTreeSet::new();
        for (text, other) in &self.signs_of {
            if has_more(signs, other) && has_more(other, signs) {
                rivals.insert(text.clone());
            }
        }
        rivals
    }
}

/// Fills in the signed lines of all the replies to one prompt.
pub fn find_signed_lines(turns: &mut [&mut Expected]) {
    let mut variants: BTreeMap<Place, Variants> = BTreeMap::new();
    for turn in turns.iter() {
        for (line, place) in places_in(turn) {
            variants.entry(place).or_default().add(turn, line);
        }
    }
    variants.retain(|_, variants| variants.differ_in_signs());
    if variants.is_empty() {
        return;
    }
    for turn in turns {
        for (line, place) in places_in(turn) {
            if let Some(variants) = variants.get(&place) {
                let rivals = variants.rivals_of(&turn.reply.lines[line].signs());
                turn.signed_lines.push(SignedLine { line, rivals });
            }
        }
    }
}

/// The lines that could answer by a sign. Computed text and numbers are evidence in themselves.
fn places_in(turn: &Expected) -> Vec<(usize, Place)> {
    let mut seen: BTreeMap<&Phrase, usize> = BTreeMap::new();
    let mut places = Vec::new();
    for line in turn.lines_before_prompt() {
        let (phrase, text) = (&turn.phrases[line], &turn.reply.lines[line].text);
        let is_computed = phrase.contains(&Word::AnyNumber)
            || turn.texts.iter().any(|computed| computed.line == line);
        let is_border = phrase.is_empty() && text.trim().chars().count() > LONGEST_FACE;
        if !is_computed && !is_border && !is_drawing(text) {
            let earlier = seen.entry(phrase).or_default();
            places.push((line, (phrase.clone(), *earlier)));
            *earlier += 1;
        }
    }
    places
}
