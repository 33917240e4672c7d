//! The public functions against the definition, on random rules.

use std::time::Duration;

use proptest::prelude::*;

use crate::testing::{seeded, small_rules};
use crate::*;

/// Short enough for the reference search under any small rule.
const CUT: usize = 8;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn check_finds_the_first_and_shortest_slap(
        rules in small_rules(),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..14),
    ) {
        let cards: Vec<i64> = picks.iter().map(|pick| *pick.get(rules.alphabet())).collect();
        let slap = check(&rules, &cards).unwrap();
        let first = (1..=cards.len()).find(|&at| reference::ends_in_slap(&rules, &cards[..at]));
        prop_assert_eq!(slap.as_ref().map(|slap| slap.at), first);
        if let Some(Slap { at, blocks }) = slap {
            let sum = |block: &[i64]| rules.reduce(block.iter().copied().map(i128::from).sum());
            let joined = blocks.concat();
            prop_assert_eq!(blocks.len(), rules.blocks());
            prop_assert!(cards[..at].ends_with(&joined));
            prop_assert!(blocks.iter().all(|block| sum(block) == sum(&blocks[0])));
            prop_assert!(!rules.equal_length() || blocks.iter().all(|block| block.len() == blocks[0].len()));
            prop_assert!(!reference::ends_in_slap(&rules, &joined[1..]));
        }
    }

    #[test]
    fn search_and_count_agree_with_the_reference(rules in small_rules(), limit in 0..4_usize) {
        let all = reference::sequences(&rules, CUT);
        let longest = all.iter().map(Vec::len).max().unwrap();
        let of_length = |length| all.iter().filter(move |cards| cards.len() == length);
        let options = Options::new().with_max_length(CUT).with_double_check(true).with_limit(limit);

        let counted = count(&rules, &options, &Control::new()).unwrap();
        let expected: Vec<u64> = (1..=longest).map(|length| of_length(length).count() as u64).collect();
        prop_assert_eq!((counted.counts, counted.proved, counted.cut_off), (expected, true, longest == CUT));

        let found = search(&rules, &options, &Control::new()).unwrap();
        prop_assert_eq!((found.longest, found.proved), (longest, longest < CUT));
        if found.proved {
            prop_assert_eq!(found.count, of_length(longest).count() as u64);
            prop_assert_eq!(found.sequences, of_length(longest).take(limit).cloned().collect::<Vec<_>>());
        } else {
            prop_assert_eq!(found.unproved, Some(Unproved::MaxLength));
            prop_assert!(found.sequences.iter().all(|cards| all.contains(cards)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_hunt_reports_rising_unslapped_sequences(rules in small_rules(), seed: u64) {
        let lengths = std::sync::Mutex::new(Vec::new());
        let control = Control::new().with_time_limit(Duration::from_millis(10));
        let found = hunt(&rules, seed, &[], |cards| lengths.lock().unwrap().push(cards.len()), &control).unwrap();
        let lengths = lengths.into_inner().unwrap();
        prop_assert!(lengths.is_sorted_by(|a, b| a < b));
        prop_assert_eq!(lengths.last(), Some(&found.longest));
        let cards = &found.sequences[0];
        prop_assert!((1..=cards.len().min(12)).all(|at| !reference::ends_in_slap(&rules, &cards[..at])));
        prop_assert_eq!(check(&rules, cards).unwrap(), None);
    }
}

#[test]
fn a_long_check_stops_when_it_is_asked_to() {
    let cards = Vec::from_iter(1..=500_000);
    for equal_length in [false, true] {
        let mut asked = 0;
        let control = Control::new().with_callback(Duration::ZERO, move |_| {
            asked += 1;
            match asked {
                ..3 => std::ops::ControlFlow::Continue(()),
                _ => std::ops::ControlFlow::Break(()),
            }
        });
        let rules = Rules::any_cards().with_equal_length(equal_length);
        let result = check_with_control(&rules, &cards, &control);
        assert!(matches!(result, Err(Error::Stopped(Stop::Cancelled))));
    }
}

#[test]
fn a_problem_names_the_field_at_fault() {
    let options = Options::new().with_max_length(0);
    let error = count(&Rules::up_to(2).unwrap(), &options, &Control::new()).unwrap_err();
    let told = Problem::from(error).spell(str::to_uppercase);
    assert!(
        told.starts_with("MAX_LENGTH: the maximum length must"),
        "{told}"
    );
}
