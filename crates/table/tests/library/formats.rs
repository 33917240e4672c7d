//! Workbooks, Parquet and gzip.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use cardsharp_table::Input;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{matches, read, read_input};

fn path(name: &str) -> PathBuf {
    [
        env!("CARGO_MANIFEST_DIR"),
        "../../fixtures/make24/files",
        name,
    ]
    .iter()
    .collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn files_are_read_as_their_tools_wrote_them() {
    let plain = read("grade", fs::read(path("../responses.jsonl")).unwrap());
    for (words, name, expected) in [
        (
            "grade",
            "verl.parquet",
            "[2,3,4] 10 #0 correct\n[2,3,4] 10 #1 wrong-value\n[44,15,79] 50 #0 no-answer\n[44,15,79] 50 #1 correct",
        ),
        ("", "verl.parquet", "[2,3,4] 10\n[44,15,79] 50"),
        (
            "grade",
            "frame.parquet",
            "[3,3,8,8] 24 correct\n[1,2,3,4] 10 no-answer\nline 3: the hand is empty",
        ),
        (
            "grade",
            "class.xlsx",
            "[3,3,8,8] 24 correct\n[1,2,3,4] 10 correct\n[1,2,3,4] 10 wrong-value\nline 9: the target `2024-01-24`...",
        ),
        ("grade sheet=old", "class.xlsx", "[4,6] 24 correct"),
        (
            "",
            "two-sheets.xlsx",
            "refused: ...sheet `A`...sheet `B`...: choose with --sheet",
        ),
        ("sheet=B", "two-sheets.xlsx", "[3,8] 24"),
        ("sheet=C", "two-sheets.xlsx", "refused: ...among `A`, `B`"),
        ("grade", "responses.jsonl.gz", &plain),
        ("grade", "odd-types.parquet", "[4,6] 24 correct"),
        (
            "grade",
            "odd-cells.xlsx",
            "line 2: the answer `2026-08-04` has become a date...\n[4,6] 24 correct",
        ),
    ] {
        let seen = read_input(words, Input::File(File::open(path(name)).unwrap()));
        assert!(matches(expected, &seen), "{words} {name}:\n{seen}");
        assert_eq!(read(words, fs::read(path(name)).unwrap()), seen);
    }
    let utf16 = "\u{feff}cards;answer\r\n4 6;4×6\r\n".encode_utf16();
    let utf16 = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
    assert_eq!(read("grade", gzipped(&utf16)), "[4,6] 24 correct");
}

#[test]
fn a_damaged_file_is_an_error_and_no_panic() {
    for name in ["verl.parquet", "two-sheets.xlsx", "responses.jsonl.gz"] {
        let whole = fs::read(path(name)).unwrap();
        let seen = read("grade", &whole[..whole.len() - 30]);
        assert!(
            seen.lines().last().unwrap().starts_with("refused: "),
            "{seen}"
        );
        for at in (4..whole.len()).step_by(whole.len() / 150) {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x15;
            assert!(!read("grade", damaged).is_empty(), "{name} at {at}");
        }
    }
}

#[test]
fn one_frame_has_one_result_whatever_saved_it() {
    let both = |puzzle| format!("{puzzle} #0 correct\n{puzzle} #1 wrong-cards");
    let puzzles = ["[3,3,8,8] 24", "[1,2,3,4] 10", "[1,2,3,9] 15/2"];
    let each = |reasons: [&str; 3]| [0, 1, 2].map(|at| format!("{} {}", puzzles[at], reasons[at]));
    let (mut count, mut failures) = (0, Vec::new());
    for entry in fs::read_dir(path("frames")).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_name().unwrap().to_str().unwrap();
        let (words, expected) = match name.split('.').next().unwrap() {
            "text" => (
                "grade",
                each(["correct", "no-answer", "correct"]).join("\n"),
            ),
            "chat" => (
                "grade",
                each(["no-answer", "correct", "correct"]).join("\n"),
            ),
            "samples" => ("grade", puzzles.map(both).join("\n")),
            "class" => (
                "grade",
                "[3,3,8,8] 24 Q1 correct\n[1,2,3,4] 10 Q2 wrong-value\n\
                 [3,3,8,8] 24 Q1 no-answer\n[1,2,3,4] 10 Q2 correct"
                    .to_owned(),
            ),
            _ => ("", "[3,3,8,8] 24\n[1,2,3,4] 24\n[1,2,3,9] 24".to_owned()),
        };
        let seen = read_input(words, Input::File(File::open(&file).unwrap()));
        failures.extend((seen != expected).then(|| format!("{name}:\n{seen}")));
        count += 1;
    }
    assert!(failures.is_empty() && count > 60, "{}", failures.join("\n"));
}

#[test]
fn answers_that_loop_are_read_however_well_they_pack() {
    let row = format!(
        "{{\"nums\": [4, 6], \"answer\": \"{}\"}}\n",
        "wait, ".repeat(600_000)
    );
    let parquet = fs::read(path("odd-loops.parquet")).unwrap();
    for file in [gzipped(row.as_bytes()).repeat(6), parquet] {
        assert!(file.len() * 500 < 6 * row.len());
        assert_eq!(read("", file), ["[4,6] 24"; 6].join("\n"));
    }
}

#[test]
fn a_workbook_that_says_it_expands_too_far_is_refused() {
    let mut book = fs::read(path("two-sheets.xlsx")).unwrap();
    // The first entry of the zip file's directory has its unpacked size 24 bytes in.
    let entry = book.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    book[entry + 24..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    let seen = read("", book);
    assert!(
        matches("refused: ...500 times its size...", &seen),
        "{seen}"
    );
}
