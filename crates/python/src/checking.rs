//! Many verdicts at once.

use make24::Checker;
use pyo3::prelude::*;
use rayon::prelude::*;
use report::make24::{Asked, Question, RuleFields};

use crate::arguments::{Arguments, fill, raised};
use crate::convert::{self, invalid, json};
use crate::data;
use crate::work::Work;

/// The answers that are worth starting a thread for.
const ANSWERS_PER_THREAD: usize = 32;

/// The JSON of each verdict.
#[pyfunction]
pub fn check_many(arguments: Arguments) -> PyResult<Vec<String>> {
    let own = ["answers", "hands", "targets"];
    let checker: Checker = fill(&arguments, &own)?;
    let rules = fill::<RuleFields>(&arguments, &own)?
        .rules()
        .map_err(raised)?;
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
    let work = Work::new(&arguments, answers.len().div_ceil(ANSWERS_PER_THREAD))?;
    work.run(arguments.py(), |control| {
        let rows = (answers, hands, targets).into_par_iter();
        rows.map(|(answer, cards, target)| {
            control.proceed().map_err(invalid)?;
            let rules = rules.with_target(target).map_err(invalid)?;
            let found = checker.check(&rules, &cards, &answer).map_err(invalid)?;
            let question = Question::about_hand(&rules, &cards);
            json(&Asked { found, question })
        })
        .collect()
    })
}
