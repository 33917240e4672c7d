//! Cutting text into records, so that a broken one costs only itself.
//!
//! Tables are parsed by `csv_core`, the parser inside the `csv` crate, for that crate's own reader
//! cannot go back to the line after a quote that is never closed.

use std::iter;

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr_iter, memmem};

use super::json::Values;
use super::record::{BETWEEN, Cut, Kind, Record, Records};
use super::text::Text;
use crate::limits::{FIRST_ROWS, ROW_BYTES};
use crate::options::Options;
use crate::problem::{Result, ensure, problem};

const UNCLOSED: &str = "a quote is never closed";

/// The first records in hand, which stay there.
pub(super) fn sample(text: &Text, kind: Kind) -> Vec<Record> {
    let mut cutter = Cutter::new(kind);
    Vec::from_iter(iter::from_fn(|| cutter.next(text)).take(FIRST_ROWS))
}

/// All the records.
pub(super) fn records(mut text: Text, kind: Kind, options: &Options) -> Records {
    let (mut cutter, mut is_hungry) = (Cutter::new(kind), false);
    cutter.values.options = (kind == Kind::Document).then(|| options.clone());
    let mut next = move || {
        if is_hungry {
            text.window.drain(..std::mem::take(&mut cutter.at));
            text.more()?;
        }
        let record = cutter.next(&text);
        is_hungry = record.is_none();
        Ok(Some(record).filter(|_| !(is_hungry && text.has_ended)))
    };
    Box::new(iter::from_fn(move || next().transpose()).fuse())
}

#[derive(Default)]
struct Cutter {
    kind: Kind,
    values: Values,
    /// A table's parser, and room for a cell.
    csv: csv_core::Reader,
    cell: Vec<u8>,
    /// How much of the window has been passed, and how many lines.
    at: usize,
    lines: u64,
    /// Whether a record was broken, and the next has yet to be found.
    is_lost: bool,
}

impl Cutter {
    fn new(kind: Kind) -> Self {
        let mut cutter = Self::default();
        if let Kind::Table(separator) = kind {
            cutter.csv = ReaderBuilder::new().delimiter(separator).build();
        }
        Self { kind, ..cutter }
    }

    /// The next record, unless that needs more text.
    fn next(&mut self, text: &Text) -> Option<Record> {
        let damaged = |_| problem!("the row is not UTF-8, as the file's start is: give " encoding);
        let too_long = || problem!("the row is longer than " {ROW_BYTES >> 20} " MiB");
        loop {
            let (rest, line) = (&text.window[self.at..], self.lines + 1);
            let (read, length) = match self.cut(rest, text.has_ended) {
                Ok(Cut::Hungry) if rest.len() <= ROW_BYTES => return None,
                Ok(Cut::Gap(length)) => (None, length),
                Ok(Cut::Record(bytes, length)) if length <= ROW_BYTES + 1 => {
                    (Some(String::from_utf8(bytes).map_err(damaged)), length)
                }
                broken => {
                    let problem = broken.err().unwrap_or_else(too_long);
                    self.is_lost = true;
                    (Some(Err(problem)), rest.len().min(1))
                }
            };
            self.at += length;
            self.lines += match (self.kind, &read) {
                (Kind::JsonLines | Kind::List, Some(Ok(_))) => 1,
                _ => memchr_iter(b'\n', &rest[..length]).count() as u64,
            };
            if let Some(text) = read {
                return Some(Record { line, text });
            }
        }
    }

    fn cut(&mut self, text: &[u8], has_ended: bool) -> Result<Cut> {
        let is_json = matches!(self.kind, Kind::Values | Kind::Document);
        if self.is_lost {
            let mark = if is_json {
                &self.values.opening[..]
            } else {
                b"\n"
            };
            let found = memmem::find(text, mark).filter(|_| !mark.is_empty());
            self.is_lost = found.is_none();
            return Ok(match found {
                Some(at) => Cut::Gap(at + usize::from(!is_json)),
                None if text.len() > mark.len() => Cut::Gap(text.len() - mark.len()),
                None => Cut::Hungry,
            });
        } else if is_json {
            return self.values.cut(text, has_ended);
        }
        let Some(end) = memchr(b'\n', text) else {
            return Ok(Cut::Hungry);
        };
        let mut line = text[..end].to_vec();
        if let Kind::Table(separator) = self.kind {
            if memchr(b'"', &line).is_some() {
                return self.quoted(text, separator, has_ended);
            }
            memchr_iter(separator, &text[..end]).for_each(|at| line[at] = BETWEEN);
        }
        Ok(Cut::Record(line, end + 1))
    }

    fn quoted(&mut self, text: &[u8], separator: u8, has_ended: bool) -> Result<Cut> {
        self.csv.reset();
        self.cell.resize(self.cell.len().max(text.len()), 0);
        let (mut cells, mut rest) = (Vec::with_capacity(256), text);
        while !rest.is_empty() {
            // People type a space between a separator and a quote.
            let spaces = rest.iter().take_while(|it| **it == b' ').count();
            if separator != b' ' && rest[spaces..].starts_with(b"\"") {
                rest = &rest[spaces..];
            }
            let (result, read, written) = self.csv.read_field(rest, &mut self.cell);
            let ReadFieldResult::Field { record_end } = result else {
                break;
            };
            let (raw, cell) = (&rest[..read - 1], &self.cell[..written]);
            ensure!(!cell.contains(&b'\n') || is_closed(raw, cell), { UNCLOSED });
            cells.extend(cell);
            rest = &rest[read..];
            if record_end {
                return Ok(Cut::Record(cells, text.len() - rest.len()));
            }
            cells.push(BETWEEN);
        }
        ensure!(!has_ended && text.len() <= ROW_BYTES, { UNCLOSED });
        Ok(Cut::Hungry)
    }
}

/// Whether a cell that is written as `raw` ends at its own quote, and not at another's.
fn is_closed(raw: &[u8], cell: &[u8]) -> bool {
    let quotes = memchr_iter(b'"', cell).count();
    raw.trim_ascii_end().ends_with(b"\"") && raw.len() == cell.len() + quotes + 2
}
