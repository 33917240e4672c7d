//! Handing rows to the threads, and printing their results in order while they work on.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context as _, Result};
use cardsharp_table::{Format, Job, Layout, Options, Printer, Reader, Score, Tally};
use make24::{Control, Stop};
use report::make24::game;

use super::feed::{self, Event, Open, Queued};
use super::totals::Totals;
use crate::context::{Context, Status};
use crate::input;

/// For each thread, the tasks under way and the bytes of input at which no more are begun.
/// Together they bound the memory.
const TASKS: usize = 32;
const TASK_BYTES: usize = 2 << 20;

/// One pass through some files.
pub struct Pass<'a> {
    /// One at least.
    pub paths: &'a [PathBuf],
    pub options: Options,
    pub open: Open,
    pub format: Format,
    pub bom: bool,
    /// How many rows are worth handing to a thread.
    pub task_rows: usize,
    pub time_limit: Option<Duration>,
}

/// What is waiting for its turn to be printed.
enum Pending<C> {
    File(Arc<Layout>),
    /// With the bytes that it holds, and the bytes of the file that it stands for.
    Task(Receiver<Tally<C>>, usize, u64),
    Failed(anyhow::Error),
}

impl Pass<'_> {
    /// Does the job on every row. Any scores go to `keep`, in order.
    pub fn run<J: Job>(
        &self,
        job: &J,
        mut keep: impl FnMut(Vec<Score<J::Class>>),
        context: &Context,
    ) -> Result<Status> {
        let sizes = self.paths.iter().map(|path| input::size(path));
        let size: Option<u64> = sizes.collect::<Result<Vec<_>>>()?.into_iter().sum();
        let several = self.paths.len() > 1;
        let (files, layouts) = self.survey()?;
        let layouts = Vec::from_iter(layouts.iter().map(Arc::as_ref));
        let flag = |field: &str| format!("--{}", field.replace('_', "-"));
        let printer = Printer::new(job, self.format, &layouts, several, flag);
        if self.bom && matches!(self.format, Format::Csv(_)) {
            print("\u{feff}".as_bytes())?;
        }
        print(&printer.header())?;
        let is_plain = files[0].reader.as_ref().and_then(Reader::position);
        let total = is_plain.and(size).unwrap_or(0);
        let events = feed::start(files, self.open, self.options.clone())?;
        let mut totals = Totals::new(!self.options.reading.replies_to_every_line());
        let mut file = String::new();
        let mut report = |pending| match pending {
            Pending::File(layout) => {
                self.announce(&layout, context)?;
                if several {
                    file = format!("{}, ", layout.name());
                }
                Ok(None)
            }
            Pending::Task(tally, ..) => {
                let tally: Tally<_> = tally.recv().expect("every task sends its tally");
                print(&tally.out)?;
                totals.add(&tally, &file, context);
                keep(tally.scores);
                Ok(tally.stopped)
            }
            Pending::Failed(error) => Err(error),
        };
        let mut work = |control: &Control| {
            control.begin("rows", total);
            self.stream(&printer, &events, control, &mut report)
        };
        let stopped = match size {
            Some(_) => context.watch(self.time_limit, work),
            // A pipe may be silent for ever, so a signal keeps its own effect.
            None => work(&Control::new().with_time_limit(self.time_limit.unwrap_or(Duration::MAX))),
        }?;
        Ok(totals.conclude(stopped, context))
    }

    /// The files, and the layouts that decide the output's columns: of all, unless it has none.
    fn survey(&self) -> Result<(Vec<Queued>, Vec<Arc<Layout>>)> {
        let (mut files, mut layouts) = (Vec::new(), Vec::new());
        for path in self.paths {
            let (path, reader) = (path.clone(), None);
            let mut file = Queued { path, reader };
            if files.is_empty() || self.format != Format::Scores {
                let reader = file.take_reader(self.open, &self.options)?;
                layouts.push(Arc::clone(reader.layout()));
                // Only a pipe cannot be opened again.
                let is_held = files.is_empty() || input::size(&file.path)?.is_none();
                file.reader = is_held.then_some(reader);
            }
            files.push(file);
        }
        Ok((files, layouts))
    }

    fn announce(&self, layout: &Layout, context: &Context) -> Result<()> {
        let (name, fields, options) = (layout.name(), layout.describe(), &self.options);
        let game = match layout.has_own_rules() {
            true => "each puzzle's own rules".to_owned(),
            false => game(&options.reading.rules_of(&Default::default())?).to_string(),
        };
        let strict = if options.strict { ", strict" } else { "" };
        let last = if options.r#final { ", final" } else { "" };
        context.note(format_args!("{name}: {fields}; {game}{strict}{last}"));
        Ok(())
    }

    fn stream<J: Job>(
        &self,
        printer: &Printer<J>,
        events: &Receiver<Event>,
        control: &Control,
        report: &mut impl FnMut(Pending<J::Class>) -> Result<Option<Stop>>,
    ) -> Result<Option<Stop>> {
        let threads = rayon::current_num_threads();
        rayon::in_place_scope_fifo(|scope| {
            let _abandon = CancelOnDrop(control);
            let (mut pending, mut held) = (VecDeque::new(), 0);
            loop {
                while pending.len() < TASKS * threads && held < TASK_BYTES * threads {
                    // A caller may send nothing more until it has every reply.
                    let event = match pending.is_empty() {
                        true => events.recv().ok(),
                        false => events.try_recv().ok(),
                    };
                    match event {
                        None => break,
                        Some(Event::File(layout)) => pending.push_back(Pending::File(layout)),
                        Some(Event::Failed(error)) => pending.push_back(Pending::Failed(error)),
                        Some(Event::Rows(rows, bytes)) => {
                            let tasks = rows.count().div_ceil(self.task_rows);
                            let rows = Arc::new(rows);
                            for first in (0..rows.count()).step_by(self.task_rows) {
                                let range = first..rows.count().min(first + self.task_rows);
                                let (sender, tally) = mpsc::sync_channel(1);
                                let size = rows.bytes() / tasks;
                                held += size;
                                pending.push_back(Pending::Task(tally, size, bytes / tasks as u64));
                                let rows = Arc::clone(&rows);
                                scope.spawn_fifo(move |_| {
                                    drop(sender.send(printer.print(&rows, range, control)))
                                });
                            }
                        }
                    }
                }
                let Some(next) = pending.pop_front() else {
                    return Ok(None);
                };
                if let Pending::Task(_, size, bytes) = next {
                    held -= size;
                    control.advance(bytes);
                }
                if let Some(stop) = report(next)? {
                    return Ok(Some(stop));
                }
            }
        })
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
