//! Lists of hands, and what may stand around a hand's cards.

use cardsharp_table::{CardLines, Input};

use crate::support::check;

const TWO: &str = "[3,3,8,8] 24\n[1,2,3,4] 24";

#[test]
fn numbers_in_a_list_are_not_cards() {
    let files = [
        "1. 3 3 8 8\n2) 1 2 3 4",
        "(1) 3 3 8 8\n(2) 1, 2, 3, 4.\n",
        "1.\t3,3,8,8\n10.) [1, 2, 3, 4]\n",
        "1: 3 3 8 8\n2: 1 2 3 4\n",
        "1 - 3 3 8 8\n2 - 1 2 3 4\n",
        "a) 3 3 8 8\nB. A 2 3 4\n",
        "- 3 3 8 8\n* **1 2 3 4**\n",
        "Puzzle 1: 3 3 8 8\nQ2. `1 2 3 4`\n",
        "[3. 3. 8. 8.]\n1. 2. 3. 4.\n",
        "(3) (3) (8) (8)\n1 - 2 - 3 - 4\n",
        "1、3 3 8 8\n（2）1、2、3、4\n",
        "3|3|8|8\n1.0 2.0 3.0 ４\n",
    ];
    check(&files.map(|file| ("", file, TWO)));
    check(&[("", "Q - 3 - 8 - 8\n", "[12,3,8,8] 24")]);
}

#[test]
fn a_target_after_the_hand_is_not_a_card() {
    let files = [
        "1 1 1 1 = 10",
        "1,1,1,1=10\n",
        "3. 1 1 1 1 -> 10\n",
        "[1, 1, 1, 1] => 10\n",
        "1 1 1 1 → 10\n",
        "1 1 1 1: 10\n",
        "1 1 1 1 (target 10)\n",
        "1 1 1 1, Target: 10\n",
        "1 1 1 1\t= 10\n",
        "id,cards\n7,1 1 1 1 = 10\n",
        "{\"cards\": \"1 1 1 1 = 10\"}\n",
    ];
    check(&files.map(|file| ("", file, "[1,1,1,1] 10")));
    check(&[
        ("last", "1 1 1 1 = 10\n[1, 1], 2\n", "[1,1,1,1] 10\n[1,1] 2"),
        ("", "3 3 8 8 = ?\n1 2 3 4 = ___\n", TWO),
        (
            "",
            "cards,target\n1 1 = 2,3\n",
            "line 2: ...another target than 3",
        ),
    ]);
}

#[test]
fn a_hand_with_anything_else_in_it_is_an_error_for_its_row() {
    for (bad, cause) in [
        ("3% 3! 8? 8$", "`3%` is not a card"),
        ("3 3 8 8!", "`8!` is not a card"),
        ("3 3 8 8 - 24", "`-` is not a card"),
        ("3 * 3 + 8 8", "`*` is not a card"),
        ("3 3 8 8 (24)", "--target-last"),
        ("3 3 8 8\t24", "--target-last"),
        ("3 3 8 8, 24", "--target-last"),
        ("24 = 3 3 8 8", "could start with its target"),
        ("24: 3 3 8 8", "could start with its target"),
        ("3 3 8 8 = 2 4", "not a number"),
    ] {
        let expected = format!("[3,3,8,8] 24\nline 2: ...{cause}...\n[1,2,3,4] 24");
        check(&[("", &format!("3 3 8 8\n{bad}\n1 2 3 4\n"), &expected)]);
    }
    check(&[
        ("", "3% 3! 8? 8$\n", "line 1: `3%` is not a card..."),
        ("", "3 3 eight 8\n4 6\n", "line 1: `eight`...\n[4,6] 24"),
    ]);
}

#[test]
fn titles_are_passed_over_and_headers_are_not() {
    let files = [
        "My hands\n3 3 8 8\n1 2 3 4",
        "24 game, week 3\n=====\n\nMy four card hands\n3,3,8,8\n1,2,3,4\n",
        "A list for 2024-05-01\n1: 3 3 8 8\n2: 1 2 3 4\n",
        "```text\n3 3 8 8\n1 2 3 4\n```\n",
        "| Cards |\n|:-:|\n| 3 3 8 8 |\n| 1 2 3 4 |\n",
        "Hands: 2\nCards,,,\n3,3,8,8\n1,2,3,4\n",
    ];
    check(&files.map(|file| ("", file, TWO)));
    check(&[
        ("", "id,p,q\n1,4,6\n", "refused: ...--hand-column"),
        ("", "id c1 c2\n1 4 6\n", "refused: ...--separator ' '"),
        ("", "Make 10\n4 6\n", "refused: ...give --target 10..."),
        ("", "My hands\n", "refused: ...--hand-column"),
    ]);
}

#[test]
fn lines_of_cards_lose_their_titles_numbers_and_comments() {
    let file = "My decks\r\r\n---\r\r\n1. 1 2 # wins\r\r\n\r\r\n| 2 | 1 |\r\r\nthe end\r\r\n";
    let mut lines = CardLines::open("file", Input::Held(file.into())).unwrap();
    let mut seen = Vec::new();
    while let Some(row) = lines.row().unwrap() {
        seen.push(format!("{}:{}", lines.line, row.replace(' ', "")));
    }
    assert_eq!(seen, ["3:12", "5:21", "6:theend"]);
    assert_eq!(lines.titles, ["`My decks`"]);
    for (start, kind) in [
        (&b"\x1f\x8b\x08"[..], "gzip"),
        (b"PAR1", "Parquet"),
        (b"PK\x03\x04", "workbook"),
    ] {
        let error = CardLines::open("file", Input::Held(start.into()))
            .err()
            .unwrap();
        assert!(error.to_string().contains(kind), "{error}");
    }
}

#[test]
fn a_row_of_cards_may_be_a_list_over_several_lines_or_a_row_of_a_frame() {
    for (file, expected) in [
        ("[\n1,\n1\n]", "1:1 1"),
        ("[[1, 1], [2, 1]]\n", "1:1 1; 1:2 1"),
        ("[\n [1,\n  1],\n [2, 1]\n]\n", "2:1 1; 4:2 1"),
        ("[\n \"1 1\",\n \"2 1\"\n]\n", "2:1 1; 3:2 1"),
        (",0,1,2,3\n0,3,3,8,8\n", "2:3 3 8 8"),
        (",seq\n0,\"[3, 8]\"\n", "2:3 8"),
        (
            "3.000000000000000000e+00 1.000000000000000000e+01\n",
            "1:3 10",
        ),
    ] {
        let mut lines = CardLines::open("file", Input::Held(file.into())).unwrap();
        let mut seen = Vec::new();
        while let Some(row) = lines.row().unwrap() {
            let cards = card_core::parse_cards(&row).unwrap();
            let cards = Vec::from_iter(cards.iter().map(i64::to_string));
            seen.push(format!("{}:{}", lines.line, cards.join(" ")));
        }
        assert_eq!(seen.join("; "), expected, "{file}");
    }
    for file in ["1 1\n[1,\n1]\n", "1 1\n[[1, 1], [2, 1]]\n"] {
        let mut lines = CardLines::open("file", Input::Held(file.into())).unwrap();
        let error = lines.row().and_then(|_| lines.row()).unwrap_err();
        assert!(
            error.to_string().contains("line 2: write one row"),
            "{error}"
        );
    }
    check(&[("", "[\n3,\n3,\n8,\n8\n]\n", "[3,3,8,8] 24")]);
}
