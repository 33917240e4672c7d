//! Reading files one after another on a thread of their own, for that is the portable way to ask
//! whether input is waiting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use anyhow::{Context as _, Result};
use cardsharp_table::{Input, Layout, Options, Reader, Rows};

/// [`Reader::of_puzzles`] or [`Reader::of_answers`].
pub type Open = fn(&str, Input, &Options) -> Result<Reader, cardsharp_table::Error>;

/// A file that is yet to be read.
pub struct Queued {
    pub path: PathBuf,
    /// Its reader, if that is open.
    pub reader: Option<Reader>,
}

impl Queued {
    pub fn take_reader(&mut self, open: Open, options: &Options) -> Result<Reader> {
        self.reader.take().map(Ok).unwrap_or_else(|| {
            let (name, bytes) = cardsharp_table::open(&self.path)?;
            Ok(open(&name, bytes, options)?)
        })
    }
}

pub enum Event {
    /// A file starts.
    File(Arc<Layout>),
    /// Some of its rows, and how many of its bytes they come from.
    Rows(Rows, u64),
    Failed(anyhow::Error),
}

/// The thread is never joined, since a pipe may be silent for ever.
pub fn start(files: Vec<Queued>, open: Open, options: Options) -> Result<Receiver<Event>> {
    let (sender, events) = mpsc::sync_channel(2);
    let read = move || {
        let mut readers = files
            .into_iter()
            .map(|mut it| it.take_reader(open, &options));
        if let Err(error) = readers.try_for_each(|reader| send(reader?, &sender)) {
            // If no one is listening, that was the error.
            let _ = sender.send(Event::Failed(error));
        }
    };
    let thread = thread::Builder::new().spawn(read);
    thread.context("cannot start the thread that reads")?;
    Ok(events)
}

fn send(mut reader: Reader, sender: &SyncSender<Event>) -> Result<()> {
    let send = |event| sender.send(event).ok().context("the rows are not wanted");
    let mut done = 0;
    send(Event::File(Arc::clone(reader.layout())))?;
    while let Some(rows) = reader.rows()? {
        let position = reader.position().unwrap_or(0);
        send(Event::Rows(
            rows,
            position - std::mem::replace(&mut done, position),
        ))?;
    }
    Ok(())
}
