//! Any bytes are read or refused, each row is printed as JSON objects, and a file that is graded
//! whole has a cell for each column. The first byte chooses the options.
#![no_main]

use cardsharp_table::{CardLines, Format, Input, Options, Printer, Reader, grade_file};
use libfuzzer_sys::fuzz_target;
use make24::{Checker, Control, Rules};
use serde_json::json;

fn options(flags: u8) -> Options {
    let mut options = match (flags >> 2) % 8 {
        1 => json!({"input_format": "jsonl"}),
        2 => json!({"rows_key": "data"}),
        3 => json!({"hand_column": "1..2", "answer_column": "3"}),
        4 => json!({"hand_column": "m.nums", "answer_column": "ys.0"}),
        5 => json!({"keep": ["1"], "group_by": "2"}),
        6 => json!({"separator": " "}),
        7 => json!({"key": [{"cards": [4, 6]}, {"cards": [3, 8]}], "marks": true}),
        _ => json!({}),
    };
    options["target_last"] = (flags & 2 != 0).into();
    options["no_header"] = (flags & 32 != 0).into();
    serde_json::from_value(options).unwrap()
}

fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else {
        return;
    };
    if let Ok(mut lines) = CardLines::open("file", Input::Held(file.into())) {
        while let Ok(Some(_)) = lines.row() {
            assert!(lines.line <= file.len() as u64);
        }
    }
    let mut options = options(flags);
    if let Ok(graded) = grade_file("file", file.to_vec(), &options, &Rules::default()) {
        let width = graded.columns.len();
        for row in &graded.rows {
            assert_eq!(row["cells"].as_array().unwrap().len(), width);
        }
    }
    options.only_puzzles = flags & 1 != 0;
    let Ok(reader) = Reader::open("file", Input::Held(file.into()), &options) else {
        return;
    };
    let (layout, grader) = (reader.layout.clone(), options.checker);
    assert!(!layout.describe().is_empty());
    let printer = Printer::new::<Checker>(Format::Jsonl, &[&layout], ToString::to_string);
    for rows in reader.map_while(Result::ok) {
        let tally = printer.print(&grader, &rows, 0..rows.count(), &Control::new());
        let json = tally.out;
        let lines = Vec::from_iter(json.split_inclusive(|&byte| byte == b'\n'));
        assert!(lines.len() >= rows.count());
        for line in lines {
            serde_json::from_slice::<&serde_json::value::RawValue>(line).unwrap();
        }
    }
});
