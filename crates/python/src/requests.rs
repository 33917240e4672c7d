//! Running a command's request, filled from a function's keywords.

use std::io;
use std::path::Path;

use ::make24::Target;
use cardsharp::OutputFile;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use report::{Error, Fault, Request, deck, make24, slap};
use serde_json::{Map, Value};

use crate::arguments::Arguments;
use crate::convert::{self, about, invalid};
use crate::data;
use crate::work::Work;

/// The keywords that this package reads itself. Every other is a field of the request.
const OWN: [&str; 4] = ["exclude", "plot", "progress", "threads"];

/// The JSON that the command line would print, and the picture that it would draw.
type Output = (String, Option<String>);
type Fields = Vec<(String, Option<String>)>;

struct Command {
    name: &'static str,
    fields: fn() -> Fields,
    run: fn(&Arguments) -> PyResult<Output>,
}

const fn command<R: Request + Sync>() -> Command {
    Command {
        name: R::COMMAND,
        fields: R::fields,
        run: |arguments| execute(&fill::<R>(arguments)?, arguments),
    }
}

const COMMANDS: &[Command] = &[
    command::<deck::CheckRequest>(),
    command::<deck::CompleteRequest>(),
    command::<deck::CountRequest>(),
    command::<deck::KruskalRequest>(),
    command::<deck::UpstartRequest>(),
    command::<deck::WitnessesRequest>(),
    Command {
        run: deal,
        ..command::<make24::DealRequest>()
    },
    command::<make24::HandsRequest>(),
    command::<make24::OddsRequest>(),
    command::<make24::SafeDeckRequest>(),
    command::<make24::SolveRequest>(),
    command::<slap::CheckRequest>(),
    command::<slap::CountRequest>(),
    command::<slap::EstimateRequest>(),
    command::<slap::HuntRequest>(),
    command::<slap::MergeRequest>(),
    command::<slap::SearchRequest>(),
    command::<slap::SpotCheckRequest>(),
    command::<slap::StatusRequest>(),
];

/// Runs a command, and returns its JSON and any picture.
#[pyfunction]
#[pyo3(signature = (command, arguments, /))]
pub fn run(command: &str, arguments: Bound<'_, PyDict>) -> PyResult<Output> {
    let found = COMMANDS.iter().find(|it| it.name == command);
    let found = found.ok_or_else(|| invalid(format_args!("there is no command {command}")))?;
    (found.run)(&Arguments::new(arguments))
}

/// Each command, with the fields of its request and the text of their defaults.
#[pyfunction]
pub fn requests() -> Vec<(&'static str, Fields)> {
    Vec::from_iter(COMMANDS.iter().map(|it| (it.name, (it.fields)())))
}

/// The exception for a problem, with each field spelled as its keyword.
pub fn raised(error: impl Into<Error>) -> PyErr {
    let Error { fault, problem } = error.into();
    let message = problem.spell(|field| if field == "from" { "from_" } else { field }.to_owned());
    match fault {
        Fault::Request => invalid(message),
        Fault::File(kind) => io::Error::new(kind, message).into(),
        Fault::Work => PyRuntimeError::new_err(message),
    }
}

fn fill<R: Request>(arguments: &Arguments) -> PyResult<R> {
    let mut fields = Map::<String, Value>::new();
    for (name, value) in arguments.all() {
        let name = convert::text(&name)?;
        if !OWN.contains(&&*name) {
            let value = convert::field(&value).map_err(|it| about(value.py(), &name, it))?;
            fields.insert(name.trim_end_matches('_').to_owned(), value);
        }
    }
    R::from_fields(fields).map_err(raised)
}

fn execute<R: Request + Sync>(request: &R, arguments: &Arguments) -> PyResult<Output> {
    let unwritten = |error| PyOSError::new_err(format!("{error:#}"));
    let plot = arguments.get("plot", convert::path)?;
    let plot = plot.map(|path| OutputFile::from(path.into_os_string()));
    if let Some(plot) = &plot {
        let checkpoint = arguments.get("checkpoint", convert::path)?;
        let inputs = Vec::<&Path>::from_iter(checkpoint.as_deref());
        plot.require_writable(&inputs).map_err(unwritten)?;
    }
    let work = Work::new(arguments)?.with_most_threads(R::MOST_THREADS);
    let (json, picture) = work.run(arguments.py(), |control| {
        let found = request.run(control).map_err(raised)?;
        let picture = match plot.is_some() || R::is_worth_drawing(&found) {
            true => request.picture(&found).map_err(raised)?,
            false => None,
        };
        Ok((serde_json::to_string(&found).map_err(invalid)?, picture))
    })?;
    if let (Some(plot), Some(picture)) = (plot, &picture) {
        plot.draw(picture).map_err(unwritten)?;
    }
    Ok((json, picture))
}

fn deal(arguments: &Arguments) -> PyResult<Output> {
    let mut request = fill::<make24::DealRequest>(arguments)?;
    request.excluded = arguments.require("exclude", |puzzles| {
        convert::list(puzzles, |puzzle| {
            if let Ok((cards, target)) = puzzle.extract::<(convert::Object, convert::Object)>() {
                return Ok((convert::cards(&cards)?, convert::target(&target)?));
            }
            let found = cardsharp_table::puzzle(&data::value(puzzle)?, Some(Target::USUAL));
            let found = found
                .map_err(raised)?
                .ok_or_else(|| invalid("a hand is None"))?;
            Ok((found.cards, found.target.unwrap_or(Target::USUAL)))
        })
    })?;
    execute(&request, arguments)
}
