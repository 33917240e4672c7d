//! Reading files of puzzles as people save them, a batch of rows at a time.
//!
//! `source` turns bytes into records with `split`, `cells` turns a record into a row, `columns`
//! finds a row's hand, target and answer, and `sample` settles the `layout` from the file's start.

mod cells;
mod columns;
mod layout;
mod sample;
mod source;
mod split;

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use cells::Cell;
pub use cells::{Row, decode};
use clap::ValueEnum;
pub use columns::Mapping;
pub use layout::Layout;
pub use source::{Cursor, Records, Source};

#[derive(clap::Args)]
#[command(next_help_heading = "Files", about = None, long_about = None)]
pub struct FileFlags {
    /// The kind of file; with jsonl every line gets one reply [default: found from the file]
    #[arg(long, value_enum, value_name = "KIND")]
    pub input_format: Option<InputFormat>,
    /// The character between a table's cells [default: found from the header]
    #[arg(long, value_name = "CHAR", value_parser = separator)]
    separator: Option<u8>,
    /// The table has no header, so its columns go by number, from 1
    #[arg(long)]
    no_header: bool,
    /// The field that holds the hand, or several such as a,b,c,d or 1..4
    #[arg(long, value_name = "FIELD")]
    hand_column: Option<String>,
    /// The field that holds each row's target
    #[arg(long, value_name = "FIELD")]
    target_column: Option<String>,
    /// The hand's last number is the target
    #[arg(long, conflicts_with = "target_column")]
    target_last: bool,
    /// Fields to copy to the output, with commas between them
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub keep: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    Csv,
    Tsv,
    Json,
    Jsonl,
    Lines,
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("give one character, or `tab`"),
    }
}

/// What a command needs from each row.
pub struct Wanted<'a> {
    pub flags: &'a FileFlags,
    /// Whether rows hold an answer, and then the field named for it, if any.
    pub answer: Option<Option<&'a str>>,
    /// The target of `--target`, which also fills an empty cell.
    pub target: Option<i64>,
}

/// What one row holds.
pub struct Entry<'a> {
    pub cards: Vec<i64>,
    /// `None` if the row names none.
    pub target: Option<i64>,
    pub answer: Cow<'a, str>,
}

impl Wanted<'_> {
    /// Whether a caller is waiting for one reply to each line, whatever the line holds.
    pub fn replies_to_every_line(&self) -> bool {
        self.flags.input_format == Some(InputFormat::Jsonl)
    }

    pub fn entry<'a>(&self, row: &'a Row, mapping: &Mapping) -> Result<Entry<'a>> {
        let mut cards = match mapping.hand[..] {
            [column] => row.cell(column).cards()?,
            _ => {
                let cells = mapping.hand.iter().map(|&column| row.cell(column));
                cells
                    .filter(|cell| !cell.is_empty())
                    .map(Cell::card)
                    .collect::<Result<_>>()?
            }
        };
        ensure!(!cards.is_empty(), "the hand is empty");
        let target = match mapping.target.map(|column| row.cell(column)) {
            _ if self.flags.target_last => cards.pop(),
            Some(cell) if !cell.is_empty() => Some(cell.target()?),
            Some(_) if self.target.is_none() => {
                bail!("the target is empty; --target would fill it")
            }
            _ => None,
        };
        let answer = mapping.answer.map(|column| row.cell(column).answer());
        let answer = answer.transpose()?.unwrap_or_default();
        Ok(Entry {
            cards,
            target,
            answer,
        })
    }
}
