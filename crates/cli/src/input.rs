//! Opening what the user asks to have read.

use std::path::{Path, PathBuf};

use anyhow::Result;
use card_core::Control;
use cardsharp_table::{CardLines, Listed, Reading, open, puzzles_in};

use crate::context::Context;
use crate::output::counted;

/// A file's length in bytes, unless it is a pipe or the like.
pub fn size(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok().filter(|_| path != Path::new("-"));
    metadata.filter(|it| it.is_file()).map(|it| it.len())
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
    size: Option<u64>,
    lines: CardLines,
    context: &'a Context,
    row: Option<String>,
}

impl<'a> Input<'a> {
    pub fn open(path: &Path, context: &'a Context) -> Result<Self> {
        let ((name, bytes), size) = (open(path)?, size(path));
        let lines = CardLines::open(&name, bytes)?;
        Ok(Self {
            size,
            lines,
            context,
            row: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.lines.name
    }

    /// The length in bytes, unless this is a pipe or the like.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// The number of the last line read, from 1.
    pub fn line_number(&self) -> u64 {
        self.lines.line
    }

    /// The file and line, for a message.
    pub fn place(&self) -> String {
        self.lines.place()
    }

    /// The next line that holds a row. Bytes read count as progress, and titles get a note.
    pub fn next_line(&mut self, control: &Control) -> Result<Option<&str>> {
        let done = self.lines.position;
        self.row = self.lines.row()?;
        if let (0, Some(title)) = (done, self.lines.titles.first()) {
            let note = format_args!("{}: the title {title} is passed over", self.lines.name);
            self.context.note(note);
        }
        control.advance(self.lines.position - done);
        Ok(self.row.as_deref())
    }
}
