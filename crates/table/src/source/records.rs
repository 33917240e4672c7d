//! Cutting text into records, so that a broken one costs only itself.
//!
//! Tables are parsed by `csv_core`, the parser inside the `csv` crate, for that crate's own reader
//! cannot go back to the line after a quote that is never closed.

use std::ops::Range;

use card_core::Problem;
use csv_core::ReadFieldResult;

use super::walk::{Step, Walk};
use super::{Origin, Text};
use crate::limits::{COLUMNS, ROW_BYTES};
use crate::problem::{Result, ensure, problem};

/// Some records, each a table's cells or else one text.
#[derive(Default)]
pub(crate) struct Records {
    text: String,
    cells: Vec<Range<usize>>,
    /// The line of each, and its cells or why it cannot be read.
    records: Vec<(u64, Result<Range<usize>>)>,
}

impl Records {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn line(&self, index: usize) -> u64 {
        self.records[index].0
    }

    #[inline]
    pub fn cells(&self, index: usize) -> Result<impl ExactSizeIterator<Item = &str> + Clone> {
        let cells = self.cells[self.records[index].1.clone()?].iter();
        Ok(cells.map(|cell| &self.text[cell.clone()]))
    }

    pub fn pop(&mut self) {
        if let Some((_, Ok(cells))) = self.records.pop() {
            self.drop_cells(cells.start);
        }
    }

    fn drop_cells(&mut self, from: usize) {
        self.cells.truncate(from);
        self.text.truncate(self.cells.last().map_or(0, |it| it.end));
    }

    #[inline]
    fn add_cell(&mut self, cell: &str) {
        self.cells
            .push(self.text.len()..self.text.len() + cell.len());
        self.text.push_str(cell);
    }
}

/// How records are cut.
#[derive(Clone)]
pub(crate) enum Shape {
    Lines,
    /// With this separator, and quotes that may hold line breaks.
    Delimited(u8),
    Json(Walk),
}

/// What stands at the start of the text in hand.
enum Cut {
    /// A record of this length, whose cells have been added.
    Record(usize),
    /// So many bytes that are no record.
    Gap(usize),
    Broken(Problem),
    /// Nothing can be told without more text.
    Hungry,
}

pub(crate) struct Cutter {
    pub text: Text,
    shape: Shape,
    csv: Option<Box<csv_core::Reader>>,
}

impl Cutter {
    pub fn new(text: Text, shape: Shape) -> Self {
        let csv = None;
        Self { text, shape, csv }
    }

    /// From now on, a field beside the rows of a document that could be their target is an error.
    pub fn refuse_targets(&mut self) {
        if let Shape::Json(walk) = &mut self.shape {
            walk.refuses_targets = true;
        }
    }

    /// Adds the next record, and says whether there was one. Unless it `waits`, it reads no more.
    #[inline]
    pub fn next(&mut self, records: &mut Records, waits: bool) -> Result<bool> {
        loop {
            let (line, first) = (self.text.line, records.cells.len());
            let cut = match self.cut(records) {
                Cut::Record(length) if length > ROW_BYTES + 1 => Cut::Broken(too_long()),
                cut => cut,
            };
            if !matches!(cut, Cut::Record(_)) {
                records.drop_cells(first);
            }
            let read = match cut {
                Cut::Record(length) => {
                    self.text.advance(length);
                    Ok(first..records.cells.len())
                }
                Cut::Gap(length) => {
                    self.text.advance(length);
                    continue;
                }
                Cut::Hungry if self.text.has_ended || !waits => return Ok(false),
                Cut::Hungry if self.text.rest().len() <= ROW_BYTES => {
                    self.text.more()?;
                    continue;
                }
                Cut::Hungry => Err(self.resume(too_long())?),
                Cut::Broken(problem) => Err(self.resume(problem)?),
            };
            if matches!(self.text.origin, Origin::Sheet(_)) {
                self.text.line = line + 1;
            }
            records.records.push((line, read));
            return Ok(true);
        }
    }

    #[inline]
    fn cut(&mut self, records: &mut Records) -> Cut {
        let (rest, has_ended) = (self.text.rest(), self.text.has_ended);
        if let Shape::Json(walk) = &mut self.shape {
            return match walk.step(rest, has_ended) {
                Ok(None) => Cut::Hungry,
                Ok(Some(Step::Row(length))) => {
                    records.add_cell(&rest[..length]);
                    Cut::Record(length)
                }
                Ok(Some(Step::Other(length, _))) => Cut::Gap(length),
                Err(problem) => Cut::Broken(problem),
            };
        }
        let (line, length) = match memchr::memchr(b'\n', rest.as_bytes()) {
            Some(end) => (&rest[..end], end + 1),
            None if has_ended && !rest.is_empty() => (rest, rest.len()),
            None => return Cut::Hungry,
        };
        let Shape::Delimited(separator) = self.shape else {
            records.add_cell(line);
            return Cut::Record(length);
        };
        let first = records.cells.len();
        if !line.contains('"') {
            let cells = line.split(char::from(separator)).take(COLUMNS + 1);
            cells.for_each(|cell| records.add_cell(cell));
            return require_narrow(records, first)
                .map_or_else(Cut::Broken, |()| Cut::Record(length));
        }
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(separator).build());
        let csv = self.csv.get_or_insert_with(build);
        match quoted_cells(csv, rest, separator, has_ended, records) {
            Ok(length) => length.map_or(Cut::Hungry, Cut::Record),
            Err(problem) => Cut::Broken(problem),
        }
    }

    /// Goes on to where the record after a broken one starts.
    fn resume(&mut self, problem: Problem) -> Result<Problem> {
        let Shape::Json(walk) = &mut self.shape else {
            let has_end = self.text.skip_to("\n")?;
            self.text.advance(usize::from(has_end));
            return Ok(problem);
        };
        let first = self.text.rest().chars().next();
        self.text.advance(first.map_or(0, char::len_utf8));
        if let Some(opening) = walk.opening()
            && self.text.skip_to(opening)?
        {
            return Ok(problem.text(format_args!("; reading goes on in line {}", self.text.line)));
        }
        walk.stop();
        self.text.has_ended = true;
        Ok(problem.text("; nothing after it was read"))
    }
}

fn too_long() -> Problem {
    problem!("the row is longer than " {ROW_BYTES >> 20} " MiB, or a quote is never closed")
}

fn require_narrow(records: &Records, first: usize) -> Result<()> {
    ensure!(
        records.cells.len() - first <= COLUMNS,
        "the row has more than {COLUMNS} cells"
    );
    Ok(())
}

/// Adds a row's cells and gives its length, unless it goes on past the text.
fn quoted_cells(
    csv: &mut csv_core::Reader,
    text: &str,
    separator: u8,
    has_ended: bool,
    records: &mut Records,
) -> Result<Option<usize>> {
    csv.reset();
    let (first, mut used, mut part, mut cell) = (records.cells.len(), 0, [0; 512], Vec::new());
    loop {
        // People type a space between a separator and a quote.
        let unspaced = text[used..].trim_start_matches(|c| c == ' ' && separator != b' ');
        let is_quoted = unspaced.starts_with('"');
        let start = if is_quoted {
            text.len() - unspaced.len()
        } else {
            used
        };
        used = start;
        cell.clear();
        let (is_last, end) = loop {
            let has_more = used < text.len();
            if !has_more && !has_ended {
                return Ok(None);
            }
            let (result, read, written) = csv.read_field(&text.as_bytes()[used..], &mut part);
            used += read;
            cell.extend_from_slice(&part[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => break (true, used),
                ReadFieldResult::Field { record_end } => {
                    break (record_end, used - usize::from(has_more));
                }
            }
        };
        let cell = String::from_utf8_lossy(&cell);
        ensure!(
            !(is_quoted && is_unclosed(&text[start..end], &cell, end == used)),
            "a quote is never closed"
        );
        records.add_cell(&cell);
        require_narrow(records, first)?;
        if is_last {
            return Ok(Some(used));
        }
    }
}

/// Whether a quoted cell runs to the end of the file, or into a quote on another line. `raw` is
/// how it is written, and `cell` how it is read.
fn is_unclosed(raw: &str, cell: &str, ends_the_file: bool) -> bool {
    let quotes = |text: &str| memchr::memchr_iter(b'"', text.as_bytes()).count();
    let is_sound = raw.trim_end().ends_with('"') && raw.len() == cell.len() + 2 + quotes(cell);
    !is_sound && ((ends_the_file && quotes(raw) % 2 == 1) || raw.contains('\n'))
}
