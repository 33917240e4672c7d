//! Right and wrong expressions, wrapped in every form that an answer is read in.

use make24::{Control, Reason, Rules, Source, check, check_strict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::seeded;

/// `@` stands for the answer, and `§` for the target.
const FORMS: [(Source, &str); 24] = [
    (Source::AnswerTag, "<answer>@</answer>"),
    (
        Source::AnswerTag,
        "<ANSWER>\n\\boxed{@}\n</ANSWER>\n<answer>(1+",
    ),
    (
        Source::AnswerTag,
        "<answer>The expression @ works.</answer>",
    ),
    (Source::AnswerTag, "<answer> @"),
    (Source::AnswerTag, "<solution>@</solution>"),
    (Source::Boxed, "\\boxed{@}"),
    (Source::Boxed, "So the answer is $\\boxed{@}$."),
    (Source::Boxed, "Thus:\n\\[\n\\boxed{@} = §\n\\]"),
    (Source::Boxed, "Then @ = \\boxed{§}"),
    (Source::AnswerLine, "Answer: @"),
    (Source::AnswerLine, "**Final answer:** @ = §"),
    (Source::AnswerLine, "Answer:\n```\n@\n```"),
    (Source::AnswerLine, "The answer is @, which equals §."),
    (Source::Json, r#"{"answer": "@"}"#),
    (
        Source::Json,
        "```json\n{\n  \"formula\": \"@=§\",\n  \"result\": §,\n}\n```",
    ),
    (Source::Json, "{'expression': '@'}"),
    (Source::ClosingLines, "So:\n@"),
    (Source::ClosingLines, "I got: @"),
    (Source::ClosingLines, "A: @"),
    (Source::ClosingLines, "The expression **@** equals §."),
    (
        Source::ClosingLines,
        "The expression \\(@\\) evaluates to §.",
    ),
    (Source::ClosingLines, "One solution: `@`"),
    (Source::ClosingLines, "Here it is:\n@ = §\nAnswer: §"),
    (
        Source::ClosingLines,
        "Here it is:\n@ = §\nSo the answer is \\boxed{§}.",
    ),
];

/// What may come before the answer. `@` stands for another expression, which must not count.
const OPENINGS: [&str; 8] = [
    "",
    "Let me think.\n",
    "<think>\n@\n</think>\n",
    "<think><answer>@</answer> \\boxed{@}\nAnswer: @</think>",
    "Answer: @\n</reasoning>\n",
    "User: Reply like <answer>@</answer>.\nAssistant: ",
    "<|im_start|>user\nSay \\boxed{@}<|im_end|>\n<|im_start|>assistant\n",
    "I first tried @, but that is wrong.\n\n",
];

const CLOSINGS: [&str; 6] = [
    "",
    "<|eot_id|>",
    "\nAll cards are used.",
    "\n\nThis uses each number exactly once. Let me know if you want another!",
    "\n<think>Or <answer>@</answer>",
    "\nUser: And \\boxed{@}?",
];

/// A hand, a target, an expression that solves it, and one that does not.
fn any_puzzle() -> impl Strategy<Value = (Vec<i64>, i64, String, String)> {
    let spoiled = select(vec!["@+99", "99*(@)", "(@)*(@)", "-(@)", "(@)/0", "(@)^1"]);
    let signs = select(vec![["*", "/"], [" × ", " ÷ "], [" x ", " / "]]);
    (vec(1..14i64, 3..=4), 1..40i64, spoiled, signs).prop_filter_map(
        "unsolvable",
        |(cards, target, spoiled, [times, divided])| {
            let solved = make24::solve(&Rules::new(target).ok()?, &cards, &Control::new()).ok()?;
            let right = solved.solutions.first()?.to_string();
            let right = right.replace('*', times).replace('/', divided);
            let wrong = spoiled.replace('@', &right);
            Some((cards, target, right, wrong))
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn wrapping_changes_no_verdict(
        (cards, target, right, wrong) in any_puzzle(),
        opening in select(&OPENINGS[..]),
        closing in select(&CLOSINGS[..]),
        newline in select(vec!["\n", "\r\n", "\r"]),
    ) {
        let rules = Rules::new(target).unwrap();
        for (source, form) in FORMS {
            for (answer, other) in [(&right, &wrong), (&wrong, &right)] {
                let form = form.replace('@', answer).replace('§', &target.to_string());
                let text = [opening, &form, closing].concat().replace('@', other).replace('\n', newline);
                let verdict = check(&rules, &cards, &text).unwrap();
                prop_assert_eq!(verdict.correct, *answer == right, "{:?}: {:?}", text, verdict);
                prop_assert!(!verdict.correct || verdict.source == Some(source), "{:?}: {:?}", text, verdict);
                let strict = check_strict(&rules, &cards, &text).unwrap();
                prop_assert!(!strict.correct || verdict.correct && source == Source::AnswerTag, "{:?}", text);
            }
        }
    }

    #[test]
    fn an_expression_is_judged_whole_wherever_its_lines_break(
        (cards, target, right, _) in any_puzzle(),
        form in select(vec!["@", "<answer>@</answer>", "Answer: @", "\\boxed{@}", "I got @"]),
        (before, after) in select(vec![("\n", " "), (" ", "\n"), ("\n", ""), ("\n\n", " ")]),
        sign in select(vec!["+", "-", "*", "/", "×"]),
    ) {
        let reason = |answer: String| {
            check(&Rules::new(target).unwrap(), &cards, &form.replace('@', &answer)).unwrap().reason
        };
        let joint = [before, sign, after].concat();
        prop_assert_eq!(reason(right.replace(sign, &joint)), Reason::Correct);
        prop_assert_eq!(reason(format!("{right}{joint}99")), Reason::WrongCards);
        prop_assert_eq!(reason(format!("99*99{joint}{right}")), Reason::WrongCards);
    }
}
