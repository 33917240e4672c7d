//! `steps`, `dataset`, and `solve` from part way.

use std::fs;

use insta::assert_snapshot;

use super::{make24, shown, transcript};
use crate::support::{assert_refused, json};

#[test]
fn steps() {
    assert_snapshot!(transcript(
        &[
            "steps 11-5=6 --hand 2,5,8,11",
            "steps - --hand 2,5,8,11",
            "steps - --hand 2,5,8,11 --json",
            "steps --hand 3 3 8 8 8/(3-8/3)",
            "steps 11-5=6;6*3=18 --hand 2,5,8,11",
            "steps 5-11=-6 --hand 2,5,8,11 --whole-steps",
            "steps pass --hand 2,5,8,11",
            "steps 1+2 --hand 1,2,3,4,5,6,7,8,9",
        ],
        "11+5=16, 16*8=128"
    ));
}

#[test]
fn solve_from_part_way() {
    assert_snapshot!(transcript(
        &[
            "solve -- 8/3 -3 4",
            "solve --target -32 --json -- 8/3,-3,4",
            "solve 0.5 Q",
            "solve 1/3 8 --all",
            "solve 1/0 8",
        ],
        ""
    ));
}

#[test]
fn dataset() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("own.txt"),
        "\u{feff}{numbers}\r\nto {target}\r\n",
    )
    .unwrap();
    let run = |flags: &str| {
        let args = format!("dataset --out . --format jsonl --seed 1 --split {flags}");
        let output = make24(&args).current_dir(&folder).output().unwrap();
        let rows = fs::read_to_string(folder.path().join("a.jsonl")).unwrap();
        shown(&args, &output)
            .replace(".\\\\", "./")
            .replace(".\\", "./")
            + &rows
            + "\n"
    };
    assert_snapshot!(String::from_iter([
        "a=2,b=1 --unsolvable 0.5 --sort",
        "a=2 --layout trl --prompt own.txt --hand-size 3..4 --targets 10..20 --rules countdown --shuffle --json",
        "a=560 b=7",
        "a=9 --time-limit 0",
    ].map(run)));
}

#[test]
fn a_refused_data_set_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b.parquet")).unwrap();
    fs::write(folder.path().join("own.txt"), "Use {numbers}.").unwrap();
    for (flags, cause) in [
        ("a=5,b=5", "it names a folder"),
        ("a=5,A=5", "`A` is named twice"),
        ("../a=5", "is not a plain name"),
        ("a=0", "is not a plain name"),
        ("a=1000001", "the limit is 1000000"),
        (
            "a=5 --unsolvable 2",
            "--unsolvable: give a share from 0 to 1",
        ),
        ("a=5 --unsolvable 0.5 --hand-size 7", "at most 6 cards"),
        ("a=5 --hand-size 3..99", "--hand-size"),
        ("a=5 --prompt own.txt --targets 1..9", "has no {target}"),
        ("a=5 --prompt absent.txt", "--prompt: cannot read"),
    ] {
        let mut command = make24(&format!("dataset --out . --split {flags}"));
        assert_refused(command.current_dir(&folder), cause);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{flags}");
    }
}

#[test]
fn parquet_is_the_same_on_any_threads_and_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str, status| {
        json(
            make24(&format!("dataset --seed 2 {flags}")).current_dir(&folder),
            status,
        )
    };
    let files = [1, 3].map(|threads| {
        run(
            &format!("--out {threads} --split a=560 --threads {threads}"),
            0,
        );
        fs::read(folder.path().join(format!("{threads}/a.parquet"))).unwrap()
    });
    assert_eq!(files[0], files[1]);
    assert_eq!(
        run("--out 2 --split a=6 --exclude 1/a.parquet", 0)["splits"][0]["rows"],
        6
    );
    let mut more = make24("dataset --out 2 --split a=7 --exclude 1/a.parquet");
    assert_refused(more.current_dir(&folder), "566");
}
