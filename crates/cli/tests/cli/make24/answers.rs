//! `check`, `deal` and `play`.

use insta::assert_snapshot;

use super::{fed, make24, shown, transcript};
use crate::support::{assert_refused, json};

#[test]
fn check() {
    assert_snapshot!(transcript(
        &[
            "check 8÷(3−8/3)=24 --hand 3 3 8 8",
            "check --hand 3,3,8,8 8/(3-8/3) --json",
            "check -1+5*5 --hand 1,5,5",
            "check ７×2×2−4 --hand 4,7,2,6",
            "check 6*34/11-1 --hand 6,34,11,1 --target 17 --json",
            "check 2**3*3*1 --hand 1,2,3,3 --json",
            "check 8/(3-8/3) --hand 3,3,8,8 --rules countdown",
            "check 4*6/(1-1) --hand 1,1,4,6",
            "check (4*6 --hand 4,6",
            "check 4*6 --hand 4,6 --strict",
            "check <answer>4*6</answer> --hand 4,6 --strict --json",
            "check <answer>4*6</answer>Or --hand 4,6 --final",
            "check 4*6 --hand 4,6 --thinking",
            "check impossible --hand 4,5 --json",
            "check - --hand 44,15,79 --target 49",
        ],
        "Steps:\n44-15=29\n79-29=49\n"
    ));
}

#[test]
fn deal() {
    assert_snapshot!(transcript(
        &[
            "deal --count 4 --seed 1",
            "deal --count 4 --seed 1 --threads 3 --format csv --quiet",
            "deal --count 2 --seed 2 --difficulty hard --deck standard --json",
            "deal --count 2 --seed 3 --rules countdown --deck countdown --targets 101..999",
            "deal --count 2 --seed 4 --hand-size 2 --targets -9..-1 --unique",
            "deal --count 2 --seed 5 --format html",
        ],
        ""
    ));
}

#[test]
fn dealt_puzzles_pass_grading_in_both_formats() {
    for format in ["jsonl", "csv"] {
        let args =
            format!("deal --count 300 --seed 6 --hand-size 3 --targets -20..20 --format {format}");
        let graded = fed(
            &mut make24("grade -"),
            &make24(&args).output().unwrap().stdout,
        );
        assert!(String::from_utf8_lossy(&graded.stderr).ends_with("300 rows: 300 correct\n"));
    }
}

#[test]
fn play() {
    let args = "play --deck 3,3,8,8 --seed 1";
    let moves = "hint\nhint\nhint\n3*8\n3**8\n8/(3-8/3)\nscore\nGive up\n8:(3-8:3)\nhelp\nquit\n";
    let game = shown(args, &fed(&mut make24(args), moves.as_bytes()));
    assert_snapshot!(game + &transcript(&["play --seed 1 --rounds 1", "play --seed 1"], "g\n"));
}

#[test]
fn an_empty_answer_is_a_no() {
    let verdict = json(make24("check --hand 1,2,3,4").arg(""), 1);
    assert_eq!(verdict["reason"], "no-answer");
}

#[test]
fn bad_input_is_refused() {
    for (args, cause) in [
        ("check 1+2", "--hand"),
        ("check --hand 3 3 8 8", "give the answer before --hand"),
        ("check 1+2 --hand 1,two", "`two` is not a card"),
        ("deal --deck 1,1,1,1", "no solvable puzzle"),
        ("deal --count 567 --unique", "only 566 different puzzles"),
        ("deal --count 1000001", "the limit is 1000000"),
        ("deal --format html --json", "different formats"),
        ("play --deck 1,1,1,1", "no solvable puzzle"),
        ("play --json", "no JSON"),
    ] {
        assert_refused(&mut make24(args), cause);
    }
}
