//! Where a search starts from.

use slap_search::{Control, Error, Options, Outcome, Shard, Unproved, count, merge};
use tempfile::tempdir;

use crate::{exact, plain, saved_in, search, squares};

#[test]
fn a_low_bound_gives_way_to_the_heuristic() {
    let expected = search(&plain(7), &Options::new());
    let found = search(&plain(7), &Options::new().with_bound(3));
    assert_eq!((exact(&found), found.bound), (exact(&expected), 31));
}

#[test]
fn a_bound_one_too_high_proves_the_length_alone() {
    for (bound, length_is_proved) in [(22, true), (23, false)] {
        let found = search(&plain(6), &Options::new().with_bound(bound));
        assert_eq!(found.unproved, Some(Unproved::BoundTooHigh));
        assert_eq!((found.longest, found.at_most), (21, Some(bound - 1)));
        assert_eq!(found.longest_is_proved(), length_is_proved);
    }
}

#[test]
fn a_given_sequence_is_checked_and_sets_the_bound() {
    let rules = squares([0, 1, 2, 3]);
    let expected = search(&rules, &Options::new());
    let from = |cards: &[i64]| Options::new().with_from(cards);
    for length in [20, expected.longest] {
        let found = search(&rules, &from(&expected.sequences[0][..length]));
        assert_eq!(exact(&found), exact(&expected));
        assert_eq!(found.bound, length.max(expected.bound));
    }
    assert_eq!(search(&plain(6), &from(&[1, 2, 1])).bound, 21);

    let control = Control::new();
    let refusal = |cards| slap_search::search(&plain(6), &from(cards), &control).unwrap_err();
    assert!(
        matches!(refusal(&[4, 1, 2, 3]), Error::Options { field: "from", cause } if cause.ends_with("slapped at card 4"))
    );
    assert!(matches!(refusal(&[1, 7]), Error::ForeignCard(7)));
    assert!(count(&plain(3), &from(&[1]), &control).is_err());
}

#[test]
fn a_given_sequence_improves_what_a_checkpoint_knows() {
    let (rules, folder) = (squares([0, 1, 2, 3]), tempdir().unwrap());
    let longest = &search(&rules, &Options::new()).sequences[0];
    let options = saved_in(&folder.path().join("run")).with_bound(longest.len() + 1);
    assert!(!search(&rules, &options).longest_is_proved());
    assert!(search(&rules, &options.with_from(&longest[..])).longest_is_proved());
}

#[test]
fn shards_agree_whatever_low_bound_each_is_given() {
    let folder = tempdir().unwrap();
    let paths = [(1, 1), (2, 15)].map(|(index, bound)| {
        let path = folder.path().join(index.to_string());
        let options = saved_in(&path).with_shard(Shard::new(index, 2).unwrap());
        search(&plain(6), &options.with_bound(bound));
        path
    });
    assert!(matches!(merge(&paths, 1), Ok(Outcome::Search(found)) if found.proved));
}
