//! Running a command's request, filled from a function's keywords.

use std::path::Path;

use ::make24::Target;
use cardsharp::OutputFile;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use report::make24::CheckRequest;
use report::{Request, deck, make24, slap};

use crate::arguments::{Arguments, fill, raised};
use crate::convert::{self, invalid, json};
use crate::data;
use crate::files;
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
    run_by::<R>(|arguments| execute(&fill::<R>(arguments, &OWN)?, arguments))
}

const fn run_by<R: Request>(run: fn(&Arguments) -> PyResult<Output>) -> Command {
    let (name, fields) = (R::COMMAND, report::fields::<R>);
    Command { name, fields, run }
}

const COMMANDS: &[Command] = &[
    command::<deck::CheckRequest>(),
    command::<deck::CompleteRequest>(),
    command::<deck::CountRequest>(),
    command::<deck::KruskalRequest>(),
    command::<deck::UpstartRequest>(),
    command::<deck::WitnessesRequest>(),
    run_by::<make24::DatasetRequest>(dataset),
    run_by::<make24::DealRequest>(deal),
    run_by::<CheckRequest>(|it| judge(it, |check| check)),
    command::<make24::HandsRequest>(),
    command::<make24::OddsRequest>(),
    command::<make24::SafeDeckRequest>(),
    command::<make24::SolveRequest>(),
    run_by::<make24::StepsRequest>(|it| judge(it, |check| make24::StepsRequest { check })),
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
pub fn run(command: &str, arguments: Arguments) -> PyResult<Output> {
    let found = COMMANDS.iter().find(|it| it.name == command);
    let found = found.ok_or_else(|| invalid(format_args!("there is no command {command}")))?;
    (found.run)(&arguments)
}

/// Each command, with the fields of its request and the text of their defaults.
#[pyfunction]
pub fn requests() -> Vec<(&'static str, Fields)> {
    Vec::from_iter(COMMANDS.iter().map(|it| (it.name, (it.fields)())))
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
    let work = Work::new(arguments, R::MOST_THREADS)?;
    let (found, picture) = work.run(arguments.py(), |control| {
        let found = request.run(control).map_err(raised)?;
        let picture = match plot.is_some() || R::is_worth_drawing(&found) {
            true => request.picture(&found).map_err(raised)?,
            false => None,
        };
        Ok((json(&found)?, picture))
    })?;
    if let (Some(plot), Some(picture)) = (plot, &picture) {
        plot.draw(picture).map_err(unwritten)?;
    }
    Ok((found, picture))
}

/// Runs a request about one answer, which may be a chat, on the caller's thread.
fn judge<R: Request>(arguments: &Arguments, request: fn(CheckRequest) -> R) -> PyResult<Output> {
    let mut check: CheckRequest = fill(arguments, &["answer"])?;
    check.answer = arguments.get("answer", data::reply)?;
    let run = || json(&request(check).run(&Default::default()).map_err(raised)?);
    Ok((arguments.py().detach(run)?, None))
}

fn dataset(arguments: &Arguments) -> PyResult<Output> {
    let mut request = fill::<make24::DatasetRequest>(arguments, &OWN)?;
    let read = |it: &convert::Object| Ok((excluded(it)?, convert::path(it).ok()));
    let mut inputs = Vec::new();
    for (puzzles, path) in arguments.require("exclude", |it| convert::paths(it, read))? {
        request.excluded.extend(puzzles);
        inputs.extend(path);
    }
    Work::new(arguments, usize::MAX)?.run(arguments.py(), |control| {
        let mut dataset = request.run(control).map_err(raised)?;
        cardsharp::save_dataset(&request, &mut dataset, &inputs, control)
            .map_err(|error| PyOSError::new_err(format!("{error:#}")))?;
        Ok((json(&dataset)?, None))
    })
}

fn deal(arguments: &Arguments) -> PyResult<Output> {
    let mut request = fill::<make24::DealRequest>(arguments, &OWN)?;
    let lists = arguments.require("exclude", |it| convert::paths(it, excluded))?;
    request.excluded = lists.concat();
    execute(&request, arguments)
}

/// The puzzles in a file, in a pair of a hand and a target, or in a data set's row.
fn excluded(item: &convert::Object) -> PyResult<Vec<(Vec<i64>, Target)>> {
    // Text is a path, unless it is a row as JSON.
    if convert::path(item).is_ok_and(|path| !path.to_string_lossy().starts_with('{')) {
        let files = cardsharp_table::puzzles_in(&[files::existing(item)?], &Default::default());
        return Ok(files.map_err(raised)?[0].hands_and_targets().collect());
    }
    if let Ok((cards, target)) = item.extract::<(convert::Object, convert::Object)>() {
        return Ok(vec![(convert::cards(&cards)?, convert::target(&target)?)]);
    }
    let found = cardsharp_table::puzzle(&data::value(item)?, Some(Target::USUAL));
    let found = found
        .map_err(raised)?
        .ok_or_else(|| invalid("a hand is None"))?;
    Ok(vec![(found.cards, found.target.unwrap_or(Target::USUAL))])
}
