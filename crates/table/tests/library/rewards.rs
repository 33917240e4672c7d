//! The chats and puzzles that trainers pass to a reward.

use cardsharp_table::{Value, is_puzzle_field, puzzle, reply};

use crate::support::matches;

/// JSON in which `'` is a quote.
fn value(text: &str) -> Value<'static> {
    let json = text.replace('\'', "\"");
    Value::parse(json.as_bytes(), true).unwrap().into_static()
}

#[test]
fn a_puzzle_is_found_however_a_trainer_lays_it_out() {
    let ten = "[4, 6] Some(10)";
    for (row, default, expected) in [
        ("{'numbers': [4, 6], 'target_number': 10}", Some(24), ten),
        ("{'metadata': {'numbers': [4, 6]}, 'target': 10}", None, ten),
        ("{'nums': '4, 6', 'target': '10.0', 'index': 7}", None, ten),
        (
            "{'nums': [4.0, '6'], 'target': NaN, 'id': 3}",
            Some(10),
            ten,
        ),
        (r"'{\'nums\': [4, 6], \'target\': 10}'", None, ten),
        (
            "{'nums': null, 'reward_model': {'ground_truth': {'numbers': [4, 6], 'target': 10}}}",
            None,
            ten,
        ),
        (
            "{'answer': '4+6', 'metadata': {'numbers': [4, 6], 'target': 10,
                'difficulty': {'numbers': [4, 9], 'target': [100, 999]}}}",
            None,
            ten,
        ),
        ("{'nums': [4, 6], 'target': null}", None, "[4, 6] None"),
        ("{'nums': [4, 6], 'target': 7.125}", None, "...Some(57/8)"),
        ("{'nums': null, 'target': null}", None, "none"),
        ("{'metadata': null}", None, "none"),
        (
            "{'nums': [4, 6], 'ground_truth': 10}",
            Some(24),
            "`ground_truth` could be the target...",
        ),
        (
            "{'target': 24, 'metadata': {'numbers': [4, 6], 'target': 10}}",
            None,
            "the target could be any of `target`, `metadata.target`...",
        ),
        ("{'nums': [4, 6], 'target': 'ten'}", Some(24), "...`ten`..."),
        ("{'question': '?'}", None, "...but only `question`"),
        ("'fifty'", None, "a puzzle is a dict...fifty..."),
    ] {
        let seen = match puzzle(&value(row), default.map(Into::into)) {
            Ok(Some(puzzle)) => format!("{:?} {:?}", puzzle.cards, puzzle.target),
            Ok(None) => "none".to_owned(),
            Err(problem) => problem.to_string(),
        };
        assert!(matches(expected, &seen), "{row}: {seen}");
    }
    let dealt = value("{'cards': [4, 6], 'target': 10, 'rules': 'countdown', 'whole_steps': true}");
    let dealt = puzzle(&dealt, None).unwrap().unwrap();
    assert_eq!(
        (dealt.rules, dealt.whole_steps),
        (Some(make24::Game::Countdown), Some(true))
    );
    assert!(["nums", "target_number", "metadata", "rules"].map(is_puzzle_field) == [true; 4]);
    assert!(["prompts", "completion_ids", "trainer_state"].map(is_puzzle_field) == [false; 3]);
}

#[test]
fn only_the_assistant_is_heard() {
    for (answer, expected) in [
        ("[{'role': 'model', 'parts': [{'text': 'a'}]}]", Some("a")),
        ("[{'role': 'user', 'content': 'a'}]", Some("")),
        ("{'role': 'user', 'content': 'a'}", Some("")),
        (
            "[{'type': 'reasoning', 'text': 'b'}, {'type': 'output_text', 'text': 'a'}]",
            Some("a"),
        ),
        ("NaN", Some("")),
        ("['44-15=29', '79-29=50']", Some("44-15=29\n79-29=50")),
        ("['24+5-5=24', '24*5/5=24']", None),
        ("['4*6=24', '4+6=10']", None),
        ("{'score': 1}", None),
    ] {
        assert_eq!(reply(&value(answer)).ok().as_deref(), expected, "{answer}");
    }
}
