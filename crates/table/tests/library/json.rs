//! Documents, nested fields, samples and chats.

use crate::support::{check, matches, read};

const RIGHT: &str = "[2,3,4] 10 correct";
const ROW: &str = r#"{"nums": [2, 3, 4], "target": 10, "answer": "2*3+4"}"#;

/// Checks files in which `'` is a quote and `ROW` a row with a right answer.
#[track_caller]
fn check_json(cases: &[(&str, &str, &str)]) {
    let full = |file: &str| file.replace('\'', "\"").replace("ROW", ROW);
    let files = Vec::from_iter(cases.iter().map(|case| full(case.1)));
    let cases = cases.iter().zip(&files);
    check(&Vec::from_iter(
        cases.map(|(case, file)| (case.0, file.as_str(), case.2)),
    ));
}

#[test]
fn rows_are_found_wherever_a_document_keeps_them() {
    let files = [
        "[ROW,\nROW,\n]\n",
        "ROW,\nROW\n",
        "// exported today\n[ROW, ROW]\n",
        "```json\n[ROW, ROW]\n```\n",
        "```json\nROW\nROW\n```\n",
        "{'n': 12.5, 'seeds': [1, 2], 'runs': [{'a': 1}], 'results': [ROW, ROW], 'end': {}}",
        "{\n 'eval': {\n  'samples': [\n ROW,\n ROW\n ]\n }\n}\n",
        "{'target': 7, 'puzzles': [ROW, ROW]}\n",
        "{'log': [ROW]}\n{'log': []}\n{'log': [ROW]}\n",
    ];
    let both = format!("{RIGHT}\n{RIGHT}");
    check_json(&files.map(|file| ("grade", file, both.as_str())));
    let splits = "{'train': [ROW, ROW], 'x': {'test': [ROW]}}";
    let outside = "{'target': 10, 'rows': [{'nums': [4, 6]}]}";
    check_json(&[
        (
            "grade",
            splits,
            "refused: ...`train`, `x.test`: choose with --rows-key",
        ),
        ("grade rows=x.test", splits, RIGHT),
        (
            "grade rows=dev",
            splits,
            "refused: ...the lists are `train`, `x.test`",
        ),
        ("", outside, "refused: ...give --target 10..."),
        ("rows=rows", outside, "refused: ...give --target 10..."),
        ("target=10", outside, "[4,6] 10"),
        ("last", "{'nums': [[4, 6], 10]}", "[4,6] 10"),
        ("", "{'nums': ['4 6'], 'target': 10}", "[4,6] 10"),
        ("", "{'hands': [[4, 6], [3, 8]]}", "[4,6] 24\n[3,8] 24"),
        ("", "{'hands': ['4 6', '3 8']}", "[4,6] 24\n[3,8] 24"),
        ("", "{'log': [ROW], 'nums': [4, 6]}\n", "[4,6] 24"),
        ("", "{'log': [{'x': 1}]}", "refused: ...among `log`..."),
    ]);
}

#[test]
fn a_document_too_large_to_preview_is_read_and_its_end_is_not_lost() {
    let long = ROW.replace('}', &format!(r#", "note": "{}"}}"#, "x".repeat(1 << 20)));
    let rows = [long.as_str(); 10].join(",");
    let seen = read(
        "grade",
        format!(r#"{{"train": [{rows}], "test": [{ROW}]}}"#),
    );
    let expected = format!("{RIGHT}\n").repeat(10) + "line 1: ...any of `train`, `test`...";
    assert!(matches(&expected, &seen), "{seen}");
}

#[test]
fn a_list_too_large_to_preview_is_passed_over_for_the_one_that_is_named() {
    let long = ROW.replace('}', &format!(r#", "note": "{}"}}"#, "x".repeat(1 << 20)));
    let rows = [long.as_str(); 6].join(",");
    let file = format!(r#"{{"train": [{rows}], "test": [{ROW}], "dev": [{rows}]}}"#);
    assert_eq!(read("grade rows=test", file), RIGHT);
}

#[test]
fn a_broken_value_costs_only_itself() {
    let expected = format!("{RIGHT}\nline ...not valid JSON...\n{RIGHT}");
    check_json(&[
        ("grade", "[ROW, {'nums': [1 2]}, ROW]", &expected),
        (
            "grade",
            "{'data': [\nROW,\n{'nums': [1, 2}\n,ROW]}",
            &expected,
        ),
        ("grade", "ROW\n{'nums': [1, \nROW", &expected),
        (
            "grade",
            "Run 3\nROW\n",
            &format!("line 1: not valid JSON...\n{RIGHT}"),
        ),
        (
            "grade",
            "[ROW] x",
            &format!("{RIGHT}\nline 1: text follows..."),
        ),
        (
            "grade jsonl",
            "ROW\n\nROW\n",
            &format!("{RIGHT}\nline 2: the line is empty\n{RIGHT}"),
        ),
    ]);
}

#[test]
fn nested_hands_bring_their_targets() {
    let nested = "{'m': {'nums': [2, 3, 4], 'target': 10}, 'answer': '2*3+4'}";
    let files = [
        nested,
        "{'nums': [2, 3, 4], 'meta': {'target': 10}, 'config': {'target': 'gpu'}, 'answer': '2*3+4'}",
        "{'puzzle': {'numbers': [2, 3, 4], 'goal': 10}, 'old': {'target': 1}, 'answer': '2*3+4'}",
        r"{'ground_truth': '{\'numbers\': [2, 3, 4], \'target\': 10}', 'output': '2*3+4'}",
        "{'r': {'ground_truth': {'numbers': [2, 3, 4], 'target': 10}}, 'x': {'nums': [1]}, 'output': '2*3+4'}",
    ];
    check_json(&files.map(|file| ("grade", file, RIGHT)));
    check_json(&[
        ("grade hand=m.nums", nested, RIGHT),
        (
            "",
            "{'nums': [4, 6], 'a': {'target': 1}, 'b': {'target': 2}}",
            "refused: ...--target-column",
        ),
        (
            "hand=m.n",
            "{'m': {'n': [4, 6], 'tgt': 10}}",
            "refused: ...`m.tgt`...--target-column...",
        ),
        (
            "",
            "{'m': {'nums': [4, 6]}}\n{'m': {'nums': [4, 6], 'target': 10}}",
            "[4,6] 24\n[4,6] 10",
        ),
    ]);
}

#[test]
fn the_model_is_graded_and_not_the_reference() {
    let wrong = "[4,6] 24 wrong-value";
    for (fields, expected) in [
        ("'solution': '4*6', 'generated_text': '4+6'", wrong),
        ("'solution': '4*6', 'llm_response': '4+6'", wrong),
        (
            "'solution': '4*6', 'messages': [{'role': 'assistant', 'content': '4+6'}]",
            wrong,
        ),
        (
            "'response': '4+6', 'generations': ['4*6'], 'expected_answer': '4*6'",
            wrong,
        ),
        ("'answer': '4+6', 'samples': 8", wrong),
        (
            "'solution': '4*6', 'said': null",
            "refused: ...`said`: choose with --answer-column",
        ),
        (
            "'solution': '4+6', 'id': 'a', 'question': 'Make 24', 'score': 0.5",
            wrong,
        ),
        (
            "'solution': '4*6', 'said': '4+6'",
            "refused: ...`said`: choose with --answer-column",
        ),
        (
            "'answer': '4*6', 'raw_output': '4+6'",
            "refused: ...`raw_output`: choose with --answer-column",
        ),
        (
            "'answer': '4*6', 'generated_text': '4+6'",
            "refused: ...--answer-column",
        ),
    ] {
        check_json(&[(
            "grade",
            &format!("{{'nums': [4, 6], {fields}}}\n"),
            expected,
        )]);
    }
}

#[test]
fn a_list_is_samples_and_a_chat_is_one_answer() {
    let two = "[4,6] 24 #0 correct\n[4,6] 24 #1 no-answer";
    let chat = "[{'role': 'assistant', 'content': '4+6'}, {'role': 'assistant', 'content': '4*6'}, \
        {'role': 'user', 'content': '4-6'}]";
    for (words, answer, expected) in [
        ("", "['4*6', null]", two),
        ("", "[['4*6', '']]", two),
        ("", "[{'text': '4*6'}, {'text': ''}]", two),
        (
            "",
            "{'choices': [{'message': {'role': 'assistant', 'content': '4*6'}}, {'text': ''}]}",
            two,
        ),
        (
            "",
            &format!("[{chat}, [{{'role': 'user', 'content': '4*6'}}]]"),
            two,
        ),
        ("", chat, "[4,6] 24 correct"),
        (
            "",
            "[{'role': 'assistant', 'content': [{'type': 'text', 'text': '4*6'}, {'type': 'thinking', 'text': '4+6'}]}]",
            "[4,6] 24 correct",
        ),
        ("", "[]", "[4,6] 24 no-answer"),
        ("", "[true]", "line 1: the answer is not text..."),
        ("answer=output.1", "['4+6', '4*6']", "[4,6] 24 correct"),
        ("answer=output.1.content", chat, "[4,6] 24 correct"),
    ] {
        let file = format!("{{'nums': [4, 6], 'output': {answer}}}\n");
        check_json(&[(&format!("grade {words}"), &file, expected)]);
    }
    check_json(&[("grade", "cards;responses\n4 6;['4*6', '']\n", two)]);
}

#[test]
fn csv_keeps_a_field_that_first_comes_late() {
    let row = |more| format!("{{\"nums\": [4, 6], \"response\": \"4*6\"{more}}}\n");
    let file = row("").repeat(100) + &row(", \"ended\": [1]");
    let graded = cardsharp_table::grade_file(
        "file",
        file.into(),
        &Default::default(),
        &Default::default(),
    );
    let csv = graded.unwrap().csv;
    let lines = Vec::from_iter(csv.lines());
    assert!(lines[0].ends_with(",source,other_fields") && lines[100].ends_with(','));
    assert!(
        lines[101].ends_with(r#","{""ended"":[1]}""#),
        "{}",
        lines[101]
    );
}
