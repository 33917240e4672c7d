//! What every command shares: the global flags and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context as _, Result};
use card_core::{Control, Stop};
use clap::Args;
use report::Request;
use serde::Serialize;

use crate::{output, watch};

const MAX_THREADS: i64 = 4096;

/// The flags accepted before or after any subcommand.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to use, from 1 to 4096 [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// Print no progress or notes
    #[arg(long, global = true)]
    pub quiet: bool,
}

impl Context {
    /// Sizes the global rayon pool, on which the solvers run.
    pub fn start_threads(&self) -> Result<()> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // For rayon, 0 is every core.
        let threads = self.threads.map_or(0, |asked| useful_threads(asked, cores));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global()
            .context("cannot start the worker threads")
    }

    /// Runs `work`, which must stop soon after its [`Control`] says so.
    ///
    /// On a terminal its progress is shown as a bar with the time left.
    pub fn attend<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        watch::run(!self.quiet, work)
    }

    /// Runs a request, after any notes about it.
    pub fn run<R: Request>(&self, request: &R) -> Result<R::Found> {
        self.remark(request.notes());
        Ok(self.attend(|control| request.run(control))?)
    }

    /// Runs `work`, which lists things through `print` as it finds them.
    ///
    /// A failure to print cancels the work. If the reader has only gone, the listing is complete
    /// as far as it was wanted, which [`output::Unwanted`] says.
    pub fn stream<Item: ?Sized, T>(
        &self,
        print: impl FnMut(&Item) -> Result<()> + Send,
        work: impl FnOnce(&(dyn Fn(&Item) + Sync), &Control) -> Result<T, report::Error>,
    ) -> Result<T> {
        let shared = Mutex::new((print, Ok(())));
        let found = self.attend(|control| {
            let list = |item: &Item| {
                let (print, printed) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                if printed.is_ok() {
                    *printed = print(item).inspect_err(|_| control.cancel());
                }
            };
            work(&list, control)
        });
        let (_, printed) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        match printed {
            Err(error) if output::is_closed_pipe(&error) => Err(output::Unwanted.into()),
            printed => printed.and(Ok(found?)),
        }
    }

    /// Prints a finished result as JSON or, through `text`, for people.
    pub fn show(
        &self,
        found: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        match self.json {
            true => output::unless_closed(output::json(found)),
            false => output::result(text),
        }
    }

    /// Gives notes about a request.
    pub fn remark(&self, notes: impl IntoIterator<Item = report::Problem>) {
        for note in notes {
            self.note(format_args!("note: {}", output::spelled(&note)));
        }
    }

    /// Tells the user something on stderr, unless `--quiet`.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            watch::above_bar(|| output::to_stderr(message));
        }
    }

    /// Warns the user on stderr, even with `--quiet`.
    pub fn warn(&self, message: impl Display) {
        watch::above_bar(|| output::to_stderr(format_args!("warning: {message}")));
    }
}

/// Threads far beyond the cores only wait for each other. Up to twice as many do no harm, and
/// Windows may count only one group of 64 cores.
fn useful_threads(asked: u16, cores: usize) -> usize {
    match usize::from(asked) {
        asked if asked <= 2 * cores => asked,
        _ => cores,
    }
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Done, or yes.
    Done,
    /// The answer is no.
    No,
    /// Bad input or a failure, of which the user has been told.
    Failed,
    /// A limit or a signal ended the work early.
    Stopped(Stop),
    /// The reader of the output went away before the answer was known.
    Closed,
}

impl Status {
    /// The status of a question's answer.
    pub fn answer(yes: bool) -> Self {
        if yes { Self::Done } else { Self::No }
    }

    /// This status, unless the work was stopped.
    pub fn unless(self, stopped: Option<Stop>) -> Self {
        stopped.map_or(self, Self::Stopped)
    }

    /// The process's exit status.
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::Failed => 2,
            // As a shell reports SIGPIPE.
            Self::Closed => 141,
            Self::Stopped(_) => watch::caught_signal().map_or(3, |signal| 128 + signal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_of_threads_mean_every_core() {
        let used = [1, 8, 16, 17, 4096].map(|asked| useful_threads(asked, 8));
        assert_eq!(used, [1, 8, 16, 8, 8]);
    }
}
