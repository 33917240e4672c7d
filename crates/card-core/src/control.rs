//! Watching and stopping long work, from another thread or from a callback.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

/// Why work ended before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// [`Control::cancel`] was called.
    Cancelled,
    /// The time limit passed.
    TimeLimit,
    /// Going on would have passed the memory limit.
    MemoryLimit,
    /// The system would give no more memory.
    OutOfMemory,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "the work was interrupted",
            Self::TimeLimit => "the time limit was reached",
            Self::MemoryLimit => "the memory limit was reached",
            Self::OutOfMemory => "the system has too little memory left",
        })
    }
}

impl std::error::Error for Stop {}

/// How far the current stage of some work has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, for people. Empty before the work begins.
    pub stage: String,
    /// Steps finished in this stage.
    pub done: u64,
    /// Steps in this stage, or 0 when that is not known.
    pub total: u64,
}

/// A handle on long work: pass it to a solver, and keep a clone to watch or cancel from elsewhere.
///
/// Watchers poll, so a slow one never holds up a worker. A host with no second thread gives a
/// [callback](Self::with_callback).
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
    callback: Option<Arc<Mutex<Callback>>>,
}

type Listener = dyn FnMut(&Progress) -> ControlFlow<()> + Send;

struct Callback {
    listener: Box<Listener>,
    interval: Duration,
    /// When the last call ended.
    called: Option<Instant>,
}

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Callback every {:?}", self.interval)
    }
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
    /// The stage's name and its total.
    stage: Mutex<(String, u64)>,
}

impl Control {
    /// A handle with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes work under this handle stop once `limit` has passed, counted from now.
    /// An earlier limit stays in force.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit);
        self.deadline = self.deadline.into_iter().chain(deadline).min();
        self
    }

    /// Makes the work itself call `callback` with its progress: the first time that it asks
    /// whether to go on, and then whenever `interval` has passed since the last call ended.
    /// `Break` cancels the work. This replaces any earlier callback.
    ///
    /// The call comes from whichever thread is working, and never from two at once.
    ///
    /// ```
    /// use std::{ops::ControlFlow, time::Duration};
    /// use card_core::{Control, Stop};
    ///
    /// let control = Control::new().with_callback(Duration::from_millis(100), |progress| {
    ///     println!("{}: {} of {}", progress.stage, progress.done, progress.total);
    ///     ControlFlow::Break(())
    /// });
    /// assert_eq!(control.stopped(), Some(Stop::Cancelled));
    /// ```
    #[must_use]
    pub fn with_callback(
        mut self,
        interval: Duration,
        callback: impl FnMut(&Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.callback = Some(Arc::new(Mutex::new(Callback {
            listener: Box::new(callback),
            interval,
            called: None,
        })));
        self
    }

    /// Asks the work under this handle and all its clones to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Why the work should stop, if it should. This reads the clock and may run the callback, so
    /// keep it out of inner loops.
    pub fn stopped(&self) -> Option<Stop> {
        self.call_back();
        if self.shared.cancelled.load(Relaxed) {
            Some(Stop::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Some(Stop::TimeLimit)
        } else {
            None
        }
    }

    /// [`stopped`](Self::stopped) as a `Result`, for use with `?`.
    pub fn proceed(&self) -> Result<(), Stop> {
        self.stopped().map_or(Ok(()), Err)
    }

    fn call_back(&self) {
        // A worker that finds the callback busy goes on, and so does a callback that asks again.
        let Some(Ok(mut callback)) = self.callback.as_ref().map(|lock| lock.try_lock()) else {
            return;
        };
        let due = (callback.called).is_none_or(|last| last.elapsed() >= callback.interval);
        if due && !self.shared.cancelled.load(Relaxed) {
            if (callback.listener)(&self.progress()).is_break() {
                self.cancel();
            }
            callback.called = Some(Instant::now());
        }
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let guard = self.shared.stage.lock();
        let (stage, total) = guard.unwrap_or_else(PoisonError::into_inner).clone();
        let done = self.shared.done.load(Relaxed);
        Progress { stage, done, total }
    }

    /// For solvers: starts a stage of `total` steps (0 when not known).
    pub fn begin(&self, stage: impl Into<String>, total: u64) {
        let guard = self.shared.stage.lock();
        let mut current = guard.unwrap_or_else(PoisonError::into_inner);
        *current = (stage.into(), total);
        self.shared.done.store(0, Relaxed);
    }

    /// For solvers: records that `steps` more steps are finished.
    pub fn advance(&self, steps: u64) {
        self.shared.done.fetch_add(steps, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_progress_and_cancellation() {
        let control = Control::new();
        let worker = control.clone();
        worker.begin("sorting", 5);
        worker.advance(2);
        let seen = control.progress();
        assert_eq!((&*seen.stage, seen.done, seen.total), ("sorting", 2, 5));
        assert_eq!(worker.proceed(), Ok(()));
        control.cancel();
        assert_eq!(worker.proceed(), Err(Stop::Cancelled));
    }

    #[test]
    fn a_callback_sees_progress_and_is_not_called_after_it_cancels() {
        let (sender, seen) = std::sync::mpsc::channel();
        let control = Control::new().with_callback(Duration::ZERO, move |progress| {
            sender.send(progress.done).unwrap();
            match progress.done {
                ..3 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        let worker = control.clone();
        while worker.proceed().is_ok() {
            worker.advance(1);
        }
        assert_eq!(control.stopped(), Some(Stop::Cancelled));
        assert_eq!(Vec::from_iter(seen.try_iter()), [0, 1, 2, 3]);
    }

    #[test]
    fn a_callback_waits_for_its_interval() {
        let (sender, seen) = std::sync::mpsc::channel();
        let control = Control::new().with_callback(Duration::MAX, move |_| {
            sender.send(()).unwrap();
            ControlFlow::Continue(())
        });
        assert_eq!([control.stopped(), control.stopped()], [None, None]);
        assert_eq!(seen.try_iter().count(), 1);
    }

    #[test]
    fn the_earliest_time_limit_wins() {
        let endless = Control::new().with_time_limit(Duration::MAX);
        assert_eq!(endless.stopped(), None);
        let spent = endless.with_time_limit(Duration::ZERO);
        let spent = spent.with_time_limit(Duration::from_secs(1000));
        assert_eq!(spent.stopped(), Some(Stop::TimeLimit));
    }
}
