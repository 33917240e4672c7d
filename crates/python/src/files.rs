//! Summaries, comparisons and overlaps of files.

use std::path::PathBuf;

use cardsharp_table::{Options, Reading, puzzles_in, totals_of};
use pyo3::prelude::*;

use crate::arguments::{Arguments, fill, raised};
use crate::convert::{self, invalid, json};
use crate::work::Work;

/// A path that can be read. Python's own `stat` raises the usual error, with the file's name.
pub fn existing(path: &convert::Object) -> PyResult<PathBuf> {
    let found = convert::path(path)?;
    path.py().import("os")?.call_method1("stat", (path,))?;
    Ok(found)
}

fn both(arguments: &Arguments) -> PyResult<[PathBuf; 2]> {
    Ok([
        arguments.require("a", existing)?,
        arguments.require("b", existing)?,
    ])
}

/// The JSON of each group's totals.
#[pyfunction]
pub fn summary(arguments: Arguments) -> PyResult<Vec<String>> {
    let options: Options = fill(&arguments, &["files", "pass_at"])?;
    let files = arguments.require("files", |it| convert::paths(it, existing))?;
    let ks = arguments.require("pass_at", |it| convert::list(it, convert::whole))?;
    if ks.contains(&0) {
        return Err(invalid("pass_at: k must be at least 1"));
    }
    Work::new(&arguments, 1)?.run(arguments.py(), |control| {
        let totals = totals_of(&files, &options, control).map_err(raised)?;
        totals.finish(&ks).iter().map(json).collect()
    })
}

/// The JSON of each group's comparison.
#[pyfunction]
pub fn compare(arguments: Arguments) -> PyResult<Vec<String>> {
    let (options, files): (Options, _) = (fill(&arguments, &["a", "b"])?, both(&arguments)?);
    Work::new(&arguments, 1)?.run(arguments.py(), |control| {
        let [a, b] = files.map(|file| totals_of(&[file], &options, control).map_err(raised));
        a?.compare(&b?).map_err(raised)?.iter().map(json).collect()
    })
}

/// The JSON of what two files share.
#[pyfunction]
pub fn overlap(py: Python<'_>, arguments: Arguments) -> PyResult<String> {
    let (reading, files): (Reading, _) = (fill(&arguments, &["a", "b"])?, both(&arguments)?);
    let files = py.detach(|| puzzles_in(&files, &reading)).map_err(raised)?;
    json(&files[0].overlap(&files[1]))
}
