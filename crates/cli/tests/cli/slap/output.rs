//! What each command prints.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

use crate::support::{cardsharp, json};

/// Snapshots a command's text and its JSON, without what differs from run to run.
fn both(name: &str, command: impl Fn() -> Command) {
    let filters = vec![
        (r"[\d,]+ nodes? in [\d.]+ seconds", "[cost]"),
        (r"(?m)cpu \(\w+\): [\d.]+ seconds$", "[effort]"),
        (
            r#""(nodes|seconds|cpu_seconds)":[\d.e+-]+"#,
            r#""$1":"[varies]""#,
        ),
        (r#""versions":\[[^\]]*\]"#, r#""versions":"[varies]""#),
        (
            r"about .* nodes and .* on (\d+ threads?) \(.* of",
            "about [n] nodes and [time] on $1 ([time] of",
        ),
        (r"after [\d.]+ s", "after [time]"),
        (r"version \d+\.\d+\.\d+", "version [version]"),
    ];
    insta::with_settings!({ filters => filters }, {
        assert_cmd_snapshot!(name, command());
        assert_cmd_snapshot!(format!("{name}_json"), command().arg("--json"));
    });
}

#[test]
fn single_commands() {
    for (name, arguments) in [
        ("check_slapped", "check 4 10 2 12 5"),
        ("check_unslapped", "check [1,2,1] --n 2"),
        ("check_other_rule", "check 5 -1 3 0 6 --blocks 3 --mod 3"),
        ("check_means", "check 0 5 1 4 --equal-mean"),
        ("check_abelian", "check 0 0 1 2 2 1 --abelian --min-block 2"),
        ("search", "search --n 6"),
        ("search_all", "search --n 3 --all --limit 3 --double-check"),
        ("search_range", "search --n 1..4"),
        (
            "search_other_rule",
            "search --cards 0,1,2,3 --equal-length --mod 4 --limit 2",
        ),
        ("search_max_length", "search --n 5 --max-length 9"),
        ("search_bound_too_high", "search --n 3 --bound 8"),
        ("search_bound_far_too_high", "search --n 3 --bound 9"),
        ("search_bound_too_low", "search --n 3 --bound 2"),
        (
            "search_from",
            "search --cards 1,2 --blocks 3 --from 1 2 2 1",
        ),
        ("count", "count --n 4"),
        (
            "count_cut_off",
            "count --cards 0,1,3,4 --blocks 3 --equal-length --max-length 5",
        ),
        ("count_stopped", "count --n 9 --time-limit 0"),
        ("hunt", "hunt --n 3 --time-limit 0 --from 1 3 2 3"),
        ("estimate", "estimate --n 5 --threads 2"),
        ("estimate_count", "estimate --n 5 --count --threads 1"),
    ] {
        both(name, || cardsharp(&format!("slap {arguments}")));
    }
}

#[test]
fn b_files() {
    assert_cmd_snapshot!(
        "search_b_file",
        cardsharp("slap search --n 1..7 --format bfile --quiet")
    );
    assert_cmd_snapshot!(
        "unproved_b_file",
        cardsharp("slap search --n 3..5 --format bfile --max-length 12")
    );
    assert_cmd_snapshot!(
        "count_b_file",
        cardsharp("slap count --n 3 --format bfile --quiet")
    );
}

#[test]
fn shards_status_and_merge() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |arguments: &str| {
        let mut command = cardsharp(&format!("slap {arguments}"));
        command.current_dir(folder.path());
        command
    };
    for (verb, index) in [("search", 1), ("search", 2), ("count", 1), ("count", 2)] {
        let arguments = format!("{verb} --n 3 --shard {index}/2 --checkpoint {verb}{index}");
        assert_eq!(json(&mut inside(&arguments), 0)["done"], 1.0);
    }
    both("shard", || {
        inside("search --n 3 --shard 1/2 --checkpoint search1")
    });
    both("status", || inside("status search1 count2"));
    both("merge_search", || inside("merge search2 search1"));
    both("merge_count", || inside("merge count1 count2"));
    both("spot_check", || {
        inside("spot-check search1 search2 --share 100%")
    });
    both("spot_check_count", || {
        inside("spot-check count2 --share 0.5 --seed 3")
    });
    both("spot_check_stopped", || {
        inside("spot-check count2 --time-limit 0")
    });
    both("merge_incomplete", || {
        inside("merge search1 search1 count2")
    });
}

#[test]
fn the_plot_is_labelled_and_logarithmic() {
    let folder = tempfile::tempdir().unwrap();
    json(
        cardsharp("slap count --n 5 --plot counts.svg").current_dir(folder.path()),
        0,
    );
    insta::assert_snapshot!(
        "plot",
        std::fs::read_to_string(folder.path().join("counts.svg")).unwrap()
    );
}

#[test]
fn a_long_sequence_wraps_with_its_marks() {
    let cards: Vec<String> = (0..30).map(|power| (1_i64 << power).to_string()).collect();
    assert_cmd_snapshot!(
        "check_wrapped",
        cardsharp(&format!("slap check {} 1073741823 7", cards.join(" ")))
    );
}

#[test]
fn a_slap_is_drawn_within_the_columns_given() {
    let mut check = cardsharp("slap check 1 2 4 8 16 32 63");
    let picture = String::from_utf8(check.env("COLUMNS", "10").output().unwrap().stdout).unwrap();
    assert!(
        picture.starts_with("1 2 4 8 16\n^^^^^^^^^^\n32 63\n^^ ~~\n"),
        "{picture}"
    );
}

#[test]
fn a_hunt_finds_the_longest_for_a_small_n() {
    let found = json(
        &mut cardsharp("slap hunt --n 4 --time-limit 0.5 --seed 7"),
        0,
    );
    assert_eq!(
        found["sequences"],
        json(&mut cardsharp("slap search --n 4"), 0)["sequences"]
    );
    assert_eq!(found["proved"], false);
}
