//! Writing results. Nothing here panics on a closed pipe, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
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

/// Values with spaces between them, as cards are shown everywhere.
pub fn spaced<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    words.join(" ")
}

/// A whole number that is not negative, with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun, which takes an s unless there is one.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A file that a result will go to. It is checked before the work starts, so that a bad path costs
/// no time, and an existing file is replaced only by a complete new one.
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written.
    pub fn new(path: &Path) -> Result<Self> {
        let file = Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        };
        let folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !folder,
            "cannot write {}: it names a folder",
            path.display()
        );
        if !file.is_stream() {
            // Only the cause is kept: the draft's random name would mean nothing to the user.
            file.draft()
                .map_err(|error| io::Error::from(error.kind()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(file)
    }

    /// Fills the file with what `write` gives.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = |file: &std::fs::File| -> Result<()> {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            Ok(out.flush()?)
        };
        let save = || -> Result<()> {
            if self.is_stream() {
                return fill(&std::fs::File::create(&self.path)?);
            }
            let draft = self.draft()?;
            fill(draft.as_file())?;
            draft.persist(&self.path)?;
            Ok(())
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// A pipe or a device is written in place; renaming over it would destroy it.
    fn is_stream(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn draft(&self) -> io::Result<tempfile::NamedTempFile> {
        let folder = self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        // `create_new` gives the usual permissions, where tempfile's own files are private.
        tempfile::Builder::new().make_in(folder.unwrap_or(Path::new(".")), |path| {
            std::fs::File::create_new(path)
        })
    }
}
