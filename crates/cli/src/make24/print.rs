//! Printing a make24 result as text, CSV or JSON.

use std::io::{self, Write};

use anyhow::Result;
use report::make24::{Answer, unproved};
use serde::Serialize;

use super::flags::Format;
use crate::output;

/// Prints `answer` as JSON, or else through `write`, and then says if the work was stopped.
pub fn print<T: Serialize>(
    answer: &Answer<T>,
    format: Format,
    write: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
) -> Result<()> {
    if format == Format::Json {
        return output::unless_closed(output::json(answer));
    }
    if let Some(found) = &answer.found {
        output::result(|out| write(out, found))?;
    }
    match answer.stopped.map(unproved) {
        Some(line) if format == Format::Csv => output::to_stderr(line),
        Some(line) => output::result(|out| writeln!(out, "{line}"))?,
        None => {}
    }
    Ok(())
}
