//! Checking answers.

use make24::{Control, Error, Expr, Game, Reason, Rules, check, limits};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{any_card, any_rules, seeded};

const ANSWERS: &str = include_str!("../../../../fixtures/make24/answers.tsv");

fn cases() -> impl Iterator<Item = Vec<&'static str>> {
    let lines = ANSWERS.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('\t').collect())
}

fn reason(answer: &str) -> Reason {
    check(&Rules::default(), &[1, 2, 3, 4], answer)
        .unwrap()
        .reason
}

#[test]
fn each_written_answer_gets_its_verdict() {
    let mut wrong = Vec::new();
    for case in cases() {
        let rules = Rules::new(case[2].parse().unwrap()).unwrap();
        let rules = match case[1] {
            "countdown" => rules.with_game(Game::Countdown),
            name => rules.with_whole_steps(name == "whole"),
        };
        let cards = card_core::parse_cards(case[3]).unwrap();
        for newline in ["\n", "\r\n", "\r"] {
            let answer = case.get(4).unwrap_or(&"").replace('⏎', newline);
            let verdict = check(&rules, &cards, &answer).unwrap();
            if verdict.reason.to_string() != case[0] {
                wrong.push(format!("{case:?}: {verdict:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_verdict_has_the_exact_value_and_the_place() {
    let verdict = check(&Rules::new(17).unwrap(), &[6, 34, 11, 1], "6*34/11-1").unwrap();
    assert_eq!(verdict.value.unwrap().to_string(), "193/11");
    let verdict = check(&Rules::default(), &[4, 7, 2, 6], "Answer: 7×2×2−4").unwrap();
    assert_eq!((&*verdict.extracted, verdict.span), ("7×2×2−4", Some(4..5)));
    assert_eq!(verdict.message, "`2` at character 5 is used up");
    assert_eq!(verdict.value, Some(24.into()));
}

#[test]
fn limits_hold_from_both_sides() {
    let nested = |depth| format!("{}1*2*3*4{}", "(".repeat(depth), ")".repeat(depth));
    let padded = |bytes: usize| format!("1*2*3*{}4", " ".repeat(bytes - 7));
    let long = |bytes: usize| format!("{}\n1*2*3*4", "w".repeat(bytes - 8));
    for (extra, expected) in [(0, Reason::Correct), (1, Reason::OverLimit)] {
        assert_eq!(reason(&nested(limits::NESTING + extra)), expected);
        assert_eq!(reason(&padded(limits::ANSWER_BYTES + extra)), expected);
        assert_eq!(reason(&long(limits::RESPONSE_BYTES + extra)), expected);
    }
    assert_eq!(check(&Rules::default(), &[], "24"), Err(Error::NoCards));
}

fn any_expr() -> impl Strategy<Value = Expr> {
    let number = prop_oneof![9 => 0..14u64, 1 => any::<u64>()].prop_map(Expr::number);
    number.prop_recursive(6, 24, 2, |inner| {
        (inner.clone(), inner, 0..5).prop_map(|(a, b, op)| match op {
            0 => a + b,
            1 => a - b,
            2 => a * b,
            3 => a / b,
            _ => -a,
        })
    })
}

/// Pieces of the written answers, cut anywhere and joined at random.
fn any_splice() -> impl Strategy<Value = String> {
    let answers = Vec::from_iter(cases().filter_map(|case| Some(case.get(4)?.replace('⏎', "\n"))));
    let piece = (prop::sample::select(answers), 0..30usize, 0..30usize);
    let piece = piece
        .prop_map(|(text, skip, take)| String::from_iter(text.chars().skip(skip / 2).take(take)));
    vec(piece, 1..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn printing_and_parsing_keep_the_value(expr in any_expr()) {
        let read: Expr = serde_json::from_value(serde_json::json!(expr)).unwrap();
        prop_assert_eq!(read.value(), expr.value());
        prop_assert!(read.numbers().eq(expr.numbers()));
        let verdict = check(&Rules::default(), &[1], &expr.to_string()).unwrap();
        prop_assert_eq!(verdict.value, expr.value());
    }

    #[test]
    fn any_text_gets_a_verdict(rules in any_rules(), text in prop_oneof![any_splice(), any::<String>()]) {
        let verdict = check(&rules, &[1, 2, 3, 4], &text).unwrap();
        prop_assert!(text.contains(&verdict.extracted));
        prop_assert!(verdict.span.is_none_or(|span| span.end <= verdict.extracted.chars().count()));
        // These cards cannot make 24, so nothing may pass.
        prop_assert!(!check(&rules, &[1, 1, 2, 3], &text).unwrap().correct);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn solutions_pass_whole_and_as_steps(rules in any_rules(), cards in vec(any_card(), 2..=5), target in -9..40i64) {
        let rules = rules.with_target(target).unwrap();
        for solution in make24::solve_all(&rules, &cards, &Control::new()).unwrap().solutions {
            let steps = Vec::from_iter(solution.steps().unwrap().iter().map(ToString::to_string));
            for answer in [solution.to_string(), steps.join(", "), steps.join("\n")] {
                let verdict = check(&rules, &cards, &answer).unwrap();
                prop_assert!(verdict.correct || answer.is_empty(), "{:?}", verdict);
            }
        }
    }
}
