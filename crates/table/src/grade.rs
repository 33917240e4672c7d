//! Judging the answers in a file.

use card_core::Problem;
use make24::{Checker, Control, Error, Game, Rules, Target, Verdict};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::cell::{self, shown};
use crate::options::Options;
use crate::print::{Format, Printer, separator};
use crate::problem::Result;
use crate::reader::Reader;
use crate::source::Input;
use crate::summary::{Score, Summaries, Summary};
use crate::work::{Class, Job};

impl Job for Checker {
    type Output = Verdict;
    const COLUMNS: &str = "correct,reason,value,extracted,message,error,source";

    #[inline]
    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        answer: &str,
        _: &Control,
    ) -> Result<Verdict, Error> {
        self.check(rules, cards, answer)
    }

    fn class(verdict: &Verdict) -> Class {
        Class::Verdict(verdict.reason)
    }

    fn cells(verdict: &Verdict) -> Vec<String> {
        vec![
            verdict.correct.to_string(),
            verdict.reason.to_string(),
            shown(verdict.value.as_ref()),
            verdict.extracted.clone(),
            verdict.message.clone(),
            shown(verdict.source),
        ]
    }
}

/// A whole file, graded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// The kind of file and the fields that were chosen, in words.
    pub description: String,
    /// The input's columns. Of a class's, they are those about the pupil.
    pub columns: Vec<String>,
    /// A class's questions, each with its `number` from 1 and its `cards`.
    pub questions: Vec<Json>,
    /// Each row's `cells`, its `score` and what that is `out_of`, and its `marks`. Each of those
    /// has a `verdict` or an `error`, and the `answer` to a question.
    pub rows: Vec<Json>,
    /// The verdicts, or a class's marks, as CSV with the input's separator that is safe to open in
    /// a spreadsheet.
    pub csv: String,
    /// The totals, with pass@1.
    pub summary: Summary,
}

/// Grades a file that is small enough to hold, on this thread. `name` is for messages.
///
/// Whatever is unusual in the `rules` counts as an option, unless the options say otherwise.
pub fn grade_file(name: &str, bytes: Vec<u8>, options: &Options, rules: &Rules) -> Result<Graded> {
    let mut options = options.clone();
    let reading = &mut options.reading;
    let unusual = Some(rules.target()).filter(|it| *it != Target::USUAL);
    reading.target = reading.target.or(unusual);
    let unusual = Some(rules.game()).filter(|it| *it != Game::default());
    reading.rules = reading.rules.or(unusual);
    let unusual = Some(rules.operations()).filter(|it| !it.is_all());
    reading.operations = reading.operations.or(unusual);
    reading.whole_steps |= rules.whole_steps();
    (options.group_by, options.marks) = (None, true);

    let reader = Reader::open(name, Input::Held(bytes), &options)?;
    let (layout, grader) = (reader.layout.clone(), options.checker);
    let mut printer = Printer::new::<Checker>(Format::Csv, &[&layout], Problem::to_string);
    printer.separator = separator(&layout).unwrap_or(b',');
    let sets = layout.questions().iter().flat_map(|it| &it.set);
    let questions = Vec::from_iter(sets.map(|it| json!({"number": it.0, "cards": it.1.cards})));
    // A class's marks stand in the last columns.
    let columns = &printer.copied[..printer.copied.len() - questions.len()];
    let (mut csv, mut graded, mut summaries) = (printer.header(), Vec::new(), Summaries::default());
    reader.work(&grader, &Control::new(), |worked| {
        printer.write_csv(&worked, &mut csv);
        summaries.add(Score::all(&worked));
        let values = &printer.values(&worked)[..columns.len()];
        let cells = Vec::from_iter(values.iter().map(|it| cell::text(&it.1)));
        let marks = Vec::from_iter(worked.outcomes.iter().map(|it| {
            let verdict = it.result.as_ref().ok().map(|it| &it.2);
            json!({"answer": it.answer, "verdict": verdict, "error": it.error()})
        }));
        let (score, out_of) = (worked.score(), marks.len());
        graded.push(json!({"cells": cells, "marks": marks, "score": score, "out_of": out_of}));
    })?;
    Ok(Graded {
        description: layout.describe(),
        columns: columns.to_vec(),
        questions,
        rows: graded,
        csv: String::from_utf8_lossy(&csv).into_owned(),
        summary: summaries.finish(&[1]).remove(0),
    })
}
