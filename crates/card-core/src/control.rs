//! Watching and stopping long work from another thread.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Why work ended before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// [`Control::cancel`] was called.
    Cancelled,
    /// The time limit passed.
    TimeLimit,
    /// Going on would have passed the memory limit.
    MemoryLimit,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "the work was interrupted",
            Self::TimeLimit => "the time limit was reached",
            Self::MemoryLimit => "the memory limit was reached",
        })
    }
}

impl std::error::Error for Stop {}

/// How far the current stage of some work has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
/// Watchers poll, so a slow one never holds up a worker.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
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

    /// Asks the work under this handle and all its clones to stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Why the work should stop, if it should. This reads the clock, so keep it out of inner loops.
    pub fn stopped(&self) -> Option<Stop> {
        if self.shared.cancelled.load(Relaxed) {
            Some(Stop::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Some(Stop::TimeLimit)
        } else {
            None
        }
    }

    /// [`stopped`](Self::stopped) as a `Result`, for use with `?`.
    pub fn check(&self) -> Result<(), Stop> {
        self.stopped().map_or(Ok(()), Err)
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
        assert_eq!(worker.check(), Ok(()));
        control.cancel();
        assert_eq!(worker.check(), Err(Stop::Cancelled));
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
