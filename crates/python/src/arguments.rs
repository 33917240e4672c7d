//! The arguments of a call, by name.

use std::io;

use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use report::{Error, Fault};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::convert::{self, Object, about, invalid};

#[derive(FromPyObject)]
pub struct Arguments<'py>(Bound<'py, PyDict>);

impl<'py> Arguments<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// An argument, unless it is `None` or the function has none of that name.
    pub fn get<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&Object<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let value = self.0.get_item(name)?;
        value.map_or(Ok(None), |value| convert::option(name, &value, convert))
    }

    pub fn require<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&Object<'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let missing = || PyTypeError::new_err(format!("{name} cannot be None"));
        self.get(name, convert)?.ok_or_else(missing)
    }
}

/// The exception for a problem, with each field spelled as its keyword.
pub fn raised(error: impl Into<Error>) -> PyErr {
    let Error { fault, problem } = error.into();
    let message = problem.spell(|field| if field == "from" { "from_" } else { field }.to_owned());
    match fault {
        Fault::Request => invalid(message),
        Fault::File(kind) => io::Error::new(kind, message).into(),
        Fault::Stopped(_) | Fault::Work => PyRuntimeError::new_err(message),
    }
}

/// The keywords as the fields of a request, but for those that the caller reads itself.
pub fn fill<R: DeserializeOwned>(arguments: &Arguments, own: &[&str]) -> PyResult<R> {
    let mut fields = Map::<String, Value>::new();
    for (name, value) in &arguments.0 {
        let name = convert::text(&name)?;
        if !own.contains(&&*name) {
            let value = convert::field(&value).map_err(|it| about(value.py(), &name, it))?;
            fields.insert(name.trim_end_matches('_').to_owned(), value);
        }
    }
    report::from_fields(fields).map_err(raised)
}
