//! What every request can do, and how one is filled from named values.

use card_core::{Control, Problem, excerpt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Error;

/// The most points in a chart, or puzzles in a worksheet, that are drawn unasked.
#[cfg(feature = "full")]
pub(crate) const SHOWN: usize = 10_000;

/// The options of one command, with their defaults and checks.
///
/// A field is a flag of the command line, a keyword in Python and a field of the page, and its doc
/// comment is its help. Fields are private where they can be, so that the compiler warns of one
/// that nothing reads. Groups of fields are flattened one level deep, and no further: serde would
/// take a deeper field for an unknown one.
pub trait Request: clap::Args + Default + DeserializeOwned {
    /// The command's words, such as `slap search`.
    const COMMAND: &str;
    /// How many threads the work has a use for.
    const MOST_THREADS: usize = usize::MAX;
    /// The result, which serializes to the command's JSON.
    type Found: Serialize;

    /// Does the work. Work that is stopped gives what it knows, and is not an error.
    fn run(&self, control: &Control) -> Result<Self::Found, Error>;

    /// The result as SVG or HTML, if it has a picture.
    fn picture(&self, _: &Self::Found) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// Whether the picture is small enough to draw without being asked to.
    fn is_worth_drawing(_: &Self::Found) -> bool {
        true
    }

    /// Other choices that the user may like to know of.
    fn notes(&self) -> Vec<Problem> {
        Vec::new()
    }
}

/// The name of each field of a request, with the text of its default unless that is to leave it out.
pub fn fields<R: clap::Args>() -> Vec<(String, Option<String>)> {
    let command = R::augment_args(clap::Command::default());
    let fields = command.get_arguments().map(|field| {
        let default = field.get_default_values().first();
        let default = default.map(|text| text.to_string_lossy().into_owned());
        (field.get_id().to_string(), default)
    });
    fields.collect()
}

/// Fills a request from named values. A value that is null has its default.
///
/// Any value may also be the text that a user typed for it: `12`, `yes`, or `3 3 8 8`.
pub fn from_fields<R: DeserializeOwned>(fields: Map<String, Value>) -> Result<R, Problem> {
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    let fitted = given.map(|(name, value)| Ok((name.clone(), fit::<R>(&name, value)?)));
    let fields = fitted.collect::<Result<Map<_, _>, Problem>>()?;
    serde_json::from_value(fields.into()).map_err(Problem::new)
}

/// The form of `value` that the field takes. Each field is tried alone, because serde cannot say
/// which field of a flattened group is at fault.
fn fit<R: DeserializeOwned>(name: &str, value: Value) -> Result<Value, Problem> {
    let read = |value: &Value| R::deserialize(&Value::from_iter([(name, value.clone())]));
    let Err(error) = read(&value) else {
        return Ok(value);
    };
    let meant = value.as_str().and_then(scalar);
    if let Some(meant) = meant.as_ref().filter(|meant| read(meant).is_ok()) {
        return Ok(meant.clone());
    }
    let cause = error.to_string();
    if cause.ends_with("expected a sequence") && (value.is_string() || value.is_object()) {
        return fit::<R>(name, Value::Array(vec![value]));
    }
    let text = value.as_str().map_or(value.to_string(), str::to_owned);
    let digits = text.trim().trim_start_matches(['-', '−', '+']);
    let is_whole = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    let fault = match cause.rsplit_once(", expected ").map(|(_, kind)| kind) {
        Some("u32" | "u64" | "usize" | "i64") if is_whole => "is out of range",
        Some("u32" | "u64" | "usize" | "i64") => "is not a whole number",
        Some("a boolean") => "is neither true nor false",
        Some("a sequence") => "is not a list",
        _ => return Err(Problem::of(name, cause.replace("variant", "choice"))),
    };
    Err(Problem::of(
        name,
        format_args!("`{}` {fault}", excerpt(&text)),
    ))
}

/// The number or the yes or no that some text stands for.
fn scalar(text: &str) -> Option<Value> {
    let text = text.trim().to_lowercase().replace('−', "-");
    match &*text {
        "yes" | "true" => Some(true.into()),
        "no" | "false" => Some(false.into()),
        _ => (text.parse::<i64>().map(Value::from))
            .or(text.parse::<u64>().map(Value::from))
            .ok(),
    }
}
