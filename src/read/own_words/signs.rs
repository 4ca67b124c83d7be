//! The fourth test, where the solution answers by a sign.
//!
//! Its other parts read only words and numbers, so to them `Square: ✓` and `Square: ✗` are the same.

use std::collections::BTreeSet;

use super::expected::SignedLine;
use super::finding::TurnFindings;
use super::pairing::Pair;
use super::said::{Said, WITH_THESE_SIGNS};
use super::solution::Solution;
use crate::read::difference::quoted;

/// Judges a reply whose [signs differ](Pair::signs_differ). `said` is all that the program said in it.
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
    let right: Vec<String> =
        lines.into_iter().map(|line| expected.line_with_blanks(line)).collect();
    findings.ask_if_same(&right.join(" / "), &(said.text_with_pictures() + WITH_THESE_SIGNS));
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
