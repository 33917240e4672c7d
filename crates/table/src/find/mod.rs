//! What kind of text this is and where its rows start.
//!
//! Each attempt looks only at the text in hand, and asks for more only if that cannot settle it. So
//! a pipe is never waited on for longer than its first row.

mod found;
mod json;
mod list;
mod sample;
mod table;

use found::{Found, SEPARATORS};
pub(crate) use table::is_indexed;

use crate::layout::Kind;
use crate::limits::ROW_BYTES;
use crate::options::{InputFormat, Options};
use crate::problem::{Result, bail, ensure};
use crate::source::{Origin, Shape, Text};

/// Reads as much as it takes, and passes over nothing. With `answers`, the rows must hold some.
pub(crate) fn find(text: &mut Text, name: &str, options: &Options, answers: bool) -> Result<Found> {
    loop {
        if let Some(found) = attempt(text, name, options, answers)? {
            return Ok(found);
        }
        ensure!(!text.has_ended, "the file is empty");
        if text.rest().len() > ROW_BYTES && !json::may_be_held(text.rest()) {
            bail!(
                "no whole row is within the first " {ROW_BYTES >> 20} " MiB: " input_format
                " jsonl would pass over a row that is too long, and " rows_key
                " would find rows further on"
            );
        }
        text.more()?;
    }
}

fn attempt(text: &mut Text, name: &str, options: &Options, answers: bool) -> Result<Option<Found>> {
    let reading = &options.reading;
    let json_lines = Ok(Some(Found::new(Kind::Json, Shape::Lines)));
    match &text.origin {
        Origin::Parquet => return json_lines,
        Origin::Sheet(_) => return table::find(text, b"\t", options, answers),
        _ if text.rest().is_empty() => return Ok(None),
        _ if reading.replies_to_every_line() && reading.rows_key.is_none() => return json_lines,
        _ => {}
    }
    let start = text.rest().trim_start();
    let fence = start.strip_prefix("```").and_then(|it| it.split_once('\n'));
    let start = fence.map_or(start, |(_, rest)| rest.trim_start());
    let is_json = match reading.input_format {
        _ if start.is_empty() => return Ok(None),
        _ if reading.rows_key.is_some() => true,
        Some(format) => format == InputFormat::Json,
        None => {
            start.starts_with('{') || (start.starts_with('[') && !json::is_hand(start, reading))
        }
    };
    let name = name.to_lowercase();
    let is_named = |end| name.trim_end_matches(".gz").ends_with(end);
    match reading.input_format {
        _ if is_json => {
            let skipped = text.rest().len() - start.len();
            json::find(text, skipped, reading, answers)
        }
        None if is_named(".jsonl") || is_named(".ndjson") => json_lines,
        Some(InputFormat::Lines) => list::of(Vec::new(), 0, answers).map(Some),
        Some(InputFormat::Tsv) => table::find(text, b"\t", options, answers),
        _ => table::find(text, &SEPARATORS, options, answers),
    }
}
