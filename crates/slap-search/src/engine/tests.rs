//! Every scheme and engine against the reference search.

use std::collections::BTreeSet;

use card_core::Control;
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::chain::Chain;
use crate::limits::MAX_LENGTH;
use crate::steps::Steps;
use crate::testing::{seeded, small_rules};
use crate::units::{Anchor, STOP, Unit, Walk};
use crate::{Rules, reference};

/// The whole space as about `count` units, split at random.
pub fn random_units(space: &Space, count: usize, seed: u64) -> Vec<Unit> {
    let (mut random, mut chain) = (ChaCha8Rng::seed_from_u64(seed), Chain::new(&space.rules));
    let mut units: Vec<Unit> = space
        .scheme
        .families()
        .iter()
        .copied()
        .map(Unit::root)
        .collect();
    for _ in 0..count {
        let pick = random.random_range(0..units.len().max(1));
        if units.get(pick).is_some_and(|unit| !space.is_leaf(unit)) {
            let unit = units.swap_remove(pick);
            units.extend(space.split(&unit, &mut chain));
        }
    }
    assert!(units.iter().all(|unit| space.holds(unit, &mut chain)));
    units
}

pub fn run_to_end(engine: &mut dyn Engine, units: &[Unit], mut tally: Tally) -> Tally {
    let ending = engine.run(units, &mut tally, &Slice::endless());
    assert_eq!(ending.unwrap(), Ending::FINISHED);
    tally
}

fn every_sequence(rules: &Rules, max_length: usize) -> Vec<Vec<u8>> {
    let sequences = reference::sequences(rules, max_length);
    sequences
        .iter()
        .map(|cards| rules.symbols_of(cards).unwrap())
        .collect()
}

/// Requires the units to yield exactly those of `all` that reach the bound.
fn check_cover(rules: &Rules, scheme: Scheme, bound: usize, all: &[Vec<u8>], splits: usize) {
    let space = Space::new(rules, scheme, MAX_LENGTH);
    assert!(scheme.is_sound(space.steps.as_ref(), bound));
    let expected: BTreeSet<_> = all
        .iter()
        .filter(|cards| cards.len() >= bound)
        .cloned()
        .collect();
    let units = random_units(&space, splits, bound as u64);
    for simd in Simd::available() {
        let start = Tally::new(Keep::Every, bound);
        let found = run_to_end(&mut *choose(&space, &start, simd), &units, start).sequences;
        let wrong = found.symmetric_difference(&expected).next();
        assert_eq!(wrong, None, "{rules}, {scheme:?}, bound {bound}, {simd}");
    }
}

#[test]
fn units_cover_every_sequence_for_every_bound() {
    for n in 1..=6 {
        let rules = Rules::up_to(n).unwrap();
        let (steps, all) = (
            Steps::new(&rules).unwrap(),
            every_sequence(&rules, usize::MAX),
        );
        let longest = all.iter().map(Vec::len).max().unwrap();
        for bound in (if n < 6 { 1 } else { 18 })..=longest + 1 {
            let first = Scheme::quickest(&steps, bound, longest);
            let schemes = [first, first.second_opinion(bound)].into_iter();
            for scheme in schemes.chain(Scheme::thinned(&steps, bound)) {
                check_cover(&rules, scheme, bound, &all, 300);
            }
        }
    }
}

fn anchors(margins: std::ops::Range<i32>) -> impl Strategy<Value = Anchor> {
    (1..6, margins, any::<i32>()).prop_map(|(window, margin, multiplier)| Anchor {
        window,
        margin,
        multiplier,
    })
}

fn counts_of(sequences: &[Vec<u8>]) -> Vec<u64> {
    let mut tally = Tally::new(Keep::Counts, 1);
    sequences
        .iter()
        .for_each(|cards| tally.add_count(cards.len(), 1));
    tally.counts
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Steps of up to 31 outgrow the narrower masks.
    #[test]
    fn any_anchor_covers_any_card_set(
        cards in prop::collection::btree_set(1..32_i64, 1..4),
        scale in prop_oneof![Just(1), Just(-3)],
        anchor in anchors(0..3),
        spare in 0..3_i32,
        splits in 0..100_usize,
    ) {
        let rules = Rules::new(cards.iter().map(|card| card * scale)).unwrap();
        let bound = (anchor.window + 2 * anchor.margin + spare) as usize;
        check_cover(&rules, Scheme::Anchored(anchor), bound, &every_sequence(&rules, usize::MAX), splits);
    }

    /// The span ranges from where every sequence has a skeleton to where all are dense.
    #[test]
    fn any_sound_thinning_covers(
        anchor in anchors(0..8),
        spare in 0..25,
        deficit in 0..20,
        bound in 9..16_usize,
        splits in 0..300_usize,
    ) {
        static ALL: std::sync::OnceLock<Vec<Vec<u8>>> = std::sync::OnceLock::new();
        let rules = Rules::up_to(5).unwrap();
        let span = 2 * anchor.margin + 5 * (anchor.window + 1) + spare;
        let walk = Walk::new(bound, span, 16 * span / bound as i32 + 1 + deficit);
        let all = ALL.get_or_init(|| every_sequence(&rules, usize::MAX));
        check_cover(&rules, Scheme::Thinned { anchor, span, walk }, bound, all, splits);
    }

    #[test]
    fn leaves_are_the_sequences(rules in small_rules(), middle_out: bool) {
        let space = Space::new(&rules, if middle_out { Scheme::MiddleOut } else { Scheme::Prefix }, 6);
        let mut chain = Chain::new(&rules);
        let (mut open, mut found) = (vec![Unit::root(crate::units::Family::Main)], Vec::new());
        while let Some(unit) = open.pop() {
            open.extend(space.split(&unit, &mut chain));
            if unit.path.last() == Some(&STOP) {
                space.moves(unit.family, &unit.path[..unit.path.len() - 1], &mut chain);
                found.push(chain.symbols());
            }
        }
        found.sort();
        prop_assert_eq!(found, every_sequence(&rules, 6));
    }

    #[test]
    fn every_engine_counts_as_the_reference_does(rules in small_rules(), cut in 1..8_usize, splits in 0..40_usize) {
        let expected = counts_of(&every_sequence(&rules, cut));
        for scheme in [Scheme::Prefix, Scheme::MiddleOut] {
            let (space, start) = (Space::new(&rules, scheme, cut), Tally::new(Keep::Counts, 1));
            let mut engines: Vec<_> = Simd::available().into_iter().map(|simd| choose(&space, &start, simd)).collect();
            engines.push(Box::new(backtrack::Backtrack::new(&space)));
            for engine in &mut engines {
                let units = random_units(&space, splits, 0);
                prop_assert_eq!(&run_to_end(&mut **engine, &units, start.fresh()).counts, &expected);
            }
        }
    }
}

/// Sums here outgrow one width of mask after another, and block sums pass 256.
#[test]
fn vector_engines_stay_exact_past_their_widths() {
    let wide = Rules::new([26, 28, 29, 31]).unwrap();
    let squares = Rules::new([0, 9, 22, 31]).unwrap().with_equal_length(true);
    for (rules, prefix, more) in [(wide, 70, 12), (squares, 10, 10)] {
        let witness = crate::hunt::scout_any(&rules, prefix, &Control::new());
        let space = Space::new(&rules, Scheme::Prefix, witness.len() + more);
        let start = Tally::new(Keep::Counts, 1);
        for length in (witness.len().min(10)..=witness.len()).step_by(5) {
            let space = Space {
                cut: length + more,
                ..space.clone()
            };
            let units = [Unit {
                path: witness[..length].to_vec(),
                ..Unit::root(crate::units::Family::Main)
            }];
            let expected = run_to_end(
                &mut backtrack::Backtrack::new(&space),
                &units,
                start.fresh(),
            );
            for simd in Simd::available() {
                let found = run_to_end(&mut *choose(&space, &start, simd), &units, start.fresh());
                assert_eq!(found.counts, expected.counts, "{rules}, from {length}");
            }
        }
    }
}

#[test]
fn a_unit_that_is_paused_and_split_at_every_turn_loses_nothing() {
    let rules = Rules::new([0, 1, 2, 3]).unwrap().with_equal_length(true);
    for scheme in [Scheme::Prefix, Scheme::MiddleOut] {
        let space = Space::new(&rules, scheme, 18);
        let (mut engine, mut chain) = (backtrack::Backtrack::new(&space), Chain::new(&rules));
        let mut tally = Tally::new(Keep::Counts, 1);
        let mut units = random_units(&space, 0, 0);
        let expected = run_to_end(&mut engine, &units, tally.fresh());
        let mut pauses = 0;
        while !units.is_empty() {
            let slice = Slice::new(|| Cue::Pause, usize::MAX);
            let Ok(Ending::Left(left)) = engine.run(&units, &mut tally, &slice) else {
                panic!("the general engine never gives up");
            };
            let split = |unit: Unit| {
                if unit.resume.is_empty() {
                    vec![unit]
                } else {
                    space.split(&unit, &mut chain)
                }
            };
            units = left.into_iter().flat_map(split).collect();
            pauses += 1;
        }
        assert!(pauses > 10, "{pauses}");
        assert_eq!(tally.counts, expected.counts);
    }
}
