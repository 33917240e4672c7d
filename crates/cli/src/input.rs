//! Opening what the user asks to have read.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use card_core::Control;
use cardsharp_table::{CardLines, Listed, Reading, open, puzzles_in};

use crate::context::Context;
use crate::output::counted;

/// A file's length in bytes, unless it is a pipe or the like.
pub fn size(path: &Path) -> Result<Option<u64>> {
    if path == Path::new("-") {
        return Ok(None);
    }
    let metadata = path.metadata();
    let metadata = metadata.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(metadata.is_file().then_some(metadata.len()))
}

/// The puzzles of some files, with a note on how each was read and how many it had.
pub fn puzzles(paths: &[PathBuf], reading: &Reading, context: &Context) -> Result<Vec<Listed>> {
    let files = puzzles_in(paths, reading)?;
    for file in &files {
        let count = counted(file.puzzles.len(), "puzzle");
        context.note(format_args!("{}; {count}", file.description));
    }
    Ok(files)
}

/// A file with one row of cards a line, read a line at a time however long it is.
pub struct Input<'a> {
    name: String,
    size: Option<u64>,
    lines: CardLines,
    /// The bytes that have been counted as progress.
    done: u64,
    context: &'a Context,
}

impl<'a> Input<'a> {
    pub fn open(path: &Path, context: &'a Context) -> Result<Self> {
        let ((name, bytes), size) = (open(path)?, size(path)?);
        Ok(Self {
            lines: CardLines::open(&name, bytes)?,
            name,
            size,
            done: 0,
            context,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in bytes, unless this is a pipe or the like.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The number of the last line read, from 1.
    pub fn line_number(&self) -> u64 {
        self.lines.number()
    }

    /// The file and line, for a message.
    pub fn place(&self) -> String {
        self.lines.place()
    }

    /// The next line that holds a row. Bytes read count as progress, and titles get a note.
    pub fn next_line(&mut self, control: &Control) -> Result<Option<&str>> {
        let has_line = self.lines.advance()?;
        if let (0, Some(title)) = (self.done, self.lines.title()) {
            let note = format_args!("{}: the title {title} is passed over", self.name);
            self.context.note(note);
        }
        let done = self.lines.position();
        control.advance(done - std::mem::replace(&mut self.done, done));
        Ok(has_line.then(|| self.lines.line()))
    }
}
