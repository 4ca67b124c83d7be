//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// The settings of every property test: the same few cases in every run.
pub fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
