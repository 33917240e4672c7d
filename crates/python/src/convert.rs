//! Python's values as Rust's, and bad input as `ValueError` or `TypeError`.

use std::fmt::Display;
use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyRange, PyString};
use serde_json::{Value, json};

pub type Object<'py> = Bound<'py, PyAny>;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn mistyped(value: &Object, wanted: &str) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {wanted}, not {name}")),
        Err(error) => error,
    }
}

/// Puts the name of the argument before the cause of an error about it.
pub fn about(py: Python<'_>, name: impl Display, error: PyErr) -> PyErr {
    let message = format!("{name}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        error
    }
}

/// The value of an argument, unless it is `None`.
pub fn option<'py, T>(
    name: &str,
    value: &Object<'py>,
    convert: impl FnOnce(&Object<'py>) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let converted = (!value.is_none()).then(|| convert(value)).transpose();
    converted.map_err(|error| about(value.py(), name, error))
}

pub fn json(found: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(found).map_err(invalid)
}

/// An integer of Python's or NumPy's, or a whole number that a data set keeps as a float or as text.
pub fn whole<T: TryFrom<i128>>(value: &Object) -> PyResult<T> {
    let out_of_range = || invalid("the number is out of range");
    if value.is_instance_of::<PyBool>() {
        return Err(mistyped(value, "a whole number"));
    }
    let number = match value.extract::<i64>() {
        Ok(number) => i128::from(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            value.extract::<u64>().map_err(|_| out_of_range())?.into()
        }
        Err(_) if value.is_instance_of::<PyString>() => {
            let number = value.py().get_type::<PyInt>().call1((value,))?;
            return whole(&number);
        }
        Err(_) => match value.extract::<f64>() {
            // Beyond 2^53 a float no longer says which whole number was meant.
            Ok(number) if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => number as i128,
            Ok(number) => return Err(invalid(format_args!("{number} is not a whole number"))),
            Err(_) => return Err(mistyped(value, "a whole number")),
        },
    };
    T::try_from(number).map_err(|_| out_of_range())
}

/// A whole number, a float, a `Fraction`, a `Decimal`, or any of them as text.
pub fn target(value: &Object) -> PyResult<make24::Target> {
    if value.is_instance_of::<PyInt>()
        || !value.is_instance_of::<PyString>() && !value.hasattr("as_integer_ratio")?
    {
        return whole::<i64>(value).map(Into::into);
    }
    match value.cast::<pyo3::types::PyFloat>() {
        Ok(float) => float.value().try_into().map_err(invalid),
        Err(_) => text(value.str()?.as_any())?.parse().map_err(invalid),
    }
}

/// Text in which what is not Unicode, such as a lone surrogate, is replaced.
pub fn text(value: &Object) -> PyResult<String> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy().into_owned()),
        Err(_) => Err(mistyped(value, "a string")),
    }
}

pub fn path(value: &Object) -> PyResult<PathBuf> {
    value.extract().map_err(|_| mistyped(value, "a path"))
}

/// Each item of a list, an array or any other iterable but text and a dict.
pub fn list<T>(value: &Object, item: impl Fn(&Object) -> PyResult<T>) -> PyResult<Vec<T>> {
    items(value)?.map(|it| item(&it?)).collect()
}

/// The same, or else of one path.
pub fn paths<T>(value: &Object, item: impl Fn(&Object) -> PyResult<T>) -> PyResult<Vec<T>> {
    path(value).map_or_else(|_| list(value, &item), |_| Ok(vec![item(value)?]))
}

fn items<'py>(
    value: &Object<'py>,
) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let is_other = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>();
    let items = value.try_iter().ok().filter(|_| !is_other);
    items.ok_or_else(|| mistyped(value, "a list"))
}

/// Converts no more items than any solver takes cards, so that an endless iterator is refused.
fn few<'py, T>(
    items: impl Iterator<Item = PyResult<Object<'py>>>,
    item: impl Fn(&Object) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let most = slap_search::limits::MAX_CHECKED;
    let few = PyResult::<Vec<T>>::from_iter(items.take(most + 1).map(|it| item(&it?)))?;
    let few = Some(few).filter(|it| it.len() <= most);
    few.ok_or_else(|| invalid(format_args!("there are more than {most} items")))
}

/// A list of numbers or of cards' names, or text as the command line takes it.
pub fn cards(value: &Object) -> PyResult<Vec<i64>> {
    if value.is_instance_of::<PyString>() {
        return card_core::parse_cards(&text(value)?).map_err(invalid);
    }
    let card = |card: &Object| match card.is_instance_of::<PyString>() {
        true => card_core::parse_card(text(card)?.trim()).map_err(invalid),
        false => whole(card),
    };
    few(items(value)?, card)
}

/// The value of a request's field: a number, text, a path, a `range`, or a list of those.
pub fn field(value: &Object) -> PyResult<Value> {
    if value.is_instance_of::<PyRange>() {
        let [start, stop, step] =
            ["start", "stop", "step"].map(|it| whole::<i64>(&value.getattr(it)?));
        return Ok(json!({ "start": start?, "stop": stop?, "step": step? }));
    }
    match items(value) {
        Ok(items) => few(items, scalar).map(Value::from),
        Err(_) => scalar(value),
    }
}

/// A number that is not a whole one of 64 bits becomes its text, which the request reads exactly.
fn scalar(value: &Object) -> PyResult<Value> {
    Ok(if value.is_none() {
        Value::Null
    } else if let Ok(flag) = value.extract::<bool>() {
        flag.into()
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_cow()?.into()
    } else if let Ok(number) = whole::<i64>(value) {
        number.into()
    } else if value.extract::<f64>().is_ok() || value.is_instance_of::<PyInt>() {
        value.str()?.to_cow()?.into()
    } else if let Ok(path) = path(value) {
        serde_json::to_value(path).map_err(invalid)?
    } else {
        return Err(mistyped(value, "a number, text or a list"));
    })
}

/// `True` or `False`, and not whatever else Python would take for one.
pub fn flag(value: &Object) -> PyResult<bool> {
    value
        .extract()
        .map_err(|_| mistyped(value, "True or False"))
}
