//! How many games it takes before chance is no longer an explanation.

/// The chance of failing a right program that each statistical check allows itself.
pub const FALSE_ALARM: f64 = 1e-6;

/// A right program's odds need not be the solution's. Each outcome is taken to be at least this
/// fraction as likely.
const LEAST_FRACTION: f64 = 0.5;
/// Recorded shares are taken to be equal if none is more standard deviations than this too low.
const DEVIATIONS_OF_NOISE: f64 = 4.0;
/// The part of [`FALSE_ALARM`] that is spent on stopping early.
const EARLY_STOP_ALLOWANCE: f64 = FALSE_ALARM / 1000.0;
const MOST_GAMES: usize = 1 << 24;

/// Whether so many unknown outcomes are too many to be ones that the recording missed. `unseen` is
/// the chance that the solution gives such an outcome.
///
/// If the solution could give them too, each was as likely to turn up in any of the recorded games
/// as in any of the student's, and yet all of them turned up in the student's.
pub fn too_many_to_be_missed(mismatches: usize, games: usize, unseen: f64) -> bool {
    let games_per_recorded_game = games as f64 * unseen;
    let chance_that_one_is_the_students = games_per_recorded_game / (1.0 + games_per_recorded_game);
    chance_that_one_is_the_students.powi(mismatches as i32) < FALSE_ALARM
}

/// Whether a right program could give one outcome in all of so many games.
pub fn could_repeat(likeliest_share: f64, games: usize) -> bool {
    // If the other outcomes are only half as likely as in the solution, this one gets the rest.
    let highest_chance = 1.0 - (1.0 - likeliest_share) * LEAST_FRACTION;
    highest_chance.powi(games as i32 - 1) >= FALSE_ALARM
}

/// The least chance that a right program gives each outcome, from their shares in the recording.
pub fn least_chances(shares: &[f64], recorded_games: usize) -> Vec<f64> {
    // Outcomes that are equally likely still come out unequal in a recording.
    let even_share = 1.0 / shares.len() as f64;
    let noise = DEVIATIONS_OF_NOISE * (even_share / recorded_games as f64).sqrt();
    if shares.iter().all(|share| even_share - share < noise) {
        vec![even_share * LEAST_FRACTION; shares.len()]
    } else {
        shares.iter().map(|share| share * LEAST_FRACTION).collect()
    }
}

/// The games after which it is no accident that outcomes with the `missing` chances never came.
/// A program that lacks many outcomes is found out long before it could have shown every one.
pub fn games_to_miss(missing: &[f64], all_outcomes: usize) -> usize {
    // Any set of outcomes might be the one that is missing. So the allowance is shared among the
    // sizes of set, and then among the sets of this size. Logarithms keep the numbers in range.
    let mut log_of_sets = 0.0;
    for chosen in 0..missing.len() {
        log_of_sets += ((all_outcomes - chosen) as f64 / (chosen + 1) as f64).ln();
    }
    let log_of_allowance = (EARLY_STOP_ALLOWANCE / all_outcomes as f64).ln() - log_of_sets;
    let log_of_one_game_missing_all = (-missing.iter().sum::<f64>()).ln_1p();
    (log_of_allowance / log_of_one_game_missing_all).ceil() as usize
}

/// The games after which a right program has shown every outcome, all but once in a million.
pub fn games_to_see_all(chances: &[f64]) -> usize {
    let (mut too_few, mut enough) = (0, MOST_GAMES);
    while too_few + 1 < enough {
        let middle = (too_few + enough) / 2;
        if chance_of_a_miss(chances, middle) < FALSE_ALARM {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    enough
}

/// At most this is the chance that some outcome never comes in so many games.
fn chance_of_a_miss(chances: &[f64], games: usize) -> f64 {
    chances.iter().map(|chance| (1.0 - chance).powi(games as i32)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_even_outcomes_need_3675_games() {
        assert_eq!(games_to_see_all(&least_chances(&[0.007, 0.013].repeat(50), 3000)), 3675);
        assert_eq!(games_to_see_all(&least_chances(&[0.01, 0.99], 3000)), 2757);
    }

    #[test]
    fn three_rounds_without_scissors_are_found_out_in_90_games() {
        // C(27, 19) x (1 - 19/54)^n falls under 10^-9 / 27 at n = 89.1.
        assert_eq!(games_to_miss(&[1.0 / 54.0; 19], 27), 90);
    }

    #[test]
    fn a_few_mismatches_could_be_unseen_outcomes() {
        let too_many = |mismatches, games| too_many_to_be_missed(mismatches, games, 1.0 / 3000.0);
        assert!(!too_many(0, 44) && !too_many(5, 300) && too_many(6, 300));
        assert!(!too_many(19, 3000) && too_many(20, 3000));
    }

    #[test]
    fn a_coin_cannot_fall_the_same_way_50_times() {
        // 0.75^48 is just over one in a million.
        assert!(could_repeat(0.5, 49) && !could_repeat(0.5, 50));
    }
}
