//! The kernels and both engines, against the definition and the general backtracker.

use std::collections::BTreeSet;

use card_core::Control;
use proptest::prelude::*;

use super::{Follower, Pivoted, Prefixes};
use crate::chain::{Chain, End};
use crate::engine::backtrack::Backtrack;
use crate::engine::tests::{random_units, run_to_end};
use crate::engine::{Cue, Ending, Engine, Slice, choose, plain};
use crate::limits::MAX_LENGTH;
use crate::tally::{Keep, Tally};
use crate::testing::{runs, seeded, small_rules};
use crate::units::{Family, Pivot, Scheme, Space, Unit};
use crate::{Rules, Simd, hunt, reference};

fn rule(
    cards: impl IntoIterator<Item = i64>,
    blocks: usize,
    equal: bool,
    modulus: Option<i64>,
) -> Rules {
    let rules = Rules::new(cards).unwrap().with_blocks(blocks).unwrap();
    let rules = modulus.into_iter().try_fold(rules, Rules::with_modulus);
    rules.unwrap().with_equal_length(equal)
}

fn means(cards: impl IntoIterator<Item = i64>, blocks: usize) -> Rules {
    rule(cards, blocks, false, None)
        .with_equal_mean(true)
        .unwrap()
}

fn abelian(letters: usize, blocks: usize, min_block: usize) -> Rules {
    let rules = rule(0..letters as i64, blocks, true, None).with_abelian(true);
    rules.unwrap().with_min_block(min_block).unwrap()
}

/// Rules that the fast kernels take, up to their limits.
fn kernel_rules() -> impl Strategy<Value = Rules> {
    let cards = prop::collection::btree_set(prop_oneof![1..6_i64, 1..32_i64, Just(32)], 2..6);
    let modulus = prop::option::of(prop_oneof![2..12_i64, 12..70_i64, Just(1 << 29)]);
    let blocks = prop_oneof![4 => 2..5_usize, 1 => 5..17_usize];
    let (sign, min_block) = (
        prop_oneof![Just(1), Just(-1)],
        prop_oneof![3 => Just(1), 1 => 2..20_usize],
    );
    let parts = (cards, blocks, 0..5, modulus, sign, min_block);
    parts.prop_map(|(cards, blocks, kind, modulus, sign, min_block)| {
        let close: BTreeSet<i64> = cards.iter().map(|card| card % 16).collect();
        let cards = cards.into_iter().map(|card| sign * card);
        match kind {
            0 => rule(cards, blocks, false, None),
            1 => means(close, blocks),
            2 => abelian(cards.len(), blocks, min_block),
            _ => rule(cards, blocks, true, modulus)
                .with_min_block(min_block)
                .unwrap(),
        }
    })
}

/// Rules with symmetries whose trees are small, with all their unslapped sequences by the definition.
fn finite_rules() -> &'static [(Rules, Vec<Vec<u8>>)] {
    static ALL: std::sync::OnceLock<Vec<(Rules, Vec<Vec<u8>>)>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| {
        let rules = [
            rule(0..4, 2, true, Some(4)),
            rule(0..3, 2, true, None),
            rule([0, 1, 3], 2, true, None),
            rule([0, 1, 2, 4], 2, true, Some(5)),
            rule(0..5, 2, true, Some(4)),
            rule(0..2, 3, true, Some(2)),
            rule(1..3, 4, false, None),
            rule([-3, -2], 3, false, None),
            rule(1..5, 2, false, None),
            rule(1..11, 2, false, Some(11)),
            rule([-3, -1, 1, 3], 2, false, None),
            rule([7], 5, true, None),
            means(0..5, 2),
            means(0..2, 4),
            abelian(3, 2, 1),
            abelian(2, 2, 2),
        ];
        let with_sequences = |rules: Rules| {
            let all = reference::sequences(&rules, usize::MAX).into_iter();
            let all = all.map(|cards| rules.symbols_of(&cards).unwrap()).collect();
            (rules, all)
        };
        rules.map(with_sequences).to_vec()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A sequence that is lost, or reported twice, fails this.
    #[test]
    fn pivots_report_each_long_sequence_once(
        (rules, all) in any::<prop::sample::Index>().prop_map(|pick| pick.get(finite_rules())),
        (short_by, window, slack) in (0..8_usize, 1..6_usize, 0..3_usize),
        salt: u32,
        splits in prop_oneof![0..20_usize, 20..3000_usize],
    ) {
        let longest = all.iter().map(Vec::len).max().unwrap();
        let bound = longest.saturating_sub(short_by).max(1);
        let window = window.min(bound).min(if rules.alphabet().len() > 8 { 4 } else { 5 });
        let margin = (bound + window).div_ceil(2).saturating_sub(slack).max(window);
        let pivot = Pivot { window, margin, salt: salt | 1 };
        prop_assert!(pivot.is_sound(rules.alphabet().len(), bound));
        let space = Space::new(rules, Scheme::Pivoted(pivot), MAX_LENGTH);
        let units = random_units(&space, splits, salt.into());
        let sought = all.iter().filter(|cards| cards.len() >= bound).nth(splits % 7);
        if let Some(cards) = sought {
            let (owner, mut engine) = (space.owner(cards).unwrap(), Pivoted::new(&space, pivot, Simd::Portable, false));
            prop_assert!(space.holds(&owner, &mut Chain::new(rules)));
            prop_assert!(run_to_end(&mut engine, &[owner], Tally::new(Keep::Every, bound)).sequences.contains(cards));
        }
        let engines = Simd::available().into_iter().map(|simd| (simd, false));
        for (simd, is_plain) in engines.chain([(Simd::Portable, true)]) {
            let mut engine = Pivoted::new(&space, pivot, simd, is_plain);
            for (keep, least) in [(Keep::Every, bound), (Keep::First(usize::MAX), longest)] {
                let expected: BTreeSet<_> = all.iter().filter(|cards| cards.len() >= least).cloned().collect();
                let found = run_to_end(&mut engine, &units, Tally::new(keep, bound));
                prop_assert_eq!(found.count, expected.len() as u64, "{}", rules);
                prop_assert_eq!(found.sequences, expected);
            }
        }
    }

    #[test]
    fn orbits_count_as_the_reference_does(
        rules in prop_oneof![small_rules(), (2..7_i64, 2..4_usize).prop_map(|(m, k)| rule(0..m, k, true, Some(m)))],
        (cut, head, splits) in (1..6_usize, 1..5_usize, 0..40_usize),
    ) {
        let mut expected = Tally::new(Keep::Counts, 1);
        for cards in reference::sequences(&rules, cut) {
            expected.add_count(cards.len(), 1);
        }
        let space = Space::new(&rules, Scheme::Orbits { head }, cut);
        let (units, start) = (random_units(&space, splits, 0), expected.fresh());
        for engine in [choose, plain] {
            let found = run_to_end(&mut *engine(&space, &start, Simd::fastest()), &units, start.clone());
            prop_assert_eq!(&found.counts, &expected.counts);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The prefixes are long enough to fill several vectors and words, and to make the rows grow.
    #[test]
    fn kernels_agree_with_the_backtracker_far_from_the_root(rules in kernel_rules()) {
        let witness = hunt::scout_any(&rules, 300, &Control::new());
        for length in (1..=witness.len()).rev().step_by(witness.len() / 5 + 1) {
            let space = Space::new(&rules, Scheme::Prefix, length + 3);
            let units = [Unit { path: witness[..length].to_vec(), ..Unit::root(Family::Main) }];
            let start = Tally::new(Keep::Counts, 1);
            let expected = run_to_end(&mut Backtrack::new(&space), &units, start.clone());
            for simd in Simd::available() {
                let found = run_to_end(&mut Prefixes::new(&space, simd, false), &units, start.clone());
                prop_assert_eq!(&found.counts, &expected.counts, "{}, {}", rules, simd);
            }
        }
    }
}

/// The kernels for means and letters are exact up to a length, where the general one takes over.
#[test]
fn kernels_hand_over_where_they_stop_being_exact() {
    for (rules, exact) in [
        (means(0..16, 7), 510),
        (means([0, 15], 14), 510),
        (abelian(4, 2, 8), 2032),
    ] {
        let witness = hunt::scout_any(&rules, exact + 1, &Control::new());
        assert!(witness.len() > exact, "{rules}: {}", witness.len());
        for length in [exact - 4, exact - 1, exact + 1] {
            let space = Space::new(
                &rules,
                Scheme::Prefix,
                length + if rules.alphabet().len() > 4 { 2 } else { 4 },
            );
            let units = [Unit {
                path: witness[..length].to_vec(),
                ..Unit::root(Family::Main)
            }];
            let start = Tally::new(Keep::Counts, 1);
            let expected = run_to_end(&mut Backtrack::new(&space), &units, start.clone());
            let found = run_to_end(
                &mut Prefixes::new(&space, Simd::fastest(), false),
                &units,
                start,
            );
            assert_eq!(found.counts, expected.counts, "{rules}, from {length}");
        }
    }
}

/// The two engines take turns, so each resumes what the other paused.
#[test]
fn a_pause_loses_nothing_and_means_the_same_to_the_backtracker() {
    for (rules, keep) in [
        (rule(0..4, 2, true, None), Keep::Counts),
        (rule(0..4, 2, true, None), Keep::First(100)),
        (rule(1..4, 3, false, None), Keep::First(100)),
    ] {
        let space = Space::new(&rules, Scheme::Prefix, 40);
        let mut engines: [Box<dyn Engine>; 2] = [
            Box::new(Backtrack::new(&space)),
            Box::new(Prefixes::new(&space, Simd::fastest(), false)),
        ];
        let (mut units, mut tally) = (random_units(&space, 0, 0), Tally::new(keep, 1));
        let expected = run_to_end(&mut *engines[0], &units, tally.clone());
        let (mut turns, mut chain) = (0, Chain::new(&rules));
        while !units.is_empty() {
            let slice = Slice::new(|| Cue::Pause, usize::MAX);
            let Ok(Ending::Left(left)) = engines[turns % 2].run(&units, &mut tally, &slice) else {
                panic!("neither engine gives up");
            };
            assert!(left.iter().all(|unit| space.holds(unit, &mut chain)));
            (units, turns) = (left, turns + 1);
        }
        assert!(turns > 3, "{rules}: {turns}");
        assert_eq!(
            (tally.counts, tally.count, tally.sequences),
            (expected.counts, expected.count, expected.sequences)
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_long_block_that_bars_a_card_is_skipped(
        (cards, highest) in runs(100..1000),
        blocks in 3..5_usize,
        back in 0..190_usize,
    ) {
        let rules = rule([0, 1, highest], blocks, true, None).with_min_block(500).unwrap();
        let (mut follower, mut chain) = (Follower::new(&rules), Chain::new(&rules));
        for (at, high) in cards.into_iter().enumerate() {
            // Now and then the last cards are replaced, which leaves the length much as it was.
            let back = if at % 200 == 199 { back } else { 0 };
            follower.truncate(chain.len() - back);
            chain.truncate(chain.len() - back);
            for high in std::iter::repeat_n(!high, back).chain([high]) {
                let symbol = if high { 3 } else { 1 };
                follower.push(symbol);
                chain.push(End::Right, symbol);
            }
            prop_assert_eq!(follower.legal().0, chain.legal(End::Right).0);
        }
    }
}
