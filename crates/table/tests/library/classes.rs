//! A row for each pupil, and a column for each question.

use cardsharp_table::grade_file;
use make24::Rules;

use crate::support::{check, check_whole, matches, options, read};

const BOTH: &str = "[3,3,8,8] 24 Q1 correct\n[1,2,3,4] 24 Q2 wrong-value";
const KEY: &str = "grade key=3,3,8,8/1,2,3,4";

#[test]
fn the_exports_of_forms_are_graded() {
    let [a, b] = ["Make 24 from 3 3 8 8", "Make 24 from 1 2 3 4"];
    let google =
        format!("Timestamp,Name,{a},{b}\n2026/01/05 9:30:01 AM GMT+1,Ann,8/(3-8/3),1+2+3+4\n");
    let quiz = format!(
        "Total score,{a},{a} [Score],{a} [Feedback],{b},{b} [Score]\n1.00 / 2,8/(3-8/3),1.00 / 1,,1+2+3+4,0.00 / 1\n"
    );
    let microsoft = format!(
        "ID;Name;Total points;{a};Points - {a};Feedback - {a};{b}\n1;Ann;12;8/(3-8/3);1;;1+2+3+4\n"
    );
    let numbered = "Class 7b, week 3\nName,Q1,Q2\nAnn,8/(3-8/3),1+2+3+4\n";
    check(&[
        ("grade", &google, BOTH),
        ("grade", &quiz, BOTH),
        ("grade", &microsoft, BOTH),
        (
            "grade",
            "Name,3 3 8 8,1 2 3 4\nAnn,8/(3-8/3),1+2+3+4\n",
            BOTH,
        ),
        ("grade key=1,2,3,4/3,3,8,8", &google, BOTH),
        (KEY, numbered, BOTH),
        (KEY, "Name,First,Second\nAnn,8/(3-8/3),1+2+3+4\n", BOTH),
        (KEY, "Name,Q1\nAnn,8-3\n", "[3,3,8,8] 24 Q1 wrong-cards"),
        (KEY, "Name,Q2\nAnn,1*2*3*4\n", "[1,2,3,4] 24 Q2 correct"),
        ("grade", numbered, "refused: ...give the puzzles with --key"),
        (
            "grade key=3,3,8,8",
            numbered,
            "refused: ...has no puzzle 2...",
        ),
        (
            "grade key=4,6/3,8",
            &google,
            "refused: ...has no puzzle 1...",
        ),
        (KEY, "Cards,Answer\n4 6,4*6\n", "refused: ...need no --key"),
        (
            "grade",
            "Cards,Your answer,Points - Your answer,Feedback - Your answer\n4 6,4*6,1,Or 6*4\n",
            "[4,6] 24 correct",
        ),
    ]);
    check_whole(&[(
        KEY,
        "Name,Q1,Q2\nBo,,no idea\nAnn,8/(3-8/3),1+2+3+4\n",
        &format!("...Q1 no-answer\n...Q2 no-answer\n{BOTH}"),
    )]);
}

#[test]
fn a_heading_gives_its_puzzle_or_is_refused() {
    for (heading, expected) in [
        (
            "1. Use 3, 3, 8 and 8 to make 22 (2 points)",
            "[3,3,8,8] 22...",
        ),
        ("MAKE 10 FROM 1, 2, 3 AND 4", "[1,2,3,4] 10..."),
        ("Question 1: 3 3 8 8", "[3,3,8,8] 24..."),
        ("Make 10: A 2 J Q", "[1,2,11,12] 10..."),
        ("Bilde 36 aus 3, 3, 8 und 8.", "[3,3,8,8] 36..."),
        ("用3、3、8、8算24", "[3,3,8,8] 24..."),
        ("[1, 2, 3] = 7.5", "[1,2,3] 15/2..."),
        ("Luvut 3, 3, 8 ja 8", "refused: ...two readings..."),
        ("Aufgabe 7: 3 3 8 8", "refused: ...two readings..."),
    ] {
        check(&[("grade", &format!("Name,\"{heading}\"\nAnn,3*8\n"), expected)]);
    }
}

#[test]
fn marks_come_back_with_the_separator_that_came_in() {
    let file = "Name;Q1;Q2\n=Ann;8/(3-8/3);1+2+3+4\nBo;2026-08-04;1*2*3*4\n";
    let graded = grade_file("file", file.into(), &options(KEY), &Rules::default()).unwrap();
    let start = "Name;Q1;Q2;score;out_of;error\n'=Ann;1;0;1;2;\nBo;;1;1;2;\"line 3: the answer";
    assert!(graded.csv.starts_with(start), "{}", graded.csv);
    assert_eq!(
        (graded.columns, graded.questions.len()),
        (vec!["Name".to_owned()], 2)
    );
    assert_eq!(graded.rows[0]["marks"][1]["answer"], "1+2+3+4");
}

#[test]
fn names_come_back_intact_in_any_encoding() {
    for (label, names, answer) in [
        ("windows-1251", &["Иван Петров", "Мария"][..], "4*6"),
        ("windows-1250", &["Łukasz Żółć", "Jiří Dvořák"], "4×6"),
        ("gbk", &["张伟", "王芳"], "4×6"),
        ("macintosh", &["José", "Zoë Müller"], "4*6"),
        ("windows-1252", &["José", "Zoë Müller"], "4×6"),
        ("windows-1252", &["Ann"], "4×6"),
    ] {
        let rows = String::from_iter(names.iter().map(|name| format!("{name},4 6,{answer}\r\n")));
        let text = format!("Name,Cards,Answer\r\n{rows}");
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        // The detector does not know Mac Roman.
        let guessed = (label != "macintosh").then(String::new);
        for words in guessed.into_iter().chain([format!("encoding={label}")]) {
            let bytes = encoding.encode(&text).0.into_owned();
            let graded = grade_file("file", bytes, &options(&words), &Rules::default()).unwrap();
            let seen = Vec::from_iter(graded.rows.iter().map(|row| &row["cells"][0]));
            assert_eq!(seen, names, "{label}");
            assert_eq!(graded.summary.correct, names.len() as u64, "{label}");
        }
    }
}

#[test]
fn a_name_that_comes_back_garbled_is_an_error_that_names_the_option() {
    for name in [
        "José",
        "Zoë Müller",
        "João",
        "François",
        "Inès",
        "Søren",
        "Noël",
    ] {
        let text = format!("Name,Cards,Answer\r{name},4 6,4*6\r");
        let seen = read("grade", &encoding_rs::MACINTOSH.encode(&text).0);
        let refusal = "line 2: ...garbled...--encoding, such as macintosh";
        assert!(matches(refusal, &seen), "{name}: {seen}");
    }
}

#[test]
fn a_damaged_row_of_utf8_costs_no_other_its_name() {
    let file = [
        b"Name,Cards,Answer\nZo\xc3,4 6,4*6\n",
        "José,4 6,4×6\n".as_bytes(),
    ]
    .concat();
    let graded = grade_file("file", file, &options(""), &Rules::default()).unwrap();
    assert_eq!(graded.rows[1]["cells"][0], "José");
    assert_eq!((graded.summary.correct, graded.summary.errors), (1, 1));
}
