//! Grading a file of answers.

use cardsharp_table::{Options, grade_file};
use serde_json::json;

use crate::form::Form;
use crate::numbers::{game, rules};
use crate::reply::{Outcome, Problem};

fn refusal(error: cardsharp_table::Error) -> Problem {
    Problem::new(error.to_string()).at("file")
}

pub fn grade(form: &Form, file: Vec<u8>) -> Outcome {
    let column = |name| Some(form.text(name).to_owned()).filter(|text| !text.is_empty());
    let mut options = Options::default();
    options.reading.no_header = form.ticked("no-header")?;
    options.reading.hand_column = column("hand-column");
    options.answer_column = column("answer-column");
    options.reading.target_column = column("target-column");
    options.reading.target = column("target").and(Some(rules(form)?.target()));
    let graded = grade_file("the file", file, &options, &game(form)?).map_err(refusal)?;

    let rows = graded.rows.iter().flat_map(|row| {
        row.marks.iter().map(|mark| {
            let verdict = mark.verdict.as_ref();
            let why = verdict.map(|it| it.message.clone());
            let why = why.or(mark.error.as_ref().map(ToString::to_string));
            json!({ "cells": row.cells, "correct": verdict.map(|it| it.correct), "why": why })
        })
    });
    Ok(json!({
        "description": graded.description,
        "warnings": [],
        "columns": graded.columns,
        "rows": Vec::from_iter(rows),
        "summary": graded.summary,
        "csv": graded.csv,
    }))
}
