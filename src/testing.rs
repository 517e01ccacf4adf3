//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}
