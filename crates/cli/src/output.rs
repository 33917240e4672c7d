//! Writing results. Nothing here panics on a closed pipe, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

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

/// A message with each field of a request as its flag.
pub fn spelled(problem: &Problem) -> String {
    problem.spell(|field| format!("--{}", field.replace('_', "-")))
}

/// Prints an error and its causes on stderr.
pub fn error(error: &anyhow::Error) {
    let causes = error.chain().map(|cause| match cause.downcast_ref() {
        Some(problem) => spelled(problem),
        None => cause.to_string(),
    });
    to_stderr(format_args!("error: {}", Vec::from_iter(causes).join(": ")));
}

/// Whether the error means only that the reader of our output has gone.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = if let Some(error) = cause.downcast_ref::<serde_json::Error>() {
            error.io_error_kind()
        } else {
            cause.downcast_ref().map(io::Error::kind)
        };
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}
