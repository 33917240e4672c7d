//! The first records of a file, cut one way.

use crate::cell::{Row, Value};
use crate::layout::is_rule;
use crate::limits::FIRST_ROWS;
use crate::source::{Cutter, Records, Shape, Text};

/// A record that holds something.
pub(super) struct Sampled {
    pub cells: Vec<String>,
    /// Its first line, from 1, and the line after it.
    pub line: u64,
    pub next_line: u64,
}

pub(super) struct Sample {
    pub records: Vec<Sampled>,
    /// Whether no more text could add to it.
    pub is_whole: bool,
}

impl Sample {
    pub fn take(text: &Text, shape: Shape) -> Self {
        let (mut cutter, mut cut) = (Cutter::new(text.in_hand(), shape), Records::default());
        let (mut records, mut broken) = (Vec::new(), 0);
        while records.len() + broken < FIRST_ROWS && cutter.next(&mut cut, false) == Ok(true) {
            match cut.cells(0) {
                Ok(cells) if cells.clone().all(is_rule) => {}
                Ok(cells) => records.push(Sampled {
                    cells: cells.map(|cell| cell.trim().to_owned()).collect(),
                    line: cut.line(0),
                    next_line: cutter.text.line,
                }),
                Err(_) => broken += 1,
            }
            cut.pop();
        }
        let is_whole = text.has_ended || records.len() + broken == FIRST_ROWS;
        Self { records, is_whole }
    }
}

impl Sampled {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Its cells as the names of a row with no values.
    pub fn names(&self) -> Box<Row<'_>> {
        self.cells
            .iter()
            .map(|name| (name.into(), Value::Null))
            .collect()
    }
}
