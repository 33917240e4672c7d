//! Whole files by their paths: their puzzles, what two of them share, and their totals.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use card_core::hash::Set;
use make24::{Control, Target};
use serde::Serialize;

use crate::options::{Options, Puzzle, Reading};
use crate::problem::{Result, about, unreadable};
use crate::reader::Reader;
use crate::source::Input;
use crate::summary::{Score, Summaries};

/// Opens a file, or stdin for `-`, and gives its name for messages.
pub fn open(path: &Path) -> Result<(String, Input)> {
    if path == Path::new("-") {
        return Ok(("stdin".to_owned(), Input::Stream(Box::new(io::stdin()))));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| about(&name, unreadable(error)))?;
    Ok(match path.is_file() {
        true => (name, Input::File(file)),
        false => (name, Input::Stream(Box::new(file))),
    })
}

/// The reader of a file, or of stdin for `-`.
pub fn reader(path: &Path, options: &Options) -> Result<Reader> {
    open(path).and_then(|(name, input)| Reader::open(&name, input, options))
}

/// The puzzles of one file.
pub struct Listed {
    /// The file's name, its kind and the fields that were chosen, in words.
    pub description: String,
    /// One for each row.
    pub puzzles: Vec<Puzzle>,
}

/// The puzzles of each file. The files may differ in layout: one that lacks a column that `reading`
/// names is read by its own cells, provided that another has it.
pub fn puzzles_in(paths: &[PathBuf], reading: &Reading) -> Result<Vec<Listed>> {
    let mut unnamed = reading.clone();
    (unnamed.hand_column, unnamed.target_column) = (None, None);
    let [named, unnamed] = [reading.clone(), unnamed].map(Options::of_puzzles);
    let readers = Vec::from_iter(paths.iter().map(|path| reader(path, &named)));
    let fits_one = readers.iter().any(Result::is_ok);
    let list = |(path, named): (&PathBuf, Result<Reader>)| match named {
        Err(error) if fits_one && path.is_file() => listed(reader(path, &unnamed).or(Err(error))?),
        named => listed(named?),
    };
    paths.iter().zip(readers).map(list).collect()
}

/// Fails at the first row that cannot be read.
fn listed(reader: Reader) -> Result<Listed> {
    let (layout, mut puzzles) = (reader.layout.clone(), Vec::new());
    for rows in reader {
        let rows = rows?;
        for (index, (line, _)) in rows.batch.records.iter().enumerate() {
            let puzzle =
                |row: Vec<_>| rows.puzzle(index, &row, &layout.mapping(&row)?.questions[0]);
            let placed = |error| about(&format!("{}, line {line}", layout.name), error);
            puzzles.push(rows.row(index).and_then(puzzle).map_err(placed)?);
        }
    }
    let description = format!("{}: {}", layout.name, layout.describe());
    Ok(Listed {
        description,
        puzzles,
    })
}

impl Listed {
    /// Each row's hand, ascending, with its target.
    pub fn hands_and_targets(&self) -> impl Iterator<Item = (Vec<i64>, Target)> {
        self.puzzles.iter().map(Puzzle::sorted)
    }

    /// How much of `other` is also in this file.
    pub fn overlap(&self, other: &Self) -> Overlap {
        let [a, b] = [self, other].map(|it| Set::from_iter(it.hands_and_targets()));
        let [a_hands, b_hands] = [&a, &b].map(|it| Set::from_iter(it.iter().map(|it| &it.0)));
        Overlap {
            puzzles: b.intersection(&a).count(),
            of_puzzles: b.len(),
            hands: b_hands.intersection(&a_hands).count(),
            of_hands: b_hands.len(),
        }
    }
}

/// How much of a second file is also in a first. What a file repeats counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Overlap {
    /// The puzzles that both have. A puzzle is a hand, in any order, with a target.
    pub puzzles: usize,
    /// All the puzzles of the second file.
    pub of_puzzles: usize,
    /// The hands that both have, with any targets.
    pub hands: usize,
    /// All the hands of the second file.
    pub of_hands: usize,
}

/// Grades some files on this thread, and keeps only their totals.
pub fn totals_of(paths: &[PathBuf], options: &Options, control: &Control) -> Result<Summaries> {
    let (grader, mut totals) = (options.checker, Summaries::default());
    for path in paths {
        reader(path, options)?.work(&grader, control, |it| totals.add(Score::all(&it)))?;
    }
    Ok(totals)
}
