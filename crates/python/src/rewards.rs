//! The reward of one answer to the puzzle in a trainer's row.

use cardsharp_table::Value;
use make24::{Rules, Target};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::checking::{Question, checker, game};
use crate::convert::{self, Object, about, invalid};
use crate::data;

/// `strict`, `final`, `thinking`, `format_score`, `default_target`, `rules` and `whole_steps`.
type Options<'py> = (
    Object<'py>,
    Object<'py>,
    Object<'py>,
    Object<'py>,
    Object<'py>,
    Object<'py>,
    Object<'py>,
);

/// The reward and whether the answer is correct, or nothing if the row's hand is `None`.
#[pyfunction]
#[pyo3(signature = (answer, row, prompt, options, /))]
pub fn reward(
    answer: &Object,
    row: &Object,
    prompt: &Object,
    options: Options,
) -> PyResult<Option<(f64, bool)>> {
    let (strict, last, thinking, format_score, default_target, rules, whole_steps) = &options;
    let format_score = option("format_score", format_score, |it| it.extract())?.unwrap_or(0.0);
    let default_target = option("default_target", default_target, convert::target)?;
    let (game, whole_steps) = (
        option("rules", rules, game)?,
        option("whole_steps", whole_steps, convert::flag)?,
    );
    let mut checker = checker([strict, last, thinking])?;

    let row = data::value(row)?;
    let default_target = is_puzzle24(&row)
        .then_some(Target::USUAL)
        .or(default_target);
    let Some(puzzle) = cardsharp_table::puzzle(&row, default_target).map_err(invalid)? else {
        return Ok(None);
    };
    let no_target = || invalid("the puzzle has no `target`: give it one, or set default_target");
    let rules = Rules::new(puzzle.target.ok_or_else(no_target)?).map_err(invalid)?;
    let rules = rules.with_game(game.or(puzzle.rules).unwrap_or_default());
    // A row's whole steps belong to its own game.
    let own_steps = puzzle
        .whole_steps
        .filter(|_| game.is_none() || game == puzzle.rules);
    let rules = rules.with_whole_steps(whole_steps.or(own_steps).unwrap_or(false));

    if !prompt.is_none() {
        checker = checker.after_prompt(&opening(&data::value(prompt)?));
    }
    if !answer.is_instance_of::<PyString>() && has_thinking_apart(&data::value(answer)?) {
        checker = checker.with_thinking(false);
    }
    let question = Question {
        rules,
        checker,
        cards: puzzle.cards,
        answer: data::reply(answer)?,
    };
    let verdict = question.verdict_from(answer.py())?;
    Ok(Some((verdict.reward(format_score), verdict.correct)))
}

/// Whether a row needs the column of this name.
#[pyfunction]
#[pyo3(signature = (name, /))]
pub fn is_puzzle_field(name: &str) -> bool {
    cardsharp_table::is_puzzle_field(name) || SOURCES.contains(&name)
}

fn option<T>(
    name: &str,
    value: &Object,
    convert: impl Fn(&Object) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let converted = (!value.is_none()).then(|| convert(value)).transpose();
    converted.map_err(|error| about(value.py(), name, error))
}

/// Where reasoning-gym and verl name a row's data set.
const SOURCES: [&str; 2] = ["source_dataset", "data_source"];

/// reasoning-gym's puzzle24 has its target in its name alone.
fn is_puzzle24(row: &Value) -> bool {
    match row {
        Value::Object(members) => members.iter().any(|(name, value)| {
            matches!(value, Value::Str(text) if text == "puzzle24") && SOURCES.contains(&&**name)
                || is_puzzle24(value)
        }),
        Value::Str(json) if json.contains("\"puzzle24\"") => {
            Value::parse(json.as_bytes(), true).is_ok_and(|it| is_puzzle24(&it))
        }
        _ => false,
    }
}

/// What the reply carries on from: a prompt's text, or the assistant's message that ends a chat.
fn opening(prompt: &Value) -> String {
    let last = match prompt {
        Value::Array(messages) => messages.last(),
        text => Some(text),
    };
    last.and_then(|it| cardsharp_table::reply(it).ok())
        .unwrap_or_default()
        .into_owned()
}

/// Whether the trainer has already taken the thinking out of the reply, as TRL's parser does.
fn has_thinking_apart(answer: &Value) -> bool {
    match answer {
        Value::Array(messages) => messages.last().is_some_and(has_thinking_apart),
        Value::Object(members) => members.iter().any(|(name, value)| {
            matches!(&**name, "reasoning_content" | "reasoning" | "thinking")
                && *value != Value::Null
        }),
        _ => false,
    }
}
