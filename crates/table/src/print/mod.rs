//! From some rows to the text of their results.

mod csv;
mod json;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use card_core::Problem;
use make24::{Control, Stop};

use crate::cell::Value;
use crate::layout::{Layout, unite};
use crate::source::Kind;
use crate::summary::Score;
use crate::work::{Class, Job, Rows, Worked};

/// Room for a usual row of output.
const ROW_BYTES: usize = 256;
/// The keys that any row of JSON may have, besides a job's own.
const KEYS: [&str; 7] = ["row", "cards", "target", "line", "span", "sample", "marks"];

/// What each row becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line of JSON.
    Jsonl,
    /// A line of CSV. A class's marks keep the input's semicolons or tabs.
    Csv,
    /// A [`Score`], for a summary.
    Scores,
}

/// What some rows came to.
#[derive(Debug, Default)]
pub struct Tally {
    /// Their lines of JSON or CSV.
    pub out: Vec<u8>,
    /// Their scores.
    pub scores: Vec<Score>,
    /// How many results are of each class.
    pub classes: BTreeMap<Class, u64>,
    /// Why each row that was not read was not, with its place.
    pub errors: Vec<String>,
    /// What cut the rows short.
    pub stopped: Option<Stop>,
    /// Room for one line.
    line: Vec<u8>,
}

/// A value that is copied, and the row's column for it if it is a whole cell.
type Copied<'r, 'v> = (Option<usize>, Cow<'r, Value<'v>>);

/// Writes the results of a job on rows. Any number of threads may share one.
pub struct Printer {
    format: Format,
    spell: fn(&Problem) -> String,
    pub(crate) separator: u8,
    /// The fields that are copied from a row by their names. They follow any of `keep`.
    named: Vec<String>,
    /// The names in the output of all the fields that are copied, and of the columns after them.
    pub(crate) copied: Vec<String>,
    own: Vec<&'static str>,
}

impl Printer {
    /// The columns are those of all the `layouts`, of which there is one at least, and then the
    /// job's. With several layouts, each row names its file. `spell` puts an error into words.
    pub fn new<J: Job>(format: Format, layouts: &[&Layout], spell: fn(&Problem) -> String) -> Self {
        let (options, is_csv) = (&layouts[0].options, format != Format::Jsonl);
        let is_class = layouts.iter().any(|it| it.is_class());
        let (has_marks, mut named, mut headings) = (is_class && options.marks, vec![], vec![]);
        for layout in layouts {
            if (is_csv || is_class) && options.keep.is_empty() {
                let pupil = layout.usual.as_ref().and_then(|it| it.pupil.as_ref());
                unite(&mut named, pupil.unwrap_or(&layout.form.names));
            }
            let answers = layout.questions().iter().flat_map(|it| &it.answer);
            unite(&mut headings, answers.map(|it| &it.name));
        }
        named.extend(headings.into_iter().filter(|_| is_csv && has_marks));
        let has_samples = is_csv && layouts.iter().any(|it| it.has_several);
        let own = match (has_marks, is_class) {
            (true, _) => ["score,out_of,error", ""],
            (_, true) => ["question,cards,target,answer", J::COLUMNS],
            _ => [J::COLUMNS, if has_samples { "sample" } else { "" }],
        };
        let mut own = Vec::from_iter(own.iter().flat_map(|it| it.split_terminator(',')));
        own.extend((layouts.len() > 1).then_some("file"));
        let may_gain = layouts.iter().any(|it| it.may_gain_fields) && options.keep.is_empty();
        own.extend((is_csv && may_gain && !is_class).then_some("other_fields"));
        let is_taken = |name: &str| own.contains(&name) || (!is_csv && KEYS.contains(&name));
        let rename = |it: &String| format!("{}{it}", if is_taken(it) { "input_" } else { "" });
        Self {
            copied: options.keep.iter().chain(&named).map(rename).collect(),
            separator: separator(layouts[0]).filter(|_| has_marks).unwrap_or(b','),
            format,
            spell,
            named,
            own,
        }
    }

    /// Does the job on some of the rows.
    pub fn print(
        &self,
        job: &impl Job,
        rows: &Rows,
        range: Range<usize>,
        control: &Control,
    ) -> Tally {
        let mut tally = Tally::default();
        tally.out.reserve(range.len() * ROW_BYTES);
        let mut all = range.map(|at| rows.work(at, job, control));
        let mut add = || all.try_for_each(|it| it.map(|it| self.add(&it, &mut tally)));
        tally.stopped = control.stopped().or_else(|| add().err());
        tally
    }

    #[inline]
    fn add<J: Job>(&self, worked: &Worked<J>, tally: &mut Tally) {
        for outcome in &worked.outcomes {
            let result = outcome.result.as_ref().map_err(self.spell);
            match (result, self.file(worked)) {
                (Ok(done), _) => *tally.classes.entry(J::class(&done.2)).or_insert(0) += 1,
                (Err(error), Some(file)) => tally.errors.push(format!("{file}, {error}")),
                (Err(error), None) => tally.errors.push(error),
            }
        }
        match self.format {
            Format::Jsonl => self.write_json(worked, &mut tally.out, &mut tally.line),
            Format::Scores => tally.scores.extend(Score::all(worked)),
            Format::Csv => self.write_csv(worked, &mut tally.out),
        }
    }

    fn file<'w>(&self, worked: &'w Worked<impl Job>) -> Option<&'w str> {
        self.own.contains(&"file").then_some(&worked.layout.name)
    }

    /// Whether a pupil's marks stand in place of the verdicts.
    fn has_marks(&self) -> bool {
        self.own[0] == "score"
    }

    #[inline]
    pub(crate) fn values<'r, 'v>(&self, worked: &'r Worked<'v, impl Job>) -> Vec<Copied<'r, 'v>> {
        let (row, keep) = (&worked.row, &worked.layout.options.keep);
        let kept = (0..keep.len()).map(|at| {
            let field = worked.mapping.as_ref()?.kept[at].as_ref().ok()?;
            Some((field.is_own().then_some(field.column), field.get(row)))
        });
        let mut is_free = vec![true; if self.named.is_empty() { 0 } else { row.len() }];
        let named = self.named.iter().enumerate().map(|(at, name)| {
            let fits = |&it: &usize| is_free[it] && row[it].0.eq_ignore_ascii_case(name);
            let found = (at..row.len()).chain(0..at.min(row.len())).find(fits)?;
            is_free[found] = false;
            Some((Some(found), Cow::Borrowed(&row[found].1)))
        });
        let or_null = |it: Option<_>| it.unwrap_or((None, Cow::Owned(Value::Null)));
        kept.chain(named).map(or_null).collect()
    }
}

/// The separator of a table that was saved by a spreadsheet which does not split at commas.
pub(crate) fn separator(layout: &Layout) -> Option<u8> {
    let is_used = |it: &u8| layout.form.kind == Kind::Table(*it);
    [b';', b'\t'].into_iter().find(is_used)
}
