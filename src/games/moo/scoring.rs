//! The right scores, and beside them the wrong rules that students really write.

use std::ops::RangeInclusive;

use playgrade::moo::{Digits, score};

use crate::assignment::manifest::Repeats;

pub const BULLS: usize = 0;
pub const COWS: usize = 1;

/// One scored guess.
#[derive(Clone, Copy)]
pub struct Case {
    pub secret: Digits,
    pub guess: Digits,
    /// The bulls and cows that the program gave for the guess before.
    pub before: [i64; 2],
}

impl Case {
    pub fn right(&self) -> [i64; 2] {
        let score = score(self.secret, self.guess);
        [score.bulls.into(), score.cows.into()]
    }

    /// The cows that are right for a guess that may repeat a digit.
    pub fn cow_range(&self, reading: Option<Repeats>) -> RangeInclusive<i64> {
        let (mastermind, each_digit) = (self.right()[COWS], self.pairs(|s, g| s != g));
        match reading {
            Some(Repeats::Mastermind) => mastermind..=mastermind,
            Some(Repeats::EachGuessDigit) => each_digit..=each_digit,
            None => mastermind..=each_digit,
        }
    }

    /// How many places in the secret and in the guess hold the same digit, among those `counted`.
    fn pairs(&self, counted: fn(usize, usize) -> bool) -> i64 {
        (0..16).filter(|n| counted(n / 4, n % 4) && self.secret[n / 4] == self.guess[n % 4]).count()
            as i64
    }
}

pub struct Mistake {
    /// [`BULLS`] or [`COWS`].
    pub of: usize,
    pub rule: fn(&Case) -> i64,
    pub cause: &'static str,
}

const SWAPPED: &str = "bulls and cows have changed places: each label shows the other's count";
const NEVER_RESET: &str = "the counter is never reset, so each guess adds to the one before";
const LAST_IGNORED: &str = "the last position is ignored; look at where the loop stops";
const FIRST_IGNORED: &str = "the first position is ignored; look at where the loop starts";
const ONE_WAY: &str = "a digit is looked for on only one side of its own position";

#[rustfmt::skip]
pub const MISTAKES: [Mistake; 17] = [
    Mistake { of: BULLS, rule: |c| c.right()[COWS], cause: SWAPPED },
    Mistake { of: BULLS, rule: |c| c.right()[BULLS] + c.before[BULLS], cause: NEVER_RESET },
    Mistake { of: BULLS, rule: |c| c.pairs(|s, g| s == g && g < 3), cause: LAST_IGNORED },
    Mistake { of: BULLS, rule: |c| c.pairs(|s, g| s == g && g > 0), cause: FIRST_IGNORED },
    Mistake { of: BULLS, rule: |c| c.pairs(|_, _| true), cause: "cows are also counted as bulls" },
    Mistake { of: COWS, rule: |c| c.right()[BULLS], cause: SWAPPED },
    Mistake { of: COWS, rule: |c| c.right()[COWS] + c.before[COWS], cause: NEVER_RESET },
    Mistake { of: COWS, rule: |c| c.pairs(|_, _| true), cause: "bulls are also counted as cows" },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && g < 3), cause: LAST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && s < 3), cause: LAST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && s < 3 && g < 3), cause: LAST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && g > 0), cause: FIRST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && s > 0), cause: FIRST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s != g && s > 0 && g > 0), cause: FIRST_IGNORED },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s < g), cause: ONE_WAY },
    Mistake { of: COWS, rule: |c| c.pairs(|s, g| s > g), cause: ONE_WAY },
    Mistake { of: COWS, rule: |c| 4 - c.right()[BULLS], cause: "every digit that is not a bull counts as a cow; only the first four digits are the secret" },
];

/// The count that each wrong rule gives, from the guesses and the cheat codes among them.
type Miscount = (fn(i64, i64) -> i64, &'static str);
pub const MISCOUNTS: [Miscount; 3] = [
    (
        |guesses, _| guesses - 1,
        "the count is off by one: the first or the winning guess is not counted",
    ),
    (
        |guesses, _| guesses + 1,
        "the count is off by one: it starts too high, or goes up once more after the win",
    ),
    (|guesses, cheats| guesses - cheats, "the cheat code is not counted as a guess"),
];

pub fn is_distinct(digits: &Digits) -> bool {
    (0..4).all(|place| digits[place] <= 9 && !digits[..place].contains(&digits[place]))
}

/// All 5,040 secrets.
pub fn secrets() -> impl Iterator<Item = Digits> {
    all_four_digit_numbers().filter(is_distinct)
}

fn all_four_digit_numbers() -> impl Iterator<Item = Digits> {
    (0..10_000u16).map(|n| [n / 1000, n / 100 % 10, n / 10 % 10, n % 10].map(|digit| digit as u8))
}

/// The secrets that break the rules by repeating a digit, and that give exactly these scores. A
/// program may count a cow once for the guess's digit, or once for each copy in the secret.
pub fn repeating_secrets(scores: &[Scored]) -> Vec<Digits> {
    let gives_the_scores = |&secret: &Digits| {
        scores.iter().all(|&(guess, [bulls, cows])| {
            let case = Case { secret, guess, before: [0; 2] };
            let right_bulls = case.right()[BULLS];
            let in_secret = guess.iter().filter(|digit| secret.contains(digit)).count() as i64;
            let right_cows = in_secret - right_bulls..=case.pairs(|s, g| s != g);
            bulls == Some(right_bulls) && cows.is_some_and(|cows| right_cows.contains(&cows))
        })
    };
    all_four_digit_numbers()
        .filter(|secret| !is_distinct(secret))
        .filter(gives_the_scores)
        .collect()
}

pub fn spaced(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// A guess, with the bulls and cows that the program gave it.
pub type Scored = (Digits, [Option<i64>; 2]);

/// The secrets that explain the most of these scores, and the share that they explain.
pub fn deduce(scores: &[Scored]) -> (Vec<Digits>, f64) {
    let (mut best, mut most) = (Vec::new(), 0.0);
    for secret in secrets() {
        let share = explained(secret, scores);
        if share > most {
            (best, most) = (Vec::new(), share);
        }
        if share == most {
            best.push(secret);
        }
    }
    (best, most)
}

/// The share of these bulls and cows that are right for `secret`.
pub fn explained(secret: Digits, scores: &[Scored]) -> f64 {
    let agreeing = |&(guess, shown): &Scored| {
        let right = Case { secret, guess, before: [0; 2] }.right();
        usize::from(shown[BULLS] == Some(right[BULLS]))
            + usize::from(shown[COWS] == Some(right[COWS]))
    };
    scores.iter().map(agreeing).sum::<usize>() as f64 / (2 * scores.len()).max(1) as f64
}
