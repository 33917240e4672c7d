//! A file of puzzles, some rows at a time.

use std::sync::Arc;

use card_core::Problem;
use make24::Control;

use crate::layout::Layout;
use crate::limits::FIRST_ROWS;
use crate::options::Options;
use crate::problem::{Result, about, ensure, listed};
use crate::source::{self, Batch, Form, Input, Kind, Records};
use crate::work::{Job, Rows, Worked};

/// The most rows, and bytes, that are taken at once, and from which the fields are chosen.
const BATCH: (usize, usize) = (512, 1 << 16);
const FIRST: (usize, usize) = (FIRST_ROWS, 4 << 20);

/// A file whose layout is known, and whose rows are read in memory that does not grow with it.
///
/// Each item waits for one row, and adds those that are in hand, so a writer who sends nothing more
/// until it has every reply is never kept waiting.
pub struct Reader {
    /// What was found out about the file.
    pub layout: Arc<Layout>,
    records: Records,
    /// The rows that have been read and not yet given, and how many came before them.
    held: Batch,
    before: u64,
    first_target: Option<u64>,
}

impl Reader {
    /// Reads as much as it takes to know where the rows start, and where they have their puzzles
    /// and any answers. `name` is for messages.
    pub fn open(name: &str, input: Input, options: &Options) -> Result<Self> {
        let may_wait = matches!(input, Input::Stream(_));
        let reader = |it: Result<_>| Self::new(name, it?, may_wait, options);
        let sheets = source::open(input, options).map(|it| it.into_iter().map(reader));
        sheets.and_then(best).map_err(|error| about(name, error))
    }

    fn new(name: &str, source: (Form, Records), may_wait: bool, options: &Options) -> Result<Self> {
        let (mut layout, mut records, mut held) = (Layout::default(), source.1, Batch::default());
        (layout.name, layout.options, layout.form) = (name.to_owned(), options.clone(), source.0);
        loop {
            let is_whole = fill(&mut held, &mut records, &layout, FIRST, may_wait)?;
            match layout.survey(&held) {
                // No line may hold up its reply, or end the run.
                Err(_) if options.reading.replies_to_every_line() && !held.records.is_empty() => {
                    break;
                }
                Err(_) if !is_whole => {}
                surveyed => break surveyed.map_err(|it| layout.form.placed(it))?,
            }
        }
        layout.may_gain_fields = !layout.is_table() && (is_full(&held, FIRST) || may_wait);
        let has_target = layout.questions().iter().any(|it| it.target.is_some());
        Ok(Self {
            first_target: has_target.then_some(0),
            layout: Arc::new(layout),
            records,
            held,
            before: 0,
        })
    }

    /// Does a job on every row, on this thread.
    pub(crate) fn work<J: Job>(
        self,
        job: &J,
        control: &Control,
        mut visit: impl FnMut(Worked<J>),
    ) -> Result<()> {
        for rows in self {
            let rows = control.proceed().map_err(Problem::new).and(rows)?;
            for index in 0..rows.count() {
                visit(rows.work(index, job, control).map_err(Problem::new)?);
            }
        }
        Ok(())
    }

    /// Whether a row of JSON has a field for the target. Few that lack one need be parsed.
    fn has_target(&self, json: &str) -> bool {
        let may_have = json.contains("\"target") || json.contains("\"goal");
        let has = |row: Vec<_>| self.layout.mapping(&row).is_ok_and(|it| it.has_target());
        may_have && self.layout.row(json).is_ok_and(has)
    }
}

impl Iterator for Reader {
    type Item = Result<Rows>;

    fn next(&mut self) -> Option<Result<Rows>> {
        let (layout, mut batch) = (Arc::clone(&self.layout), std::mem::take(&mut self.held));
        if batch.records.is_empty()
            && let Err(error) = fill(&mut batch, &mut self.records, &layout, BATCH, true)
        {
            return Some(Err(about(&layout.name, error)));
        }
        let (before, count) = (self.before, batch.records.len());
        if self.first_target.is_none() && !layout.is_table() {
            let found = (0..count).find(|&at| batch.get(at).is_ok_and(|it| self.has_target(it)));
            self.first_target = found.map(|at| before + at as u64 + 1);
        }
        self.before += count as u64;
        (count > 0).then_some(Ok(Rows {
            layout,
            batch,
            before,
            first_target: self.first_target,
        }))
    }
}

fn is_full(batch: &Batch, (rows, bytes): (usize, usize)) -> bool {
    batch.records.len() >= rows || batch.text.len() >= bytes
}

/// Adds rows up to the limits or the end, and says whether it got that far. If the writer
/// `may_wait`, it stops short of any but the first that is not in hand.
fn fill(
    batch: &mut Batch,
    records: &mut Records,
    layout: &Layout,
    most: (usize, usize),
    may_wait: bool,
) -> Result<bool> {
    let held = batch.records.len();
    while !is_full(batch, most) {
        match records.next().transpose()? {
            None => break,
            Some(None) if may_wait && batch.records.len() > held => return Ok(false),
            Some(Some(record)) if layout.is_row(&record) => batch.push(record),
            _ => {}
        }
    }
    Ok(true)
}

/// The one sheet that can be read. One with a header goes before a bare list of numbers.
fn best(sheets: impl Iterator<Item = Result<Reader>>) -> Result<Reader> {
    let is_list = |it: &Reader| it.layout.form.kind == Kind::List;
    let rank = |it: &Result<Reader>| it.as_ref().map(is_list).map_err(drop);
    let mut sheets = Vec::from_iter(sheets);
    sheets.sort_by_key(rank);
    let best = sheets.iter().filter(|it| rank(it) == rank(&sheets[0]));
    let names = Vec::from_iter(best.flatten().map(|it| it.layout.form.describe()));
    ensure!(names.len() < 2, "the rows could be in any of " {listed(names)} ": choose with " sheet);
    sheets.remove(0)
}
