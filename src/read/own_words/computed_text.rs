//! The third test: text that the solution computes, and its drawings, are in the program's reply.
//!
//! Here letter case and punctuation are behaviour, because they may be what the task is about.

use std::collections::{BTreeSet, HashSet};

use super::content::content;
use super::drawings::is_drawing;
use super::echoes::find_whole;
use super::expected::ComputedText;
use super::finding::TurnFindings;
use super::pairing::Pair;
use super::reply::Line;
use super::words::{Phrase, Piece, Word, pieces};
use crate::read::difference::quoted;
use crate::transcript::compare::Comparison;

/// What is known of how one program shows computed text.
pub struct TextPlaces<'a> {
    comparison: &'a Comparison,
    /// The prompts after which it has shown the solution's text just as the solution does.
    shown_rightly: HashSet<Option<Phrase>>,
}

impl<'a> TextPlaces<'a> {
    pub fn learn(pairs: &[Pair], comparison: &'a Comparison) -> Self {
        let mut places = Self { comparison, shown_rightly: HashSet::new() };
        for pair in pairs.iter().filter(|pair| !pair.expected.texts.is_empty()) {
            if places.search(*pair).is_ok() {
                places.shown_rightly.insert(pair.expected.answers.clone());
            }
        }
        places
    }

    /// Gives the indices of the program's lines that hold computed text.
    pub fn check(&self, pair: Pair, findings: &mut TurnFindings) -> BTreeSet<usize> {
        if self.comparison.exact_white_space {
            check_layout(pair, findings);
        }
        if pair.expected.texts.is_empty() || pair.expected.is_greeting() {
            return BTreeSet::new();
        }
        match self.search(pair) {
            Ok(lines) => {
                self.check_for_surplus(pair, &lines, findings);
                lines
            }
            Err(missing) => {
                self.report_missing(pair, missing, findings);
                (0..pair.reply.lines.len()).collect()
            }
        }
    }

    /// The lines in which the texts are found, one after another, or the first text that is not.
    fn search<'p>(&self, pair: Pair<'p>) -> Result<BTreeSet<usize>, &'p ComputedText> {
        let lines: Vec<String> =
            pair.reply.lines.iter().map(|line| self.folded(&line.text)).collect();
        let (mut found, mut line, mut offset) = (BTreeSet::new(), 0, 0);
        for text in &pair.expected.texts {
            let wanted = self.folded(&text.text);
            loop {
                let rest = &lines.get(line).ok_or(text)?[offset..];
                if let Some(end) = self.end_in(rest, &wanted, text.is_drawing) {
                    found.insert(line);
                    offset += end;
                    break;
                }
                (line, offset) = (line + 1, 0);
            }
        }
        Ok(found)
    }

    fn folded(&self, text: &str) -> String {
        if self.comparison.ignore_case { text.to_lowercase() } else { text.into() }
    }

    /// Where `wanted` ends in the rest of a line, if it is there.
    fn end_in(&self, rest: &str, wanted: &str, is_drawing: bool) -> Option<usize> {
        if is_drawing {
            let is_same = if self.comparison.exact_white_space {
                rest == wanted
            } else {
                !rest.is_empty()
                    && squeezed(without_heading(rest)) == squeezed(without_heading(wanted))
            };
            return if is_same { Some(rest.len()) } else { None };
        }
        // In a list of numbers, the commas and brackets are only wording.
        let numbers = pieces(wanted);
        if !numbers.is_empty() && numbers.iter().all(|(piece, _)| matches!(piece, Piece::Number(_)))
        {
            let own = pieces(rest);
            let same_numbers = |run: &&[(Piece, _)]| {
                run.iter().zip(&numbers).all(|(a, b)| is_same_piece(&a.0, &b.0))
            };
            return own
                .windows(numbers.len())
                .find(same_numbers)
                .map(|run| run[run.len() - 1].1.end);
        }
        // A full stop after a word ends the solution's sentence, and is no part of the word.
        let bare = wanted.strip_suffix('.').filter(|bare| !bare.contains(' ')).unwrap_or(wanted);
        find_whole(rest, bare).map(|span| span.end)
    }

    /// A program that prints one row or one number too many has all of the solution's text too.
    fn check_for_surplus(&self, pair: Pair, found: &BTreeSet<usize>, findings: &mut TurnFindings) {
        let Pair { expected, reply } = pair;
        let right_lines: Vec<&Line> =
            expected.texts.iter().map(|text| &expected.reply.lines[text.line]).collect();
        let symbols: HashSet<char> =
            right_lines.iter().flat_map(|line| line.text.chars()).collect();
        let is_in_solution = |line: &Line| {
            let times =
                |lines: &[Line]| lines.iter().filter(|other| other.text == line.text).count();
            times(&reply.lines) <= times(&expected.reply.lines)
        };
        for (at, line) in reply.lines.iter().enumerate() {
            let is_prompt = reply.ends_in_prompt && at + 1 == reply.lines.len();
            if found.contains(&at) || is_prompt || is_in_solution(line) {
                continue;
            }
            let is_another_row = is_drawing(&line.text)
                && line.text.chars().all(|c| symbols.contains(&c) || c == ' ');
            let has_form_of_a_text = found
                .iter()
                .any(|&other| reply.lines[other].form == line.form && !line.form.is_empty());
            if is_another_row {
                return findings.contradict(format!("{} was not expected", quoted(&line.text)));
            } else if has_form_of_a_text || line.form.len() == 1 && found.len() > 1 {
                return findings.ask_if_same(
                    &right_text(pair),
                    &format!("the same, and also {}", line.text.trim()),
                );
            }
        }
        let own_pieces: usize = found.iter().map(|&at| list_length(&reply.lines[at])).sum();
        let right_pieces: usize = expected
            .texts
            .iter()
            .map(|text| text.line)
            .collect::<BTreeSet<_>>()
            .iter()
            .map(|&at| list_length(&expected.reply.lines[at]))
            .sum();
        if own_pieces > right_pieces && right_pieces > 0 {
            findings.ask_if_same(&right_text(pair), &own_text(pair));
        }
    }

    fn report_missing(&self, pair: Pair, missing: &ComputedText, findings: &mut TurnFindings) {
        let right_line = &pair.expected.reply.lines[missing.line];
        let attempt = pair
            .reply
            .lines
            .iter()
            .filter(|line| is_attempt_at(right_line, line))
            .find(|line| pair.expected.reply.lines.iter().all(|right| right.text != line.text));
        let has_every_word = has_same_pieces_in_order(pair);
        let knows_the_form = self.shown_rightly.contains(&pair.expected.answers);
        let only_lines_differ = has_every_word
            && !missing.is_drawing
            && pair.expected.texts.iter().all(|text| !text.text.contains(char::is_alphabetic));
        if only_lines_differ && !self.comparison.exact_white_space {
            return self.check_list_length(pair, findings);
        }
        match attempt {
            Some(line) => findings.contradict(format!(
                "expected {}, got {}",
                quoted(&right_line.text),
                quoted(&line.text)
            )),
            None if knows_the_form => {
                findings.contradict(format!("{} is missing", quoted(&missing.text)))
            }
            None => findings.ask_if_same(&right_text(pair), &own_text(pair)),
        }
    }

    /// For the right numbers in the right order, with other line breaks.
    fn check_list_length(&self, pair: Pair, findings: &mut TurnFindings) {
        let right: usize = pair.expected.texts.iter().map(|text| pieces(&text.text).len()).sum();
        let own: usize = pair.reply.lines.iter().map(list_length).sum();
        if own > right {
            findings.ask_if_same(&right_text(pair), &own_text(pair));
        }
    }
}

/// Under `white_space = "lines"`, the right words with other spaces are a fault of behaviour.
fn check_layout(Pair { expected, reply }: Pair, findings: &mut TurnFindings) {
    if expected.is_greeting() {
        return;
    }
    for &line in &expected.varying_lines {
        let right = &expected.reply.lines[line].text;
        let is_there = reply.text.contains(right.as_str());
        if !is_there && squeezed(&reply.text).contains(&squeezed(right)) {
            return findings.contradict(format!(
                "the spaces or line breaks in {} are not the solution's",
                quoted(right)
            ));
        }
    }
}

/// Whether a program's line is plainly its version of the solution's: it has the same heading, or
/// it is drawn with the same symbols.
fn is_attempt_at(right: &Line, own: &Line) -> bool {
    if is_drawing(&right.text) {
        let symbols = |line: &Line| -> BTreeSet<char> {
            without_heading(&line.text)
                .chars()
                .filter(|c| !c.is_alphanumeric() && !c.is_whitespace())
                .collect()
        };
        return is_drawing(&own.text) && symbols(own) == symbols(right);
    }
    let has_same_heading = !content(right.heading()).is_empty() && right.heading() == own.heading();
    let is_bare_list = |line: &Line| {
        !line.form.is_empty() && line.form.iter().all(|word| *word == Word::AnyNumber)
    };
    has_same_heading || is_bare_list(right) && is_bare_list(own)
}

/// Whether the program's reply has the words and numbers of all the texts, next to each other.
fn has_same_pieces_in_order(pair: Pair) -> bool {
    let wanted: Vec<Piece> = pair
        .expected
        .texts
        .iter()
        .flat_map(|text| pieces(&text.text))
        .map(|(piece, _)| piece)
        .collect();
    let own: Vec<Piece> = pieces(&pair.reply.text).into_iter().map(|(piece, _)| piece).collect();
    !wanted.is_empty()
        && own
            .windows(wanted.len())
            .any(|run| run.iter().zip(&wanted).all(|(a, b)| is_same_piece(a, b)))
}

fn is_same_piece(a: &Piece, b: &Piece) -> bool {
    match (a, b) {
        (Piece::Number(a), Piece::Number(b)) => {
            a.value == b.value && (a.value.abs() < 1e15 || a.text == b.text)
        }
        _ => a == b,
    }
}

/// How many numbers the line ends with, after its heading.
fn list_length(line: &Line) -> usize {
    line.form[line.heading().len()..]
        .iter()
        .rev()
        .take_while(|word| **word == Word::AnyNumber)
        .count()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// `_ a _` from `Word: _ a _`.
fn without_heading(line: &str) -> &str {
    line.split_once(':').map_or(line, |(_, rest)| rest)
}

fn right_text(pair: Pair) -> String {
    pair.expected.texts.iter().map(|text| text.text.trim()).collect::<Vec<_>>().join(" / ")
}

fn own_text(Pair { reply, .. }: Pair) -> String {
    let lines = reply.without_prompt();
    if lines.is_empty() {
        "(nothing)".into()
    } else {
        lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>().join(" / ")
    }
}
