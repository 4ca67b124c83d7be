//! The rules of Moo.

use crate::dice::Dice;

/// A secret or a guess.
pub type Digits = [u8; 4];

/// The guess that reveals the secret. It is scored and counted like any other.
pub const CHEAT: Digits = [0; 4];

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// Right digits in the right place.
    pub bulls: u8,
    /// Right digits in the wrong place.
    pub cows: u8,
}

/// Four distinct digits. A seed gives the same secret in every release.
pub fn secret(seed: u64) -> Digits {
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    Dice::new(seed).shuffle(&mut digits);
    [digits[0], digits[1], digits[2], digits[3]]
}

/// Scores a guess against a secret of distinct digits. As in Mastermind, each digit of the secret
/// is matched once at most.
pub fn score(secret: Digits, guess: Digits) -> Score {
    let mut score = Score { bulls: 0, cows: 0 };
    for (digit, guessed) in secret.into_iter().zip(guess) {
        if digit == guessed {
            score.bulls += 1;
        } else if guess.contains(&digit) {
            score.cows += 1;
        }
    }
    score
}

/// Reads `4 5 6 7` or `4567`.
pub fn parse_guess(line: &str) -> Option<Digits> {
    let digits = line.chars().filter(|c| !c.is_whitespace());
    let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(10)? as u8)).collect();
    digits?.try_into().ok()
}
