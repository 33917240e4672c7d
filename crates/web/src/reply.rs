//! What a worker tells the page: progress, then a result or a problem.

use std::ops::ControlFlow;
use std::time::Duration;

use card_core::{Control, Problem};
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The largest whole number that JavaScript holds exactly.
const SAFE: u64 = (1 << 53) - 1;
/// The time between two reports of progress.
pub const TICK: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(json: &str);
}

pub type Outcome = Result<Value, Refusal>;

/// Input that cannot be used, or work that is too big for a browser.
#[derive(Serialize)]
pub struct Refusal {
    problem: Problem,
    /// Whether the page should add the command that does the work.
    too_big: bool,
}

impl Refusal {
    pub fn too_big(why: Problem) -> Self {
        Self {
            problem: why.text(", which is too much for a browser. This command does it:"),
            too_big: true,
        }
    }

    /// For work that met the page's limit on time or memory.
    pub fn given_up() -> Self {
        Self::too_big(Problem::new("this needs more time or memory"))
    }
}

impl<E: Into<report::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self {
            problem: error.into().problem,
            too_big: false,
        }
    }
}

/// The keys of `found` and of `more`, which are both objects.
pub fn with(found: impl Serialize, more: Value) -> Outcome {
    let mut value = serde_json::to_value(found).map_err(Problem::new)?;
    if let (Some(keys), Value::Object(more)) = (value.as_object_mut(), more) {
        keys.extend(more);
    }
    Ok(value)
}

pub fn finish(outcome: Outcome) {
    send(match outcome {
        Ok(result) => Value::from_iter([("result", result)]),
        Err(refusal) => json!(refusal),
    });
}

/// A control that reports progress.
pub fn watch() -> Control {
    Control::new().with_callback(TICK, |progress| {
        let done = match progress.total {
            0 => 0.0,
            total => progress.done as f64 / total as f64,
        };
        send(json!({ "progress": { "done": done } }));
        ControlFlow::Continue(())
    })
}

pub fn send(mut message: Value) {
    keep_exact(&mut message);
    post(&message.to_string());
}

/// Turns each whole number that JavaScript would round into text.
fn keep_exact(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(keep_exact),
        Value::Object(keys) => keys.values_mut().for_each(keep_exact),
        Value::Number(number) => {
            let size = number.as_u64().or(number.as_i64().map(i64::unsigned_abs));
            if size.is_some_and(|size| size > SAFE) {
                *value = number.to_string().into();
            }
        }
        _ => {}
    }
}
