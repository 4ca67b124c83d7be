//! Saying where a program's text differs from the right text.

use crate::assignment::verdict::{Evidence, Verdict};
use crate::text::clip;
use crate::transcript::Ending;
use crate::transcript::compare::Comparison;
use crate::transcript::diff::{Line, Side, diff};
use crate::transcript::mask::MASKED;

/// A failure that quotes the first line in which the evidence's reply differs from `expected`.
pub fn mismatch(evidence: Evidence, expected: &str, comparison: &Comparison) -> Verdict {
    let actual = evidence.game.reply(evidence.lines).to_owned();
    let mut verdict = difference(evidence, expected, &actual, comparison);
    if let Some(evidence) = &verdict.evidence
        && let Some(last) = evidence.lines.checked_sub(1)
    {
        let typed = clip(&evidence.game.exchanges[last].typed, 40);
        verdict.message = format!("after `{typed}`: {}", verdict.message);
    }
    verdict
}

/// A failure that quotes the first line in which two texts differ.
pub fn difference(
    evidence: Evidence,
    expected: &str,
    actual: &str,
    comparison: &Comparison,
) -> Verdict {
    let actual = comparison.masked(actual).into_owned();
    let expected = comparison.respelled(&comparison.masked(expected), &actual);
    let is_waiting = evidence.game.ending_after(evidence.lines) == Ending::Waiting;
    let lines = diff(&expected, &actual);
    let expect = if evidence.is_example { "expected, for example," } else { "expected" };
    let mut what = match (first_of(&lines, Side::Expected), first_of(&lines, Side::Actual)) {
        (Some(right), Some(wrong)) => {
            format!(
                "{expect} {}, got {}{}",
                quoted(right),
                quoted(wrong),
                look_alikes(right, wrong)
            )
        }
        (Some(right), None) if actual.trim().is_empty() && is_waiting => format!(
            "{expect} {}, but the program printed nothing and waits for more input",
            quoted(right)
        ),
        (Some(right), None) if evidence.is_example => {
            format!("a line is missing, for example {}", quoted(right))
        }
        (Some(right), None) => format!("{} is missing", quoted(right)),
        (None, Some(wrong)) => format!("{} was not expected", quoted(wrong)),
        (None, None) if is_waiting => {
            "the program should have ended, but it waits for more input".into()
        }
        (None, None) => "the program ended too early".into(),
    };
    if what.contains(MASKED) {
        what += &format!(
            " ({MASKED} is text that may vary, but must have the form that the assignment asks for)"
        );
    }
    Verdict::failed(what).showing(Evidence { replies: Some((expected, actual)), ..evidence })
}

fn first_of(lines: &[Line], side: Side) -> Option<&str> {
    lines.iter().find(|line| line.side == side).map(|line| line.text.trim())
}

fn quoted(line: &str) -> String {
    format!("`{}`", clip(line, 70))
}

/// Names the first characters that differ if they may look the same, as `'` and `’` do.
fn look_alikes(right: &str, wrong: &str) -> String {
    // These three stand for white space in a diff.
    let is_exotic = |c: char| !c.is_ascii() && !"·→↵".contains(c) && !MASKED.contains(c);
    let is_same_length = right.chars().count() == wrong.chars().count();
    match right.chars().zip(wrong.chars()).find(|(a, b)| a != b) {
        Some((a, b)) if is_same_length && (is_exotic(a) || is_exotic(b)) => {
            format!(" (`{a}` is U+{:04X}, and `{b}` is U+{:04X})", a as u32, b as u32)
        }
        _ => String::new(),
    }
}
