//! Reading a file whole, and a byte at a time.

use std::io::{self, Cursor, Read};

use cardsharp_table::{Format, Input, Options, Printer, Reader};
use make24::{Checker, Control};
use serde_json::{Value, json};

/// A pipe at its slowest.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let end = bytes.len().min(1);
        self.0.read(&mut bytes[..end])
    }
}

/// Options from words such as `grade hand=m.nums key=4,6/3,8`.
pub fn options(words: &str) -> Options {
    let option = |word: &str| {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let puzzle = |cards| json!({"cards": card_core::parse_cards(cards).unwrap()});
        let (name, value) = match name {
            "last" => ("target_last", json!(true)),
            "hand" => ("hand_column", json!(value)),
            "answer" => ("answer_column", json!(value)),
            "rows" => ("rows_key", json!(value)),
            "jsonl" => ("input_format", json!("jsonl")),
            "key" => (name, value.split('/').map(puzzle).collect()),
            _ if value.is_empty() => (name, json!(true)),
            _ => (name, json!(value)),
        };
        (name.to_owned(), value)
    };
    let words = words.split_whitespace().filter(|word| *word != "grade");
    serde_json::from_value(words.map(option).collect()).unwrap()
}

fn spelled(error: &cardsharp_table::Error) -> String {
    error.spell(|field| format!("--{}", field.replace('_', "-")))
}

/// A line for each row, and then any refusal.
pub fn read_input(words: &str, input: Input) -> String {
    let (mut options, answers) = (options(words), words.contains("grade"));
    options.only_puzzles = !answers;
    let mut lines = Vec::new();
    let read = || {
        let reader = Reader::open("file", input, &options)?;
        let grader = options.checker;
        let printer = Printer::new::<Checker>(Format::Jsonl, &[&reader.layout], spelled);
        for rows in reader {
            let rows = rows?;
            let out = printer.print(&grader, &rows, 0..rows.count(), &Control::new());
            let out = String::from_utf8(out.out).unwrap();
            lines.extend(out.lines().map(|line| shown(line, answers)));
        }
        Ok::<_, cardsharp_table::Error>(())
    };
    let refusal = read().err();
    lines.extend(refusal.map(|error| format!("refused: {}", spelled(&error))));
    lines.join("\n")
}

fn shown(line: &str, has_answer: bool) -> String {
    let row: Value = serde_json::from_str(line).unwrap();
    if let Some(error) = row["error"].as_str() {
        return error.to_owned();
    }
    let mut shown = format!("{} {}", row["cards"], row["target"]).replace('"', "");
    for (key, mark) in [("sample", '#'), ("question", 'Q')] {
        shown.extend(row.get(key).map(|number| format!(" {mark}{number}")));
    }
    if has_answer {
        shown += &format!(" {}", row["reason"].as_str().unwrap());
    }
    shown
}

pub fn read(words: &str, file: impl AsRef<[u8]>) -> String {
    read_input(words, Input::Held(file.as_ref().to_vec()))
}

/// Requires each file to give `expected`, with any line ends and however it arrives. In `expected`,
/// `...` stands for any text.
#[track_caller]
pub fn check(cases: &[(&str, &str, &str)]) {
    let mut failures = Vec::new();
    for &(words, file, expected) in cases {
        let trickle = Input::Stream(Box::new(Trickle(Cursor::new(file.into()))));
        let ends = ["\n", "\r\n", "\r", "\r\r\n"].map(|end| read(words, file.replace('\n', end)));
        let mut all = ends
            .into_iter()
            .chain([read_input(words, trickle)])
            .enumerate();
        let wrong = all.find(|(_, seen)| !matches(expected, seen));
        failures.extend(wrong.map(|(way, seen)| format!("{words} {file:?}, way {way}:\n{seen}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The same for files that are read whole, since their later rows matter.
#[track_caller]
pub fn check_whole(cases: &[(&str, &str, &str)]) {
    let failure = |&(words, file, expected): &(&str, &str, &str)| {
        let seen = read(words, file);
        (!matches(expected, &seen)).then(|| format!("{words} {file:?}:\n{seen}"))
    };
    let failures = Vec::from_iter(cases.iter().filter_map(failure));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

pub fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once("...") {
        None => pattern == text,
        Some((start, pattern)) => text.strip_prefix(start).is_some_and(|rest| {
            let line = rest.find('\n').unwrap_or(rest.len());
            (0..=line).any(|at| rest.get(at..).is_some_and(|rest| matches(pattern, rest)))
        }),
    }
}
