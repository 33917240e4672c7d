//! Checkpoints that the releases themselves wrote.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use slap_search::{
    Control, Error, Job, Options, Outcome, Search, Shard, SpotOptions, count, merge, spot_check,
    status,
};
use tempfile::tempdir;

use crate::{body, exact, fixture, longest, plain, saved_in, search};

fn sample(name: &str) -> PathBuf {
    fixture(&format!("checkpoints-0.1.0/{name}.ckpt"))
}

/// The samples of one release, or of the formats as they were introduced.
fn samples(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(fixture(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn copy(sample: &Path, folder: &Path) -> PathBuf {
    let path = folder.join(sample.file_name().unwrap());
    fs::copy(sample, &path).unwrap();
    path
}

/// Whether `now` has all that `then` has. The last digit of a fraction may differ.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(then)) => then.iter().all(|(key, then)| keeps(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ if then.is_f64() => {
            let [now, then] = [now, then].map(|number| number.as_f64().unwrap());
            (now - then).abs() <= 1e-12 * then
        }
        _ => now == then,
    }
}

/// Requires each sample to open whole, and to end as a new job does. Its shards are one search.
fn finish_all(name: &str, expected: usize) {
    let (folder, control) = (tempdir().unwrap(), Control::new());
    let assert_right = |found: &Search| match found.rule.n().filter(|_| found.rule.is_plain()) {
        Some(n) => assert!(found.proved && found.sequences == longest(n), "{n}"),
        None => assert_eq!(exact(found), exact(&search(&found.rule, &Options::new()))),
    };
    let mut shards = Vec::new();
    assert_eq!(samples(name).len(), expected);
    for sample in samples(name) {
        let bytes = fs::read(&sample).unwrap();
        let (job, stored) = (
            Job::from_bytes(&bytes, &Options::new()).unwrap(),
            body(&bytes),
        );
        assert!(keeps(&body(&job.to_bytes()), &stored), "{sample:?}");
        let path = copy(&sample, folder.path());
        match job.outcome().unwrap() {
            _ if sample.ends_with("n10.ckpt") => {}
            Outcome::Search(begun) if begun.work.shard.is_some() => {
                search(
                    &begun.rule,
                    &saved_in(&path).with_shard(begun.work.shard.unwrap()),
                );
                shards.push(path);
            }
            Outcome::Search(begun) => {
                let found = search(&begun.rule, &saved_in(&path));
                assert_eq!(found.work.runs.len(), begun.work.runs.len());
                assert_right(&found);
            }
            Outcome::Count(begun) => {
                let cut = stored["goal"]["max_length"].as_u64().unwrap() as usize;
                let [resumed, new] = [saved_in(&path), Options::new()].map(|options| {
                    count(&begun.rule, &options.with_max_length(cut), &control).unwrap()
                });
                assert_eq!((resumed.proved, resumed.counts), (true, new.counts));
            }
        }
    }
    let Ok(Outcome::Search(merged)) = merge(&shards, 100) else {
        panic!("the shards are one search");
    };
    assert_right(&merged);
}

#[test]
fn the_samples_of_each_format_are_finished() {
    finish_all("checkpoints", 9);
}

#[test]
fn those_of_the_first_release_are_finished() {
    finish_all("checkpoints-0.1.0", 12);
}

#[test]
fn those_of_the_second_release_are_finished() {
    finish_all("checkpoints-665f957", 10);
}

#[test]
fn shards_merge_with_one_that_is_resumed_or_begun_like_them() {
    let folder = tempdir().unwrap();
    let shard = |path: &Path, count| saved_in(path).with_shard(Shard::new(2, count).unwrap());
    let merged = |second: PathBuf| merge(&[sample("shard-1"), second, sample("shard-3")], 100);
    let [new, unlike] = ["new", "unlike"].map(|name| folder.path().join(name));

    let wrong = shard(&new, 4).with_sibling(sample("shard-1"));
    let error = slap_search::search(&plain(8), &wrong, &Control::new()).unwrap_err();
    assert!(
        error.to_string().ends_with("it is for shard 1/3"),
        "{error}"
    );

    for path in [copy(&sample("shard-2"), folder.path()), new] {
        search(&plain(8), &shard(&path, 3).with_sibling(sample("shard-1")));
        let Ok(Outcome::Search(found)) = merged(path) else {
            panic!("the shards are one search");
        };
        assert_eq!((found.proved, found.sequences), (true, longest(8)));
    }
    // Their bound of 33 is below the heuristic's.
    search(&plain(8), &shard(&unlike, 3).with_bound(33));
    assert!(matches!(merged(unlike), Err(Error::Incomplete(_))));
}

#[test]
fn the_search_for_ten_goes_on_and_passes_a_spot_check() {
    let before = status(sample("n10"), 1).unwrap();
    let mut job = Job::from_bytes(&fs::read(sample("n10")).unwrap(), &Options::new()).unwrap();
    while job.done() < before.work().done + 1e-4 {
        let batch = job.hand_out(2e-5).unwrap();
        job.take_back(batch.search(|| false).unwrap()).unwrap();
    }
    let Ok(Outcome::Search(found)) = job.outcome() else {
        panic!("a search gives a search");
    };
    assert_eq!((found.longest, found.bound, found.proved), (61, 61, false));
    assert!(found.work.nodes > before.work().nodes);

    let options = SpotOptions {
        share: 0.002,
        seed: 0,
        simd: None,
    };
    let again = spot_check(&[sample("n10")], &options, &Control::new()).unwrap();
    assert!(again.done == 1.0 && again.nodes > 0);
}
