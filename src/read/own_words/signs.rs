//! Answers that the solution gives by a sign, as in `Square: ✓` and `Square: ✗`.
//!
//! The other tests read only words and numbers, so to them these two lines are the same.

use std::collections::{BTreeMap, BTreeSet};

use super::expected::Expected;
use super::finding::TurnFindings;
use super::pairing::Pair;
use super::reply::{Line, Reply};
use super::said::{NOTHING, Said, WITH_THESE_SIGNS};
use super::solution::Solution;
use super::words::{Content, Phrase, Word, content, is_drawing};
use crate::read::difference::quoted;

const PUNCTUATION: &str = ",.:;!?'’\"";
/// A line without words may be a face, such as `:-)`. A longer one is a border.
const LONGEST_FACE: usize = 3;

/// A line of the solution's whose words come with other signs in other games.
pub struct SignedLine {
    /// Its index in the reply.
    line: usize,
    /// The texts that give another answer in its place.
    rivals: BTreeSet<String>,
}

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
        let signs = signs_in(&turn.reply.lines[line]);
        let is_typed = |sign: char| turn.reply.typed.iter().any(|typed| typed.contains(sign));
        self.untyped_signs.insert(signs.replace(is_typed, ""));
        self.signs_of.insert(text_of(turn, line), signs);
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
                let rivals = variants.rivals_of(&signs_in(&turn.reply.lines[line]));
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

/// Whether the solution answers by a sign here, and the program lacks it or has it beside other words.
pub fn signs_differ(Pair { expected, reply }: Pair) -> bool {
    !expected.signed_lines.is_empty()
        && lines_with_signs(&expected.reply) != lines_with_signs(reply)
}

/// Judges a reply whose [signs differ](signs_differ). `said` is all that the program said in it.
pub fn check_signs(solution: &Solution, pair: Pair, said: &Said, findings: &mut TurnFindings) {
    // In a random game, the rival may be right for a draw that could not be read.
    if !solution.is_random()
        && let Some(what) = rival_in_its_place(pair)
    {
        return findings.contradict(what);
    }
    let expected = pair.expected;
    let mut lines: BTreeSet<usize> = expected.message_lines.iter().copied().collect();
    lines.extend(expected.signed_lines.iter().map(|signed| signed.line));
    let right: Vec<String> = lines.into_iter().map(|line| text_of(expected, line)).collect();
    let own = if said.look().is_empty() { NOTHING.into() } else { said.look().join(" / ") };
    findings.ask_if_same(&right.join(" / "), &(own + WITH_THESE_SIGNS));
}

fn rival_in_its_place(Pair { expected, reply }: Pair) -> Option<String> {
    if reply.lines.len() != expected.reply.lines.len() {
        return None;
    }
    for SignedLine { line, rivals } in &expected.signed_lines {
        let (right, own) = (&expected.reply.lines[*line], &reply.lines[*line]);
        if own.form == right.form && rivals.contains(&own.with_blanks(&expected.phrases[*line])) {
            return Some(format!("expected {}, got {}", quoted(&right.text), quoted(&own.text)));
        }
    }
    None
}

/// The words and the signs of each line that has any, apart from drawings and the prompt.
fn lines_with_signs(reply: &Reply) -> Vec<(Content, String)> {
    let mut found = Vec::new();
    for line in &reply.lines[..reply.lines.len() - usize::from(reply.ends_in_prompt)] {
        let signs = signs_in(line);
        if !signs.is_empty() && !is_drawing(&line.text) {
            found.push((content(&line.form), signs));
        }
    }
    found
}

fn signs_in(line: &Line) -> String {
    let is_sign =
        |c: &char| !c.is_alphanumeric() && !c.is_whitespace() && !PUNCTUATION.contains(*c);
    // Here the exclamation mark is no punctuation.
    line.without_what_varies().replace("!=", "≠").chars().filter(is_sign).collect()
}

fn text_of(turn: &Expected, line: usize) -> String {
    turn.reply.lines[line].with_blanks(&turn.phrases[line])
}
