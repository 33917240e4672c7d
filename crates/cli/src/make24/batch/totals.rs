//! What the rows printed so far came to, for stderr and the exit status.

use std::collections::BTreeMap;
use std::fmt::Display;

use cardsharp_table::Tally;
use make24::Stop;

use crate::context::{Context, Status};
use crate::output::{counted, grouped};

/// The most rows whose errors are repeated on stderr.
const WARNINGS: u64 = 10;

pub struct Totals<C> {
    classes: BTreeMap<C, u64>,
    errors: u64,
    /// Whether the first errors are repeated on stderr.
    warns: bool,
    has_several: bool,
    dropped_fields: bool,
}

impl<C: Copy + Ord + Display> Totals<C> {
    pub fn new(warns: bool) -> Self {
        Self {
            classes: BTreeMap::new(),
            errors: 0,
            warns,
            has_several: false,
            dropped_fields: false,
        }
    }

    /// Counts a task's rows. `file` goes before each of their errors.
    pub fn add(&mut self, tally: &Tally<C>, file: &str, context: &Context) {
        for (&class, count) in &tally.classes {
            *self.classes.entry(class).or_insert(0) += count;
        }
        for error in &tally.errors {
            self.errors += 1;
            if self.errors <= WARNINGS && self.warns {
                context.warn(format_args!("{file}{error}"));
            }
        }
        self.has_several |= tally.has_several;
        self.dropped_fields |= tally.dropped_fields;
    }

    pub fn conclude(&self, stopped: Option<Stop>, context: &Context) -> Status {
        if self.dropped_fields {
            context.warn("fields that the first rows lack have no column in the CSV");
        }
        context.note(self.summary());
        match stopped {
            Some(stop) => {
                context.warn(format_args!("the rest of the file was not read: {stop}"));
                Status::Stopped(stop)
            }
            None if self.errors == 0 => Status::Done,
            None => Status::Failed,
        }
    }

    fn summary(&self) -> String {
        let (classes, errors) = (&self.classes, self.errors);
        let parts = classes.iter();
        let mut parts = Vec::from_iter(parts.map(|(class, n)| format!("{} {class}", grouped(n))));
        parts.extend((errors > 0).then(|| format!("{} not read", grouped(errors))));
        let noun = if self.has_several { "answer" } else { "row" };
        let rows = counted(classes.values().sum::<u64>() + errors, noun);
        if parts.is_empty() {
            rows
        } else {
            format!("{rows}: {}", parts.join(", "))
        }
    }
}
