//! Saying where a program's text differs from the right text.

use crate::read::difference::{Difference, quoted};
use crate::text::clip;
use crate::transcript::Ending;
use crate::transcript::compare::Comparison;
use crate::transcript::diff::diff;
use crate::transcript::mask::MASKED;
use crate::verdict::{Evidence, Verdict};

const LONGEST_TYPED_QUOTE: usize = 40;

/// A failure that quotes the first line in which the evidence's reply differs from `expected`.
pub fn wrong_reply(evidence: Evidence, expected: &str, comparison: &Comparison) -> Verdict {
    let actual = evidence.game.reply(evidence.turn).to_owned();
    let after = after_typed_line(&evidence);
    let verdict = wrong_text(evidence, expected, &actual, comparison);
    Verdict { message: after + &verdict.message, ..verdict }
}

/// The start of a failure's message, which names what was typed in the evidence's turn.
pub fn after_typed_line(evidence: &Evidence) -> String {
    match evidence.turn {
        0 => String::new(),
        turn => format!(
            "after `{}`: ",
            clip(&evidence.game.exchanges[turn - 1].typed, LONGEST_TYPED_QUOTE)
        ),
    }
}

/// A failure that quotes the first line in which two texts differ.
pub fn wrong_text(
    evidence: Evidence,
    expected: &str,
    actual: &str,
    comparison: &Comparison,
) -> Verdict {
    let actual = comparison.masked(actual).into_owned();
    let expected = comparison.respelled(&comparison.masked(expected), &actual);
    let mut message = describe(&evidence, &expected, &actual);
    if message.contains(MASKED) {
        message += &format!(
            " ({MASKED} is text that may vary, but must have the form that the assignment asks for)"
        );
    }
    Verdict::failed(message).showing(Evidence { replies: Some((expected, actual)), ..evidence })
}

fn describe(evidence: &Evidence, expected: &str, actual: &str) -> String {
    let is_waiting = evidence.game.ending_after(evidence.turn) == Ending::Waiting;
    let is_silent = actual.trim().is_empty();
    let expect = if evidence.is_example { "expected, for example," } else { "expected" };
    match Difference::in_diff(&diff(expected, actual)) {
        Some(Difference::Changed { expected, actual }) => {
            format!(
                "{expect} {}, got {}{}",
                quoted(expected),
                quoted(actual),
                look_alikes(expected, actual)
            )
        }
        Some(Difference::Missing(line)) if is_silent && is_waiting => {
            format!(
                "{expect} {}, but the program printed nothing and waits for more input",
                quoted(line)
            )
        }
        Some(Difference::Missing(line)) if evidence.is_example => {
            format!("a line is missing, for example {}", quoted(line))
        }
        Some(Difference::Missing(line)) => format!("{} is missing", quoted(line)),
        Some(Difference::Extra(line)) => format!("{} was not expected", quoted(line)),
        None if is_waiting => "the program should have ended, but it waits for more input".into(),
        None => "the program ended too early".into(),
    }
}

/// Names the first characters that differ if they may look the same, as `'` and `’` do.
fn look_alikes(expected: &str, actual: &str) -> String {
    let is_same_length = expected.chars().count() == actual.chars().count();
    match expected.chars().zip(actual.chars()).find(|(a, b)| a != b) {
        Some((a, b)) if is_same_length && (is_exotic(a) || is_exotic(b)) => {
            format!(" (`{a}` is U+{:04X}, and `{b}` is U+{:04X})", a as u32, b as u32)
        }
        _ => String::new(),
    }
}

fn is_exotic(c: char) -> bool {
    // A diff draws white space with these three.
    !c.is_ascii() && !"·→↵".contains(c) && !MASKED.contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::Transcript;

    fn message(expected: &str, reply: &str, ending: Ending) -> String {
        let game = Transcript { ending, ..Transcript::of("n? ", &[("2", reply)]) };
        wrong_reply(Evidence::at_end(&game), expected, &Comparison::default()).message
    }

    #[test]
    fn each_kind_of_difference_has_its_own_words() {
        let exited = Ending::Exited(0);
        assert_eq!(
            message("Sum 4\n", "Sum 5\n", exited),
            "after `2`: expected `Sum 4`, got `Sum 5`"
        );
        assert_eq!(message("4\nBye\n", "4\n", exited), "after `2`: `Bye` is missing");
        assert_eq!(message("4\n", "4\nBye\n", exited), "after `2`: `Bye` was not expected");
        assert!(
            message("4\n", "", Ending::Waiting)
                .ends_with("printed nothing and waits for more input")
        );
        assert!(message("it's", "it’s", exited).ends_with("`’` is U+2019)"));
    }
}
