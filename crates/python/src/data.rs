//! A trainer's chats and rows as the values that the one reader, in `cardsharp_table`, takes.

use std::sync::Arc;

use cardsharp_table::Value;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString};

use crate::convert::{self, Object, invalid, mistyped};

/// More values than any chat or row has, and deeper, so that a cycle or an endless iterator ends.
const VALUES: usize = 1_000_000;
const DEPTH: usize = 32;

/// Dicts, lists, arrays, text and numbers. Anything else, such as a picture or `pd.NA`, is null.
pub fn value(object: &Object) -> PyResult<Value<'static>> {
    within(object, DEPTH, &mut { VALUES })
}

fn within(object: &Object, depth: usize, left: &mut usize) -> PyResult<Value<'static>> {
    let too_large = || invalid("the value is too large or too deeply nested");
    *left = left.checked_sub(1).ok_or_else(too_large)?;
    let depth = depth.checked_sub(1).ok_or_else(too_large)?;
    let mut inner = |it: &Object| within(it, depth, left);
    Ok(if let Ok(string) = object.cast::<PyString>() {
        Value::Str(text(string).into())
    } else if object.is_exact_instance_of::<PyInt>()
        && let Ok(number) = object.extract()
    {
        Value::Int(number)
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let members = dict
            .iter()
            .map(|(key, it)| Ok((text(&key.str()?).into(), inner(&it)?)));
        Value::Object(Arc::new(members.collect::<PyResult<_>>()?))
    } else if let Ok(list) = object.cast::<PyList>() {
        let items = list.iter().map(|it| inner(&it));
        Value::Array(Arc::new(items.collect::<PyResult<_>>()?))
    } else if object.is_none() {
        Value::Null
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Value::Float(number.value())
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Value::Str(
            String::from_utf8_lossy(bytes.as_bytes())
                .into_owned()
                .into(),
        )
    } else if object.is_instance_of::<PyByteArray>() {
        inner(&object.py().get_type::<PyBytes>().call1((object,))?)?
    } else if object.cast::<PyMapping>().is_ok() {
        inner(&object.py().get_type::<PyDict>().call1((object,))?)?
    } else if let Ok(items) = object.try_iter() {
        Value::Array(Arc::new(
            items.map(|it| inner(&it?)).collect::<PyResult<_>>()?,
        ))
    } else if let Ok(flag) = object.extract() {
        Value::Bool(flag)
    } else if let Ok(number) = convert::whole(object) {
        Value::Int(number)
    } else if object.hasattr("as_integer_ratio")? || object.extract::<f64>().is_ok() {
        // The text of a `Fraction` or a `Decimal` is exact.
        Value::Str(text(&object.str()?).into())
    } else {
        Value::Null
    })
}

/// The lossy conversion is several times slower, and only a lone surrogate needs it.
fn text(string: &Bound<'_, PyString>) -> String {
    let text = string.to_cow().unwrap_or_else(|_| string.to_string_lossy());
    text.into_owned()
}

/// The text of an answer, or the assistant's reply in a chat.
pub fn reply(answer: &Object) -> PyResult<String> {
    let value = match value(answer)? {
        Value::Str(text) => return Ok(text.into_owned()),
        Value::Null if !answer.is_none() && answer.get_type().name()? != "NAType" => {
            return Err(mistyped(answer, "text or chat messages"));
        }
        value => value,
    };
    Ok(cardsharp_table::reply(&value)
        .map_err(invalid)?
        .into_owned())
}
