//! A file with one row of cards a line, such as decks or slap sequences.

use crate::cell::hand::{is_title, without_marker};
use crate::cell::{is_rule, number};
use crate::limits::FIRST_ROWS;
use crate::options::{InputFormat, Options};
use crate::problem::{Result, about, ensure, quoted};
use crate::source::{self, Input, Records, is_frame};

/// The rows of cards in a text file, less their comments and their numbers in a list.
///
/// A row is a line or, if the file is a list in JSON, one of its rows. Empty lines are passed over,
/// and so are titles above the first row, and a data frame's header and index.
pub struct CardLines {
    /// The file's name.
    pub name: String,
    /// The line on which the last row starts, from 1.
    pub line: u64,
    /// About how many bytes have been read.
    pub position: u64,
    /// The titles that were passed over, in backticks.
    pub titles: Vec<String>,
    records: Records,
    has_index: bool,
    has_begun: bool,
}

impl CardLines {
    /// Opens text, and refuses any other kind of file. `name` is for messages.
    pub fn open(name: &str, input: Input) -> Result<Self> {
        let mut options = Options::default();
        options.reading.input_format = Some(InputFormat::Lines);
        let (_, records) = source::text(input, &options).map_err(|error| about(name, error))?;
        Ok(Self {
            name: name.to_owned(),
            line: 0,
            position: 0,
            titles: Vec::new(),
            records,
            has_index: false,
            has_begun: false,
        })
    }

    /// The file and the last row's line, for a message.
    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line)
    }

    /// The next row, unless there are no more.
    pub fn row(&mut self) -> Result<Option<String>> {
        while let Some(record) = self.records.next() {
            let Some(record) = record.map_err(|error| about(&self.name, error))? else {
                continue;
            };
            self.line = record.line;
            self.position += record.text().len() as u64 + 1;
            let row = record.text.and_then(|it| self.cards(without_comment(&it)));
            if let Some(row) = row.map_err(|error| about(&self.place(), error))? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn cards(&mut self, mut line: &str) -> Result<Option<String>> {
        if !self.has_begun && line.starts_with([',', ';', '\t']) && !is_rule(line) {
            let names = Vec::from_iter(line.split([',', ';', '\t']));
            if is_frame(&names) || (is_title(line) && !line.starts_with('\t')) {
                self.titles.push(quoted(line));
                self.has_index = true;
                return Ok(None);
            }
        }
        line = line.trim_start_matches(|c: char| self.has_index && c.is_ascii_digit());
        line = without_marker(line, false).trim().trim_matches('|');
        if is_rule(line) || card_core::card_words(line).next().is_none() {
            return Ok(None);
        }
        let may_be_title = !self.has_begun && self.titles.len() + 1 < FIRST_ROWS;
        if may_be_title && card_core::parse_cards(line).is_err() && is_title(line) {
            self.titles.push(quoted(line));
            return Ok(None);
        }
        self.has_begun = true;
        let is_one_list = line.rfind('[') <= line.find(']') || !line.starts_with("[[");
        ensure!(
            is_one_list && line.rfind('[') <= line.rfind(']'),
            "write one row on each line, or the whole file as a list in JSON"
        );
        // NumPy saves 3 as 3.000000000000000000e+00, and pandas as 3.0.
        let cards = card_core::card_words(line).map(number::card);
        let cards: Option<Result<Vec<_>>> = line.contains('.').then(|| cards.collect());
        Ok(Some(match cards {
            Some(Ok(cards)) => card_core::spaced(&cards) + " ",
            _ => line.replace('|', " "),
        }))
    }
}

/// A spreadsheet's `#N/A` or `#REF!` is no comment: skipping it would hide a damaged row.
fn without_comment(line: &str) -> &str {
    let (before, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let word = card_core::card_words(comment).next().unwrap_or_default();
    let is_error = word == "#N/A" || (word.ends_with(['!', '?']) && word == word.to_uppercase());
    if is_error { line } else { before }
}
