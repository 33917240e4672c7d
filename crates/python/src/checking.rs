//! Verdicts. One answer is judged on the caller's thread.

use make24::Checker;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use report::make24::{Asked, CheckRequest, Question, RuleFields};
use report::{Control, Request};

use crate::arguments::{Arguments, fill, raised};
use crate::convert::{self, about, invalid};
use crate::data;
use crate::work::Work;

/// The answers that are worth starting a thread for.
const ANSWERS_PER_THREAD: usize = 32;

/// The JSON of one verdict.
#[pyfunction]
#[pyo3(signature = (arguments, /))]
pub fn check(py: Python<'_>, arguments: Bound<'_, PyDict>) -> PyResult<String> {
    let answer = arguments.as_any().get_item("answer")?;
    let mut request: CheckRequest = fill(&Arguments::new(arguments), &["answer"])?;
    request.answer = Some(data::reply(&answer).map_err(|error| about(py, "answer", error))?);
    let judged = py.detach(|| request.run(&Control::new())).map_err(raised)?;
    serde_json::to_string(&judged).map_err(invalid)
}

/// The JSON of each verdict.
#[pyfunction]
#[pyo3(signature = (arguments, /))]
pub fn check_many(arguments: Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    let arguments = Arguments::new(arguments);
    let rules: RuleFields = fill(&arguments, &["answers", "hands", "targets"])?;
    let rules = rules.rules().map_err(raised)?;
    let checker = Checker {
        strict: arguments.flag("strict")?,
        is_final: arguments.flag("final")?,
        thinking: arguments.flag("thinking")?,
    };
    let answers = arguments.require("answers", |it| convert::list(it, data::reply))?;
    let hands = arguments.require("hands", |it| convert::list(it, convert::cards))?;
    let targets = arguments.require("targets", |it| match convert::target(it) {
        Ok(target) if it.len().is_err() => Ok(vec![target; answers.len()]),
        _ => convert::list(it, convert::target),
    })?;
    let lengths = [answers.len(), hands.len(), targets.len()];
    if lengths != [answers.len(); 3] {
        let cause = format!("answers, hands and targets differ in length: {lengths:?}");
        return Err(invalid(cause));
    }
    let work = Work::new(&arguments)?.with_most_threads(answers.len().div_ceil(ANSWERS_PER_THREAD));
    work.run(arguments.py(), |control| {
        let rows = (answers, hands, targets).into_par_iter();
        rows.map(|(answer, cards, target)| {
            control.proceed().map_err(invalid)?;
            let rules = rules.with_target(target).map_err(invalid)?;
            let found = checker.check(&rules, &cards, &answer).map_err(invalid)?;
            let question = Question::about_hand(&rules, &cards);
            serde_json::to_string(&Asked { found, question }).map_err(invalid)
        })
        .collect()
    })
}
