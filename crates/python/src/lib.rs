//! `cardsharp._native`: Python's values into requests, and their results into JSON.
//!
//! The signatures and docs that users see are in the Python files beside this crate.
#![cfg(feature = "module")]

mod arguments;
mod checking;
mod convert;
mod data;
mod files;
mod requests;
mod rewards;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::checking::check_many;
    #[pymodule_export]
    use crate::files::{compare, overlap, summary};
    #[pymodule_export]
    use crate::requests::{requests, run};
    #[pymodule_export]
    use crate::rewards::{is_puzzle_field, reward};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| cardsharp::run(words))
    }
}
