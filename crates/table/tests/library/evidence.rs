//! Fields are chosen by what their cells hold, and a file with two readings is refused.

use cardsharp_table::{Input, Options};

use crate::support::{check, check_whole, matches, read, read_input};

const WHICH_ANSWER: &str = "refused: ...choose with --answer-column";
const WHICH_TARGET: &str = "refused: ...could be the target: give --target-column...";

#[test]
fn a_data_set_is_never_graded_on_its_own_solution() {
    for name in ["rollout", "text", "attempt", "predicted", "Antwort"] {
        let row =
            format!(r#"{{"nums":[1,2,3,4],"answer":"1*2*3*4","{name}":"<answer>1+1</answer>"}}"#);
        let alone = row.replace(r#""answer":"1*2*3*4","#, "");
        check(&[
            ("grade", &row, WHICH_ANSWER),
            (
                "grade",
                &row.replace("\"answer\"", "\"output\""),
                WHICH_ANSWER,
            ),
            (
                &format!("grade answer={name}"),
                &row,
                "[1,2,3,4] 24 wrong-cards",
            ),
            ("grade", &alone, "[1,2,3,4] 24 wrong-cards"),
        ]);
    }
    let dealt =
        "cards,target,solution,difficulty,rules,whole_steps,Work\n4 6,24,4*6,1.5,classic,false,";
    let right = "[4,6] 24 correct";
    let tried = r#"{"nums":[4,6],"answer":"4*6","rollout":"4+6"}"#;
    check_whole(&[
        ("grade", &format!("{dealt}4+6\n"), WHICH_ANSWER),
        ("grade", &format!("{dealt}\n"), WHICH_ANSWER),
        (
            "grade",
            &format!("{dealt}4+6\n").replace("Work", "Answer"),
            "[4,6] 24 wrong-value",
        ),
        (
            "grade",
            "cards,answer,said\n4 6,4*6,no idea\n3 8,3*8,3+8\n",
            WHICH_ANSWER,
        ),
        (
            "grade",
            &[tried, tried, r#"{"nums":[4,6],"answer":"4*6"}"#].join("\n"),
            WHICH_ANSWER,
        ),
        (
            "grade",
            "cards,answer,said\n4 6,4*6,I give up\n3 8,3*8,<answer></answer>\n",
            WHICH_ANSWER,
        ),
        (
            "grade",
            "cards,answer,Kind\n4 6,4*6,Ana de la Cruz\n3 8,3*8,Bo Li\n",
            "[4,6] 24 correct\n[3,8] 24 correct",
        ),
        // An answer that is sometimes wrong is no key.
        (
            "grade",
            "cards,answer,comment\n4 6,4*6,good\n3 8,3+8,try 3*8\n",
            "[4,6] 24 correct\n[3,8] 24 wrong-value",
        ),
        (
            "grade",
            "cards,answer,when,mark\n4 6,4*6,2026-01-05T10:00+01:00,3/5\n",
            right,
        ),
        (
            "grade",
            "cards,prompt,response,parsed\n4 6,Like 1+2,Answer: 4 * 6,4*6\n",
            right,
        ),
        (
            "grade",
            "cards,reasoning,response\n4 6,4+6 is 10,4*6\n",
            right,
        ),
        ("grade", "cards,answer,response\n4 6,24,4*6\n", right),
    ]);
}

#[test]
fn a_rival_that_shows_itself_late_is_an_error_for_its_row() {
    let rows = "4 6,4*6,pass\n".repeat(150) + "4 6,4*6,4+6\n";
    let seen = read("grade", format!("cards,answer,said\n{rows}"));
    let last = seen.lines().last().unwrap();
    assert!(matches("line 152: ...`answer`, `said`...", last), "{last}");

    let seen = read("", format!("cards,tgt\n{}4 6,10\n", "4 6,24\n".repeat(150)));
    let last = seen.lines().last().unwrap();
    assert!(
        matches("line 152: `tgt` could be the target...", last),
        "{last}"
    );
}

#[test]
fn a_field_that_could_be_the_target_is_never_ignored() {
    let nested = r#"{"metadata":{"numbers":[2,3,4,5],"result":26},"response":"2*3+4*5"}"#;
    check_whole(&[
        ("grade", nested, WHICH_TARGET),
        ("", nested, WHICH_TARGET),
        (
            "grade target_column=metadata.result",
            nested,
            "[2,3,4,5] 26 correct",
        ),
        (
            "grade",
            "cards,cel,answer\n2 3 4 5,26,2*3+4*5\n",
            WHICH_TARGET,
        ),
        ("", "Karten;Ziel\n4 6;10\n", WHICH_TARGET),
        (
            "",
            "cards,x\n1 2 3 4,10\n2 3 4 5,26\n3 3 8 8,22\n",
            WHICH_TARGET,
        ),
        (
            "grade",
            "Make 10\nCards,Answer\n4 6,4+6\n",
            "refused: ...give --target 10...",
        ),
        ("grade", "cards,ms,answer\n4 6,10,4*6\n", "[4,6] 24 correct"),
        (
            "grade",
            "Question,cards,r,answer\n7,4 6,0,4-6\n",
            "[4,6] 24 wrong-value",
        ),
        (
            "",
            "n,cards\n10,4 6\n11,3 8\n12,6 6\n",
            "[4,6] 24\n[3,8] 24\n[6,6] 24",
        ),
    ]);
    let rows = ["", r#","target":10"#, ""]
        .map(|it| format!("{{\"nums\":[4,6]{it},\"answer\":\"4*6\"}}\n"));
    let expected = "[4,6] 10 wrong-value\nline ...the target is missing...";
    for words in ["grade", "grade jsonl"] {
        check(&[
            (words, &rows[1..].concat(), expected),
            (
                words,
                &rows.concat(),
                &format!("[4,6] 24 correct\n{expected}"),
            ),
        ]);
    }
}

#[test]
fn a_row_carries_its_rules_unless_an_option_overrules_them() {
    let row =
        r#"{"cards":[4,6,9],"target":24,"rules":"countdown","whole_steps":true,"answer":"4*6"}"#;
    check(&[
        ("grade", row, "[4,6,9] 24 correct"),
        (
            "grade",
            "cards,rules,operations,answer\n4 6,classic,'+-,4*6\n",
            "...operator-not-allowed",
        ),
        ("grade thinking", row, "[4,6,9] 24 no-answer"),
        ("grade rules=classic", row, "[4,6,9] 24 wrong-cards"),
        (
            "grade",
            "cards,whole_steps,answer\n3 3 8 8,TRUE,8/(3-8/3)\n",
            "...bad-step",
        ),
        (
            "grade",
            "cards,rules,answer\n4 6,Use both,4*6\n",
            "[4,6] 24 correct",
        ),
    ]);
}

#[test]
fn a_hand_is_found_by_its_cells() {
    let hand = "[3,3,8,8] 24";
    check(&[
        ("", ",0,1,2,3\n0,3,3,8,8\n", hand),
        ("", ",0,1,2,3\n0,1,2,3,4\n", "[1,2,3,4] 24"),
        ("", ",a,b,c,d\n0,1,2,3,4\n", "[1,2,3,4] 24"),
        (
            "",
            "0,1,2,3\n3,3,8,8\n",
            "refused: ...--hand-column 0..3...",
        ),
        ("hand=0..3", "0,1,2,3\n3,3,8,8\n", hand),
        ("", "Rows,1\n,0,1,2,3,\n0,3,3,8,8,\n", hand),
        ("", "Puzzle,Cards\n1,3 3 8 8\n", hand),
        (
            "grade",
            "Blatt 2\nName;Karten;Antwort\nAnn;4 6;4*6\n",
            "[4,6] 24 correct",
        ),
        (
            "grade",
            "Cards,Answer\n3388,8/(3-8/3)\n",
            "line 2: the hand `3388` is one number...",
        ),
        (
            "grade",
            "a,b,c,d,answer\n1,2,3,4,1*2*3*4\n3,,8,1,3*8*1\n",
            "[1,2,3,4] 24 correct\nline 3: the card in `b` is missing",
        ),
        (
            "last",
            "1 2 3 7.5\n1 2 3 15/2\n",
            "[1,2,3] 15/2\n[1,2,3] 15/2",
        ),
    ]);
}

#[test]
fn a_spelled_list_or_chat_is_read_as_its_json_is() {
    check(&[
        (
            "grade",
            "nums,target,out\n2 3 4,10,\"['2*3+4', '2+3+4']\"\n",
            "[2,3,4] 10 #0 correct\n[2,3,4] 10 #1 wrong-value",
        ),
        (
            "grade strict",
            "nums,messages\n4 6,\"[{'role': 'user', 'content': '<answer>4*6</answer>'}]\"\n",
            "[4,6] 24 no-answer",
        ),
        ("grade", "nums,answer\n3 8,[3*8]\n", "[3,8] 24 correct"),
        (
            "grade",
            r#"{"nums": [44, 15, 79], "target": 50, "answer": ["44-15=29", "79-29=50"]}"#,
            "[44,15,79] 50 correct",
        ),
        (
            "grade",
            r#"{"nums": [4, 6], "a": NaN, "b": -Infinity, "c": "\ud83d", "answer": "4*6"}"#,
            "[4,6] 24 correct",
        ),
    ]);
}

#[test]
fn input_past_a_limit_is_refused_without_being_held() {
    let seen = read_input("", Input::Stream(Box::new(std::io::repeat(b'x'))));
    assert!(matches("refused: file: no whole row...", &seen), "{seen}");
    assert!(read("", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("not a table or any other text"));
}

#[test]
fn a_misspelt_option_is_refused() {
    let error = serde_json::from_str::<Options>(r#"{"final": true, "hand_colum": "a"}"#);
    assert!(error.unwrap_err().to_string().contains("`hand_colum`"));
}
