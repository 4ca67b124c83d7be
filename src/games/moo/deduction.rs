//! Working out a secret from the scores that a program gave.

use playgrade::moo::Digits;

use super::scoring::{Attempt, BullsAndCows, is_distinct};

/// How many proper secrets there are: 10 x 9 x 8 x 7.
pub const PROPER_SECRETS: usize = 5040;
/// Fewer scores than this say too little about a secret to be worth a search.
pub const FEWEST_CLUES: usize = 4;
/// So many scores are very unlikely to fit a secret by accident.
pub const CONVINCING_CLUES: usize = 9;

/// A guess of distinct digits, with the score that the program gave it.
#[derive(Clone, Copy)]
pub struct Clue {
    pub guess: Digits,
    pub score: BullsAndCows<Option<i64>>,
}

impl Clue {
    /// How many of its two numbers are right for `secret`.
    fn numbers_right_for(&self, secret: Digits) -> usize {
        let right = Attempt::new(secret, self.guess).right_score();
        usize::from(self.score.bulls == Some(right.bulls))
            + usize::from(self.score.cows == Some(right.cows))
    }

    /// With a secret that repeats a digit, a program may count a cow once for the guess's digit, or
    /// once for each copy in the secret.
    fn fits_repeating(&self, secret: Digits) -> bool {
        let attempt = Attempt::new(secret, self.guess);
        let bulls = attempt.right_score().bulls;
        if self.score.bulls != Some(bulls) {
            return false;
        }
        let in_secret = self.guess.iter().filter(|digit| secret.contains(digit)).count() as i64;
        let right_cows = in_secret - bulls..=attempt.misplaced_copies();
        self.score.cows.is_some_and(|cows| right_cows.contains(&cows))
    }
}

/// The secrets of four distinct digits, in order.
pub fn proper_secrets() -> impl Iterator<Item = Digits> {
    all_four_digit_numbers().filter(is_distinct)
}

fn all_four_digit_numbers() -> impl Iterator<Item = Digits> {
    (0..10_000u16).map(|n| [n / 1000, n / 100 % 10, n / 10 % 10, n % 10].map(|digit| digit as u8))
}

/// The secrets that break the rules by repeating a digit, and that give exactly these scores.
pub fn repeating_secrets(clues: &[Clue]) -> Vec<Digits> {
    all_four_digit_numbers()
        .filter(|secret| !is_distinct(secret))
        .filter(|&secret| clues.iter().all(|clue| clue.fits_repeating(secret)))
        .collect()
}

/// The share of the clues' numbers that are right for `secret`, from 0 to 1.
pub fn share_explained(secret: Digits, clues: &[Clue]) -> f64 {
    let right: usize = clues.iter().map(|clue| clue.numbers_right_for(secret)).sum();
    right as f64 / (2 * clues.len()).max(1) as f64
}

/// Whether there are clues, and all are right for `secret`.
pub fn explains_all(secret: Digits, clues: &[Clue]) -> bool {
    !clues.is_empty() && clues.iter().all(|clue| clue.numbers_right_for(secret) == 2)
}

/// The proper secrets that explain the largest share of the clues.
pub fn likeliest_secrets(clues: &[Clue]) -> Vec<Digits> {
    let (mut likeliest, mut best_share) = (Vec::new(), 0.0);
    for secret in proper_secrets() {
        let share = share_explained(secret, clues);
        if share > best_share {
            likeliest.clear();
            best_share = share;
        }
        if share == best_share {
            likeliest.push(secret);
        }
    }
    likeliest
}

/// The proper secret that explains all the clues, if just one does and there are enough of them.
pub fn only_secret(clues: &[Clue], fewest_clues: usize) -> Option<Digits> {
    if clues.len() < fewest_clues {
        return None;
    }
    let mut possible = proper_secrets().filter(|&secret| explains_all(secret, clues));
    match (possible.next(), possible.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clues(secret: Digits) -> Vec<Clue> {
        let guesses = proper_secrets().step_by(401);
        let clue = |guess| {
            let right = Attempt::new(secret, guess).right_score();
            Clue { guess, score: BullsAndCows::from_fn(|part| Some(right[part])) }
        };
        guesses.map(clue).collect()
    }

    #[test]
    fn right_scores_settle_the_secret_and_one_wrong_score_leaves_it_likeliest() {
        let mut clues = clues([1, 6, 7, 8]);
        assert_eq!(only_secret(&clues, FEWEST_CLUES), Some([1, 6, 7, 8]));
        clues[0].score.cows = Some(9);
        assert_eq!(only_secret(&clues, FEWEST_CLUES), None);
        assert_eq!(likeliest_secrets(&clues), [[1, 6, 7, 8]]);
    }

    #[test]
    fn a_secret_that_repeats_a_digit_is_found_apart() {
        assert!(repeating_secrets(&clues([1, 6, 6, 8])).contains(&[1, 6, 6, 8]));
    }
}
