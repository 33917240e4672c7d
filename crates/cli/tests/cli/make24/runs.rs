//! Comparing two runs, and finding leaks between two files.

use insta::assert_snapshot;

use super::{fed, make24, shown};

const FILES: [(&str, &str); 5] = [
    (
        "a.csv",
        "nums,response\n4 6,4*6\n4 6,4+6\n3 8,3+8\n1 2 12,1+2+12\n2 12,2*12\n",
    ),
    (
        "b.csv",
        "cards,reply\n6 4,6*4\n8 3,8*3\n12 1 2,12*1*2\n1 1,1+1\n",
    ),
    (
        "test.jsonl",
        "{\"nums\": [6, 4], \"target\": 10}\n{\"nums\": [8, 3], \"target\": 24}\n{\"nums\": [5, 5], \"target\": 24}\n",
    ),
    ("two.csv", "first,second\n4 6,2 12\n"),
    ("other.csv", "nums,response\n9 9,9+9\n"),
];

fn among_files(runs: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |args: &&str| shown(args, &fed(make24(args).current_dir(folder.path()), b""));
    runs.iter().map(run).collect()
}

#[test]
fn compare() {
    assert_snapshot!(among_files(&[
        "compare a.csv b.csv",
        "compare a.csv b.csv --json --quiet",
        "compare a.csv b.csv --group-by hand-size --quiet",
        "compare a.csv other.csv --quiet",
        "grade b.csv --summary --group-by level --format csv --quiet",
    ]));
}

#[test]
fn overlap() {
    assert_snapshot!(among_files(&[
        "overlap a.csv test.jsonl",
        "overlap a.csv test.jsonl --target 10 --json --quiet",
        "overlap a.csv two.csv --hand-column second",
        "overlap a.csv two.csv --hand-column third",
        "overlap a.csv missing",
    ]));
}
