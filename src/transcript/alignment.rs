//! Lining up two short lists, of lines or of characters, so that as much as possible matches.

use std::cmp::Reverse;
use std::ops::Range;

/// A stretch of both lists that is the same in both, or in which nothing matches.
#[derive(Debug, PartialEq)]
pub struct Block {
    pub is_same: bool,
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

/// Blocks that cover both lists in order. Those that are the same make up a longest common
/// subsequence. Time and memory grow with the product of the lengths.
pub fn align<T: PartialEq>(expected: &[T], actual: &[T]) -> Vec<Block> {
    // What the lists start and end with is matched first, so that a change stays in one piece.
    let start = common_length(expected.iter(), actual.iter());
    let (expected, actual) = (&expected[start..], &actual[start..]);
    let end = common_length(expected.iter().rev(), actual.iter().rev());
    let (expected, actual) = (&expected[..expected.len() - end], &actual[..actual.len() - end]);

    let mut steps = vec![Step::Match; start];
    steps.extend(fewest_changes(expected, actual));
    steps.extend(vec![Step::Match; end]);
    joined(&steps)
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Match,
    /// An item that only the expected list has.
    Missing,
    /// An item that only the actual list has.
    Extra,
}

fn common_length<T: PartialEq>(
    one: impl Iterator<Item = T>,
    other: impl Iterator<Item = T>,
) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).count()
}

/// More matches are better. Among as many, fewer pieces are: `size` should be found whole in
/// `desired size`, and not as the `si` of one word and the `ze` of the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Quality {
    matches: usize,
    pieces: Reverse<usize>,
}

/// The best way to line up `expected[row..]` with `actual[column..]`.
#[derive(Clone, Copy, Default)]
struct Plan {
    quality: Quality,
    /// How many items are the same from here on.
    same_run: usize,
    /// Whether it is best to start by matching them.
    takes_run: bool,
}

/// Where either would do, a missing item comes before an extra one.
fn fewest_changes<T: PartialEq>(expected: &[T], actual: &[T]) -> Vec<Step> {
    let plans = plans(expected, actual);
    let mut steps = Vec::new();
    let (mut row, mut column) = (0, 0);
    while row < expected.len() && column < actual.len() {
        let plan = plans[row][column];
        if plan.takes_run {
            steps.extend(vec![Step::Match; plan.same_run]);
            row += plan.same_run;
            column += plan.same_run;
        } else if plans[row + 1][column].quality == plan.quality {
            steps.push(Step::Missing);
            row += 1;
        } else {
            steps.push(Step::Extra);
            column += 1;
        }
    }
    steps.extend(vec![Step::Missing; expected.len() - row]);
    steps.extend(vec![Step::Extra; actual.len() - column]);
    steps
}

/// A plan for every row and column, worked out from the ends backwards.
fn plans<T: PartialEq>(expected: &[T], actual: &[T]) -> Vec<Vec<Plan>> {
    let mut plans = vec![vec![Plan::default(); actual.len() + 1]; expected.len() + 1];
    for row in (0..expected.len()).rev() {
        for column in (0..actual.len()).rev() {
            let skipping = plans[row + 1][column].quality.max(plans[row][column + 1].quality);
            let mut plan = Plan { quality: skipping, ..Plan::default() };
            if expected[row] == actual[column] {
                plan.same_run = 1 + plans[row + 1][column + 1].same_run;
                let rest = plans[row + plan.same_run][column + plan.same_run].quality;
                let Reverse(later_pieces) = rest.pieces;
                let taking = Quality {
                    matches: plan.same_run + rest.matches,
                    pieces: Reverse(later_pieces + 1),
                };
                plan.takes_run = taking >= skipping;
                plan.quality = taking.max(skipping);
            }
            plans[row][column] = plan;
        }
    }
    plans
}

/// Joins neighbouring matches into one block, and neighbouring changes into one replacement.
fn joined(steps: &[Step]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let (mut expected_start, mut actual_start) = (0, 0);
    for run in steps.chunk_by(|&one, &next| (one == Step::Match) == (next == Step::Match)) {
        let expected_end = expected_start + run.iter().filter(|&&step| step != Step::Extra).count();
        let actual_end = actual_start + run.iter().filter(|&&step| step != Step::Missing).count();
        blocks.push(Block {
            is_same: run[0] == Step::Match,
            expected: expected_start..expected_end,
            actual: actual_start..actual_end,
        });
        (expected_start, actual_start) = (expected_end, actual_end);
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each change is written as `[expected/actual]`.
    fn aligned(expected: &str, actual: &str) -> String {
        let mut text = String::new();
        for block in align(expected.as_bytes(), actual.as_bytes()) {
            let (right, given) = (&expected[block.expected], &actual[block.actual]);
            text += &if block.is_same { right.into() } else { format!("[{right}/{given}]") };
        }
        text
    }

    #[test]
    fn changes_are_as_few_and_as_whole_as_can_be() {
        assert_eq!(aligned("kitten", "sitting"), "[k/s]itt[e/i]n[/g]");
        assert_eq!(aligned("aab", "aaab"), "aa[/a]b");
        assert_eq!(aligned("ab", "xaxab"), "[/xax]ab");
        assert_eq!(aligned("ab", "ba"), "[a/]b[/a]");
        assert_eq!(aligned("desired size?", "size"), "[desired /]size[?/]");
        assert_eq!(aligned("", "a"), "[/a]");
    }
}
