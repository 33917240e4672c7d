//! The spot check.

use std::fs;
use std::path::Path;

use serde_json::Value;
use slap_search::{
    Control, Error, Job, Options, Outcome, Shard, SpotCheck, SpotOptions, Stop, count, spot_check,
};
use tempfile::tempdir;

use crate::{fixture, forged, plain, saved_in, search, squares, stopped};

fn spot(paths: &[&Path], share: f64, seed: u64) -> Result<SpotCheck, Error> {
    let options = SpotOptions {
        share,
        seed,
        simd: None,
    };
    spot_check(paths, &options, &Control::new())
}

fn forge(path: &Path, change: impl FnOnce(&mut Value)) {
    let bytes = forged(&fs::read(path).unwrap(), |job| change(&mut job["runs"][0]));
    fs::write(path, bytes).unwrap();
}

#[test]
fn all_the_units_confirm_every_sequence_and_expose_a_lost_one() {
    for rules in [plain(7), squares([0, 1, 2, 3])] {
        let folder = tempdir().unwrap();
        let path = &folder.path().join("run");
        let found = search(&rules, &saved_in(path));
        let again = spot(&[path], 1.0, 0).unwrap();
        assert_eq!(
            (again.confirmed, again.length, again.done),
            (found.count, Some(found.longest), 1.0)
        );
        forge(path, |pass| {
            pass["sequences"].as_array_mut().unwrap().remove(1);
            pass["count"] = (found.count - 1).into();
        });
        let error = spot(&[path], 1.0, 0).unwrap_err();
        assert!(matches!(&error, Error::Disagreement(what) if what.contains("lacks")));
    }
}

#[test]
fn a_wrong_total_is_exposed() {
    let folder = tempdir().unwrap();
    let path = &folder.path().join("run");
    count(&plain(5), &saved_in(path), &Control::new()).unwrap();
    assert!(spot(&[path], 1.0, 0).is_ok());
    forge(path, |pass| pass["counts"][9] = 1_000_000.into());
    assert!(matches!(spot(&[path], 1.0, 0), Err(Error::Disagreement(_))));
}

#[test]
fn the_seed_picks_about_the_share_that_is_asked_for() {
    let folder = tempdir().unwrap();
    let path = &folder.path().join("run");
    let counted = count(&plain(6), &saved_in(path), &Control::new()).unwrap();
    let total = counted.counts.iter().sum::<u64>() as f64;
    let confirmed = |seed| spot(&[path], 0.05, seed).unwrap().confirmed;
    let [first, same, other] = [1, 1, 2].map(confirmed);
    assert!(first == same && first != other);
    assert!((0.035..0.065).contains(&(first as f64 / total)), "{first}");
}

/// In a count every sequence shows, so this finds any unit that is wrongly taken or left out.
#[test]
fn exactly_the_finished_units_of_an_unfinished_shard_are_searched() {
    let folder = tempdir().unwrap();
    let path = &folder.path().join("run");
    let options = Options::new().with_shard(Shard::new(2, 3).unwrap());
    let mut job = Job::count(&plain(6), &options).unwrap();
    while job.done() < 0.3 {
        let batch = job.hand_out(1e-4).unwrap();
        job.take_back(batch.search(|| false).unwrap()).unwrap();
    }
    fs::write(path, job.to_bytes()).unwrap();
    let Ok(Outcome::Count(so_far)) = job.outcome() else {
        panic!("a count gives a count");
    };
    let again = spot(&[path], 1.0, 0).unwrap();
    assert_eq!(again.confirmed, so_far.counts.iter().sum::<u64>());
    assert_eq!(again.checkpoint_done, job.done());
}

#[test]
fn shards_are_checked_alone_or_all_together() {
    let folder = tempdir().unwrap();
    let [a, b, c] = [1, 2, 3].map(|index| {
        let path = folder.path().join(index.to_string());
        let shard = Shard::new(index, 3).unwrap();
        search(&plain(7), &saved_in(&path).with_shard(shard));
        path
    });
    assert!(spot(&[&a], 1.0, 0).unwrap().confirmed > 0);
    assert_eq!(spot(&[&a, &b, &c], 1.0, 0).unwrap().confirmed, 22);
    assert!(matches!(spot(&[&a, &b], 1.0, 0), Err(Error::Incomplete(_))));

    let cut_short = spot_check(
        &[&a],
        &SpotOptions {
            share: 0.01,
            seed: 0,
            simd: None,
        },
        &stopped(),
    )
    .unwrap();
    assert_eq!(
        (cut_short.stopped, cut_short.done),
        (Some(Stop::Cancelled), 0.0)
    );
    for share in [0.0, -1.0, 1.5, f64::NAN] {
        assert!(matches!(
            spot(&[&a], share, 0),
            Err(Error::Options { field: "share", .. })
        ));
    }
}

#[test]
fn a_shard_that_lost_a_sequence_of_its_own_is_exposed() {
    let folder = tempdir().unwrap();
    let exposed = [1, 2, 3].map(|index| {
        let path = folder.path().join(index.to_string());
        let shard = Shard::new(index, 3).unwrap();
        search(&plain(7), &saved_in(&path).with_shard(shard));
        assert!(spot(&[&path], 1.0, 0).is_ok());
        forge(&path, |pass| {
            (pass["sequences"], pass["count"]) = (Value::Array(Vec::new()), 0.into());
        });
        matches!(spot(&[&path], 1.0, 0), Err(Error::Disagreement(_)))
    });
    assert!(exposed.contains(&true));
}

#[test]
fn the_least_share_still_meets_recorded_sequences_and_exposes_a_false_one() {
    let cubes = squares([0, 1, 3, 4]).with_blocks(3).unwrap();
    for (rules, met) in [(plain(6), 5), (squares([0, 1, 2, 3]), 16), (cubes, 1)] {
        let folder = tempdir().unwrap();
        let path = &folder.path().join("run");
        search(&rules, &saved_in(path).with_max_length(300));
        assert!(spot(&[path], 1e-9, 0).unwrap().met >= met, "{rules}");
        forge(path, |pass| {
            pass["sequences"] = ["1".repeat(pass["bar"].as_u64().unwrap() as usize)].into();
        });
        assert!(matches!(
            spot(&[path], 1e-9, 0),
            Err(Error::Disagreement(_))
        ));
    }
}

#[test]
fn the_record_for_eleven_is_met() {
    let again = spot(&[&fixture("longest/11.ckpt")], 1e-12, 0).unwrap();
    assert_eq!(again.met, 16);
}
