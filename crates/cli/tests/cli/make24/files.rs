//! `grade` and `solve --input`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{fed, make24, transcript};

const CLASS: &str = include_str!("../../../../../fixtures/make24/class.csv");
const RESPONSES: &str = include_str!("../../../../../fixtures/make24/responses.jsonl");
const HANDS: &str = include_str!("../../../../../fixtures/make24/hands.txt");

/// The rows printed, the exit status and stderr.
fn run(args: &str, input: &[u8]) -> (Vec<Value>, i32, String) {
    let output = fed(&mut make24(args), input);
    let lines = String::from_utf8(output.stdout).unwrap();
    let rows = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let stderr = String::from_utf8(output.stderr).unwrap();
    (rows.collect(), output.status.code().unwrap(), stderr)
}

#[test]
fn outputs() {
    assert_snapshot!(
        [
            transcript(
                &[
                    "grade -",
                    "grade - --format csv",
                    "grade - --format csv --keep student --bom --quiet"
                ],
                CLASS
            ),
            transcript(
                &[
                    "grade - --keep id,target",
                    "grade - --format csv --rules countdown"
                ],
                RESPONSES
            ),
            transcript(
                &["solve --input -", "solve --input - --all --format csv"],
                HANDS
            ),
        ]
        .concat()
    );
}

#[test]
fn marks_keep_the_separator_that_came_in() {
    let file = b"Name;Make 24 from 4 6\nAnn;4*6\n";
    let output = fed(&mut make24("grade - --marks --format csv"), file);
    let expected = "Name;Make 24 from 4 6;score;out_of;error\nAnn;1;1;1;\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}

#[test]
fn every_form_of_a_table_is_read_alike() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    let mut files: Vec<(&str, Vec<u8>)> = vec![
        ("", b"cards;target;answer\r\n3 4 5;17;3\xd74+5\r\n".into()),
        (
            "",
            utf16(
                "\u{feff}cards\ttarget\tanswer\r\n3 4 5\t17\t3×4+5\r\n",
                u16::to_le_bytes,
            ),
        ),
        (
            "--encoding utf-16be",
            utf16("cards,target,answer\n3 4 5,17,3×4+5\n", u16::to_be_bytes),
        ),
    ];
    files.extend([
        ("", "\u{feff}NUMS, Target , Model Answer\n\"[3, 4, 5]\", 17.0, \"3×4+5\""),
        ("", "sep=;\nPuzzles\n;;\nHand;Goal;Answer\n\n3,4,5;17,00;3×4+5\n;;\n"),
        ("", "Week 3, room 2\rcards|target|answer|\r3 4 5|17|3×4+5|\r"),
        ("", "Card 1,Card 2,Card 3,Card 4,target,answer\n3,4.0,5,,17,3×4+5\n"),
        ("", "a,b,c,target,solution,answer\n3,4,5,17,none,\"Try \"\"this\"\":\n3×4+5\"\n"),
        ("--hand-column 1..3 --target-column 4 --answer-column 5 --no-header", "3,4,5,17,3×4+5\n"),
        ("--hand-column 2 --answer-column 1 --no-header --target-last", "3×4+5\t3,4,5,17\n"),
        ("--hand-column x,y,z --answer-column 4 --target 17", "x,y,z,w\n3,4,5,3×4+5\n"),
        ("--hand-column input --target-last", r#"{"input": "3,4,5,17", "output": "3×4+5"}"#),
        ("--hand-column meta.n --target-column meta.t", r#"{"meta": {"n": [3,4,5], "t": 17}, "answer": "3×4+5"}"#),
        ("", "\n{\"nums\": [\"3\", 4.0, \"5\\u2665\"], \"target\": \"17\", \"answer\": \"3\\u00d74+5\"}\r\n\r\n"),
        ("", "[\n {\n  \"cards\": [3, 4, 5],\n  \"target\": 17,\n  \"answer\": \"3×4+5\", \"note\": \"}\\\"\"\n }\n]\n"),
        ("", "{\n \"cards\": [3, 4, 5],\n \"target\": 17,\n \"answer\": \"3×4+5\"\n}\n"),
        ("", r#"{"name": "x", "data": [{"cards": "3 4 5", "target": 17, "answer": "3×4+5"}], "n": 1}"#),
    ].map(|(flags, text)| (flags, text.into())));
    for (flags, file) in files {
        let (rows, status, stderr) = run(&format!("grade - {flags}"), &file);
        let seen = Vec::from_iter(
            rows.iter()
                .map(|row| json!([row["row"], row["cards"], row["target"], row["extracted"]])),
        );
        let expected = vec![json!([1, [3, 4, 5], 17, "3×4+5"])];
        assert_eq!(
            (seen, status),
            (expected, 0),
            "{}: {stderr}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn every_form_of_a_list_of_hands_is_read_alike() {
    for (flags, file) in [
        ("", "# two hands\n3 3 8 8\n\n1,2,J,Q\n"),
        ("", "[3, 3, 8, 8]\n[1, 2, 11, 12]\n"),
        ("", "[[3, 3, 8, 8], [1, 2, 11, 12]]\n"),
        ("", "[[3, 3, 8, 8],\n [1, 2, 11, 12]]\n"),
        ("", "[\"3 3 8 8\", \"A 2 J Q\"]"),
        ("", "Cards\n3,3,8,8\n\"1, 2, 11, 12\"\n"),
        ("", "Puzzles\nRank,Puzzles\n1,3 3 8 8\n2,1 2 11 12\n"),
        ("--target-last", "3 3 8 8\t24\n1 2 11 12\t24\n"),
        ("--no-header --hand-column 1", "3 3 8 8\t1\n1 2 11 12\t2\n"),
    ] {
        let (rows, status, stderr) = run(&format!("solve --input - {flags}"), file.as_bytes());
        let hands = Value::from_iter(rows.iter().map(|row| row["cards"].clone()));
        assert_eq!(
            (hands, status),
            (json!([[3, 3, 8, 8], [1, 2, 11, 12]]), 0),
            "{file}: {stderr}"
        );
    }
}

#[test]
fn targets_are_read_as_spreadsheets_show_them() {
    let (rows, ..) = run(
        "solve --input -",
        "cards;target\n1;1,250\n1;1\u{a0}000\n1;-3E+00\n1;２４\n1;1,000\n1;1,25\n1;1.2E+12\n"
            .as_bytes(),
    );
    let targets = Value::from_iter(rows.iter().map(|row| row["target"].clone()));
    assert_eq!(targets, json!([1250, 1000, -3, 24, null, "5/4", null]));
}

#[test]
fn a_bad_row_costs_only_itself() {
    let huge = format!(
        "{{\"nums\": [4, 6], \"answer\": \"{}\"}}",
        "1".repeat(33 << 20)
    );
    let (csv, good) = ("4 6,24,4*6", r#"{"nums": [4, 6], "answer": "4*6"}"#);
    for (head, good, bad, cause) in [
        (
            "hand,target,answer",
            csv,
            "4 six,24,4*6",
            "`six` is not a card",
        ),
        ("hand,target,answer", csv, "4,6,24,4*6", "needs quotes"),
        ("hand,target,answer", csv, "4 6,,4*6", "the target is empty"),
        (
            "hand,target,answer",
            csv,
            "4 6,1.000,4*6",
            "before thousands or before decimals",
        ),
        ("hand,target,answer", csv, "\"1,000 4\",24,4*6", "thousands"),
        ("hand,target,answer", csv, "4 6,24,\"4*6", "never closed"),
        (
            "hand,target,answer",
            "4 6,24,\"4*6\"",
            "4 6,24,\"4*6",
            "never closed",
        ),
        ("", good, r#"{"nums": [4, 6], "answer": "#, "not valid JSON"),
        (
            "",
            good,
            r#"{"nums": [4, -6], "answer": "4*6"}"#,
            "out of range",
        ),
        ("", good, r#"{"nums": [4, 6], "answer": true}"#, "not text"),
        ("", good, r#"{"nums": [4, 6]}"#, "--answer-column"),
        (
            "",
            r#"{"nums": [7], "target": 7, "answer": 7}"#,
            good,
            "the target is missing",
        ),
        ("", good, &huge, "longer than 32 MiB"),
    ] {
        let (rows, status, _) = run(
            "grade -",
            format!("{head}\r\n{good}\r\n{bad}\r\n{good}\r\n").as_bytes(),
        );
        let seen = Vec::from_iter(
            rows.iter()
                .map(|row| json!([row["row"], row["correct"], row["line"]])),
        );
        assert_eq!(
            seen,
            [
                json!([1, true, null]),
                json!([2, null, 3]),
                json!([3, true, null])
            ],
            "{cause}"
        );
        assert!(
            status == 2 && rows[1]["error"].as_str().unwrap().contains(cause),
            "{}",
            rows[1]
        );
    }
    let (rows, status, _) = run("grade -", format!("[{good}, {good}").as_bytes());
    assert_eq!((rows.len(), status), (3, 2));
}

#[test]
fn a_file_with_two_readings_or_none_is_refused() {
    for (args, file, cause) in [
        (
            "solve --input -",
            r#"{"input": "1,2,3", "output": "6"}"#,
            "--target-last",
        ),
        ("solve --input -", "input\n1,2,3\n", "--hand-column input"),
        ("solve --input -", "1 2 3 4\t24\n", "--target-last"),
        ("solve --input -", "cards,nums\n1,2\n", "--hand-column"),
        (
            "solve --input - --hand-column 1",
            "1 2 3 4,5\n2 3 4 5,6\n",
            "--no-header",
        ),
        (
            "grade -",
            "cards,answer,response\n4 6,4+6,4*6\n",
            "--answer-column",
        ),
        ("grade -", "4 6,4*6\n", "--no-header"),
        (
            "grade - --keep id",
            "cards,answer\n4 6,4*6\n",
            "--keep names `id`",
        ),
        ("grade -", "\n", "is empty"),
        ("grade -", "PK\x03\x04", "not text"),
        ("grade no-such-file", "", "cannot read no-such-file"),
        ("solve 1 2 --format csv", "", "cannot be used with"),
    ] {
        let (rows, status, stderr) = run(args, file.as_bytes());
        assert!(
            rows.is_empty() && status == 2 && stderr.contains(cause),
            "{file}: {stderr}"
        );
    }
}

#[test]
fn rows_keep_their_order_across_batches_and_threads() {
    let lines =
        (0..20_000).map(|n| format!("{{\"nums\":[{n},1],\"target\":{n},\"answer\":\"{n}*1\"}}\n"));
    let (rows, status, _) = run("grade - --threads 4", String::from_iter(lines).as_bytes());
    assert_eq!((rows.len(), status), (20_000, 0));
    for (n, row) in rows.iter().enumerate() {
        assert!(
            row["row"] == n + 1 && row["target"] == n && row["correct"] == true,
            "{row}"
        );
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let good = r#"{"nums": [4, 6], "answer": "4*6"}"#;
    for (args, lines) in [
        (
            "grade - --input-format jsonl",
            &["", "{", good, "{}", good][..],
        ),
        ("grade -", &[good, good]),
        ("grade -", &["cards,answer\n4 6,4*6", "4 6,4*6"]),
        ("solve --input -", &["4 6", "3 8"]),
    ] {
        let mut command = make24(args);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        for (number, line) in (1..).zip(lines) {
            stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
            let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
            assert_eq!(reply["row"], number);
            assert_eq!(reply["error"].is_null(), line.len() > 2, "{reply}");
        }
        drop(stdin);
        assert!(replies.next().is_none());
        child.wait().unwrap();
    }
}

#[test]
fn a_closed_output_ends_the_work_while_the_input_stays_open() {
    let mut command = make24("grade - --input-format jsonl");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::null()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // A child of another test may hold the pipe for a moment, so one line may not be enough.
    let status = loop {
        let _ = stdin.write_all(b"{}\n");
        std::thread::sleep(std::time::Duration::from_millis(20));
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
    };
    assert_eq!(status.code(), Some(141));
}

#[test]
fn a_time_limit_leaves_an_unbroken_run_of_rows() {
    let hands = "4 6\n".repeat(50) + &"1 2 3 5 7 11 13\n4 6\n".repeat(20_000);
    let (rows, status, notes) = run(
        "solve --input - --all --target 9973 --time-limit 0.3 --threads 4",
        hands.as_bytes(),
    );
    assert_eq!(status, 3);
    assert!(
        notes.contains("the rest of the file was not read"),
        "{notes}"
    );
    for (number, row) in (1..).zip(&rows) {
        assert!(
            row["row"] == number && row["solvable"].is_boolean(),
            "{row}"
        );
    }
}

#[test]
fn errors_name_their_lines_far_into_a_file_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let good = r#"{"nums": [4, 6], "answer": "4*6"}"#;
        let block = format!("{good}{end}{end}").repeat(999) + "{" + end + end;
        let (rows, status, _) = run("grade - --threads 3", block.repeat(5).as_bytes());
        let lines = Vec::from_iter(rows.iter().filter_map(|row| row["line"].as_u64()));
        assert_eq!((rows.len(), status), (5000, 2));
        assert_eq!(lines, [1999, 3999, 5999, 7999, 9999]);

        let list = [
            "[",
            &format!("{good},"),
            "{",
            r#""nums": [4, 6]},"#,
            "{},",
            good,
            "]",
        ];
        let table = ["cards,answer", "4 6,\"4*6", "=24\"", "", "?,4*6", "4 6,4*6"];
        for (file, expected) in [(&list[..], &[3, 5][..]), (&table, &[5])] {
            let (rows, ..) = run("grade -", file.join(end).as_bytes());
            let lines = Vec::from_iter(rows.iter().filter_map(|row| row["line"].as_u64()));
            assert_eq!(lines, expected, "{file:?} with {end:?}");
            assert_eq!(rows.last().unwrap()["correct"], true);
        }
    }
}
