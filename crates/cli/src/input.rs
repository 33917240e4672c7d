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

/// A file with one row of cards a line, which is read a line at a time however long it is.
pub fn card_lines(path: &Path) -> Result<CardLines> {
    let (name, bytes) = open(path)?;
    Ok(CardLines::open(&name, bytes)?)
}

/// The next row of such a file. Bytes read count as progress, and a title gets a note.
pub fn next_row(
    lines: &mut CardLines,
    control: &Control,
    context: &Context,
) -> Result<Option<String>> {
    let (done, row) = (lines.position, lines.row()?);
    if let (0, Some(title)) = (done, lines.titles.first()) {
        context.note(format!("{}: the title {title} is passed over", lines.name));
    }
    control.advance(lines.position - done);
    Ok(row)
}
