//! The public functions against the definition, on random rules.

use std::time::Duration;

use proptest::prelude::*;

use crate::testing::{seeded, small_rules};
use crate::*;

/// Short enough for the reference search under any small rule.
const CUT: usize = 8;

proptest! {
    #![proptest_config(seeded(200))]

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
            let joined = blocks.concat();
            prop_assert_eq!(blocks.len(), rules.blocks());
            prop_assert!(cards[..at].ends_with(&joined));
            prop_assert!(blocks.iter().all(|block| reference::are_alike(&rules, block, &blocks[0])));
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

#[test]
fn a_rule_that_makes_no_sense_is_refused_with_the_reason() {
    for (keys, cause) in [
        (r#""equal_length": true, "equal_mean": true"#, "equal means"),
        (
            r#""equal_length": false, "equal_mean": true, "abelian": true"#,
            "no mean",
        ),
        (
            r#""equal_length": false, "equal_mean": true, "mod": 5"#,
            "no remainder",
        ),
        (
            r#""equal_length": false, "abelian": true, "mod": 5"#,
            "no sum",
        ),
        (
            r#""equal_length": false, "min_block": 2"#,
            "needs blocks of equal length",
        ),
        (
            r#""equal_length": true, "min_block": 0"#,
            "minimum block length must be",
        ),
    ] {
        let rules = serde_json::from_str::<Rules>(&format!(r#"{{"blocks": 2, {keys}}}"#));
        assert!(rules.unwrap_err().to_string().contains(cause), "{keys}");
    }
}

/// The first would be a slap if means were compared as `f64`, and the second if products wrapped.
#[test]
fn means_are_compared_exactly() {
    let (rules, big) = (Rules::any_cards().with_equal_mean(true).unwrap(), i64::MAX);
    assert_eq!(check(&rules, &[big, big - 1, big]).unwrap(), None);
    assert_eq!(check(&rules, &[-2, 0, big]).unwrap(), None);
    assert_eq!(
        check(&rules, &[big, big - 2, big - 1]).unwrap().unwrap().at,
        3
    );
}

#[test]
fn a_leaning_walk_avoids_additive_cubes_for_long() {
    let rules = Rules::new(0..4).unwrap().with_equal_length(true);
    let rules = rules.with_blocks(3).unwrap();
    let found = hunt::scout_any(&rules, 40_000, &Control::new());
    assert_eq!(found.len(), 40_000);
    assert_eq!(check(&rules, &rules.cards_of(&found)).unwrap(), None);
}
