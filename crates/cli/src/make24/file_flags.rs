//! The flags of the commands that read a file of rows.

use anyhow::Result;
use cardsharp_table::{Format, InputFormat, Options};
use clap::ValueEnum;

use super::flags;
use crate::context::Context;

#[derive(clap::Args)]
#[command(next_help_heading = "Files", about = None, long_about = None)]
pub struct FileFlags {
    /// The kind of text; with jsonl every line gets one reply [default: found from the file]
    #[arg(long, value_enum, value_name = "KIND")]
    input_format: Option<InputName>,
    /// The character between a table's cells [default: found from the header]
    #[arg(long, value_name = "CHAR", value_parser = separator)]
    separator: Option<u8>,
    /// The table has no header, so its columns go by number, from 1
    #[arg(long)]
    no_header: bool,
    /// The sheet of a workbook [default: the one that holds puzzles]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The key of the list of rows in a JSON document [default: the one that holds puzzles]
    #[arg(long, value_name = "KEY")]
    rows_key: Option<String>,
    /// The field that holds the hand, or several such as a,b,c,d or 1..4
    #[arg(long, value_name = "FIELD")]
    hand_column: Option<String>,
    /// The field that holds each row's target
    #[arg(long, value_name = "FIELD")]
    target_column: Option<String>,
    /// The hand's last number is the target
    #[arg(long, conflicts_with = "target_column")]
    target_last: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputName {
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

impl FileFlags {
    /// `target` is that of `--target`.
    pub fn options(&self, target: Option<make24::Target>) -> Options {
        let mut options = Options::default();
        options.input_format = self.input_format.map(|name| match name {
            InputName::Csv => InputFormat::Csv,
            InputName::Tsv => InputFormat::Tsv,
            InputName::Json => InputFormat::Json,
            InputName::Jsonl => InputFormat::Jsonl,
            InputName::Lines => InputFormat::Lines,
        });
        options.separator = self.separator;
        options.no_header = self.no_header;
        options.sheet = self.sheet.clone();
        options.rows_key = self.rows_key.clone();
        options.hand_column = self.hand_column.clone();
        options.target_column = self.target_column.clone();
        options.target_last = self.target_last;
        options.target = target;
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files", about = None, long_about = None)]
pub struct SheetFlags {
    /// Fields to copy to the output, with commas between them
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    keep: Vec<String>,
    /// How to print the rows; csv keeps the input's columns [default: jsonl]
    #[arg(long, value_enum)]
    format: Option<RowFormat>,
    /// Start CSV with a byte-order mark, by which Excel knows that it is UTF-8
    #[arg(long, requires = "format")]
    pub bom: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum RowFormat {
    #[value(alias = "json")]
    Jsonl,
    Csv,
}

impl SheetFlags {
    /// The options, with the fields to keep.
    pub fn options(&self, mut options: Options) -> Options {
        options.keep = self.keep.clone();
        options
    }

    pub fn format(&self, context: &Context) -> Result<Format> {
        Ok(
            match flags::format(self.format, RowFormat::Jsonl, context)? {
                Some(RowFormat::Csv) => Format::Csv,
                _ => Format::Jsonl,
            },
        )
    }
}
