//! Printing a make24 result in the format that the flags ask for.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use report::make24::{Answer, unproved};
use serde::Serialize;

use crate::context::Context;
use crate::output;

/// How a table is printed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// The format that `--format` and `--json` ask for together, where `json` is that of `--json`.
pub fn format<F: PartialEq>(given: Option<F>, json: F, context: &Context) -> Result<Option<F>> {
    if !context.json {
        return Ok(given);
    }
    let agrees = given.is_none_or(|given| given == json);
    ensure!(agrees, "--json and --format ask for different formats");
    Ok(Some(json))
}

impl Format {
    /// The format of a table that is text unless the flags say otherwise.
    pub fn chosen(given: Option<Self>, context: &Context) -> Result<Self> {
        Ok(format(given, Self::Json, context)?.unwrap_or(Self::Text))
    }

    /// Prints `answer` as JSON, or else through `write`, and then says if the work was stopped.
    pub fn print<T: Serialize>(
        self,
        answer: &Answer<T>,
        write: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
    ) -> Result<()> {
        if self == Self::Json {
            return output::unless_closed(output::json(answer));
        }
        if let Some(found) = &answer.found {
            output::result(|out| write(out, found))?;
        }
        match answer.stopped.map(unproved) {
            Some(line) if self == Self::Csv => output::to_stderr(line),
            Some(line) => output::result(|out| writeln!(out, "{line}"))?,
            None => {}
        }
        Ok(())
    }
}
