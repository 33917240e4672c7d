//! What the commands that read a file of rows add to the library's options.

use anyhow::Result;
use cardsharp_table::{Format, Reading};
use clap::ValueEnum;
use report::make24::RuleFields;

use super::flags;
use crate::context::Context;

/// The same reading, with the target and the rules that flags give.
pub fn with_rules(reading: &Reading, fields: &RuleFields) -> Result<Reading> {
    let mut reading = reading.clone();
    (reading.target, reading.rules) = (fields.target, fields.game());
    let rules = fields.rules()?;
    reading.whole_steps = rules.whole_steps();
    reading.operations = Some(rules.operations()).filter(|it| !it.is_all());
    Ok(reading)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files", about = None, long_about = None)]
pub struct SheetFlags {
    /// Fields to copy to the output, with commas between them
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub keep: Vec<String>,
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
    pub fn format(&self, context: &Context) -> Result<Format> {
        match flags::format(self.format, RowFormat::Jsonl, context)? {
            Some(RowFormat::Csv) => Ok(Format::Csv),
            _ => Ok(Format::Jsonl),
        }
    }
}
