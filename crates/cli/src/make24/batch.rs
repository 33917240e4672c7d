//! Working through files on every core, with the results in the files' order.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context as _, Result, ensure};
use cardsharp_table::{
    Class, Error, Format, Job, Layout, Options, Printer, Reader, Rows, Score, Tally, reader,
};
use make24::{Control, Stop};
use report::TimeLimit;

use crate::context::{Context, Status};
use crate::input;
use crate::output::{counted, grouped, spelled};

/// For each thread, the tasks under way and the bytes of input at which no more are begun.
/// Together they bound the memory.
const TASKS: usize = 32;
const TASK_BYTES: usize = 2 << 20;
/// The most rows whose errors are repeated on stderr.
const WARNINGS: u64 = 10;

/// One pass through some files.
pub struct Pass<'a> {
    /// One at least.
    pub paths: &'a [PathBuf],
    pub options: Options,
    pub format: Format,
    pub bom: bool,
    pub time: TimeLimit,
}

impl Pass<'_> {
    /// Does the job on every row. Any scores go to `keep`, in order.
    pub fn run<J: Job>(
        &self,
        job: &J,
        mut keep: impl FnMut(Vec<Score>),
        context: &Context,
    ) -> Result<Status> {
        let (mut files, mut layouts, mut size) = (Vec::new(), Vec::new(), Some(0));
        for path in self.paths {
            let (reader, own) = (reader(path, &self.options)?, input::size(path));
            self.announce(&reader.layout, context)?;
            layouts.push(Arc::clone(&reader.layout));
            size = size.zip(own).map(|(a, b)| a + b);
            // Only a pipe cannot be opened again when its turn comes.
            let is_held = files.is_empty() || own.is_none();
            files.push((path.clone(), is_held.then_some(reader)));
        }
        let layouts = Vec::from_iter(layouts.iter().map(Arc::as_ref));
        let printer = Printer::new::<J>(self.format, &layouts, spelled);
        if self.bom && self.format == Format::Csv {
            print("\u{feff}".as_bytes())?;
        }
        print(&printer.header())?;

        let batches = feed(files, self.options.clone())?;
        let (mut classes, mut errors) = (BTreeMap::new(), 0);
        let mut report = |tally: Tally| {
            print(&tally.out)?;
            for (class, count) in tally.classes {
                *classes.entry(class).or_insert(0) += count;
            }
            for error in tally.errors {
                errors += 1;
                if errors <= WARNINGS && !self.options.reading.replies_to_every_line() {
                    context.warn(error);
                }
            }
            keep(tally.scores);
            Ok(tally.stopped)
        };
        // Solving a hand is worth a task of its own. Answers are judged a whole batch at a time.
        let is_solving = self.options.only_puzzles;
        let task_rows = if is_solving { 1 } else { usize::MAX };
        let mut work = |control: &Control| {
            let control = &self.time.on(control);
            let total = size.filter(|_| layouts.iter().all(|it| it.is_plain()));
            control.begin("rows", total.unwrap_or(0));
            let task = |rows: &_, range| printer.print(job, rows, range, control);
            stream(&task, &batches, task_rows, control, &mut report)
        };
        let stopped = match size {
            Some(_) => context.attend(work),
            // A pipe may be silent for ever, so a signal keeps its own effect.
            None => work(&Control::new()),
        }?;
        let has_several = layouts.iter().any(|it| it.has_several);
        let noun = if has_several { "answer" } else { "row" };
        context.note(summary(&classes, errors, noun));
        Ok(match stopped {
            Some(stop) => {
                context.warn(format_args!("the rest of the file was not read: {stop}"));
                Status::Stopped(stop)
            }
            None if errors == 0 => Status::Done,
            None => Status::Failed,
        })
    }

    fn announce(&self, layout: &Layout, context: &Context) -> Result<()> {
        let (name, fields, options) = (&layout.name, layout.describe(), &self.options);
        ensure!(
            !options.marks || layout.is_class(),
            "{name}: --marks needs a column for each question; with an answer in each row, give \
             --summary and --group-by"
        );
        let game = match layout.has_own_rules() {
            true => "each puzzle's own rules".to_owned(),
            false => format!("{:#}", options.reading.rules_of(&Default::default())?),
        };
        let strict = if options.checker.strict {
            ", strict"
        } else {
            ""
        };
        let last = if options.checker.r#final {
            ", final"
        } else {
            ""
        };
        context.note(format_args!("{name}: {fields}; {game}{strict}{last}"));
        Ok(())
    }
}

type Batches = Receiver<Result<Rows, Error>>;

/// Reads the files on a thread of their own, for that is the portable way to ask whether input is
/// waiting. The thread is never joined, since a pipe may be silent for ever.
fn feed(files: Vec<(PathBuf, Option<Reader>)>, options: Options) -> Result<Batches> {
    let (sender, batches) = mpsc::sync_channel(2);
    let read = move || {
        files.into_iter().try_for_each(|(path, held)| {
            match held.map_or_else(|| reader(&path, &options), Ok) {
                Ok(mut reader) => reader.try_for_each(|rows| sender.send(rows).ok()),
                Err(error) => sender.send(Err(error)).ok(),
            }
        })
    };
    let thread = thread::Builder::new().spawn(read);
    thread.context("cannot start the thread that reads")?;
    Ok(batches)
}

/// Hands rows to the threads, and reports their results in order while they work on.
fn stream(
    task: &(impl Fn(&Rows, Range<usize>) -> Tally + Sync),
    batches: &Batches,
    task_rows: usize,
    control: &Control,
    report: &mut impl FnMut(Tally) -> Result<Option<Stop>>,
) -> Result<Option<Stop>> {
    let threads = rayon::current_num_threads();
    rayon::in_place_scope_fifo(|scope| {
        let _abandon = CancelOnDrop(control);
        let (mut pending, mut held) = (VecDeque::new(), 0);
        loop {
            let has_room = pending.len() < TASKS * threads && held < TASK_BYTES * threads;
            // A caller may send nothing more until it has every reply.
            let batch = match pending.is_empty() {
                true => batches.recv().ok(),
                false => has_room.then(|| batches.try_recv().ok()).flatten(),
            };
            match batch.map(|it| it.map(Arc::new)) {
                Some(Err(error)) => pending.push_back(Err(error)),
                Some(Ok(rows)) => {
                    let bytes = rows.bytes() / rows.count().div_ceil(task_rows).max(1);
                    for first in (0..rows.count()).step_by(task_rows) {
                        let range = first..rows.count().min(first + task_rows);
                        let (rows, (sender, tally)) = (Arc::clone(&rows), mpsc::sync_channel(1));
                        scope.spawn_fifo(move |_| drop(sender.send(task(&rows, range))));
                        pending.push_back(Ok((tally, bytes)));
                        held += bytes;
                    }
                }
                None => {
                    let Some((tally, bytes)) = pending.pop_front().transpose()? else {
                        return Ok(None);
                    };
                    held -= bytes;
                    control.advance(bytes as u64);
                    if let Some(stop) = report(tally.recv().expect("every task sends its tally"))? {
                        return Ok(Some(stop));
                    }
                }
            }
        }
    })
}

/// Ends the tasks whose results will never be printed.
struct CancelOnDrop<'a>(&'a Control);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn summary(classes: &BTreeMap<Class, u64>, errors: u64, noun: &str) -> String {
    let mut parts = Vec::from_iter(classes.iter().map(|(class, count)| match class {
        Class::Verdict(reason) => format!("{} {reason}", grouped(count)),
        Class::Other(word) => format!("{} {word}", grouped(count)),
    }));
    parts.extend((errors > 0).then(|| format!("{} not read", grouped(errors))));
    let rows = counted(classes.values().sum::<u64>() + errors, noun);
    let colon = if parts.is_empty() { "" } else { ": " };
    format!("{rows}{colon}{}", parts.join(", "))
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.context("cannot write the result")
}
