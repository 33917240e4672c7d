//! The arguments of a call, by name.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{self, Object, about};

pub struct Arguments<'py>(Bound<'py, PyDict>);

impl<'py> Arguments<'py> {
    pub fn new(arguments: Bound<'py, PyDict>) -> Self {
        Self(arguments)
    }

    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// Each name with its value.
    pub fn all(&self) -> impl Iterator<Item = (Object<'py>, Object<'py>)> {
        self.0.iter()
    }

    /// An argument, unless it is `None` or the function has none of that name.
    pub fn get<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&Object<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let value = self.0.get_item(name)?.filter(|value| !value.is_none());
        let converted = value.map(|value| convert(&value)).transpose();
        converted.map_err(|error| about(self.py(), name, error))
    }

    pub fn require<T>(
        &self,
        name: &str,
        convert: impl FnOnce(&Object<'py>) -> PyResult<T>,
    ) -> PyResult<T> {
        let missing = || PyTypeError::new_err(format!("{name} cannot be None"));
        self.get(name, convert)?.ok_or_else(missing)
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name, convert::flag)?.unwrap_or(false))
    }
}
