//! The parts of a game that are not compared exactly: masked text, and numbers under a tolerance.
//!
//! If they are random in the solution, they must be so in a student's program too.

use std::collections::HashMap;

use crate::text::pattern;
use crate::transcript::Transcript;
use crate::transcript::compare::Comparison;

/// A part counts as random in the solution if no one value comes in more than this share of its games.
pub const LIKELIEST_SHARE: f64 = 0.5;

#[derive(Default)]
pub struct LooseValues {
    pub games: usize,
    /// For the first masked text of a game, the second, and so on: how often each value came.
    masked: Vec<HashMap<String, usize>>,
    /// The same for its numbers.
    numbers: Vec<HashMap<String, usize>>,
}

impl LooseValues {
    pub fn add(&mut self, game: &Transcript, comparison: &Comparison) {
        self.games += 1;
        let (mut masked, mut numbers) = (Vec::new(), Vec::new());
        for turn in 0..=game.exchanges.len() {
            let mut text = game.reply(turn).to_owned();
            for mask in &comparison.masks {
                masked.extend(mask.spans_in(&text).into_iter().map(|span| text[span].to_owned()));
                text = mask.hide(&text).into_owned();
            }
            if comparison.tolerance.is_some() {
                numbers.extend(
                    pattern!(r"[0-9]+(\.[0-9]+)?")
                        .find_iter(&text)
                        .map(|found| found.as_str().to_owned()),
                );
            }
        }
        count(&mut self.masked, masked);
        count(&mut self.numbers, numbers);
    }

    /// How many parts are plainly random. Numbers are left out where they differ with the outcome anyway.
    pub fn random_parts(&self, with_numbers: bool) -> usize {
        let is_random = |values: &&HashMap<String, usize>| {
            let absences = self.games - values.values().sum::<usize>();
            let likeliest = values.values().copied().fold(absences, usize::max);
            likeliest as f64 <= LIKELIEST_SHARE * self.games as f64
        };
        self.parts(with_numbers).filter(is_random).count()
    }

    /// How many parts have had more than one value.
    pub fn varying_parts(&self, with_numbers: bool) -> usize {
        self.parts(with_numbers).filter(|values| values.len() > 1).count()
    }

    /// The value of a part that never changed. A masked one or a fraction is likelier to be the random one.
    pub fn constant_part(&self) -> Option<&str> {
        let constant = self.parts(true).filter(|values| values.len() == 1).flat_map(HashMap::keys);
        constant.min_by_key(|value| value.parse::<u64>().is_ok()).map(String::as_str)
    }

    fn parts(&self, with_numbers: bool) -> impl Iterator<Item = &HashMap<String, usize>> {
        let numbers = if with_numbers { &self.numbers[..] } else { &[] };
        self.masked.iter().chain(numbers)
    }
}

fn count(parts: &mut Vec<HashMap<String, usize>>, values: Vec<String>) {
    parts.resize_with(parts.len().max(values.len()), HashMap::new);
    for (part, value) in parts.iter_mut().zip(values) {
        *part.entry(value).or_default() += 1;
    }
}

#[test]
fn each_masked_part_is_counted_apart() {
    let masks = vec![crate::transcript::mask::Mask::new(r"#\w+", false).unwrap()];
    let (comparison, mut values) =
        (Comparison { masks, ..Comparison::default() }, LooseValues::default());
    for ticket in 0..10 {
        values.add(&Transcript::of(&format!("#{ticket} #fixed #{}", ticket / 9), &[]), &comparison);
    }
    assert_eq!((values.random_parts(true), values.varying_parts(true)), (1, 2));
    assert_eq!(values.constant_part(), Some("#fixed"));
}
