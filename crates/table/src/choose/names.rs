//! What a field's name suggests. A name is only a hint: the cells decide.

use std::borrow::Cow;

use heck::ToSnakeCase;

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

impl Hint {
    pub fn is_target(self) -> bool {
        matches!(self, Self::Target | Self::LikeTarget)
    }
}

/// The names of cards' columns, less their numbers.
const CARDS: [&str; 7] = ["card", "c", "num", "number", "n", "tile", "column"];
/// Words that may stand beside "target" in the target's name.
const TARGET_FILLERS: &[&str] = &[
    "the", "num", "number", "no", "val", "value", "sum", "total", "result", "to", "make", "reach",
];

/// Of a path, only the last step counts.
pub(crate) fn hint(name: &str) -> Hint {
    let leaf = name.rsplit('.').find(|it| !it.is_empty()).unwrap_or(name);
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
        _ if stem != key && CARDS.contains(&stem) => Hint::Card,
        _ => match without_remark(leaf).map(hint) {
            Some(Hint::Target) => Hint::LikeTarget,
            hint => hint.unwrap_or_else(|| by_words(leaf)),
        },
    }
}

/// What stands before a remark in brackets, as in `Target (1-100)`.
fn without_remark(name: &str) -> Option<&str> {
    let inside = name.trim().strip_suffix([')', ']', '）'])?;
    Some(inside.split_once(['(', '[', '（'])?.0).filter(|it| !it.is_empty())
}

/// What a word suggests wherever it stands in a name.
fn by_word(word: &str) -> Hint {
    match word {
        "target" | "targets" | "goal" => Hint::Target,
        "tgt" | "aim" | "make" | "objective" | "truth" | "gt" | "ziel" | "zielzahl" | "cible"
        | "objetivo" => Hint::NearTarget,
        "correct" | "expected" | "reference" | "ref" | "gold" | "true" | "right" | "example"
        | "oracle" => Hint::Given,
        _ => Hint::Unknown,
    }
}

fn by_words(name: &str) -> Hint {
    let spaced = name.to_snake_case();
    let words = spaced.split(|c: char| !c.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    let strongest = words.clone().map(by_word).min().unwrap_or(Hint::Unknown);
    let others = words.clone().filter(|it| !TARGET_FILLERS.contains(it));
    match words.clone().next_back().unwrap_or_default() {
        _ if strongest == Hint::Target && others.count() == 1 => Hint::LikeTarget,
        _ if strongest <= Hint::NearTarget => Hint::NearTarget,
        "result" | "total" | "sum" | "value" | "label" => Hint::Outcome,
        _ if strongest == Hint::Given => Hint::Given,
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
