//! From a batch of rows to the text of their results.

mod object;
mod plan;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use make24::{Control, Rules, Stop, Target};
pub use object::Object;
use plan::Plan;

use crate::error::{Error, refusal};
use crate::fields::Mapping;
use crate::layout::Layout;
use crate::row::{Answers, Cell, Row};
use crate::sheet;
use crate::source::Batch;

/// Room for a usual row of output.
const ROW_BYTES: usize = 256;

/// What is done with each hand, or with each answer to it.
pub trait Job: Sync {
    /// What comes of one.
    type Result;
    /// What is counted.
    type Class: Copy + Ord + Display + Send;
    /// The names of a result's cells.
    const KEYS: &[&str];
    /// The name of a further result, and the name that it takes if a field of the input has that
    /// one. It stands last, so that it moves and renames nothing that a program already reads.
    const ADDED_KEY: Option<[&str; 2]> = None;

    /// Works on one hand. Where rows hold no answers, `answer` is empty.
    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        answer: &str,
        control: &Control,
    ) -> Result<Self::Result, make24::Error>;

    /// What the result counts as.
    fn class(result: &Self::Result) -> Self::Class;

    /// Adds the result to a row of JSON, with its further result under `added_key`.
    fn fields(result: &Self::Result, added_key: &'static str, object: &mut Object);

    /// A cell for each of the keys, and then one for any further result.
    fn cells(result: Self::Result) -> Vec<String>;
}

/// What each row becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of JSON.
    Jsonl,
    /// A line of CSV.
    Csv,
    /// A [`Score`], for a summary.
    Scores,
    /// All but the JSON, and its plain cells too.
    Everything,
}

/// What a summary needs of one answer.
#[derive(Debug)]
pub struct Score<C> {
    /// As JSON.
    pub(crate) group: String,
    /// The hand, the target and the class, unless the row could not be read.
    pub(crate) read: Option<(Vec<i64>, Target, C)>,
}

/// What some rows came to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tally<C> {
    /// Their lines of JSON or CSV.
    pub out: Vec<u8>,
    /// Their cells.
    pub cells: Vec<Vec<String>>,
    /// Their scores.
    pub scores: Vec<Score<C>>,
    /// How many results are of each class.
    pub classes: BTreeMap<C, u64>,
    /// Why each row that was not read was not, with its line.
    pub errors: Vec<String>,
    /// Whether a row's answer was a list of samples.
    pub has_samples: bool,
    /// Whether a row had a field for which the CSV has no column.
    pub dropped_fields: bool,
    /// What cut the rows short.
    pub stopped: Option<Stop>,
}

/// Does a job on rows, and writes the results. Any number of threads may share one.
pub struct Printer<'a, J> {
    job: &'a J,
    rules: Rules,
    format: Format,
    plan: Plan,
}

/// One row of output.
struct Line<'a, R> {
    layout: &'a Layout,
    number: u64,
    line: u64,
    row: &'a Row<'a>,
    mapping: Option<&'a Mapping>,
    /// Its number from 0, and its text.
    sample: Option<(usize, &'a str)>,
    outcome: Result<(&'a [i64], Target, R), String>,
}

impl<'a, J: Job> Printer<'a, J> {
    /// The columns are those of the `first` file. With `several`, each row names its file.
    pub fn new(job: &'a J, rules: Rules, format: Format, first: &Layout, several: bool) -> Self {
        let plan = Plan::new(
            J::KEYS,
            J::ADDED_KEY,
            format != Format::Jsonl,
            first,
            several,
        );
        Self {
            job,
            rules,
            format,
            plan,
        }
    }

    /// The names of a row's cells.
    pub fn columns(&self) -> &[String] {
        &self.plan.columns
    }

    /// Works through some rows of a batch.
    pub fn print(
        &self,
        layout: &Layout,
        batch: &Batch,
        rows: Range<usize>,
        control: &Control,
    ) -> Tally<J::Class> {
        let mut tally = Tally {
            out: Vec::with_capacity(rows.len() * ROW_BYTES),
            cells: Vec::new(),
            scores: Vec::new(),
            classes: BTreeMap::new(),
            errors: Vec::new(),
            has_samples: false,
            dropped_fields: false,
            stopped: control.stopped(),
        };
        for index in rows {
            if tally.stopped.is_some() {
                break;
            }
            self.row(layout, batch, index, control, &mut tally);
        }
        tally
    }

    fn row(
        &self,
        layout: &Layout,
        batch: &Batch,
        index: usize,
        control: &Control,
        tally: &mut Tally<J::Class>,
    ) {
        let mut row = Row::default();
        let mapping = layout.row(batch, index).and_then(|read| {
            row = read;
            layout.mapping(&mut row)
        });
        let (mapping, failure) = match mapping {
            Ok(mapping) => (Some(mapping), None),
            Err(error) => (None, Some(error)),
        };
        let (row, mapping) = (&row, mapping.as_deref());
        let (number, line) = (batch.before + index as u64 + 1, batch.line(index));
        let mut work = |mapping: &Mapping| -> Result<(), Error> {
            let entry = layout.entry(row, mapping)?;
            let rules = entry
                .target
                .map_or(Ok(self.rules), |it| self.rules.with_target(it));
            let rules = rules.map_err(|error| refusal!("{error}"))?;
            let mut judge = |answer: &str, sample: Option<usize>| {
                let result = match self.job.work(&rules, &entry.cards, answer, control) {
                    Ok(result) => result,
                    Err(make24::Error::Stopped(stop)) => {
                        tally.stopped = Some(stop);
                        return Ok(());
                    }
                    Err(error) => return Err(refusal!("{error}")),
                };
                *tally.classes.entry(J::class(&result)).or_insert(0) += 1;
                let line = Line {
                    layout,
                    number,
                    line,
                    row,
                    mapping: Some(mapping),
                    sample: sample.map(|sample| (sample, answer)),
                    outcome: Ok((&entry.cards, rules.target(), result)),
                };
                self.write(line, tally);
                Ok(())
            };
            match &entry.answers {
                Answers::One(answer) => judge(answer, None),
                Answers::Samples(samples) => {
                    (samples.iter().enumerate()).try_for_each(|(at, it)| judge(it, Some(at)))
                }
            }
        };
        if let Some(error) = failure.or_else(|| work(mapping?).err()) {
            let message = format!("line {line}: {error}");
            tally.errors.push(message.clone());
            let line = Line {
                layout,
                number,
                line,
                row,
                mapping,
                sample: None,
                outcome: Err(message),
            };
            self.write(line, tally);
        }
    }

    fn write(&self, line: Line<J::Result>, tally: &mut Tally<J::Class>) {
        tally.has_samples |= line.sample.is_some();
        match self.format {
            Format::Jsonl => self.write_json(&line, &mut tally.out),
            Format::Scores => tally.scores.extend(Self::score(&line)),
            Format::Csv => self.write_cells(line, tally),
            Format::Everything => {
                tally.scores.extend(Self::score(&line));
                self.write_cells(line, tally);
            }
        }
    }

    fn write_json(&self, line: &Line<J::Result>, out: &mut Vec<u8>) {
        let mut object = Object::open(out, line.number);
        if self.plan.has_file {
            object.text("file", &line.layout.name);
        }
        if let Some((sample, _)) = line.sample {
            object.field("sample", &sample);
        }
        match &line.outcome {
            Ok((cards, target, result)) => {
                object.field("cards", cards);
                object.field("target", target);
                J::fields(result, self.plan.added_key, &mut object);
            }
            Err(error) => {
                object.field("error", error);
                object.field("line", &line.line);
            }
        }
        for (i, name) in self.plan.copied.iter().enumerate() {
            let is_taken = line.sample.is_some() && name == "sample";
            let column = line.mapping.and_then(|mapping| mapping.kept[i]);
            let cell = column.map(|column| line.row.cell(column));
            object.copy(if is_taken { "input_sample" } else { name }, cell);
        }
        object.close();
    }

    fn write_cells(&self, line: Line<J::Result>, tally: &mut Tally<J::Class>) {
        let Line { row, mapping, .. } = line;
        let (places, is_all) = self.plan.places(line.layout, row, mapping);
        tally.dropped_fields |= line.outcome.is_ok() && !is_all;
        tally.dropped_fields |= line.sample.is_some() && !self.plan.has_sample;
        let answer = mapping.and_then(|mapping| mapping.answer);
        let copied = places
            .into_iter()
            .map(|column| match (column, line.sample) {
                (Some(_), Some((_, text))) if column == answer => (text.into(), true),
                (Some(at), _) => (row.cell(at).text(), column == answer),
                (None, _) => ("".into(), false),
            });
        let own = J::KEYS.len() + usize::from(J::ADDED_KEY.is_some());
        let (mut own, error) = match line.outcome {
            Ok((.., result)) => (J::cells(result), String::new()),
            Err(error) => (vec![String::new(); own], error),
        };
        own.insert(J::KEYS.len(), error);
        let sample = line.sample.map(|(sample, _)| sample.to_string());
        own.extend(self.plan.has_sample.then(|| sample.unwrap_or_default()));
        own.extend(self.plan.has_file.then(|| line.layout.name.clone()));
        let cells = Vec::from_iter(copied.chain(own.into_iter().map(|it| (Cow::Owned(it), true))));
        if self.format == Format::Everything {
            let plain = cells.iter().map(|(cell, _)| cell.to_string());
            tally.cells.push(plain.collect());
        }
        sheet::write_mixed_row(&mut tally.out, cells);
    }

    /// There is none for a row so broken that its group is unknown.
    fn score(line: &Line<J::Result>) -> Option<Score<J::Class>> {
        let mut group = Vec::new();
        if let Some(field) = &line.layout.options.group_by {
            match line.mapping?.group.map(|column| line.row.cell(column)) {
                // One string may be escaped in several ways.
                Some(cell @ Cell::Json(json)) if json.starts_with('"') => {
                    Cell::Text(&cell.text()).write_json(&mut group);
                }
                Some(Cell::Text(text)) => Cell::Text(text.trim()).write_json(&mut group),
                Some(cell) => cell.write_json(&mut group),
                None if field == "file" => Cell::Text(&line.layout.name).write_json(&mut group),
                None => group.extend(b"null"),
            }
        }
        let read = line.outcome.as_ref().ok();
        Some(Score {
            group: String::from_utf8_lossy(&group).into_owned(),
            read: read.map(|(cards, target, it)| (cards.to_vec(), *target, J::class(it))),
        })
    }
}
