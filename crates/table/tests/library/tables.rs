//! Headers, the choice of fields, and CSV output.

use cardsharp_table::{Options, grade_file, write_row};
use make24::Rules;

use crate::support::{check, matches, read};

const RIGHT: &str = "[2,3,4] 10 correct";

#[test]
fn the_header_is_found_under_titles_and_over_merged_columns() {
    let files = [
        "Student,Cards,,,Target,Answer\nA,2,3,4,10,2*3+4",
        "Target;Answer;Cards;;;\n10;2*3+4;2;3;4;\n",
        "Cards,Unnamed: 1,Unnamed: 2,Target,Answer\n2,3,4,10,2*3+4\n",
        "Cards,Cards.1,Cards.2,Target,Answer\n2,3,4,10,2*3+4\n",
        "Cards,,Target,Answer\n2 3 4,7,10,2*3+4\n",
        "Student,Cards,,,Target,Answer\n,c1,c2,c3,,\nA,2,3,4,10,2*3+4\n",
        "Puzzles, answers\nCards,Target,Answer\n2 3 4,10,2*3+4\n",
        "Puzzles, answers,,,\n\nWeek 3\nName;Cards;Target;Answer\nA;2,3,4;10;2*3+4\n",
        "Cards, targets, answers, marks\nAnswer,Target,Cards\n2*3+4,10,2 3 4\n",
        "Puzzles,1\nTarget,10\nTarget,Cards,Answer\n10,2 3 4,2*3+4\n",
        "| Cards | Target | Answer |\n|:--|--:|:-:|\n| `2 3 4` | 10 | `2*3+4` |\n",
        "# Week 3\n\nCards | Target | Answer\n--- | --- | ---\n2, 3, 4 | 10 | 2*3+4\n",
        "```csv\ncards,target,answer\n2 3 4,10,2*3+4\ncards,target,answer\n```\n",
        "\"Cards\n(3)\", \"Target\",Your answer,Correct answer\n\"2, 3, 4\" ,10, \"2*3+4\",1\n",
    ];
    check(&files.map(|file| ("grade", file, RIGHT)));
}

#[test]
fn a_target_is_read_or_refused_but_never_missed() {
    for name in [
        "Target (1-100)",
        "target_num",
        "Target 1-100",
        "targetSum",
        "Goal [n]",
        "m.target",
    ] {
        check(&[(
            "grade",
            &format!("Cards,{name},Answer\n2 3 4,10,2*3+4\n"),
            RIGHT,
        )]);
    }
    let unclear = "Cards,Target score,Answer\n4 6,10,4*6\n";
    check(&[
        ("grade", unclear, "refused: ...--target-column..."),
        ("grade target=24", unclear, "[4,6] 24 correct"),
        ("", "cards,tgt\n4 6,24\n4 6,\n", "[4,6] 24\n[4,6] 24"),
        (
            "",
            "cards,Target (a),Target (b)\n4 6,1,2\n",
            "refused: ...--target-column",
        ),
        (
            "",
            "cards,target_model,hit_target\n4 6,small,true\n",
            "[4,6] 24",
        ),
    ]);
}

#[test]
fn a_broken_row_costs_only_itself() {
    check(&[(
        "grade",
        "cards,answer\n4 x,4*6\n4 6,\"4*6\n4 6,\"4+6\"\n\n4 6,\"4*6\n= 24\"\n4 6,\"4",
        "line 2: `x`...\nline 3: a quote is never closed\n[4,6] 24 wrong-value\n[4,6] 24 correct\nline 8: a quote is never closed",
    )]);
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let written = |cell: &str| {
        let mut out = Vec::new();
        write_row(&mut out, [cell]);
        String::from_utf8(out).unwrap().trim_end().to_owned()
    };
    for cell in [
        "=1+1",
        " @A1",
        "+24",
        "-1+5*5",
        "(24)",
        "( 2.5 )",
        "24-",
        "8:3",
        "1:2:3",
        "3 PM",
        "8/3",
        "8 / 3",
        "12-1-11",
        "2 2/3",
        "007",
        "1234567890123456",
        "1e5",
        "50%",
        "$24",
    ] {
        assert_eq!(written(cell), format!("'{cell}"));
    }
    for cell in [
        "24",
        "-3",
        "8.52",
        "0",
        "3 3 8 8",
        "7*2*2-4",
        "(1+2)*8",
        "2024-05-01",
        "Sam",
    ] {
        assert_eq!(written(cell), cell);
    }
    assert_eq!(written("x;=1+1;y"), "\"x;'=1+1;y\"");
    assert_eq!(written("x\t\"@y\n-z"), "\"x\t'\"\"@y\n'-z\"");
}

#[test]
fn graded_csv_is_graded_alike_again() {
    let file = "cards,rate,answer\n4 6,9%,\"4*6\n= 24\"\n24,,(24)\n3 8,,=3*8\n8 3,,8:3\n1 1,,1%\n";
    let grade = |file: &str| {
        grade_file("file", file.into(), &Options::default(), &Rules::default()).unwrap()
    };
    let first = grade(file);
    assert!(
        first.csv.contains("\n4 6,9%,\"4*6\n'= 24\",true,"),
        "{}",
        first.csv
    );
    assert!(first.csv.contains("\n1 1,,'1%,false,"), "{}", first.csv);
    assert_eq!(
        first.rows[1]["cells"],
        serde_json::json!(["24", "", "(24)"])
    );
    let second = grade(&first.csv);
    for (old, new) in first.rows.iter().zip(&second.rows) {
        assert_eq!(old["marks"], new["marks"]);
    }
    assert_eq!((second.summary.answers, second.summary.correct), (5, 3));
}

#[test]
fn an_answer_that_became_a_date_is_an_error() {
    for date in ["2026-08-04", "8/4/2026", " 04.08.2026", "4-Aug", "08:04:00"] {
        check(&[(
            "grade",
            &format!("cards,answer\n8 4,{date}\n"),
            "line 2: ...has become a date...",
        )]);
    }
    check(&[(
        "grade",
        "cards,target,answer\n2026 8 4,2014,2026-8-4\n",
        "...correct",
    )]);
}

#[test]
fn an_answer_in_another_encoding_is_an_error_and_never_a_verdict() {
    let mixed = ["cards,answer\n4 6,4×6\n".as_bytes(), b"4 6,4\xd76\n"].concat();
    let mac = b"cards,answer\n48 2,48\xd62\n".to_vec();
    let utf16 = Vec::from_iter(
        "cards,answer\n4 6,4×6\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for (words, file, expected) in [
        (
            "",
            &mixed,
            "[4,6] 24 correct\nline 3: ...not UTF-8...--encoding",
        ),
        (
            "encoding=utf-8",
            &mixed,
            "[4,6] 24 correct\nline 3: ...not UTF-8...--encoding",
        ),
        (
            "",
            &mac,
            "line 2: ...garbled...--encoding, such as macintosh",
        ),
        ("encoding=macintosh", &mac, "[48,2] 24 correct"),
        ("", &utf16, "refused: ...--encoding utf-16..."),
        ("encoding=utf-16", &utf16, "[4,6] 24 correct"),
    ] {
        let seen = read(&format!("grade {words}"), file);
        assert!(matches(expected, &seen), "{words}: {seen}");
    }
}
