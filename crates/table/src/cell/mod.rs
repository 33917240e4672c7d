//! What one field of a row holds: a hand, a number or replies.
//!
//! Every kind of file gives its cells as JSON values, and a table's are all strings.

pub(crate) mod arithmetic;
pub(crate) mod hand;
pub(crate) mod number;
mod python;
pub(crate) mod replies;

use std::borrow::Cow;

pub use jiter::JsonValue as Value;
use jiter::{JsonError, JsonErrorType};

use crate::problem::{Result, problem};

/// The names and cells of a row, or the members of any other object.
pub(crate) type Row<'a> = [(Cow<'a, str>, Value<'a>)];

/// Reads JSON, with the `NaN` and `Infinity` that Python writes.
#[inline]
pub(crate) fn parse(json: &str) -> Result<Value<'_>> {
    Value::parse(json.as_bytes(), true).or_else(|error| {
        let value = is_half_a_character(&error.error_type).then(|| python::literal(json));
        value.flatten().ok_or_else(|| invalid(&error))
    })
}

/// Python also writes the lone surrogate of a character that a model began and never finished.
fn is_half_a_character(error: &JsonErrorType) -> bool {
    use JsonErrorType::{LoneLeadingSurrogateInHexEscape, UnexpectedEndOfHexEscape};
    matches!(
        error,
        LoneLeadingSurrogateInHexEscape | UnexpectedEndOfHexEscape
    )
}

fn invalid(error: &JsonError) -> card_core::Problem {
    problem!("not valid JSON: " {&error.error_type} " at byte " {error.index + 1} " of the row")
}

/// The list or object that a text spells, in JSON or as Python prints it.
pub(crate) fn literal(text: &str) -> Option<Value<'_>> {
    let text = Some(text.trim()).filter(|it| it.starts_with(['[', '{']))?;
    let json = Value::parse(text.as_bytes(), true).ok();
    json.or_else(|| python::literal(text))
}

/// A string's contents, nothing for a null or a NaN, and any other value as JSON.
#[inline]
pub(crate) fn text<'a>(value: &'a Value) -> Cow<'a, str> {
    match value {
        Value::Str(text) => Cow::Borrowed(text),
        Value::Null => "".into(),
        Value::Float(number) if number.is_nan() => "".into(),
        Value::Float(number) if number.is_infinite() => number.to_string().into(),
        _ => String::from_utf8_lossy(&value.to_json())
            .into_owned()
            .into(),
    }
}

#[inline]
pub(crate) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Str(text) => text.trim_start().is_empty(),
        Value::Float(number) => number.is_nan(),
        _ => *value == Value::Null,
    }
}

/// `true` or `false`, as JSON, Python or a spreadsheet writes it.
pub(crate) fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Str(text) if text.len() < 8 => text.trim().to_ascii_lowercase().parse().ok(),
        _ => None,
    }
}

/// An object's member.
pub(crate) fn member<'a, 'v>(value: &'a Value<'v>, key: &str) -> Option<&'a Value<'v>> {
    let Value::Object(members) = value else {
        return None;
    };
    members.iter().find(|it| it.0 == key).map(|it| &it.1)
}
