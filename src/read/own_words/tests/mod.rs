//! The whole reader, on made-up games.

mod flow;
mod hints;
mod messages;
mod other_words;
mod signs;
mod values;

use proptest::prelude::*;

use super::*;
use crate::question::Topic;
use crate::transcript::compare::Comparison;
use crate::transcript::{Ending, Transcript};

const INPUTS: [i32; 6] = [2, 3, 7, 12, 25, 40];

fn games(prompt: &str, reply: impl Fn(i32) -> String) -> Vec<Transcript> {
    INPUTS
        .iter()
        .map(|&n| Transcript::of(prompt, &[(&n.to_string(), &(reply(n) + "\n"))]))
        .collect()
}

fn readings(solution: &[Transcript], program: &[Transcript], answers: &str) -> Vec<Reading> {
    let scripts: Vec<_> = solution.iter().map(|game| vec![game.clone()]).collect();
    let solution = Solution::learn(&scripts, solution, &Comparison::default());
    let (answers, games) =
        (Answers::parse(answers).unwrap(), Vec::from_iter(program.iter().enumerate()));
    let reader = Reader::learn(&solution, &answers, &games);
    games.iter().map(|(script, game)| reader.read(*script, game)).collect()
}

fn all_clear(readings: &[Reading]) -> bool {
    readings.iter().all(Reading::is_clear)
}

fn has_contradiction(readings: &[Reading]) -> bool {
    readings.iter().any(|reading| reading.contradiction.is_some())
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_text_can_be_read_against_any_other(
        right in prop::collection::vec("(.|[-+.,:#*07 \n]|not |is ){0,16}", 3),
        given in prop::collection::vec("(.|[-+.,:#*07 \n]|not |is ){0,16}", 3),
    ) {
        let game = |texts: &[String]| [Transcript::of(&texts[0], &[("7", &texts[1]), ("né", &texts[2])])];
        prop_assert_eq!(readings(&game(&right), &game(&given), "").len(), 1);
    }
}
