//! A file with one row of cards a line, such as decks or slap sequences.

use std::collections::VecDeque;

use crate::cell::hand::{is_title, without_marker};
use crate::cell::number;
use crate::find::is_indexed;
use crate::layout::is_rule;
use crate::limits::{FIRST_ROWS, ROW_BYTES};
use crate::problem::{Result, about, ensure, quoted};
use crate::source::{self, Cutter, Input, Records, Shape};

/// The rows of cards in a text file, less their comments and their numbers in a list.
///
/// A row is a line, or a list in brackets that has several. Empty lines are passed over, and so are
/// titles above the first row, and a data frame's header and index.
pub struct CardLines {
    name: String,
    cutter: Cutter,
    /// The rows that have been read, each with its first line. The first is the last one given.
    rows: VecDeque<(u64, String)>,
    /// The brackets that are open, and the row so far within the innermost.
    depth: usize,
    open: (u64, String),
    titles: Vec<String>,
    has_index: bool,
    has_begun: bool,
}

impl CardLines {
    /// Opens text, and refuses any other kind of file. `name` is for messages.
    pub fn open(name: &str, input: Input) -> Result<Self> {
        let text = source::plain(input, None).map_err(|error| about(name, error))?;
        Ok(Self {
            name: name.to_owned(),
            cutter: Cutter::new(text, Shape::Lines),
            rows: VecDeque::new(),
            depth: 0,
            open: Default::default(),
            titles: Vec::new(),
            has_index: false,
            has_begun: false,
        })
    }

    /// The line on which the last row starts, from 1.
    pub fn number(&self) -> u64 {
        self.rows.front().map_or(self.open.0, |row| row.0)
    }

    /// About how many bytes have been read.
    pub fn position(&self) -> u64 {
        self.cutter.text.offset
    }

    /// The first title that was passed over, in backticks.
    pub fn title(&self) -> Option<&str> {
        self.titles.first().map(String::as_str)
    }

    /// The last row.
    pub fn line(&self) -> &str {
        self.rows.front().map_or("", |row| &row.1)
    }

    /// The file and the last row's line, for a message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.number())
    }

    /// Reads the next row, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        self.rows.pop_front();
        let mut records = Records::default();
        while self.rows.is_empty() {
            records.pop();
            if !self
                .cutter
                .next(&mut records, true)
                .map_err(|error| about(&self.name, error))?
            {
                ensure!(self.depth == 0, {self.place()} ": a bracket is never closed");
                return Ok(false);
            }
            let number = records.line(0);
            let cells = records.cells(0);
            let mut cells =
                cells.map_err(|it| about(&format!("{}, line {number}", self.name), it))?;
            self.add(number, without_comment(cells.next().unwrap_or_default()));
            let is_short = self.open.1.len() <= ROW_BYTES;
            ensure!(is_short, {self.place()} ": the row is longer than " {ROW_BYTES >> 20} " MiB");
        }
        Ok(true)
    }

    fn add(&mut self, number: u64, mut line: &str) {
        if !self.has_begun && !line.trim().is_empty() {
            let is_frame = is_indexed(&Vec::from_iter(line.split([',', ';', '\t'])));
            self.has_index |= is_frame || (line.starts_with([',', ';']) && is_title(line));
            if is_frame {
                return self.titles.push(quoted(line));
            }
        }
        if self.has_index {
            line = line.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        if self.depth == 0 {
            line = without_marker(line, false).trim().trim_matches('|');
        }
        let [opened, closed] = ['[', ']'].map(|it| line.matches(it).count());
        let is_nested = line
            .strip_prefix('[')
            .is_some_and(|it| it.trim_start().starts_with('['));
        if self.depth > 0 || is_nested || (opened > closed && line.starts_with('[')) {
            return self.add_lists(number, line);
        }
        let may_be_title = !self.has_begun && self.titles.len() + 1 < FIRST_ROWS;
        if may_be_title && !is_rule(line) && card_core::parse_cards(line).is_err() && is_title(line)
        {
            self.titles.push(quoted(line));
        } else {
            self.open = (number, line.replace('|', " "));
            self.close();
        }
    }

    /// Each innermost list is a row, and so is each string of several cards.
    fn add_lists(&mut self, number: u64, line: &str) {
        for piece in line.split_inclusive(['[', ']']) {
            let cards = piece.trim_end_matches(['[', ']']);
            self.open.1.extend([cards, " "]);
            let is_string = cards.trim().starts_with('"') && cards.matches('"').count() == 2;
            let is_row = is_string && cards.trim_matches(is_separator).len() > 2;
            if is_row || cards.len() < piece.len() {
                self.open.0 = if is_row { number } else { self.open.0 };
                self.close();
                self.open.0 = number;
            }
            self.depth += usize::from(piece.ends_with('['));
            self.depth = self.depth.saturating_sub(usize::from(piece.ends_with(']')));
        }
    }

    fn close(&mut self) {
        let mut row = std::mem::take(&mut self.open.1);
        if is_rule(&row) || row.chars().all(is_separator) {
            return;
        }
        // NumPy saves 3 as 3.000000000000000000e+00, and pandas as 3.0.
        let words = row.split(is_separator).filter(|it| !it.is_empty());
        let cards = || {
            words
                .map(|it| Some(number::card(it).ok()?.to_string()))
                .collect::<Option<Vec<_>>>()
        };
        if let Some(cards) = row.contains('.').then(cards).flatten() {
            row = cards.join(" ") + " ";
        }
        self.has_begun = true;
        self.rows.push_back((self.open.0, row));
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"[]".contains(c)
}

/// A spreadsheet's `#N/A` or `#REF!` is no comment: skipping it would hide a damaged row.
fn without_comment(line: &str) -> &str {
    let Some(start) = line.find('#') else {
        return line;
    };
    let word = line[start..].split(is_separator).next().unwrap_or_default();
    let is_error = word == "#N/A" || (word.ends_with(['!', '?']) && word == word.to_uppercase());
    if is_error { line } else { &line[..start] }
}
