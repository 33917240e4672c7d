//! What the crate's own tests share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Rules;

/// Runs a property on the same `cases` inputs every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Rules of every kind on a few cards: small, negative, far apart and extreme.
pub fn small_rules() -> impl Strategy<Value = Rules> {
    let card = prop_oneof![6 => 1..8_i64, 3 => -4..5_i64, 1 => any::<i64>(), 1 => Just(i64::MIN)];
    let modulus =
        prop_oneof![4 => Just(None), 2 => (1..9_i64).prop_map(Some), 1 => Just(Some(i64::MAX))];
    let blocks = prop_oneof![3 => Just(2), 1 => 3..5_usize];
    let cards = prop::collection::btree_set(card, 1..5);
    let min_block = prop_oneof![2 => Just(1), 1 => 2..4_usize];
    (cards, blocks, 0..6, modulus, min_block).prop_map(
        |(cards, blocks, kind, modulus, min_block)| {
            let rules = Rules::new(cards).unwrap().with_blocks(blocks).unwrap();
            let with_modulus = |rules| modulus.into_iter().try_fold(rules, Rules::with_modulus);
            match kind {
                0 | 1 => with_modulus(rules),
                2 | 3 => with_modulus(
                    rules
                        .with_equal_length(true)
                        .with_min_block(min_block)
                        .unwrap(),
                ),
                4 => rules.with_equal_mean(true),
                _ => rules.with_abelian(true).unwrap().with_min_block(min_block),
            }
            .unwrap()
        },
    )
}

/// The longest sequences known on the cards 1..N, whose symbols are their cards.
pub fn longest_known(n: usize) -> Vec<Vec<u8>> {
    let read = |name: &str| std::fs::read_to_string(format!("../../fixtures/slap/{name}")).unwrap();
    let (text, start) = match n {
        ..=11 => (read(&format!("longest/{n}.txt")), String::new()),
        _ => (read("records.txt"), format!("{n} ")),
    };
    let cards = |line: &str| {
        let cards = line.rsplit(':').next().unwrap().split_whitespace();
        cards.map(|card| card.parse().unwrap()).collect()
    };
    let lines = text.lines().filter(|line| line.starts_with(&start));
    lines.map(cards).collect()
}

/// Long runs of a low and a high card, and the distance between them. The sums of neighbouring blocks
/// then part and meet as fast as they can.
pub fn runs(lengths: std::ops::Range<usize>) -> impl Strategy<Value = (Vec<bool>, i64)> {
    let run = |(i, length): (usize, usize)| std::iter::repeat_n(i % 2 == 1, length);
    let cards = move |lengths: Vec<usize>| lengths.into_iter().enumerate().flat_map(run).collect();
    (
        prop::collection::vec(lengths, 6..12).prop_map(cards),
        2..32_i64,
    )
}
