//! What kind of file this is and where its rows start, from its first rows.
//!
//! Each choice rests on the first row that can settle it, so that a pipe is never waited on for
//! longer than that.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::iter::from_fn;

use anyhow::{Result, anyhow, bail, ensure};

use super::cells::{Cell, Row, WHOLE_ROW, decode};
use super::columns::Columns;
use super::layout::{Kind, Layout, is_blank, names_of};
use super::source::{Cursor, ROW_BYTES, is_line_end};
use super::split::{Shape, Within};
use super::{InputFormat, Wanted};

/// In order of preference.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The header, or the first row that can be read, must be among this many.
const SAMPLE: usize = 100;
/// The fields under which a JSON object may hold its list of rows.
const LISTS: [&str; 7] = [
    "data", "rows", "records", "items", "examples", "hands", "puzzles",
];

/// A layout, how its records are cut, and the byte at which they start. `None` asks for more.
type Found = Option<(Layout, Shape, usize)>;

/// The start of a file.
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    pub end: bool,
    pub wanted: &'a Wanted<'a>,
}

/// A record that holds something, and the byte after it.
type Line<'a> = (Cow<'a, str>, usize);

impl<'a> Sample<'a> {
    pub fn layout(&self, name: &str) -> Result<Found> {
        let flags = self.wanted.flags;
        let start = self.bytes.trim_ascii_start();
        let is_named =
            |endings: &[&str]| endings.iter().any(|end| name.to_lowercase().ends_with(end));
        match flags.input_format {
            Some(InputFormat::Jsonl) if self.bytes.is_empty() && !self.end => Ok(None),
            Some(InputFormat::Jsonl) => self.conversation(),
            Some(InputFormat::Lines) => self.whole_lines(0, WHOLE_ROW),
            Some(InputFormat::Json) => self.json(),
            Some(InputFormat::Tsv) => self.table(b"\t"),
            Some(InputFormat::Csv) => self.table(&SEPARATORS),
            None if start.starts_with(b"{") || start.starts_with(b"[") => self.json(),
            None if is_named(&[".jsonl", ".ndjson"]) => self.json_rows(Shape::Lines, 0),
            None => self.table(&SEPARATORS),
        }
    }

    fn lines(&self, shape: Shape, start: usize) -> Vec<Line<'a>> {
        let mut cursor = Cursor::new(shape, self.bytes, start);
        let records = from_fn(|| {
            Some((
                &self.bytes[cursor.next(self.bytes, self.end)?.place],
                cursor.at,
            ))
        });
        let records = records.filter(|(text, _)| !is_blank(text)).take(SAMPLE);
        records.map(|(text, end)| (decode(text), end)).collect()
    }

    /// Gives the error only once no more rows could change it.
    fn fail(&self, rows: usize, error: Option<anyhow::Error>) -> Result<Found> {
        error
            .filter(|_| self.end || rows == SAMPLE)
            .map_or(Ok(None), Err)
    }

    /// JSON Lines in which no line may hold up its reply or end the run.
    fn conversation(&self) -> Result<Found> {
        let unknown = (Layout::new(Kind::Json, self.wanted), Shape::Lines, 0);
        let known = self.json_rows(Shape::Lines, 0).ok().flatten();
        let waiting =
            !self.end && self.bytes.len() <= ROW_BYTES && !self.bytes.iter().any(is_line_end);
        Ok(known.or((!waiting).then_some(unknown)))
    }

    fn json(&self) -> Result<Found> {
        let start = self.bytes.len() - self.bytes.trim_ascii_start().len();
        let text = &self.bytes[start..];
        if let Some(list) = list_field(text) {
            return self.json_rows(Shape::Json(Within::Field), start + list);
        }
        let line = text.split(is_line_end).next().unwrap_or(text);
        let inside = text.get(1..).unwrap_or_default().trim_ascii_start();
        let second = text
            .get(line.len()..)
            .unwrap_or_default()
            .trim_ascii_start();
        let is_open = matches!(line.trim_ascii().last(), Some(b'{' | b'[' | b','));
        let list = || self.json_rows(Shape::Json(Within::List), start + 1);
        match text.first() {
            Some(b'[') if inside.starts_with(b"{") => list(),
            _ if line.len() == text.len() && !self.end => Ok(None),
            Some(b'[') if is_flat(line) && !self.wanted.flags.no_header => self.table(&SEPARATORS),
            // One list, or a list a line? The second line tells.
            Some(b'[') if second.is_empty() && !self.end => Ok(None),
            Some(b'[') if is_open || !second.starts_with(b"[") => list(),
            _ if is_open => self.json_rows(Shape::Json(Within::Nothing), start),
            _ => self.json_rows(Shape::Lines, 0),
        }
    }

    fn json_rows(&self, shape: Shape, start: usize) -> Result<Found> {
        let lines = self.lines(shape, start);
        let mut first_error = None;
        for (text, _) in &lines {
            let layout = Layout::new(Kind::Json, self.wanted);
            let row = layout.row(text, self.wanted);
            match row.and_then(|row| layout.with_names(names_of(&row), self.wanted)) {
                Ok(layout) => return Ok(Some((layout, shape, start))),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        self.fail(lines.len(), first_error)
    }

    fn whole_lines(&self, start: usize, name: &str) -> Result<Found> {
        ensure!(
            self.wanted.answer.is_none(),
            "a file to grade needs a field for the hand and another for the answer; name them in a header, or use --no-header with --hand-column and --answer-column"
        );
        let layout =
            Layout::new(Kind::Lines, self.wanted).with_names(vec![name.to_owned()], self.wanted)?;
        Ok(Some((layout, Shape::Lines, start)))
    }

    fn table(&self, separators: &[u8]) -> Result<Found> {
        let flags = self.wanted.flags;
        let separators = flags
            .separator
            .as_ref()
            .map_or(separators, std::slice::from_ref);
        let lines = self.lines(Shape::Lines, 0);
        let Some((first, _)) = lines
            .iter()
            .find(|(line, _)| !line.trim_start().starts_with('#'))
            .or(lines.first().filter(|_| self.end))
        else {
            return Ok(None);
        };
        let first_word = first
            .split(|c: char| !c.is_alphanumeric())
            .find(|word| !word.is_empty());
        let starts_with_card = first_word.is_some_and(|word| card_core::parse_card(word).is_ok());
        match &flags.hand_column {
            Some(_) if flags.no_header => self.numbered(separators),
            None if flags.no_header || Cell::Text(first.clone()).cards().is_ok() => {
                self.hands(first)
            }
            _ => match self.headed(separators) {
                // A slip in the first line does not make a list of hands into something else.
                Err(_)
                    if starts_with_card
                        && flags.hand_column.is_none()
                        && lines
                            .iter()
                            .any(|(line, _)| Cell::Text(line.clone()).cards().is_ok()) =>
                {
                    self.hands(first)
                }
                found => found,
            },
        }
    }

    /// One hand a line, unless the first looks like a hand with another column beside it.
    fn hands(&self, first: &str) -> Result<Found> {
        let has_columns = |&separator: &u8| {
            let row = Row::delimited(first, separator);
            row.width() > 1
                && row
                    .cells
                    .iter()
                    .any(|cell| cell.cards().is_ok_and(|cards| cards.len() > 1))
        };
        ensure!(
            self.wanted.answer.is_some()
                || self.wanted.flags.target_last
                || !SEPARATORS.iter().any(has_columns),
            "a line could be one hand, or a hand and more columns: choose --input-format lines, \
             --target-last, or --no-header with --hand-column"
        );
        self.whole_lines(0, WHOLE_ROW)
    }

    /// A table with no header. Its separator is the first that shows a hand where the flag says.
    fn numbered(&self, separators: &[u8]) -> Result<Found> {
        let (mut first_error, mut rows) = (None, 0);
        let tables = Vec::from_iter(
            separators
                .iter()
                .map(|&it| (it, self.lines(Shape::Delimited(it), 0))),
        );
        for number in 0..SAMPLE {
            let lines = tables
                .iter()
                .filter_map(|(it, lines)| Some((*it, Row::delimited(&lines.get(number)?.0, *it))));
            let mut lines = Vec::from_iter(lines);
            rows += usize::from(!lines.is_empty());
            lines.sort_by_key(|(_, row)| row.cells.len() == 1);
            for (separator, row) in lines {
                let layout = Layout::new(Kind::Table(separator), self.wanted);
                let layout = layout
                    .with_names(names_of(&row), self.wanted)
                    .and_then(|layout| {
                        self.wanted
                            .entry(&row, &*layout.mapping(&row, self.wanted)?)?;
                        Ok(layout)
                    });
                match layout {
                    Ok(layout) => return Ok(Some((layout, Shape::Delimited(separator), 0))),
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
        }
        self.fail(rows, first_error)
    }

    /// A table whose header is the first row that names the hand, under the separator that gives
    /// it the most fields. Rows above it are titles.
    fn headed(&self, separators: &[u8]) -> Result<Found> {
        let (mut headers, mut widest, mut rows) = (Vec::new(), Vec::new(), 0);
        for &separator in separators {
            let lines = self.lines(Shape::Delimited(separator), 0);
            rows = rows.max(lines.len());
            let names = Vec::from_iter(lines.iter().map(|(line, _)| {
                let row = Row::delimited(line, separator);
                Vec::from_iter(row.cells.iter().map(|cell| cell.text().trim().to_owned()))
            }));
            let filled = |names: &[String]| names.iter().filter(|name| !name.is_empty()).count();
            let is_header = |at: &usize| {
                // A title such as "Puzzles" stands alone above a wider row that holds no cards.
                let is_title = filled(&names[*at]) == 1
                    && names.get(at + 1).is_some_and(|next| {
                        filled(next) > 1 && Cell::Text(lines[at + 1].0.clone()).cards().is_err()
                    });
                !is_title && Columns::new(&names[*at]).name_a_hand(self.wanted)
            };
            if let Some(at) = (0..names.len()).find(is_header) {
                headers.push((
                    at,
                    separator,
                    names[at].clone(),
                    lines[at].1,
                    at + 1 < names.len(),
                ));
            }
            let is_data = |names: &[String]| names.iter().any(|name| is_hand(name));
            let mut titles = names.into_iter().take_while(|names| !is_data(names));
            let wider = titles.find(|names| filled(names) > widest.len());
            widest = wider.unwrap_or(widest);
        }
        let best = headers
            .into_iter()
            .min_by_key(|(at, _, names, ..)| (Reverse(names.len()), *at));
        let Some((_, separator, names, start, has_rows)) = best else {
            let error = match Columns::new(&widest).mapping(self.wanted) {
                Err(error) if !widest.is_empty() && !widest[0].starts_with(char::is_numeric) => {
                    error
                }
                _ => anyhow!(
                    "no header names the hand: add one, or give --no-header with --hand-column"
                ),
            };
            return self.fail(rows, Some(error));
        };
        if !has_rows && !self.end {
            return Ok(None);
        }
        let is_single = names.len() == 1 && self.wanted.answer.is_none();
        let found = match is_single {
            true => self.whole_lines(start, &names[0])?,
            false => {
                let layout = Layout::new(Kind::Table(separator), self.wanted)
                    .with_names(names.clone(), self.wanted)?;
                Some((layout, Shape::Delimited(separator), start))
            }
        };
        let mut hand = found
            .iter()
            .flat_map(|(layout, ..)| &layout.mapping)
            .flat_map(|mapping| &mapping.hand);
        if hand.all(|&column| is_hand(&names[column])) {
            bail!("the header holds a hand: if it is a row of data, add --no-header");
        }
        Ok(found)
    }
}

/// Whether a cell holds cards, and not just a letter that could be a column's name.
fn is_hand(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && card_core::parse_cards(cell).is_ok()
}

/// Whether a line that starts with `[` is one whole hand.
fn is_flat(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_many = |text: &[u8]| text.trim_ascii().iter().any(|byte| b" ,".contains(byte));
    let mut strings = line.split(|&byte| byte == b'"').skip(1).step_by(2);
    line.contains(&b']')
        && !line[1..].iter().any(|byte| b"[{".contains(byte))
        && !strings.any(is_many)
}

/// The byte after the `[` of an object's list of rows, if that is its first list of anything.
fn list_field(text: &[u8]) -> Option<usize> {
    let list = text
        .iter()
        .position(|&byte| byte == b'[')
        .filter(|_| text.starts_with(b"{"))?;
    let name = text[..list]
        .trim_ascii_end()
        .strip_suffix(b":")?
        .trim_ascii_end()
        .strip_suffix(b"\"")?;
    let name = name.rsplit(|&byte| byte == b'"').next()?;
    let holds_rows = text[list + 1..].trim_ascii_start().starts_with(b"{");
    (holds_rows && LISTS.iter().any(|known| known.as_bytes() == name)).then_some(list + 1)
}
