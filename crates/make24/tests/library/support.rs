//! What the tests share.

use make24::{Game, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Classic, classic with whole steps, or Countdown.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let classic = Rules::default();
    prop_oneof![
        2 => Just(classic),
        1 => Just(classic.with_whole_steps(true)),
        1 => Just(classic.with_game(Game::Countdown)),
    ]
}

/// Mostly small cards, with zeros, ones and repeats, and some that overflow 64 bits together.
pub fn any_card() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => 0..4i64,
        8 => 1..14i64,
        1 => prop::sample::select(vec![65_536, 999_983, 1_000_000, 999_999_937, 1_000_000_000]),
    ]
}
