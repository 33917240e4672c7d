//! What is found out about a text before its rows are cut.

use crate::layout::Kind;
use crate::problem::Result;
use crate::source::Shape;

/// In order of preference.
pub(super) const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];

/// How a file's records are cut, and what they are.
pub(crate) struct Found {
    pub kind: Kind,
    pub shape: Shape,
    /// The names of a table's columns.
    pub names: Vec<String>,
    /// The lines above the header or the first row.
    pub titles: Vec<String>,
    /// The lines that stand before the first row.
    pub lines: u64,
    /// What a field outside the rows has against them, unless they have targets of their own.
    pub objection: Result<()>,
}

impl Found {
    pub(super) fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            names: Vec::new(),
            titles: Vec::new(),
            lines: 0,
            objection: Ok(()),
        }
    }
}
