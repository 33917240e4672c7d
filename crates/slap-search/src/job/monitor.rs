//! What goes on beside the workers: checkpoints, progress, and the warning of a long run.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Checkpoint;
use super::schedule::Shift;
use crate::{Backend, Event, Options, estimate};

const BETWEEN_SAVES: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(100);
const PROGRESS_STEPS: u64 = 1 << 40;

/// How far a run has come.
struct Mark {
    done: f64,
    nodes: u64,
}

impl Shift<'_> {
    fn mark(&self) -> Mark {
        let ledger = self.lock();
        Mark {
            done: ledger.done(),
            nodes: ledger.job.runs[ledger.index].tally.nodes,
        }
    }

    fn show_progress(&self) {
        let done = (self.lock().done() * PROGRESS_STEPS as f64) as u64;
        self.control
            .advance(done.saturating_sub(self.control.progress().done));
    }

    /// Does `work` while another thread saves checkpoints and reports progress.
    pub fn watched(
        &self,
        stage: &str,
        checkpoint: Option<&Checkpoint>,
        options: &Options,
        work: impl FnOnce(),
    ) {
        self.control.begin(stage, PROGRESS_STEPS);
        self.show_progress();
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let (started, first) = (Instant::now(), self.mark());
            scope.spawn(move || {
                let mut first = options.has_listener().then_some(first);
                let mut next_save = started + BETWEEN_SAVES;
                let on_gpu = matches!(options.backend, Backend::Gpu(_));
                let settled = if on_gpu { 30 * TICK } else { 4 * TICK };
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.show_progress();
                    if let Some(first) = first.take_if(|_| started.elapsed() > settled) {
                        self.forecast(first, started.elapsed(), on_gpu, options);
                    }
                    let now = Instant::now();
                    if let Some(checkpoint) = checkpoint.filter(|_| now >= next_save) {
                        let job = self.lock().snapshot();
                        if let Err(error) = checkpoint.save(&job) {
                            return self.fail(error);
                        }
                        // A slow disk gets fewer saves, to keep them under 1% of the time.
                        next_save =
                            now + (100 * now.elapsed()).clamp(BETWEEN_SAVES, 5 * BETWEEN_SAVES);
                    }
                }
            });
            work();
        });
        self.show_progress();
    }

    /// Warns of a long run, if the start of this one, since `first`, was slow.
    fn forecast(&self, first: Mark, elapsed: Duration, on_gpu: bool, options: &Options) {
        let Mark { done, nodes } = self.mark();
        let nodes = nodes - first.nodes;
        let ledger = self.lock();
        let (workers, shards) = (ledger.running.len() as f64, ledger.job.plan.shard.count());
        drop(ledger);
        let elapsed = elapsed.as_secs_f64();
        if (done - first.done) / elapsed > (1.0 - done) / 60.0 {
            return;
        }
        let cost = estimate::sample(
            self.space,
            &self.start,
            options.simd(),
            3 * TICK,
            self.control,
        );
        let whole = if on_gpu {
            cost.nodes * elapsed / nodes.max(1) as f64
        } else {
            cost.cpu_seconds / workers
        };
        let seconds = whole * (1.0 - done) / f64::from(shards);
        if seconds > 3600.0 {
            options.tell(&Event::LongRun {
                seconds,
                at_least: cost.at_least,
            });
        }
    }
}
