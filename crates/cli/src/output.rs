//! Writing results. Nothing here panics on a closed pipe, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use anyhow::{Context as _, Result};
use card_core::Problem;
#[cfg(feature = "full")]
pub use report::text::spaced;
pub use report::text::{counted, grouped};
use serde::Serialize;

/// Gives `write` a buffered stdout and flushes it afterwards.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)
        .and_then(|()| out.flush())
        .context("cannot write the result")
}

/// Prints a finished result. A reader that has gone does not change the command's status.
pub fn result(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    unless_closed(to_stdout(write))
}

/// Passes over a failure to print that means only that the reader has gone.
pub fn unless_closed(printed: Result<()>) -> Result<()> {
    match printed {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

/// Ends a listing whose reader has had enough of it. There is no verdict to lose, so it succeeds.
#[derive(Debug, thiserror::Error)]
#[error("the rest of the output is not wanted")]
pub struct Unwanted;

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> Result<()> {
    to_stdout(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// The columns of the terminal. In a pipe it is `COLUMNS`, or else 100.
pub fn width() -> usize {
    let measured = console::Term::stdout().size_checked();
    (measured.map(|(_, columns)| columns.into()))
        .or_else(|| std::env::var("COLUMNS").ok()?.parse().ok())
        .unwrap_or(100)
}

/// Prints a line on stderr. If that fails there is nowhere left to say so.
pub fn to_stderr(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The fields of the running command that are not flags, and so have no name to be called by.
pub static POSITIONAL: OnceLock<Vec<String>> = OnceLock::new();

/// A message with each field of a request as its flag.
pub fn spelled(problem: &Problem) -> String {
    let message = problem.spell(|field| match POSITIONAL.get() {
        Some(fields) if fields.iter().any(|it| it == field) => String::new(),
        _ => format!("--{}", field.replace('_', "-")),
    });
    message.strip_prefix(": ").unwrap_or(&message).to_owned()
}

/// Prints an error and its causes on stderr.
pub fn error(error: &anyhow::Error) {
    let causes = error.chain().map(|cause| {
        let of_request = cause.downcast_ref().map(|it: &report::Error| &it.problem);
        (of_request.or(cause.downcast_ref())).map_or_else(|| cause.to_string(), spelled)
    });
    to_stderr(format_args!("error: {}", Vec::from_iter(causes).join(": ")));
}

/// Whether the error means only that the reader of our output has gone.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let of_json = cause
            .downcast_ref()
            .and_then(serde_json::Error::io_error_kind);
        of_json.or(cause.downcast_ref().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
    })
}
