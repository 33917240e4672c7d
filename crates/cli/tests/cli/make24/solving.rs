//! `solve`, `hands`, `odds` and `safe-deck`.

use insta::assert_snapshot;

use super::{make24, transcript};
use crate::support::{assert_refused, json};

#[test]
fn solve() {
    assert_snapshot!(transcript(
        &[
            "solve 3 3 8 8",
            "solve [3,3,8,8] --json",
            "solve AS 2h J q --all",
            "solve 2 4 6 8 --all --json",
            "solve 1 1 1 1",
            "solve 3 3 8 8 --whole-steps --json",
            "solve 4 7 --target -3",
            "solve 25 50 75 100 3 6 --rules countdown --target 952",
            "solve 1 2 3 4 5 6 7 8 --time-limit 0",
            "solve 1 2 3 4 5 6 7 8 --time-limit 0 --json",
        ],
        ""
    ));
}

#[test]
fn hands() {
    assert_snapshot!(transcript(
        &[
            "hands --deck 1,1,2,3,12",
            "hands --deck 1 1 1 1 8 --unsolvable",
            "hands --deck 1,1,1,1,8 --solvable",
            "hands --deck 1,1,1,1,8 --format csv",
            "hands --deck 1,1,1,1,8 --json",
            "hands --deck 1,3,8,9 --hand-size 3 --rules countdown",
            "hands --time-limit 0 --format csv",
        ],
        ""
    ));
}

#[test]
fn odds() {
    assert_snapshot!(transcript(
        &[
            "odds --deck tens",
            "odds --targets -1..3",
            "odds --targets 23..24 --whole-steps --format csv",
            "odds --deck 1,2,3,4,5 --targets 24..25 --json",
            "odds --deck countdown --hand-size 3 --rules countdown --targets 9000..9020",
        ],
        ""
    ));
}

#[test]
fn safe_deck() {
    assert_snapshot!(transcript(
        &[
            "safe-deck",
            "safe-deck --deck 3,3,8,8,1 --json",
            "safe-deck --target 100000",
        ],
        ""
    ));
}

#[test]
fn the_plot_is_labelled_for_any_range() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odds.svg");
    for (flags, label) in [
        ("", "easiest, 2: 99.54%"),
        ("--target 24", "24: 87.47%"),
        ("--targets 999999999999999990..1000000000000000000", "0.00%"),
    ] {
        json(make24(&format!("odds {flags} --plot")).arg(&path), 0);
        let svg = std::fs::read_to_string(&path).unwrap();
        assert!(svg.contains(label) && svg.contains("Target"), "{flags}");
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    for args in ["safe-deck --deck standard", "odds --targets 0..30", "hands"] {
        let run = |threads| json(&mut make24(&format!("{args} --threads {threads}")), 0);
        assert_eq!(run(1), run(5), "{args}");
    }
}

#[test]
fn bad_input_is_refused() {
    for (args, cause) in [
        ("solve 1 2 three", "`three` is not a card"),
        ("solve 1000000001 2", "the card 1000000001 is out of range"),
        ("solve []", "at least one card"),
        ("solve 1 2 3 4 5 6 7 8 9 10", "the limit here is 9"),
        ("solve 1 2 3 4 5 6 7 8 9 --all", "the limit here is 8"),
        ("solve 1 --target 2,5", "not a number such as"),
        ("odds --deck poker", "--deck takes pips"),
        ("odds --deck 1,2,3", "too small for a hand size of 4"),
        ("odds --targets 9..1", "empty"),
        ("odds --targets 0..2000000", "the limit is 1000001"),
        ("odds --plot no/such/folder.svg", "cannot write"),
        ("odds --format csv --json", "different formats"),
        ("hands --hand-size 9", "the limit here is 8"),
        ("safe-deck --hand-size 0", "at least one card"),
    ] {
        assert_refused(&mut make24(args), cause);
    }
}

#[test]
fn a_target_may_be_a_fraction() {
    for (args, solvable) in [
        ("solve 3 5 2 --target 15/2", true),
        ("solve 3 5 2 --target 7.5 --all", true),
        ("solve 3 5 2 --target 7.5 --whole-steps", false),
    ] {
        let found = json(&mut make24(args), i32::from(!solvable));
        assert_eq!(found["solvable"], solvable, "{args}");
        assert_eq!(found["rule"]["target"], "15/2");
    }
    let verdict = json(&mut make24("check (2-7)/2 --hand 2 2 7 --target -5/2"), 0);
    assert_eq!(verdict["correct"], true);
    for command in ["hands", "odds", "safe-deck", "deal"] {
        let args = format!("{command} --target 7.5");
        assert_refused(&mut make24(&args), "whole targets only");
    }
}

#[test]
fn operations_may_be_left_out() {
    assert_snapshot!(transcript(
        &[
            "solve 2 4 6 12 --operations +- --all",
            "solve 1 2 3 4 --operations +-",
            "solve 1 2 3 4 --operations +- --json",
            "check 1*2*3*4 --hand 1 2 3 4 --operations +-",
            "deal --count 2 --seed 1 --operations +-",
            "solve 1 2 --operations -",
        ],
        ""
    ));
}
