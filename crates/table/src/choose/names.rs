//! What a field's name suggests. A name is only a hint: the cells decide.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hint {
    Hand,
    /// One of several columns, as `card1` is.
    Card,
    Target,
    /// `Target (1-100)` or `target_sum`.
    LikeTarget,
    /// `tgt` or `ground_truth`, which may hold the target or something else.
    NearTarget,
    /// `result`, which may be the target or what an answer came to.
    Outcome,
    Rules,
    Operations,
    WholeSteps,
    Response,
    /// `answer`, under which data sets also keep their own solution.
    Answer,
    /// `generated_text` or `Your answer`.
    LikeAnswer,
    Chat,
    Solution,
    /// A prompt or a key, whose arithmetic is no one's answer.
    Given,
    /// A label or a measurement.
    Aside,
    Unknown,
}

const TARGETS: &[&str] = &["target", "targets", "goal"];
/// Words that may stand beside "target" in the target's name.
const TARGET_FILLERS: &[&str] = &[
    "the", "num", "number", "no", "val", "value", "sum", "total", "result", "to", "make", "reach",
];
const NEAR_TARGETS: &[&str] = &[
    "tgt",
    "aim",
    "make",
    "objective",
    "truth",
    "gt",
    "ziel",
    "zielzahl",
    "cible",
    "objetivo",
];
/// A name that holds one of these is a key's, as `Correct answer` is.
const KEYS: &[&str] = &[
    "correct",
    "expected",
    "reference",
    "ref",
    "gold",
    "true",
    "right",
    "example",
    "oracle",
];

pub(crate) fn hint(name: &str) -> Hint {
    let leaf = leaf(name);
    let key = key(leaf);
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    match &*key {
        "nums" | "numbers" | "cards" | "hand" | "hands" | "puzzle" | "puzzles" | "tiles"
        | "operands" | "availablenumbers" | "inputnumbers" | "numberlist" => Hint::Hand,
        "target" | "targets" | "goal" | "targetnumber" | "targetvalue" => Hint::Target,
        "operations" => Hint::Operations,
        "rules" => Hint::Rules,
        "wholesteps" => Hint::WholeSteps,
        "response" | "output" | "completion" | "prediction" | "generation" | "modelanswer"
        | "modeloutput" | "modelresponse" | "studentanswer" => Hint::Response,
        "answer" | "answers" | "expression" | "finalanswer" => Hint::Answer,
        "generatedtext" | "generatedtexts" | "samples" | "solutionstr" => Hint::LikeAnswer,
        "messages" | "conversation" | "conversations" | "chat" => Hint::Chat,
        "solution" | "solutions" => Hint::Solution,
        "sampleanswer" | "steps" | "extracted" | "message" => Hint::Given,
        _ if stem != key
            && ["card", "c", "num", "number", "n", "tile", "column"].contains(&stem) =>
        {
            Hint::Card
        }
        _ if leaf.contains(['(', '[', '（']) => match hint(&without_remarks(leaf)) {
            Hint::Target => Hint::LikeTarget,
            hint => hint,
        },
        _ => by_words(leaf),
    }
}

fn by_words(name: &str) -> Hint {
    let spaced = spaced(name);
    let words = spaced.split(|c: char| !c.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    let has = |list: &[&str]| words.clone().any(|word| list.contains(&word));
    let others = words.clone().filter(|it| !TARGET_FILLERS.contains(it));
    match words.clone().next_back().unwrap_or_default() {
        _ if has(TARGETS) && others.count() == 1 => Hint::LikeTarget,
        _ if has(TARGETS) || has(NEAR_TARGETS) => Hint::NearTarget,
        "result" | "total" | "sum" | "value" | "label" => Hint::Outcome,
        _ if has(KEYS) => Hint::Given,
        "answer" | "response" | "responses" | "output" | "outputs" | "completion"
        | "completions" | "generation" | "generations" | "generated" | "predictions" | "pred"
        | "resps" | "reply" => Hint::LikeAnswer,
        "prompt" | "prompts" | "question" | "problem" | "input" | "instruction" | "query"
        | "system" => Hint::Given,
        "id" | "ids" | "uid" | "uuid" | "idx" | "index" | "row" | "rank" | "seed" | "step"
        | "name" | "student" | "pupil" | "email" | "class" | "date" | "time" | "timestamp"
        | "model" | "run" | "split" | "source" | "ability" | "style" | "difficulty" | "level"
        | "score" | "points" | "reward" | "tokens" | "length" | "closest" | "deals" | "epoch"
        | "age" | "year" | "seconds" | "count" | "reasoning" | "thinking" | "comment"
        | "feedback" => Hint::Aside,
        _ => Hint::Unknown,
    }
}

/// A name in lower case, by its letters and digits alone.
pub(crate) fn key(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return name.into();
    }
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// A name in lower case, with a space before each new word of `camelCase`.
fn spaced(name: &str) -> Cow<'_, str> {
    if !name.contains(char::is_uppercase) {
        return name.into();
    }
    let (mut spaced, mut after_lower) = (String::new(), false);
    for c in name.chars() {
        spaced.extend((after_lower && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        after_lower = c.is_lowercase();
    }
    spaced.into()
}

/// A name less its remarks in brackets, as in `Target (1-100)`.
fn without_remarks(name: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |c: &char| {
        depth += usize::from("([（".contains(*c));
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(")]）".contains(*c)));
        is_outside
    };
    name.chars().filter(is_outside).collect()
}

/// The last step of a path.
fn leaf(name: &str) -> &str {
    let name = name.trim_end_matches('.');
    name.rsplit('.').next().unwrap_or(name)
}
