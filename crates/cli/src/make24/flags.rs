//! How the make24 commands are asked to print.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::context::Context;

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
}
