//! Working through a file on every core, with the results in the file's order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use make24::{Control, Error, Rules, Stop};
use rayon::prelude::*;
use serde::Serialize;

use super::flags;
use super::report::game;
use super::sheet::{self, RowFormat, SheetFlags};
use super::table::{Cursor, Entry, Layout, Mapping, Record, Row, Source, Wanted, decode};
use crate::context::{Context, Status};
use crate::output::{counted, grouped};

/// The tasks in a batch, for each thread.
const TASKS: usize = 32;
/// The most room that a task's output keeps for the next batch.
const KEPT_BYTES: usize = 1 << 17;
/// The most rows whose errors are repeated on stderr.
const WARNINGS: u64 = 10;
/// The keys that any row of JSON may have.
const ROW_KEYS: [&str; 6] = ["row", "cards", "target", "line", "error", "span"];

/// What is done with each row.
pub trait Job: Sync {
    type Result;
    /// What the summary counts.
    type Class: Ord + Display + Send;
    /// The names of a result's cells.
    const KEYS: &[&str];
    /// How many rows are worth handing to a thread.
    const TASK_ROWS: usize;

    fn work(&self, rules: &Rules, entry: &Entry, control: &Control) -> Result<Self::Result, Error>;

    fn class(result: &Self::Result) -> Self::Class;

    fn fields(result: &Self::Result, object: &mut Object);

    fn cells(result: Self::Result) -> Vec<String>;
}

pub struct Batch<'a> {
    pub path: &'a Path,
    pub wanted: Wanted<'a>,
    pub rules: Rules,
    pub sheet: &'a SheetFlags,
    pub time_limit: Option<Duration>,
}

/// What some rows came to.
struct Tally<C> {
    out: Vec<u8>,
    classes: BTreeMap<C, u64>,
    errors: Vec<String>,
    /// Whether a row had a field for which the CSV has no column.
    dropped_fields: bool,
    stopped: Option<Stop>,
}

impl Batch<'_> {
    pub fn run<J: Job>(&self, job: &J, context: &Context) -> Result<Status> {
        let format = flags::format(self.sheet.format, RowFormat::Jsonl, context)?;
        let mut source = Source::open(self.path)?;
        let (layout, mut cursor) = Layout::find(&mut source, &self.wanted)?;
        let fields = layout.describe(&self.wanted, self.rules.target());
        context.note(format_args!(
            "{}: {fields}; {}",
            source.name,
            game(&self.rules)
        ));
        let worker = Worker::new(self, job, &layout, format == Some(RowFormat::Csv));
        if source.size.is_some() {
            context.watch(self.time_limit, |control| {
                worker.stream(&mut source, &mut cursor, control, context)
            })
        } else {
            // A pipe may be silent for ever, so a signal keeps its own effect.
            let control = Control::new().with_time_limit(self.time_limit.unwrap_or(Duration::MAX));
            worker.stream(&mut source, &mut cursor, &control, context)
        }
    }
}

struct Worker<'a, J> {
    batch: &'a Batch<'a>,
    job: &'a J,
    layout: &'a Layout,
    csv: bool,
    /// The names in the output of the input's fields that are copied.
    copied: Vec<String>,
}

impl<'a, J: Job> Worker<'a, J> {
    fn new(batch: &'a Batch, job: &'a J, layout: &'a Layout, csv: bool) -> Self {
        let keep = &batch.wanted.flags.keep;
        let names = if csv && keep.is_empty() {
            &layout.names
        } else {
            keep
        };
        let own = if csv { &["error"][..] } else { &ROW_KEYS };
        let rename = |name: &String| match J::KEYS.iter().chain(own).any(|key| key == name) {
            true => format!("input_{name}"),
            false => name.clone(),
        };
        let copied = names.iter().map(rename).collect();
        Self {
            batch,
            job,
            layout,
            csv,
            copied,
        }
    }

    fn stream(
        &self,
        source: &mut Source,
        cursor: &mut Cursor,
        control: &Control,
        context: &Context,
    ) -> Result<Status> {
        let mut stdout = io::stdout().lock();
        let mut print = |bytes: &[u8]| {
            stdout
                .write_all(bytes)
                .and_then(|()| stdout.flush())
                .context("cannot write the result")
        };
        if self.csv {
            let mut header = Vec::from(if self.batch.sheet.bom { "\u{feff}" } else { "" });
            let own = J::KEYS.iter().chain(&["error"]).copied();
            sheet::write_row(
                &mut header,
                self.copied.iter().map(String::as_str).chain(own),
            );
            print(&header)?;
        }
        let (mut classes, mut errors, mut rows) = (BTreeMap::new(), 0, 0);
        let (mut dropped_fields, mut buffers) = (false, Vec::new());
        let stopped = 'file: loop {
            let records =
                source.batch(cursor, J::TASK_ROWS * TASKS * rayon::current_num_threads())?;
            if records.is_empty() {
                break None;
            }
            if let Some(stop) = control.stopped() {
                break Some(stop);
            }
            control.begin("rows", source.size.unwrap_or(0));
            control.advance(source.read - (source.bytes().0.len() - cursor.at) as u64);
            let texts = records.iter().filter_map(|record| {
                let text = self
                    .layout
                    .text(source.bytes().0, record, &self.batch.wanted)?;
                rows += 1;
                Some((rows, record, text))
            });
            let texts = Vec::from_iter(texts);
            buffers.resize_with(
                buffers.len().max(texts.len().div_ceil(J::TASK_ROWS)),
                Vec::new,
            );
            let tasks = texts.par_chunks(J::TASK_ROWS).zip(&mut buffers);
            let tallies = tasks.map(|(task, out)| self.task(task, std::mem::take(out), control));
            for (mut tally, buffer) in tallies.collect::<Vec<_>>().into_iter().zip(&mut buffers) {
                print(&tally.out)?;
                tally.out.clear();
                tally.out.shrink_to(KEPT_BYTES);
                *buffer = tally.out;
                for (class, count) in tally.classes {
                    *classes.entry(class).or_insert(0) += count;
                }
                for error in tally.errors {
                    errors += 1;
                    if errors <= WARNINGS && !self.batch.wanted.replies_to_every_line() {
                        context.warn(error);
                    }
                }
                dropped_fields |= tally.dropped_fields;
                if tally.stopped.is_some() {
                    break 'file tally.stopped;
                }
            }
        };
        if dropped_fields {
            context.warn("fields that the first row lacks have no column in the CSV");
        }
        context.note(summary(&classes, errors));
        if let Some(stop) = stopped {
            context.warn(format_args!("the rest of the file was not read: {stop}"));
        }
        let status = if errors == 0 {
            Status::Done
        } else {
            Status::Failed
        };
        Ok(stopped.map_or(status, Status::Stopped))
    }

    fn task(
        &self,
        rows: &[(u64, &Record, &[u8])],
        out: Vec<u8>,
        control: &Control,
    ) -> Tally<J::Class> {
        let mut tally = Tally {
            out,
            classes: BTreeMap::new(),
            errors: Vec::new(),
            dropped_fields: false,
            stopped: None,
        };
        let wanted = &self.batch.wanted;
        for &(number, record, text) in rows {
            let text = decode(text);
            let (mut row, mut mapping) = (Row::default(), None);
            let mut work = || {
                row = record
                    .problem
                    .map_or_else(|| self.layout.row(&text, wanted), |why| Err(anyhow!(why)))?;
                let entry =
                    wanted.entry(&row, mapping.insert(self.layout.mapping(&row, wanted)?))?;
                let rules = entry
                    .target
                    .map_or(Ok(self.batch.rules), |it| self.batch.rules.with_target(it))?;
                let result = self.job.work(&rules, &entry, control)?;
                anyhow::Ok((entry.cards, rules.target(), result))
            };
            let outcome = match work() {
                Ok(done) => {
                    *tally.classes.entry(J::class(&done.2)).or_insert(0) += 1;
                    Ok(done)
                }
                Err(error) => {
                    if let Some(&Error::Stopped(stop)) = error.downcast_ref() {
                        tally.stopped = Some(stop);
                        break;
                    }
                    let message = format!("line {}: {error:#}", record.line);
                    tally.errors.push(message.clone());
                    Err(message)
                }
            };
            if self.csv {
                self.write_csv(
                    &mut tally,
                    &row,
                    mapping.as_deref(),
                    outcome.map(|done| done.2),
                );
                continue;
            }
            let mut object = Object(&mut tally.out);
            object.after(b"{\"row\":", &number);
            match outcome {
                Ok((cards, target, result)) => {
                    object.field("cards", &cards);
                    object.field("target", &target);
                    J::fields(&result, &mut object);
                }
                Err(error) => {
                    object.field("error", &error);
                    object.field("line", &record.line);
                }
            }
            for (i, name) in self.copied.iter().enumerate() {
                let column = mapping.as_ref().and_then(|mapping| mapping.kept[i]);
                object.after(b",", name);
                object.after(b":", &column.map(|column| row.cell(column)));
            }
            tally.out.extend_from_slice(b"}\n");
        }
        tally
    }

    fn write_csv(
        &self,
        tally: &mut Tally<J::Class>,
        row: &Row,
        mapping: Option<&Mapping>,
        outcome: Result<J::Result, String>,
    ) {
        let all = self.batch.wanted.flags.keep.is_empty();
        let names = &self.layout.names;
        let column = |i: usize| match &row.names {
            _ if !all => mapping?.kept[i],
            Some(own) => own.iter().position(|name| *name == names[i]),
            None => Some(i),
        };
        tally.dropped_fields |= all
            && outcome.is_ok()
            && match &row.names {
                Some(own) => own
                    .iter()
                    .any(|name| !names.iter().any(|known| known == name)),
                None => row.width() > names.len(),
            };
        let copied = (0..self.copied.len())
            .map(|i| column(i).map(|it| row.cell(it).text()).unwrap_or_default());
        let (own, error) = match outcome {
            Ok(result) => (J::cells(result), String::new()),
            Err(error) => (vec![String::new(); J::KEYS.len()], error),
        };
        sheet::write_row(
            &mut tally.out,
            copied.chain(own.into_iter().chain([error]).map(Cow::Owned)),
        );
    }
}

fn summary(classes: &BTreeMap<impl Display, u64>, errors: u64) -> String {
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

/// A JSON object that is being written. Its keys are fixed, so they skip serde's escaping.
pub struct Object<'a>(&'a mut Vec<u8>);

impl Object<'_> {
    /// Adds a field after the first. `key` must need no escapes.
    #[inline(always)]
    pub fn field(&mut self, key: &'static str, value: &impl Serialize) {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(key.as_bytes());
        self.0.push(b'"');
        self.after(b":", value);
    }

    #[inline(always)]
    fn after(&mut self, text: &[u8], value: &impl Serialize) {
        self.0.extend_from_slice(text);
        serde_json::to_writer(&mut *self.0, value).expect("the value is JSON, and memory takes it");
    }
}
