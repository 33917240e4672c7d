//! What every kind of file comes to: a stream of records, and what is known of their form.

use std::ops::Range;

use card_core::Problem;

use crate::problem::{Result, about, quoted};

/// What parts the cells of a record. Text has none left in it.
pub(super) const BETWEEN: u8 = b'\r';

/// A line of text, a value of JSON, or a table's cells.
pub(crate) struct Record {
    /// From 1.
    pub line: u64,
    pub text: Result<String>,
}

impl Record {
    /// It is empty if the record is broken.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

#[inline]
pub(crate) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([char::from(BETWEEN)])
}

/// Some records in one allocation, which is far quicker to hand to another thread than many.
#[derive(Default)]
pub(crate) struct Batch {
    pub text: String,
    /// The line of each, and where its text is.
    pub records: Vec<(u64, Result<Range<usize>>)>,
}

impl Batch {
    pub fn push(&mut self, record: Record) {
        let start = self.text.len();
        self.text += record.text();
        let range = record.text.map(|_| start..self.text.len());
        self.records.push((record.line, range));
    }

    #[inline]
    pub fn get(&self, index: usize) -> Result<&str> {
        Ok(&self.text[self.records[index].1.clone()?])
    }
}

/// A file's records. `None` comes before one that may have to be waited for.
pub(crate) type Records = Box<dyn Iterator<Item = Result<Option<Record>>> + Send>;

/// What a text starts with.
pub(super) enum Cut {
    /// A record that is written in so many bytes.
    Record(Vec<u8>, usize),
    /// So many bytes that are no record.
    Gap(usize),
    /// Nothing can be told without more text.
    Hungry,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One hand a line.
    List,
    /// With this separator.
    Table(u8),
    #[default]
    JsonLines,
    /// Rows of JSON one after another, over any lines.
    Values,
    /// JSON that is a list of rows, or has one within it.
    Document,
}

#[derive(Default)]
pub(crate) struct Form {
    pub kind: Kind,
    /// The names of the columns.
    pub names: Vec<String>,
    /// The lines above the header or the first row.
    pub titles: Vec<String>,
    /// The last line before the rows.
    pub top: u64,
    /// The sheet or the packing, in words, unless the file is plain text.
    pub container: Option<String>,
    /// The encoding, if it is only a guess.
    pub guess: Option<&'static str>,
}

impl Form {
    pub fn new(kind: Kind) -> Self {
        let rest = Self::default();
        Self { kind, ..rest }
    }

    /// The same problem after the name of any sheet that it is about.
    pub fn placed(&self, problem: Problem) -> Problem {
        self.container
            .iter()
            .fold(problem, |problem, it| about(it, problem))
    }

    /// What kind of file it is, in words.
    pub fn describe(&self) -> String {
        let kind = match (self.container.clone(), self.kind, self.titles.first()) {
            (Some(container), ..) => container,
            (_, Kind::List, None) => "one hand a line".to_owned(),
            (_, Kind::List, Some(it)) => format!("one hand a line, under the title {}", quoted(it)),
            (_, Kind::Table(b'\t'), _) => "a table split at tabs".to_owned(),
            (_, Kind::Table(it), _) => format!("a table split at `{}`", char::from(it)),
            _ => "JSON".to_owned(),
        };
        Vec::from_iter([&*kind].into_iter().chain(self.guess)).join(", in ")
    }
}
