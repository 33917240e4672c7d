//! What each command prints and draws.

use insta::assert_snapshot;
use insta_cmd::assert_cmd_snapshot;

use super::{LOSER, WINNER};
use crate::support::cardsharp;

/// Snapshots the text and the JSON of each command, run from the root of the repository.
fn snapshot(cases: &[(&str, &str)]) {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    for (name, args) in cases {
        let mut command = cardsharp(&format!("deck {args}"));
        assert_cmd_snapshot!(*name, command.current_dir(root));
        assert_cmd_snapshot!(format!("{name}_json"), command.arg("--json"));
    }
}

#[test]
fn check() {
    let published = "check --input fixtures/deck/published.txt";
    snapshot(&[
        ("check_wins", &format!("check {WINNER}")),
        ("check_loses", &format!("check {LOSER}")),
        (
            "check_any_ace",
            "check 2 1 3 1 3 2 --ranks 3 --rule any-ace",
        ),
        ("check_file", published),
        ("check_file_uncovered", &format!("{published} --d 4")),
        ("check_file_covered", &format!("{published} --d 8")),
        (
            "check_file_stopped",
            &format!("{published} --d 4 --time-limit 0"),
        ),
    ]);
}

#[test]
fn a_narrow_terminal_gets_bands() {
    assert_cmd_snapshot!(cardsharp(&format!("deck check {LOSER}")).env("COLUMNS", "40"));
}

#[test]
fn complete() {
    snapshot(&[
        ("complete", "complete 8 6 5 7 8 6 3 7"),
        ("complete_warm_up", "complete"),
        ("complete_unwinnable", "complete 3 3 4 4 5 5 7 6 6 7 8 8"),
        ("complete_stopped", "complete --time-limit 0"),
    ]);
}

#[test]
fn count() {
    snapshot(&[
        ("count", "count"),
        ("count_order", "count 5 2 2 3 3 4 4 1 --rule any-ace"),
        (
            "count_stopped",
            "count --ranks 13 --copies 4 --memory-limit 1MB",
        ),
    ]);
}

#[test]
fn upstart() {
    snapshot(&[
        ("upstart", "upstart"),
        ("upstart_none", "upstart --ranks 4 --copies 1"),
        (
            "upstart_bounds",
            "upstart --ranks 12 --memory-limit 2MB --threads 1",
        ),
        ("upstart_d_wins", "upstart --d 4"),
        ("upstart_d_count", "upstart --d 3 --count --rule any-ace"),
        ("upstart_d_stopped", "upstart --d 3 --count --time-limit 0"),
    ]);
}

#[test]
fn kruskal() {
    snapshot(&[("kruskal", "kruskal --faces 10 --trials 20000 --seed 7")]);
}

#[test]
fn pictures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.svg");
    for (name, args, status) in [
        ("check_svg", "check 2 1 3 1 3 2 --ranks 3 --rule any-ace", 1),
        ("complete_svg", "complete J 3 A --ranks 11 --starts 2", 0),
    ] {
        let output = cardsharp(&format!("deck {args} --plot"))
            .arg(&path)
            .output();
        assert_eq!(output.unwrap().status.code(), Some(status));
        assert_snapshot!(name, std::fs::read_to_string(&path).unwrap());
    }
}
