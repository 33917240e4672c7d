//! The reward of one answer to the puzzle in a trainer's row.

use cardsharp_table::{Reading, Value};
use make24::{Checker, Game, Target};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{self, Object, about, invalid, option};
use crate::data;

/// A text up to this long is judged in less time than it takes to get the interpreter lock back.
const SHORT_TEXT: usize = 1 << 15;

/// The reward and whether the answer is correct, or nothing if the row's hand is `None`.
#[pyfunction]
pub fn reward(
    answer: &Object,
    row: &Object,
    prompt: &Object,
    options: [Object; 8],
) -> PyResult<Option<(f64, bool)>> {
    let [
        strict,
        last,
        thinking,
        format_score,
        step_score,
        target,
        rules,
        whole_steps,
    ] = &options;
    let format_score = option("format_score", format_score, |it| it.extract())?.unwrap_or(0.0);
    let step_score = option("step_score", step_score, share)?.unwrap_or(0.0);
    let default_target = option("default_target", target, convert::target)?;
    let game =
        |it: &Object| serde_json::from_value::<Game>(convert::text(it)?.into()).map_err(invalid);
    let game = option("rules", rules, game)?;
    let whole_steps = option("whole_steps", whole_steps, convert::flag)?;
    let flag = |name, it: &Object| convert::flag(it).map_err(|error| about(it.py(), name, error));
    let mut checker = Checker {
        strict: flag("strict", strict)?,
        r#final: flag("final", last)?,
        thinking: flag("thinking", thinking)?,
    };

    let row = data::value(row)?;
    let default_target = (is_puzzle24(&row).then_some(Target::USUAL)).or(default_target);
    let Some(mut puzzle) = cardsharp_table::puzzle(&row, default_target).map_err(invalid)? else {
        return Ok(None);
    };
    if puzzle.target.is_none() {
        let cause = "the puzzle has no `target`: give it one, or set default_target";
        return Err(invalid(cause));
    }
    // A row's whole steps belong to its own game.
    let is_own = game.is_none() || game == puzzle.rules;
    let own_steps = puzzle.whole_steps.filter(|_| is_own);
    (puzzle.rules, puzzle.whole_steps) = (game.or(puzzle.rules), whole_steps.or(own_steps));
    let rules = Reading::default().rules_of(&puzzle).map_err(invalid)?;

    if !prompt.is_none() {
        checker = checker.after_prompt(&opening(&data::value(prompt)?));
    }
    if !answer.is_instance_of::<PyString>() && has_thinking_apart(&data::value(answer)?) {
        checker.thinking = false;
    }
    let (text, cards) = (&*data::reply(answer)?, &puzzle.cards);
    let check = || checker.check(&rules, cards, text).map_err(invalid);
    let verdict = match text.len() {
        ..=SHORT_TEXT => check()?,
        _ => answer.py().detach(check)?,
    };
    let mut score = verdict.reward(format_score);
    if step_score > 0.0 {
        // A right answer needs no steps, but a hand that is too large must raise whatever the answer.
        let text = if verdict.correct { "" } else { text };
        let trail = checker.steps(&rules, cards, text);
        let trail = trail.map_err(|error| about(answer.py(), "step_score", invalid(error)))?;
        score = score.max(step_score * trail.progress);
    }
    Ok(Some((score, verdict.correct)))
}

fn share(value: &Object) -> PyResult<f64> {
    let share = Some(value.extract()?).filter(|it| (0.0..=1.0).contains(it));
    share.ok_or_else(|| invalid("expected a number from 0 to 1"))
}

/// Whether a row needs the column of this name.
#[pyfunction]
pub fn is_puzzle_field(name: &str) -> bool {
    cardsharp_table::is_puzzle_field(name) || SOURCES.contains(&name)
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
    let reply = last.and_then(|it| cardsharp_table::reply(it).ok());
    reply.unwrap_or_default().into_owned()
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
