//! Reading a file whole, and a byte at a time.

use std::io::{self, Cursor, Read};

use cardsharp_table::{Format, Grader, Input, Options, Printer, Reader};
use make24::{Control, Rules};
use serde_json::Value;

/// A pipe at its slowest.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let end = bytes.len().min(1);
        self.0.read(&mut bytes[..end])
    }
}

/// Options from words such as `grade hand=m.nums`.
pub fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split_whitespace() {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let field = Some(value.to_owned());
        match name {
            "grade" => options.answers = true,
            "last" => options.target_last = true,
            "hand" => options.hand_column = field,
            "answer" => options.answer_column = field,
            "rows" => options.rows_key = field,
            "sheet" => options.sheet = field,
            "target" => options.target = value.parse().ok(),
            "jsonl" => options.input_format = Some(cardsharp_table::InputFormat::Jsonl),
            _ => panic!("{word}"),
        }
    }
    options
}

/// A line for each warning and each row, or else the refusal.
pub fn read_input(words: &str, input: Input) -> String {
    let options = options(words);
    let mut lines = Vec::new();
    let read = || {
        let mut reader = Reader::open("file", input, &options)?;
        let (layout, grader) = (reader.layout().clone(), Grader::new(&options));
        let rules = Rules::new(options.target.unwrap_or(24.into())).unwrap();
        let printer = Printer::new(&grader, rules, Format::Jsonl, &layout, false);
        lines.extend(layout.warnings().iter().map(|it| format!("warning: {it}")));
        while let Some(batch) = reader.batch()? {
            let out = printer.print(&layout, &batch, 0..batch.len(), &Control::new());
            let out = String::from_utf8(out.out).unwrap();
            lines.extend(out.lines().map(|line| shown(line, options.answers)));
        }
        Ok::<_, cardsharp_table::Error>(())
    };
    let refusal = read().err();
    lines.extend(refusal.map(|error| format!("refused: {error}")));
    lines.join("\n")
}

fn shown(line: &str, has_answer: bool) -> String {
    let row: Value = serde_json::from_str(line).unwrap();
    if let Some(error) = row["error"].as_str() {
        return error.to_owned();
    }
    let mut shown = format!("{} {}", row["cards"], row["target"]);
    if let Some(sample) = row.get("sample") {
        shown += &format!(" #{sample}");
    }
    if has_answer {
        shown += &format!(" {}", row["reason"].as_str().unwrap());
    }
    shown
}

pub fn read(words: &str, file: impl AsRef<[u8]>) -> String {
    read_input(words, file.as_ref().to_vec().into())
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

pub fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once("...") {
        None => pattern == text,
        Some((start, pattern)) => text.strip_prefix(start).is_some_and(|rest| {
            let line = rest.find('\n').unwrap_or(rest.len());
            (0..=line).any(|at| rest.get(at..).is_some_and(|rest| matches(pattern, rest)))
        }),
    }
}
