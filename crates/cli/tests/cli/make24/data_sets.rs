//! Summaries, several files, and dealing a data set.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::Value;

use super::{fed, make24, shown, transcript};

const SAMPLES: &str = r#"{"model": "a", "source": "x", "nums": [4, 6], "outputs": ["4*6", "4+6", "<answer>6*4</answer>", ""]}
{"model": "b", "source": "y", "nums": [6, 4], "outputs": ["4+6", "(24)"]}
{"model": "b", "source": "y", "nums": [4, 6], "target": 10, "outputs": ["4+6", "8:3"]}
{"model": "b", "source": "y", "nums": [4, "x"], "outputs": []}
"#;

#[test]
fn summaries() {
    assert_snapshot!(transcript(
        &[
            "grade - --keep source --quiet",
            "grade - --keep outputs --format csv --strict",
            "grade - --summary --pass-at 1,2,3",
            "grade - --summary --pass-at 2,4 --group-by model --quiet",
            "grade - --summary --group-by model --format csv --quiet",
            "grade - --summary --group-by run",
        ],
        SAMPLES
    ));
}

/// Runs each of these among the fixtures.
fn among_fixtures(runs: &[&str]) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/make24");
    let run = |args: &&str| shown(args, &fed(make24(args).current_dir(folder), b""));
    runs.iter().map(run).collect()
}

#[test]
fn several_files() {
    assert_snapshot!(among_fixtures(&[
        "grade class.csv responses.jsonl",
        "grade class.csv class.csv --format csv --keep student --quiet",
        "grade class.csv responses.jsonl --summary --group-by file --quiet",
        "grade class.csv hands.txt --summary --quiet",
        "deal --count 2 --seed 1 --deck 1..100 --shuffle --exclude hands.txt class.csv",
        "deal --deck 1..1000000000",
        "grade class.csv responses.jsonl --format csv --quiet",
        "deal --seed 1 --exclude files/frames/hands.pandas.csv",
    ]));
}

#[test]
fn a_class() {
    assert_snapshot!(among_fixtures(&[
        "grade forms.csv --key hands.txt",
        "grade forms.csv --key hands.txt --format csv --keep name --final",
        "grade forms.csv --key hands.txt --marks --quiet",
        "grade forms.csv --key hands.txt --marks --format csv --quiet",
        "grade forms.csv --key hands.txt --summary --group-by question --format csv --quiet",
        "grade forms.csv",
        "grade class.csv --marks",
    ]));
}

#[cfg(feature = "formats")]
#[test]
fn packed_files() {
    assert_snapshot!(among_fixtures(&[
        "grade files/class.xlsx --format csv",
        "grade files/verl.parquet --keep extra_info.index",
        "solve --input files/responses.jsonl.gz",
    ]));
}

fn dealt(args: &str, input: &[u8]) -> Vec<Value> {
    let output = fed(&mut make24(args), input);
    assert!(output.status.success(), "{}", shown(args, &output));
    let lines = output.stdout.lines();
    Vec::from_iter(lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()))
}

#[test]
fn excluding_a_shuffled_set_leaves_the_rest_of_the_deal() {
    let deal = "deal --seed 3 --unique --deck 1..6 --hand-size 3 --targets 5..7";
    let all = dealt(&format!("{deal} --count 60"), b"");
    let first = fed(&mut make24(&format!("{deal} --count 25 --shuffle")), b"");
    let rest = dealt(&format!("{deal} --count 35 --exclude -"), &first.stdout);
    assert_eq!(rest, all[25..]);

    let shuffled = dealt(&format!("{deal} --count 60 --shuffle"), b"");
    assert_ne!(shuffled, all);
    for (mut shuffled, sorted) in shuffled.into_iter().zip(all) {
        shuffled["cards"]
            .as_array_mut()
            .unwrap()
            .sort_by_key(Value::as_i64);
        assert_eq!(shuffled, sorted);
    }
}

#[test]
fn a_file_to_exclude_must_be_read_whole() {
    for (file, cause) in [
        ("4 6\n4 x\n", "stdin, line 2: `x` is not a card"),
        ("6 4\n", "no solvable puzzle"),
    ] {
        let mut deal = make24("deal --deck 4 6 --hand-size 2 --exclude -");
        let output = fed(&mut deal, file.as_bytes());
        let shown = shown(file, &output);
        assert!(output.stdout.is_empty() && shown.contains(cause), "{shown}");
    }
}

#[test]
fn dealt_steps_are_a_correct_answer_by_the_rules_that_their_row_carries() {
    for flags in [
        "--deck standard --targets -9..30",
        "--rules countdown --targets 30..60",
    ] {
        let mut rows = String::new();
        for mut puzzle in dealt(&format!("deal --count 300 --seed 8 {flags}"), b"") {
            puzzle["answer"] = puzzle["steps"].clone();
            rows += &format!("{puzzle}\n");
        }
        let summary = dealt("grade - --summary", rows.as_bytes());
        assert_eq!(summary[0]["correct"], 300, "{flags}: {}", summary[0]);
        let is_countdown = summary[0]["rule"]["rules"] == "countdown";
        assert_eq!(is_countdown, flags.contains("countdown"));
    }
}

#[test]
fn a_long_deal_prints_at_once_and_ends_with_the_pipe() {
    let mut deal =
        make24("deal --count 1000000 --rules countdown --deck countdown --targets 101..999");
    let mut child = deal
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().starts_with("{\"cards\":["));
    assert!(child.wait().unwrap().success());
}
