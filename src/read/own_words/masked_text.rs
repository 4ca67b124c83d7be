//! Masked text may vary, but it must be there, in the form that its mask gives.

use super::finding::TurnFindings;
use super::pairing::Pair;
use crate::read::difference::quoted;
use crate::transcript::compare::Comparison;
use crate::transcript::mask::{MASKED, Mask};

/// Gives whether the program's reply has all the masked parts that the solution's has.
pub fn check(
    Pair { expected, reply }: Pair,
    comparison: &Comparison,
    findings: &mut TurnFindings,
) -> bool {
    let masked_parts = |text: &str| text.matches(MASKED).count();
    if expected.is_greeting() || masked_parts(&reply.text) >= masked_parts(&expected.reply.text) {
        return true;
    }
    let masked_lines = expected.reply.lines.iter().filter_map(|line| line.text.split_once(MASKED));
    let (before_masks, _): (Vec<&str>, Vec<&str>) = masked_lines.unzip();
    let in_masks = comparison.masks.iter().map(Mask::fixed_start);
    let labels: Vec<&str> = before_masks.into_iter().chain(in_masks).map(str::trim).collect();
    let is_attempt = |text: &str| {
        !text.contains(MASKED)
            && labels.iter().any(|label| label.ends_with(':') && text.trim().starts_with(label))
    };
    match reply.lines.iter().find(|line| is_attempt(&line.text)) {
        Some(line) => findings.contradict(format!(
            "{} does not have the form that the assignment asks for",
            quoted(&line.text)
        )),
        // The program's own text is random, so a question that quoted it would be new in each game.
        None => findings
            .ask_if_same(&format!("{MASKED} (masked text)"), "(nothing that the masks match)"),
    }
    false
}
