//! Stopping, resuming and refusing.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use slap_search::{Control, Error, Event, Options, Rules, Shard, Stop, count};
use tempfile::tempdir;

use crate::{exact, forged, plain, saved_in, search, squares, stopped};

#[test]
fn a_search_that_is_stopped_again_and_again_gives_the_same_answer() {
    let modular = Rules::up_to(6).unwrap().with_modulus(41).unwrap();
    for rules in [plain(8), squares([0, 1, 2, 3]), modular] {
        let folder = tempdir().unwrap();
        let options = saved_in(&folder.path().join("run")).with_double_check(true);
        let (mut done, mut stops) = (0.0, 0);
        let found = loop {
            let control = Control::new().with_time_limit(Duration::from_millis(8 * stops));
            let found = slap_search::search(&rules, &options, &control).unwrap();
            assert!(found.work.done >= done - 1e-6);
            assert_eq!(found.proved, found.work.done == 1.0);
            if found.proved {
                break found;
            }
            assert_eq!(found.work.stopped, Some(Stop::TimeLimit));
            (done, stops) = (found.work.done, stops + 1);
        };
        assert_eq!(exact(&found), exact(&search(&rules, &Options::new())));
    }
}

#[test]
fn a_search_goes_on_past_an_earlier_maximum_length() {
    for rules in [plain(7), squares([0, 1, 2, 3])] {
        let folder = tempdir().unwrap();
        let options = saved_in(&folder.path().join("run"));
        for length in [10, 30] {
            let found = search(&rules, &options.clone().with_max_length(length));
            assert_eq!((found.longest, found.proved), (length, false));
        }
        assert_eq!(
            exact(&search(&rules, &options)),
            exact(&search(&rules, &Options::new()))
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    slap_search::search(&plain(6), &saved_in(&path), &stopped()).unwrap();
    let good = fs::read(&path).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let newer = String::from_utf8_lossy(&good).replacen("checkpoint 3", "checkpoint 7", 1);
    let cases = [
        (Vec::new(), "it is empty"),
        (b"{}".to_vec(), "not a cardsharp checkpoint"),
        (good[..28].to_vec(), "not a header"),
        (good[..good.len() - 1].to_vec(), "damaged: it holds"),
        (flipped, "checksum"),
        (newer.into_bytes(), "format version 7"),
        (
            forged(&good, |job| job["runs"][0]["scheme"]["margin"] = 30.into()),
            "does not cover",
        ),
        (
            forged(&good, |job| job["runs"][0]["pending"][0][1] = "11".into()),
            "not in the scheme",
        ),
        (
            forged(&good, |job| job["runs"][0]["witness"] = "9".into()),
            "does not fit",
        ),
        (
            forged(&good, |job| job["runs"] = serde_json::json!([])),
            "one run or two",
        ),
        (
            forged(&good, |job| job["rule"]["blocks"] = 1.into()),
            "blocks",
        ),
    ];
    for (bytes, cause) in cases {
        fs::write(&path, &bytes).unwrap();
        let error = slap_search::search(&plain(6), &saved_in(&path), &Control::new()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(fs::read(&path).unwrap() == bytes);
    }

    fs::write(&path, &good).unwrap();
    let sharded = saved_in(&path).with_shard(Shard::new(1, 2).unwrap());
    let others = [
        (
            slap_search::search(&plain(5), &saved_in(&path), &Control::new()).err(),
            "another rule",
        ),
        (
            slap_search::search(&plain(6), &sharded, &Control::new()).err(),
            "for shard 1/1",
        ),
        (
            count(&plain(6), &saved_in(&path), &Control::new()).err(),
            "a search, not a count",
        ),
    ];
    for (error, cause) in others {
        assert!(error.unwrap().to_string().contains(cause), "{cause}");
    }
    assert!(fs::read(&path).unwrap() == good);
}

#[test]
fn a_wrong_tally_fails_loudly() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    search(&plain(5), &saved_in(&path));
    let good = fs::read(&path).unwrap();
    let without_one = |job: &mut serde_json::Value| {
        job["runs"][0]["sequences"]
            .as_array_mut()
            .unwrap()
            .remove(1);
        job["runs"][0]["count"] = 110.into();
    };
    let slapped =
        |job: &mut serde_json::Value| job["runs"][0]["sequences"][1] = "111111111111111".into();
    for (bytes, double_check) in [
        (forged(&good, without_one), true),
        (forged(&good, slapped), false),
    ] {
        fs::write(&path, bytes).unwrap();
        let result = slap_search::search(
            &plain(5),
            &saved_in(&path).with_double_check(double_check),
            &Control::new(),
        );
        assert!(matches!(result, Err(Error::Disagreement(_))), "{result:?}");
    }
}

#[test]
fn a_file_in_use_is_refused_and_its_bound_wins() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    slap_search::search(&plain(6), &saved_in(&path), &stopped()).unwrap();
    let (sender, results) = mpsc::channel();
    let second = saved_in(&path);
    let options = saved_in(&path).with_bound(22).with_listener(move |event| {
        if matches!(event, Event::Resumed { .. }) {
            sender
                .send(slap_search::search(&plain(6), &second, &Control::new()))
                .unwrap();
        }
    });
    assert_eq!(search(&plain(6), &options).bound, 21);
    assert!(matches!(results.try_recv(), Ok(Err(Error::InUse(_)))));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_good_checkpoint() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    slap_search::search(&plain(6), &saved_in(&path), &stopped()).unwrap();
    let good = fs::read(&path).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join(".run.draft")).unwrap();
    let result = slap_search::search(&plain(6), &saved_in(&path), &Control::new());
    assert!(
        matches!(&result, Err(Error::Io { source, .. }) if source.kind() == std::io::ErrorKind::StorageFull),
        "{result:?}"
    );
    assert!(fs::read(&path).unwrap() == good);
    assert!(search(&plain(6), &saved_in(&path)).proved);
}
