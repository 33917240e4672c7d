//! Handing rows to the threads, and printing their results in order while they work on.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context as _, Result};
use make24::{Control, Stop};

use super::worker::{Tally, Worker};
use super::{Batch, Job};
use crate::context::{Context, Status};
use crate::make24::table::{Cursor, Layout, Source};
use crate::output::{counted, grouped};

/// For each thread, the most tasks that may be under way, and the bytes of input at which no
/// more are begun. Together they bound the memory.
const TASKS: usize = 32;
const TASK_BYTES: usize = 2 << 20;
/// The most rows whose errors are repeated on stderr.
const WARNINGS: u64 = 10;

/// A task that is under way.
struct Pending<C> {
    tally: Receiver<Tally<C>>,
    bytes: usize,
    /// How far into the file it reaches.
    end: u64,
}

pub struct Stream<'a> {
    pub batch: &'a Batch<'a>,
    pub layout: Layout,
    pub source: Source,
    pub cursor: Cursor,
    pub csv: bool,
}

impl Stream<'_> {
    pub fn run<J: Job>(mut self, job: &J, control: &Control, context: &Context) -> Result<Status> {
        let (wanted, layout) = (&self.batch.wanted, &self.layout);
        let worker = &Worker::new(self.batch, job, layout, self.csv);
        print(&worker.header())?;
        let mut totals = Totals::new(!wanted.replies_to_every_line());
        let threads = rayon::current_num_threads();
        control.begin("rows", self.source.size.unwrap_or(0));
        let stopped = rayon::in_place_scope_fifo(|scope| {
            let _abandon = CancelOnDrop(control);
            let mut pending = VecDeque::<Pending<J::Class>>::new();
            let (mut rows, mut bytes, mut done) = (0, 0, 0);
            let mut read = Ok(());
            loop {
                while read.is_ok()
                    && pending.len() < TASKS * threads
                    && bytes < TASK_BYTES * threads
                {
                    // A caller may send nothing more until it has every reply.
                    let wait = pending.is_empty();
                    let mut records =
                        match self.source.records(&mut self.cursor, J::TASK_ROWS, wait) {
                            Ok(Some(records)) => records,
                            other => {
                                read = other.map(drop);
                                break;
                            }
                        };
                    records.retain(|record, text| layout.is_row(record, text, wanted));
                    let (first, (sender, tally)) = (rows + 1, mpsc::sync_channel(1));
                    rows += records.count() as u64;
                    bytes += records.size();
                    pending.push_back(Pending {
                        tally,
                        bytes: records.size(),
                        end: self.source.position(&self.cursor),
                    });
                    scope.spawn_fifo(move |_| {
                        drop(sender.send(worker.task(&records, first, control)))
                    });
                }
                let Some(task) = pending.pop_front() else {
                    return read.map(|()| None);
                };
                let tally = task.tally.recv().expect("every task sends its tally");
                print(&tally.out)?;
                bytes -= task.bytes;
                control.advance(task.end - std::mem::replace(&mut done, task.end));
                if let Some(stop) = totals.add(tally, context) {
                    return Ok(Some(stop));
                }
            }
        })?;
        Ok(totals.report(stopped, context))
    }
}

/// Ends the tasks whose results will never be printed.
struct CancelOnDrop<'a>(&'a Control);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.context("cannot write the result")
}

/// What the rows printed so far came to.
struct Totals<C> {
    classes: BTreeMap<C, u64>,
    errors: u64,
    /// Whether the first errors are repeated on stderr.
    warns: bool,
    dropped_fields: bool,
}

impl<C: Ord + Display> Totals<C> {
    fn new(warns: bool) -> Self {
        Self {
            classes: BTreeMap::new(),
            errors: 0,
            warns,
            dropped_fields: false,
        }
    }

    /// Counts a task's rows, and says what cut it short, if anything did.
    fn add(&mut self, tally: Tally<C>, context: &Context) -> Option<Stop> {
        for (class, count) in tally.classes {
            *self.classes.entry(class).or_insert(0) += count;
        }
        for error in tally.errors {
            self.errors += 1;
            if self.errors <= WARNINGS && self.warns {
                context.warn(error);
            }
        }
        self.dropped_fields |= tally.dropped_fields;
        tally.stopped
    }

    fn report(&self, stopped: Option<Stop>, context: &Context) -> Status {
        if self.dropped_fields {
            context.warn("fields that the first row lacks have no column in the CSV");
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
        let mut parts = Vec::from_iter(
            classes
                .iter()
                .map(|(class, count)| format!("{} {class}", grouped(count))),
        );
        parts.extend((errors > 0).then(|| format!("{} not read", grouped(errors))));
        let rows = counted(classes.values().sum::<u64>() + errors, "row");
        if parts.is_empty() {
            rows
        } else {
            format!("{rows}: {}", parts.join(", "))
        }
    }
}
