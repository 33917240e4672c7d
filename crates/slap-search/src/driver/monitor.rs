//! The chores between batches: progress, checkpoints, and the warning of a long run.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use card_core::{Control, Instant};

use super::backend::Engines;
use super::checkpoint::Checkpoint;
use super::sample;
use crate::{Error, Event, Job, Options};

pub(super) const TICK: Duration = Duration::from_millis(50);
const BETWEEN_SAVES: Duration = Duration::from_secs(2);
const PROGRESS_STEPS: u64 = 1 << 40;
const SAMPLE_TIME: Duration = Duration::from_millis(300);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Monitor<'a> {
    control: &'a Control,
    checkpoint: Option<&'a Checkpoint>,
    /// Until it has been made.
    forecast: Option<Forecast<'a>>,
    next_tick: Instant,
    next_save: Instant,
}

impl<'a> Monitor<'a> {
    /// Begins a stage of `control`'s progress.
    pub fn new(
        stage: &str,
        checkpoint: Option<&'a Checkpoint>,
        forecast: Option<Forecast<'a>>,
        control: &'a Control,
    ) -> Self {
        control.begin(stage, PROGRESS_STEPS);
        let now = Instant::now();
        Self {
            control,
            checkpoint,
            forecast,
            next_tick: now + TICK,
            next_save: now + BETWEEN_SAVES,
        }
    }

    pub fn show_progress(&self, job: &Job) {
        let done = (job.pass_done() * PROGRESS_STEPS as f64) as u64;
        self.control
            .advance(done.saturating_sub(self.control.progress().done));
    }

    /// Does what is due. The job's lock is never held through anything slow.
    pub fn tick(&mut self, job: &Mutex<&mut Job>) -> Result<(), Error> {
        let now = Instant::now();
        if now < self.next_tick {
            return Ok(());
        }
        self.next_tick = now + TICK;
        self.show_progress(&lock(job));
        if let Some(checkpoint) = self.checkpoint.filter(|_| now >= self.next_save) {
            let state = lock(job).snapshot();
            checkpoint.save(&state)?;
            // A slow disk gets fewer saves, to keep them under 1% of the time.
            self.next_save = now + (100 * now.elapsed()).clamp(BETWEEN_SAVES, 5 * BETWEEN_SAVES);
        }
        if let Some(forecast) = self.forecast.take_if(|forecast| now >= forecast.due) {
            forecast.warn_if_long(lock(job), self.control);
        }
        Ok(())
    }
}

/// Judges from the first moments of a pass whether it will take over an hour.
pub(super) struct Forecast<'a> {
    options: &'a Options,
    engines: &'a dyn Engines,
    began: Instant,
    due: Instant,
    done_before: f64,
    nodes_before: u64,
}

impl<'a> Forecast<'a> {
    /// There is none if nobody listens.
    pub fn new(job: &Job, engines: &'a dyn Engines, options: &'a Options) -> Option<Self> {
        let began = Instant::now();
        let to_settle = Duration::from_millis(if engines.is_gpu() { 3000 } else { 400 });
        options.has_listener().then(|| Self {
            options,
            engines,
            began,
            due: began + to_settle,
            done_before: job.pass_done(),
            nodes_before: job.tally().nodes,
        })
    }

    fn warn_if_long(&self, job: MutexGuard<&mut Job>, control: &Control) {
        let (done, nodes) = (job.pass_done(), job.tally().nodes - self.nodes_before);
        let (space, start, shards) = (job.space(), job.tally().fresh(), job.plan().shard.count());
        drop(job);
        let elapsed = self.began.elapsed().as_secs_f64();
        let ends_in_a_minute = (done - self.done_before) / elapsed > (1.0 - done) / 60.0;
        if ends_in_a_minute {
            return;
        }
        let cost = sample::cost(&space, &start, self.options.simd(), SAMPLE_TIME, control);
        let whole = match self.engines.is_gpu() {
            true => cost.nodes * elapsed / nodes.max(1) as f64,
            false => cost.cpu_seconds / self.engines.workers() as f64,
        };
        let seconds = whole * (1.0 - done) / f64::from(shards);
        if seconds > 3600.0 {
            let at_least = cost.at_least;
            self.options.tell(&Event::LongRun { seconds, at_least });
        }
    }
}
