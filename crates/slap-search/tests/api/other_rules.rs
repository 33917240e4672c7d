//! Searches from pivots and counts by orbits, through everything that a long run uses.

use std::fs;

use slap_search::{
    Control, Error, Job, Options, Outcome, Rules, Shard, SpotOptions, count, estimate_search,
    merge, spot_check,
};
use tempfile::tempdir;

use crate::{exact, fixture, forged, saved_in, search, squares};

fn modular(modulus: i64, blocks: usize) -> Rules {
    let rules = Rules::new(0..modulus).unwrap().with_equal_length(true);
    let rules = rules.with_blocks(blocks).unwrap();
    rules.with_modulus(modulus).unwrap()
}

#[test]
fn shards_of_a_double_check_merge_and_pass_a_spot_check() {
    let cubes = Rules::up_to(3).unwrap().with_blocks(3).unwrap();
    let means = Rules::new(0..6).unwrap().with_equal_mean(true).unwrap();
    let letters = Rules::up_to(2)
        .unwrap()
        .with_abelian(true)
        .unwrap()
        .with_min_block(2)
        .unwrap();
    for rules in [modular(5, 2), squares([0, 1, 2, 3]), cubes, means, letters] {
        let (folder, control) = (tempdir().unwrap(), Control::new());
        let mut results = Vec::new();
        for counting in [false, true] {
            let paths = [1, 2, 3].map(|index| {
                let path = folder.path().join(format!("{counting}-{index}"));
                let options = saved_in(&path).with_double_check(true);
                let options = options.with_shard(Shard::new(index, 3).unwrap());
                match counting {
                    true => drop(count(&rules, &options, &control).unwrap()),
                    false => drop(search(&rules, &options)),
                }
                path
            });
            spot_check(
                &paths,
                &SpotOptions {
                    share: 1.0,
                    seed: 0,
                    simd: None,
                },
                &control,
            )
            .unwrap();
            results.push(merge(&paths, Options::DEFAULT_LIMIT).unwrap());
        }
        let [Outcome::Search(found), Outcome::Count(counted)] = &results[..] else {
            panic!("{results:?}")
        };
        assert_eq!(exact(found), exact(&search(&rules, &Options::new())));
        assert!(found.proved && counted.proved && found.work.runs.len() == 2);
        assert_eq!(found.longest, counted.counts.len());
        assert_eq!(Some(&found.count), counted.counts.last());
    }
}

#[test]
fn an_estimate_is_near_the_real_nodes() {
    let (rules, options) = (modular(6, 2), Options::new());
    let estimate = estimate_search(&rules, &options, &Control::new()).unwrap();
    let ratio = estimate.nodes / search(&rules, &options).work.nodes as f64;
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
}

#[test]
fn a_pivot_that_would_lose_sequences_is_refused() {
    let bytes = fs::read(fixture("checkpoints/v2-pivoted.ckpt")).unwrap();
    for (key, value) in [("margin", 60), ("margin", 0), ("window", 0), ("window", 9)] {
        let bytes = forged(&bytes, |job| job["runs"][0]["scheme"][key] = value.into());
        let error = Job::from_bytes(&bytes, &Options::new()).unwrap_err();
        assert!(matches!(error, Error::Bytes(cause) if cause.contains("does not cover")));
    }
}

/// Checking them all would take far longer than finding them did.
#[test]
fn an_unfinished_search_lists_few_of_many_very_long_sequences() {
    let rules = squares([0, 1, 2, 3]).with_blocks(3).unwrap();
    let options = Options::new().with_max_length(15_000);
    let long = &search(&rules, &options).sequences[0];
    let text: String = long.iter().map(|card| (card + 1).to_string()).collect();
    let begun = Job::search(&rules, &Options::new(), &Control::new()).unwrap();
    let bytes = forged(&begun.to_bytes(), |job| {
        let reverse: String = text.chars().rev().collect();
        let pass = &mut job["runs"][0];
        pass["sequences"] = [text.clone(), reverse].to_vec().into();
        pass["witness"] = text.clone().into();
        pass["bar"] = long.len().into();
        pass["count"] = 2.into();
    });
    let outcome = Job::from_bytes(&bytes, &Options::new()).unwrap().outcome();
    let Ok(Outcome::Search(found)) = outcome else {
        panic!("{outcome:?}")
    };
    assert_eq!((found.count, found.sequences.len()), (2, 1));
}
