//! From some rows to the text of their results.

mod json;
mod plan;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use make24::{Control, Stop};
use plan::Plan;

use crate::cell;
use crate::layout::Layout;
use crate::sheet;
use crate::summary::Score;
use crate::work::{Job, Rows, Worked};

/// Room for a usual row of output.
const ROW_BYTES: usize = 256;

/// What each row becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of JSON.
    Jsonl,
    /// A line of CSV with this separator.
    Csv(u8),
    /// A [`Score`], for a summary.
    Scores,
}

/// What some rows came to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tally<C> {
    /// Their lines of JSON or CSV.
    pub out: Vec<u8>,
    /// Their scores.
    pub scores: Vec<Score<C>>,
    /// How many results are of each class.
    pub classes: BTreeMap<C, u64>,
    /// Why each row that was not read was not, with its line.
    pub errors: Vec<String>,
    /// Whether a row had several answers.
    pub has_several: bool,
    /// Whether a row had a field for which the CSV has no column.
    pub dropped_fields: bool,
    /// What cut the rows short.
    pub stopped: Option<Stop>,
}

/// Does a job on rows, and writes the results. Any number of threads may share one.
pub struct Printer<'a, J> {
    job: &'a J,
    format: Format,
    plan: Plan,
    spelling: fn(&str) -> String,
}

impl<'a, J: Job> Printer<'a, J> {
    /// The columns are those of all the `layouts`, of which there is one at least. With `several`,
    /// each row names its file. `spelling` spells the names of options in a row's error.
    pub fn new(
        job: &'a J,
        format: Format,
        layouts: &[&Layout],
        several: bool,
        spelling: fn(&str) -> String,
    ) -> Self {
        let plan = Plan::new(J::COLUMNS, format != Format::Jsonl, layouts, several);
        Self {
            job,
            format,
            plan,
            spelling,
        }
    }

    /// The line that goes before the rows, if the format has one.
    pub fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if let Format::Csv(separator) = self.format {
            let names = self.plan.copied.iter().chain(&self.plan.own);
            sheet::write_cells(&mut out, separator, names.map(|it| (it, true)));
        }
        out
    }

    /// Works through some of the rows.
    pub fn print(&self, rows: &Rows, range: Range<usize>, control: &Control) -> Tally<J::Class> {
        let mut tally = Tally {
            out: Vec::with_capacity(range.len() * ROW_BYTES),
            scores: Vec::new(),
            classes: BTreeMap::new(),
            errors: Vec::new(),
            has_several: false,
            dropped_fields: false,
            stopped: control.stopped(),
        };
        for index in range {
            match tally
                .stopped
                .map_or_else(|| rows.work(index, self.job, control), Err)
            {
                Ok(worked) => self.add(&worked, &mut tally),
                Err(stop) => tally.stopped = Some(stop),
            }
        }
        tally
    }

    #[inline]
    fn add(&self, worked: &Worked<J::Output>, tally: &mut Tally<J::Class>) {
        for outcome in &worked.outcomes {
            tally.has_several |= outcome.sample.or(outcome.question).is_some();
            match &outcome.result {
                Ok(done) => *tally.classes.entry(J::class(&done.output)).or_insert(0) += 1,
                Err(error) => tally.errors.push(error.spell(self.spelling)),
            }
        }
        match self.format {
            Format::Jsonl => self.write_json(worked, &mut tally.out),
            Format::Scores => tally.scores.extend(Score::all::<J>(worked)),
            Format::Csv(separator) => {
                tally.dropped_fields |= !self.write_csv(worked, separator, &mut tally.out)
            }
        }
    }

    /// The names of the fields that are copied from the input.
    pub(crate) fn copied(&self) -> &[String] {
        &self.plan.copied
    }

    pub(crate) fn copied_cells(&self, worked: &Worked<J::Output>) -> Vec<String> {
        let values = self.plan.values(worked).into_iter();
        values
            .map(|(_, value)| cell::text(&value).into_owned())
            .collect()
    }

    fn first_error(&self, worked: &Worked<J::Output>) -> Option<String> {
        let error = worked
            .outcomes
            .iter()
            .find_map(|it| it.result.as_ref().err());
        error.map(|it| it.spell(self.spelling))
    }

    /// Says whether every field had a column.
    pub(crate) fn write_csv(
        &self,
        worked: &Worked<J::Output>,
        separator: u8,
        out: &mut Vec<u8>,
    ) -> bool {
        let (plan, values) = (&self.plan, self.plan.values(worked));
        let answer = worked
            .mapping
            .as_ref()
            .and_then(|it| it.single()?.answer.as_ref());
        let answer = answer.filter(|it| it.is_own()).map(|it| it.column);
        let mut write = |mut own: Vec<String>, sample: Option<&str>| {
            let copied = values.iter().map(|(column, value)| {
                match (column.is_some() && *column == answer, sample) {
                    (true, Some(text)) => (Cow::Borrowed(text), true),
                    (is_answer, _) => (cell::text(value), is_answer),
                }
            });
            own.extend(plan.has_file.then(|| worked.layout.name.clone()));
            sheet::write_cells(
                out,
                separator,
                copied.chain(own.into_iter().map(|it| (it.into(), true))),
            );
        };
        if worked.layout.options.marks {
            write(self.grid_cells(worked), None);
            return true;
        }
        for outcome in &worked.outcomes {
            let done = outcome.result.as_ref().ok();
            let mut own = done.map_or(vec![String::new(); J::COLUMNS.len() - 1], |it| {
                J::cells(&it.output)
            });
            let error = outcome
                .result
                .as_ref()
                .err()
                .map(|it| it.spell(self.spelling));
            let place = J::COLUMNS.iter().position(|it| *it == "error");
            own.insert(place.unwrap_or(own.len()), error.unwrap_or_default());
            if plan.has_questions {
                let cards =
                    done.map(|it| Vec::from_iter(it.cards.iter().map(i64::to_string)).join(" "));
                let target = done.map(|it| it.rules.target());
                own.splice(
                    ..0,
                    [
                        shown(outcome.question),
                        shown(cards),
                        shown(target),
                        outcome.answer.clone(),
                    ],
                );
            }
            own.extend(plan.has_sample.then(|| shown(outcome.sample)));
            write(own, outcome.sample.map(|_| &*outcome.answer));
        }
        let placed = values.iter().filter(|it| it.0.is_some()).count();
        let has_sample = worked.outcomes.iter().any(|it| it.sample.is_some());
        (!plan.copies_all() || placed == worked.row.len()) && (plan.has_sample || !has_sample)
    }

    /// A pupil's marks under their headings, and then the score, what it is out of, and any error.
    fn grid_cells(&self, worked: &Worked<J::Output>) -> Vec<String> {
        let headings = &self.plan.own[..self.plan.own.len() - 3 - usize::from(self.plan.has_file)];
        let mut marks = Vec::from_iter(worked.layout.questions().iter().zip(worked.marks::<J>()));
        let mark = |heading: &String| {
            let place = marks
                .iter()
                .position(|it| it.0.answer.name.eq_ignore_ascii_case(heading));
            shown(place.and_then(|it| marks.remove(it).1).map(u8::from))
        };
        let mut cells = Vec::from_iter(headings.iter().map(mark));
        let totals = [worked.score::<J>(), worked.outcomes.len()];
        cells.extend(totals.map(|it| shown(worked.mapping.as_ref().map(|_| it))));
        cells.push(shown(self.first_error(worked)));
        cells
    }
}

impl<T> Worked<'_, T> {
    /// Whether each answer is right, unless it could not be read.
    fn marks<J: Job<Output = T>>(&self) -> impl Iterator<Item = Option<bool>> {
        self.outcomes
            .iter()
            .map(|it| Some(J::is_right(&it.result.as_ref().ok()?.output)))
    }

    pub(crate) fn score<J: Job<Output = T>>(&self) -> usize {
        self.marks::<J>().filter(|it| *it == Some(true)).count()
    }
}

/// A value as a cell, which is empty if there is none.
pub(crate) fn shown(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}
