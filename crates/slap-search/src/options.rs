//! How a search or a count is to be run.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::error::require_length;
use crate::limits::MAX_LENGTH;
use crate::{Error, Shard, Simd};

/// What does the work. Every back end gives the same result, and can resume another's checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The caller's rayon pool, with these instructions or else the fastest that the CPU has.
    Cpu(Option<Simd>),
    /// The adapter whose name holds this text, or that has this number counted from 0, or else the
    /// fastest. It needs the `gpu` feature, and serves searches under a plain rule.
    Gpu(Option<String>),
}

/// News from a job, for a caller to pass on.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A checkpoint was opened.
    Resumed {
        /// The fraction of the work that was already finished.
        done: f64,
        /// Its bound, which takes the place of any other.
        bound: usize,
    },
    /// What remains is expected to take more than an hour.
    LongRun {
        /// A rough guess at how long.
        seconds: f64,
        /// Whether it may well take far longer, or never end.
        at_least: bool,
    },
    /// A GPU adapter was chosen.
    Adapter {
        /// Its name, driver and graphics interface.
        name: String,
        /// Whether it is a software driver, which is slower than the CPU back end.
        software: bool,
    },
    /// The GPU failed. Its batch was given back, nothing is lost, and the CPU goes on with the work.
    GpuFailed {
        /// What went wrong.
        cause: String,
    },
}

#[derive(Clone)]
struct Listener(Arc<dyn Fn(&Event) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

/// Options for [`search`](crate::search), [`count`](crate::count) and the estimates of each.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) bound: Option<usize>,
    pub(crate) from: Vec<i64>,
    pub(crate) max_length: usize,
    pub(crate) limit: usize,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) sibling: Option<PathBuf>,
    pub(crate) double_check: bool,
    pub(crate) backend: Backend,
    pub(crate) sample_time: Duration,
    listener: Option<Listener>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            bound: None,
            from: Vec::new(),
            max_length: MAX_LENGTH,
            limit: Self::DEFAULT_LIMIT,
            checkpoint: None,
            shard: None,
            sibling: None,
            double_check: false,
            backend: Backend::Cpu(None),
            sample_time: Duration::from_secs(2),
            listener: None,
        }
    }
}

impl Options {
    /// How many sequences a search lists, unless told otherwise.
    pub const DEFAULT_LIMIT: usize = 10_000;

    /// The whole job, once, on the CPU, with no checkpoint.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a search start from this length, unless its heuristic reaches a greater one.
    pub fn with_bound(mut self, bound: usize) -> Self {
        self.bound = Some(bound);
        self
    }

    /// Makes a search start from the length of this unslapped sequence, unless it has a greater one.
    pub fn with_from(self, cards: impl Into<Vec<i64>>) -> Self {
        let from = cards.into();
        Self { from, ..self }
    }

    /// Makes a search end on reaching this length, and a count go no further.
    pub fn with_max_length(self, max_length: usize) -> Self {
        Self { max_length, ..self }
    }

    /// Lists only the first `limit` of the longest sequences. All are still counted.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Saves the work in this file every few seconds and at the end, and resumes from it if it exists.
    pub fn with_checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Does only this part of the work. Its checkpoint is its result.
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Makes a new shard take its bound and its units from the checkpoint of another shard, so that
    /// the two can be merged even if another release began that one.
    pub fn with_sibling(mut self, path: impl Into<PathBuf>) -> Self {
        self.sibling = Some(path.into());
        self
    }

    /// Makes an estimate sample for about this long, from 20 ms to a minute, in place of 2 seconds.
    pub fn with_sample_time(mut self, sample_time: Duration) -> Self {
        self.sample_time = sample_time;
        self
    }

    /// Sets whether to do the work again, cut up differently, and fail if the results differ.
    pub fn with_double_check(mut self, double_check: bool) -> Self {
        self.double_check = double_check;
        self
    }

    /// Chooses what does the work.
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `listener`, from any thread, with each [`Event`].
    pub fn with_listener(mut self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        self.listener = Some(Listener(Arc::new(listener)));
        self
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        require_length("bound", "bound", self.bound.unwrap_or(1))?;
        require_length("from", "length to start from", self.from.len().max(1))?;
        require_length("max_length", "maximum length", self.max_length)?;
        if self.bound.is_some_and(|bound| bound > self.max_length) {
            let cause = "the bound is above the maximum length";
            return Err(Error::option("bound", cause));
        }
        if !(Duration::from_millis(20)..=Duration::from_secs(60)).contains(&self.sample_time) {
            let cause = "the time to sample must be from 20 ms to a minute";
            return Err(Error::option("sample_time", cause));
        }
        match self.simd() {
            simd if simd.is_available() => Ok(()),
            simd => Err(Error::option("simd", simd.lack())),
        }
    }

    pub(crate) fn simd(&self) -> Simd {
        match self.backend {
            Backend::Cpu(Some(simd)) => simd,
            _ => Simd::fastest(),
        }
    }

    pub(crate) fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    pub(crate) fn tell(&self, event: &Event) {
        if let Some(Listener(listener)) = &self.listener {
            listener(event);
        }
    }
}
