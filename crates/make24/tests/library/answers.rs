//! Checking answers.

use make24::{
    Checker, Control, Error, Expr, Game, Op, Reason, Rules, Source, Target, Verdict, check,
    check_strict, limits,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{any_card, any_rules, seeded};

const ANSWERS: &str = include_str!("../../../../fixtures/make24/answers.tsv");
const CHATS: &str = include_str!("../../../../fixtures/make24/chats.tsv");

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
        let has = |word| case[1].split(' ').any(|it| it == word);
        let game = if has("countdown") {
            Game::Countdown
        } else {
            Game::Classic
        };
        let rules = Rules::new(case[2].parse::<Target>().unwrap()).unwrap();
        let rules = rules.with_whole_steps(has("whole")).with_game(game);
        let checker = Checker {
            strict: has("strict"),
            r#final: has("final"),
            thinking: has("thinking"),
        };
        let cards = card_core::parse_cards(case[3]).unwrap();
        for newline in ["\n", "\r\n", "\r"] {
            let answer = case.get(4).unwrap_or(&"").replace('⏎', newline);
            let verdict = checker.check(&rules, &cards, &answer).unwrap();
            if verdict.reason.to_string() != case[0] {
                let Verdict {
                    reason,
                    extracted,
                    message,
                    ..
                } = verdict;
                wrong.push(format!(
                    "{answer:?} is {reason}, not {}: {extracted:?}, {message}",
                    case[0]
                ));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn only_the_reply_of_a_chat_is_judged() {
    let (right, wrong) = ("<answer>1*2*3*4</answer>", "1+2+3+4");
    let parts = ["{system}", "{prompt}", "{thinking}", "{reply}"];
    for line in CHATS.lines().filter(|line| !line.starts_with('#')) {
        let chat = line.split_once('\t').unwrap().1.replace('⏎', "\n");
        for part in parts.into_iter().filter(|part| chat.contains(part)) {
            let filled = parts.iter().fold(chat.replace(part, right), |chat, other| {
                chat.replace(other, wrong)
            });
            let cut = &filled[..filled.find(right).unwrap() + right.len()];
            for (text, is_final) in [(&*filled, false), (&filled, true), (cut, false)] {
                let checker = Checker {
                    r#final: is_final,
                    ..Checker::default()
                };
                let verdict = checker
                    .check(&Rules::default(), &[1, 2, 3, 4], text)
                    .unwrap();
                assert_eq!(verdict.correct, part == "{reply}", "{text:?}");
            }
        }
    }
}

#[test]
fn a_prompt_shows_whether_it_opened_the_thinking() {
    for (prompt, is_open) in [
        (
            "User: Use <think> </think> tags.\nAssistant: Let me see.\n<think>",
            true,
        ),
        ("<|im_start|>assistant\n<think>\nOkay, so", true),
        ("Make 24. Assistant: <think>", true),
        ("<|im_start|>assistant\n<think>\n\n</think>\n\n", false),
        ("Work in <think> tags, and make 24.", false),
        ("", false),
    ] {
        let expected = Checker {
            thinking: is_open,
            ..Checker::default()
        };
        assert_eq!(
            Checker::default().after_prompt(prompt),
            expected,
            "{prompt:?}"
        );
    }
}

#[test]
fn only_the_operations_of_the_rules_may_be_used() {
    for (operations, answer, reason) in [
        ("+-", "-4+30-2", Reason::Correct),
        ("+-", "30-4=26, 26-2=24=4*6", Reason::Correct),
        ("+-", "30-2*4", Reason::OperatorNotAllowed),
        ("+-", "30-2(4)", Reason::OperatorNotAllowed),
        ("+", "30+(-4)+(-2)", Reason::OperatorNotAllowed),
    ] {
        let rules = Rules::default().with_operations(operations.parse().unwrap());
        assert_eq!(
            check(&rules, &[30, 4, 2], answer).unwrap().reason,
            reason,
            "{answer}"
        );
    }
}

#[test]
fn a_format_score_is_for_an_attempt_at_this_hand() {
    let countdown = Rules::default().with_game(Game::Countdown);
    for (rules, answer, reward) in [
        (Rules::default(), "1*2*3*4", 1.0),
        (Rules::default(), "1+2+3+4", 0.1),
        (Rules::default(), "1+2=4, 4+3+4=11", 0.1),
        (Rules::default(), "4/(3-2-1)", 0.1),
        (Rules::default(), "1", 0.0),
        (Rules::default(), "(1+2)/3", 0.0),
        (Rules::default(), "1+2=24", 0.0),
        (Rules::default(), "1+2+3+4+5", 0.0),
        (Rules::default(), "No solution", 0.0),
        (countdown, "1+2", 0.1),
        (countdown, "1", 0.0),
        (countdown, "1 = 2", 0.0),
    ] {
        assert_eq!(
            check(&rules, &[1, 2, 3, 4], answer).unwrap().reward(0.1),
            reward,
            "{answer}"
        );
    }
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
fn every_lone_carriage_return_ends_a_line() {
    for text in ["Let me think.\r1*2*3*4\n", "1+3=4\r2+4=6\r\r\n4*6=24\n"] {
        assert_eq!(reason(text), Reason::Correct, "{text:?}");
    }
}

#[test]
fn a_verdict_says_what_was_judged_and_where_it_stood() {
    for (text, source, extracted) in [
        (
            "\\boxed{1} <answer>\\boxed{1+2}</answer> Answer: 3",
            Some(Source::AnswerTag),
            "1+2",
        ),
        ("<solution> 1+2 </solution>", Some(Source::AnswerTag), "1+2"),
        (
            "Answer: 3+4\nSo $\\boxed{1+2}$.",
            Some(Source::Boxed),
            "1+2",
        ),
        (
            "So 5+\\boxed{1+2} it is.",
            Some(Source::Boxed),
            "5+\\boxed{1+2}",
        ),
        ("**Answer:** 1+2\nDone.", Some(Source::AnswerLine), "1+2"),
        (
            "The answer is **1+2**, which is 3.",
            Some(Source::AnswerLine),
            "1+2",
        ),
        (r#"{"answer": "1+2"}"#, Some(Source::Json), "1+2"),
        ("['1+2=3']", Some(Source::Json), "'1+2=3'"),
        ("1+2", Some(Source::ClosingLines), "1+2"),
        (
            "I got 1+2=3\n3*4=12. Nice!",
            Some(Source::ClosingLines),
            "1+2=3\n3*4=12",
        ),
        ("", None, ""),
        ("<think>1+2", None, ""),
    ] {
        let verdict = check(&Rules::default(), &[1, 2, 3, 4], text).unwrap();
        assert_eq!(
            (verdict.source, &*verdict.extracted),
            (source, extracted),
            "{text:?}"
        );
    }
}

#[test]
fn the_strict_rule_takes_one_expression_in_a_closed_tag() {
    for (text, reason) in [
        (
            "<think>1+2</think>\n<answer> 1*2*3*4 </answer>",
            Reason::Correct,
        ),
        (
            "<answer>\n\\boxed{1*2*3*4 = 24}\n</answer><answer>1+2",
            Reason::Correct,
        ),
        ("<answer>1*2\n*3*4</answer>", Reason::Correct),
        (
            "<answer>1*2*3*4</answer><answer>1+2+3+4</answer>",
            Reason::WrongValue,
        ),
        ("<answer>1*2*3*4 = 25</answer>", Reason::BadStep),
        ("<answer>1+3=4, 2+4=6, 4*6=24</answer>", Reason::Unreadable),
        ("<answer>1*2*3=6*4=24</answer>", Reason::Unreadable),
        ("<answer>1+2\n1*2*3*4</answer>", Reason::Unreadable),
        ("<answer>Answer: 1*2*3*4</answer>", Reason::Unreadable),
        ("<answer>so 1*2*3*4</answer>", Reason::Unreadable),
        ("<answer>1*2*3*4", Reason::NoAnswer),
        ("<answer>1*2*3*4</answer", Reason::NoAnswer),
        ("<solution>1*2*3*4</solution>", Reason::NoAnswer),
        (
            "<think><answer>1*2*3*4</answer></think>1*2*3*4",
            Reason::NoAnswer,
        ),
        (
            "User: <answer>1*2*3*4</answer>\nAssistant: \\boxed{1*2*3*4}",
            Reason::NoAnswer,
        ),
    ] {
        let verdict = check_strict(&Rules::default(), &[1, 2, 3, 4], text).unwrap();
        assert_eq!(verdict.reason, reason, "{text:?}");
    }
}

#[test]
fn an_expression_is_never_judged_in_part_however_far_apart_its_parts() {
    let gap = " ".repeat(100_000);
    for text in [
        format!("5+{gap}1*2*3*4"),
        format!("5+{gap}\\boxed{{1*2*3*4}}"),
        format!("\\boxed{{1*2*3*4}}{gap}+5"),
        format!("Answer: 1*2*3*4{gap}+5"),
        format!("5+{}1*2*3*4", "\n".repeat(100_000)),
    ] {
        assert_eq!(
            reason(&text),
            Reason::OverLimit,
            "{:?}",
            text.replace(&gap, " ")
        );
    }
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
            0 => a.join(Op::Add, b),
            1 => a.join(Op::Subtract, b),
            2 => a.join(Op::Multiply, b),
            3 => a.join(Op::Divide, b),
            _ => format!("-({a})").parse().unwrap(),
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
        let other = check(&Rules::new(10).unwrap(), &[2, 3, 4], &text).unwrap();
        prop_assert_eq!((&verdict.extracted, verdict.source), (&other.extracted, other.source));
        let saved = text.replace('\n', "\r\n");
        prop_assert!(text.contains('\r') || check(&rules, &[1, 2, 3, 4], &saved).unwrap() == verdict);
        let strict = check_strict(&rules, &[1, 2, 3, 4], &text).unwrap();
        prop_assert!(matches!(strict.source, None | Some(Source::AnswerTag)));
        prop_assert!(verdict.span.is_none_or(|span| span.end <= verdict.extracted.chars().count()));
        // These cards cannot make 24, so no arithmetic may pass.
        let impossible = check(&rules, &[1, 1, 2, 3], &text).unwrap();
        prop_assert!(!impossible.correct || impossible.value.is_none() && !verdict.correct);
        let last = Checker { r#final: true, ..Checker::default() }.check(&rules, &[1, 2, 3, 4], &text).unwrap();
        prop_assert!(!last.correct || verdict.correct);
    }

    #[test]
    fn whatever_is_accepted_the_solver_can_make(expr in any_expr()) {
        let cards = Vec::from_iter(expr.numbers().map(|it| it as i64));
        let target = expr.value().and_then(|it| it.to_string().parse::<Target>().ok());
        let rules = target.and_then(|it| Rules::new(it).ok()).filter(|_| cards.len() <= 4);
        if let Some(rules) = rules && let Ok(verdict) = check(&rules, &cards, &expr.to_string()) {
            let solvable = make24::solve(&rules, &cards, &Control::new()).unwrap().solvable;
            prop_assert!(solvable || !verdict.correct, "{}", expr);
            prop_assert_eq!(check(&rules, &cards, "No solution").unwrap().correct, !solvable);
        }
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
