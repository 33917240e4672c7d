//! Running a solver while Python stays alive.
//!
//! Each call starts threads of its own and ends them before it returns. So a forked child inherits
//! no pool whose threads are gone, and a long search on one Python thread starves no other.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use card_core::Control;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::arguments::Arguments;
use crate::convert::{self, invalid, mistyped};

/// How often Ctrl-C is looked for and progress is reported.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Work {
    threads: usize,
    /// It is given each report of progress as JSON.
    listener: Option<Py<PyAny>>,
}

impl Work {
    /// From `threads` and `progress`, for work that has no use for more threads than `most`.
    pub fn new(arguments: &Arguments, most: usize) -> PyResult<Self> {
        let listener = arguments.get("progress", |value| match value.is_callable() {
            true => Ok(value.clone().unbind()),
            false => Err(mistyped(value, "a function")),
        })?;
        // For rayon, 0 is every core. As on the command line, so is a number far above the cores.
        let threads = arguments.get("threads", |value| match convert::whole::<usize>(value)? {
            0 => Err(invalid("there must be at least 1")),
            threads if threads > 2 && threads > 2 * cores() => Ok(0),
            threads => Ok(threads),
        })?;
        let threads = match threads.unwrap_or(0) {
            0 if most > 1 && most >= cores() => 0,
            0 => most.max(1),
            threads => threads.min(most.max(1)),
        };
        Ok(Self { threads, listener })
    }

    /// Runs `solve` without the interpreter lock. If a signal's handler or the listener raises an
    /// exception, the solver is stopped and waited for, and then the exception goes on.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        solve: impl FnOnce(&Control) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let control = &Control::new();
        let watch = |pool: &rayon::ThreadPool| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(solve(control))));
                loop {
                    match receiver.recv_timeout(INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => {}
                        // If the solver has panicked, the scope passes that on in place of this.
                        outcome => return outcome.map_err(invalid)?,
                    }
                    Python::attach(|py| self.attend(py, control))
                        .inspect_err(|_| control.cancel())?;
                }
            })
        };
        let outcome = py.detach(|| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads);
            pool.build_scoped(rayon::ThreadBuilder::run, watch)
        });
        let unstarted = |cause| PyOSError::new_err(format!("cannot start threads: {cause}"));
        let result = outcome.map_err(unstarted)??;
        self.attend(py, control).map(|()| result)
    }

    fn attend(&self, py: Python<'_>, control: &Control) -> PyResult<()> {
        py.check_signals()?;
        if let Some(listener) = &self.listener {
            listener.call1(py, (convert::json(&control.progress())?,))?;
        }
        Ok(())
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
