//! How a file's records become rows, and which of their fields matter.

use std::borrow::Cow;

use anyhow::{Context as _, Result, ensure};

use super::Wanted;
use super::cells::Row;
use super::columns::{Columns, Mapping};
use super::sample::Sample;
use super::source::{Cursor, ROW_BYTES, Record, Source};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Lines,
    Table(u8),
    Json,
}

pub struct Layout {
    kind: Kind,
    /// The header, or the fields of the first row.
    pub names: Vec<String>,
    /// For `names`. Without it, nothing is known until the rows come.
    pub mapping: Option<Mapping>,
    /// The flags' fields that may lie within others.
    paths: Vec<String>,
}

impl Layout {
    /// Reads as much as it takes to know the layout. The cursor stands at the first row.
    pub fn find(source: &mut Source, wanted: &Wanted) -> Result<(Self, Cursor)> {
        loop {
            let (bytes, end) = source.bytes();
            let sample = Sample { bytes, end, wanted };
            let found = sample
                .layout(&source.name)
                .with_context(|| source.name.clone())?;
            if let Some((layout, shape, start)) = found {
                return Ok((layout, Cursor::new(shape, bytes, start)));
            }
            ensure!(!end, "{} is empty", source.name);
            ensure!(
                bytes.len() <= ROW_BYTES,
                "{}: the first row is too long; --input-format jsonl would pass over it",
                source.name
            );
            // While one long line arrives there is nothing new to look at.
            let mut seen = bytes.len();
            source.fill()?;
            while let (bytes, false) = source.bytes()
                && (1 << 16..=ROW_BYTES).contains(&seen)
                && !bytes[seen..].iter().any(|byte| b"\r\n}".contains(byte))
            {
                seen = bytes.len();
                source.fill()?;
            }
        }
    }

    pub(super) fn new(kind: Kind, wanted: &Wanted) -> Self {
        let flags = wanted.flags;
        let fields = [
            flags.hand_column.as_deref(),
            flags.target_column.as_deref(),
            wanted.answer.flatten(),
        ];
        let fields = fields
            .into_iter()
            .flatten()
            .chain(flags.keep.iter().map(String::as_str));
        let paths = fields
            .filter(|field| field.contains('.'))
            .map(str::to_owned)
            .collect();
        Self {
            kind,
            names: Vec::new(),
            mapping: None,
            paths,
        }
    }

    pub(super) fn with_names(mut self, names: Vec<String>, wanted: &Wanted) -> Result<Self> {
        let columns = Columns::new(&names);
        self.mapping = Some(columns.mapping(wanted)?);
        for field in &wanted.flags.keep {
            columns.given(field, "--keep")?;
        }
        Ok(Self { names, ..self })
    }

    /// Whether a record is a row, and not one to pass over: an empty one, or a comment.
    pub fn is_row(&self, record: &Record, text: &[u8], wanted: &Wanted) -> bool {
        let skipped = match self.kind {
            Kind::Json => !wanted.replies_to_every_line() && text.trim_ascii().is_empty(),
            Kind::Lines => is_blank(text) || text.trim_ascii_start().starts_with(b"#"),
            Kind::Table(_) => is_blank(text),
        };
        record.problem.is_some() || !skipped
    }

    pub fn row<'a>(&self, text: &'a str, wanted: &Wanted) -> Result<Row<'a>> {
        Ok(match self.kind {
            Kind::Lines => Row::whole(text),
            Kind::Table(separator) => Row::delimited(text, separator),
            Kind::Json => {
                let mut row = Row::json(text, wanted.flags.no_header)?;
                self.paths.iter().for_each(|path| row.follow(path));
                row
            }
        })
    }

    /// The usual mapping, or the row's own if its fields differ.
    pub fn mapping(&self, row: &Row, wanted: &Wanted) -> Result<Cow<'_, Mapping>> {
        match (&row.names, &self.mapping) {
            (Some(names), Some(mapping)) if *names == self.names => Ok(Cow::Borrowed(mapping)),
            (None, Some(mapping)) => {
                let (cells, columns) = (row.width(), self.names.len());
                ensure!(
                    cells <= columns || wanted.flags.no_header,
                    "the row has {cells} cells and the header {columns}: a cell that holds the separator needs quotes"
                );
                Ok(Cow::Borrowed(mapping))
            }
            (_, usual) => {
                let own = Columns::new(&names_of(row)).mapping(wanted)?;
                let is_expected = usual.as_ref().is_some_and(|usual| usual.target.is_some());
                let has_default = wanted.target.is_some() || wanted.replies_to_every_line();
                ensure!(
                    own.target.is_some() || !is_expected || has_default,
                    "the target is missing; --target would fill it"
                );
                Ok(Cow::Owned(own))
            }
        }
    }

    /// Where the hand, the target and the answer come from, in words.
    pub fn describe(&self, wanted: &Wanted, target: i64) -> String {
        let kind = match self.kind {
            Kind::Lines => "one hand a line".to_owned(),
            Kind::Table(b'\t') => "a table split at tabs".to_owned(),
            Kind::Table(separator) => format!("a table split at `{}`", char::from(separator)),
            Kind::Json => "JSON".to_owned(),
        };
        let Some(mapping) = &self.mapping else {
            return format!("{kind}; fields found in each row, or else target {target}");
        };
        let columns = Columns::new(&self.names);
        let mut parts = Vec::new();
        if !matches!(self.kind, Kind::Lines) {
            parts.push(format!(
                "hand from {}",
                columns.quoted(mapping.hand.iter().copied())
            ));
        }
        parts.push(match (mapping.target, wanted.target) {
            _ if wanted.flags.target_last => "target from the hand's last number".to_owned(),
            (Some(column), None) => format!("target from {}", columns.quoted([column])),
            (Some(column), _) => format!(
                "target from {}, or {target} where that is empty",
                columns.quoted([column])
            ),
            (None, _) => format!("target {target}"),
        });
        parts.extend(
            mapping
                .answer
                .map(|column| format!("answer from {}", columns.quoted([column]))),
        );
        format!("{kind}; {}", parts.join(", "))
    }
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|byte| b" \t,;|\"`\x1a".contains(byte))
}

/// A row's own names, or else its columns' numbers.
pub(super) fn names_of(row: &Row) -> Vec<String> {
    match &row.names {
        Some(names) => names.iter().map(|name| name.to_string()).collect(),
        None => (1..=row.cells.len())
            .map(|number| number.to_string())
            .collect(),
    }
}
