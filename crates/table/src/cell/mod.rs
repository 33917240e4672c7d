//! What one field of a row holds: a hand, a number or replies.
//!
//! Every kind of file gives its cells as JSON values, and a table's are all strings.

pub(crate) mod arithmetic;
pub(crate) mod garbled;
pub(crate) mod hand;
pub(crate) mod number;
mod python;
pub(crate) mod replies;

use std::borrow::Cow;

use jiter::JsonErrorType::{LoneLeadingSurrogateInHexEscape, UnexpectedEndOfHexEscape};
pub use jiter::JsonValue as Value;

use crate::problem::{Result, problem, quoted};

/// The names and cells of a row, or the members of any other object.
pub(crate) type Row<'a> = [(Cow<'a, str>, Value<'a>)];

/// Reads JSON, with the `NaN` and `Infinity` that Python writes.
#[inline]
pub(crate) fn parse(json: &str) -> Result<Value<'_>> {
    Value::parse(json.as_bytes(), true).or_else(|error| {
        // Python also writes the lone surrogate of a character that a model never finished.
        let is_half =
            [LoneLeadingSurrogateInHexEscape, UnexpectedEndOfHexEscape].contains(&error.error_type);
        let invalid =
            || problem!("not valid JSON: " {&error.error_type} " at byte " {error.index + 1});
        is_half
            .then(|| python::literal(json))
            .flatten()
            .ok_or_else(invalid)
    })
}

/// The list or object that a text spells, in JSON or as Python prints it.
pub(crate) fn literal(text: &str) -> Option<Value<'_>> {
    let text = Some(text.trim_ascii_start()).filter(|it| it.starts_with(['[', '{']))?;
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
        _ => Cow::Owned(String::from_utf8_lossy(&value.to_json()).into()),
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
pub(crate) fn flag(value: &Value) -> Result<bool> {
    match text(value).trim() {
        text if text.eq_ignore_ascii_case("true") => Ok(true),
        text if text.eq_ignore_ascii_case("false") => Ok(false),
        text => Err(problem!({quoted(text)} " is neither true nor false")),
    }
}

pub(crate) fn string<'a>(value: &'a Value) -> Option<&'a str> {
    let Value::Str(text) = value else { return None };
    Some(text)
}

pub(crate) fn items<'a, 'v>(value: &'a Value<'v>) -> Option<&'a [Value<'v>]> {
    let Value::Array(items) = value else {
        return None;
    };
    Some(items)
}

pub(crate) fn members<'a, 'v>(value: &'a Value<'v>) -> Option<&'a Row<'v>> {
    let Value::Object(members) = value else {
        return None;
    };
    Some(members)
}

/// Data sets also keep an object as text.
pub(crate) fn may_be_object(value: &Value) -> bool {
    members(value).is_some() || string(value).is_some_and(|it| it.starts_with('{'))
}

pub(crate) fn member<'a, 'v>(value: &'a Value<'v>, key: &str) -> Option<&'a Value<'v>> {
    Some(&members(value)?.iter().find(|it| it.0 == key)?.1)
}

#[inline]
pub(crate) fn has_same_names(row: &Row, other: &Row) -> bool {
    row.len() == other.len() && row.iter().zip(other).all(|(a, b)| a.0 == b.0)
}

/// A value as a cell, which is empty if there is none.
pub(crate) fn shown(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

/// Whether text is what is left of an empty row, a Markdown fence, or dashes that draw a line.
#[inline]
pub(crate) fn is_rule(text: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || ",;|\"`\x1a-:+=".contains(c);
    let is_language = |name: &str| name.trim_end().bytes().all(|b| b.is_ascii_alphabetic());
    text.chars().all(is_drawn) || text.strip_prefix("```").is_some_and(is_language)
}
