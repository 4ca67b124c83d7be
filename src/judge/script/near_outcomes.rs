//! Grouping recorded games that differ only within the tolerance, such as estimates of pi.

use std::collections::BTreeMap;

use super::outcomes::Outcome;
use crate::text::pattern;
use crate::transcript::compare::Comparison;

/// Past this many groups, the tolerance is plainly not what sets the games apart.
const MOST_GROUPS: usize = 200;

pub struct Groups {
    /// Each group as its middle game, seen as often as all its games were.
    pub outcomes: Vec<Outcome>,
    /// How many games lie outside every group, though only their numbers differ from one.
    pub strays: usize,
}

/// A further group of one wording counts only with `fewest_sightings`. `None` if there are too many groups.
pub fn group<'a>(
    games: impl Iterator<Item = &'a Outcome>,
    comparison: &Comparison,
    fewest_sightings: usize,
) -> Option<Groups> {
    let comparison = Comparison { masks: Vec::new(), ..comparison.clone() };
    let mut by_wording: BTreeMap<String, Vec<&Outcome>> = BTreeMap::new();
    for game in games {
        by_wording
            .entry(number().replace_all(&game.transcript, "#").into())
            .or_default()
            .push(game);
    }
    let mut groups = Groups { outcomes: Vec::new(), strays: 0 };
    let mut groups_tried = 0;
    for mut left in by_wording.into_values() {
        let groups_before = groups.outcomes.len();
        while let Some(middle) = middle_of(&left) {
            groups_tried += 1;
            if groups_tried > MOST_GROUPS {
                return None;
            }
            let near: Vec<&Outcome>;
            (near, left) = left
                .into_iter()
                .partition(|game| comparison.same_dialogue(&middle.transcript, &game.transcript));
            let seen = near.iter().map(|game| game.seen).sum();
            if seen >= fewest_sightings || groups.outcomes.len() == groups_before {
                groups.outcomes.push(Outcome {
                    seen,
                    ends: near.iter().all(|game| game.ends),
                    ..middle.clone()
                });
            } else {
                groups.strays += seen;
            }
        }
    }
    Some(groups)
}

fn number() -> &'static regex::Regex {
    pattern!(r"-?[0-9]+(\.[0-9]+)?")
}

/// The game whose numbers are nearest to the means. All of `games` have as many numbers.
fn middle_of<'a>(games: &[&'a Outcome]) -> Option<&'a Outcome> {
    let numbers_in = |game: &&Outcome| -> Vec<f64> {
        number()
            .find_iter(&game.transcript)
            .map(|found| found.as_str().parse().unwrap_or(0.0))
            .collect()
    };
    let numbers: Vec<Vec<f64>> = games.iter().map(numbers_in).collect();
    let sightings: usize = games.iter().map(|game| game.seen).sum();
    let mut means = vec![0.0; numbers.first()?.len()];
    for (game, own) in games.iter().zip(&numbers) {
        for (mean, number) in means.iter_mut().zip(own) {
            *mean += number * game.seen as f64 / sightings as f64;
        }
    }
    let distance = |at: &usize| -> f64 {
        numbers[*at]
            .iter()
            .zip(&means)
            .map(|(number, mean)| (number - mean).abs() / mean.abs().max(1.0))
            .sum()
    };
    (0..games.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|at| games[at])
}

#[test]
fn near_games_are_one_outcome_around_their_middle_and_a_far_one_is_a_stray() {
    use crate::transcript::compare::Tolerance;
    let game = |(text, seen): (&str, usize)| Outcome { seen, transcript: text.into(), ends: true };
    let games =
        [("pi 3.10", 40), ("pi 3.14", 40), ("pi 3.18", 40), ("pi 3.30", 1), ("none", 2)].map(game);
    let comparison =
        Comparison { tolerance: Some(Tolerance::Absolute(0.05)), ..Comparison::default() };
    let groups = group(games.iter(), &comparison, 20).unwrap();
    let outcomes: Vec<_> =
        groups.outcomes.iter().map(|outcome| (&*outcome.transcript, outcome.seen)).collect();
    assert_eq!((outcomes, groups.strays), (vec![("none", 2), ("pi 3.14", 120)], 1));
}
