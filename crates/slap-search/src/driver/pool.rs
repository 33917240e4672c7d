//! One pass of a job, shared among workers on the caller's rayon pool.

use std::sync::{Condvar, Mutex, OnceLock};

use card_core::Control;

use super::backend::Engines;
use super::clock::CpuClock;
use super::monitor::{Monitor, TICK, lock};
use super::pace::Pace;
use crate::{Error, Job};

struct Pool<'a, 'b> {
    job: Mutex<&'a mut Job>,
    /// Signalled when a batch comes back.
    returned: Condvar,
    monitor: Mutex<Monitor<'b>>,
    failure: OnceLock<Error>,
    engines: &'a dyn Engines,
    workers: usize,
    control: &'a Control,
}

/// Works until the job's current pass is over, `control` stops it, or something fails. The job is
/// whole in each case.
pub(super) fn work(
    job: &mut Job,
    engines: &dyn Engines,
    monitor: Monitor,
    control: &Control,
) -> Result<(), Error> {
    monitor.show_progress(job);
    let pool = Pool {
        job: Mutex::new(job),
        returned: Condvar::new(),
        monitor: Mutex::new(monitor),
        failure: OnceLock::new(),
        engines,
        workers: engines.workers(),
        control,
    };
    rayon::scope(|scope| {
        for _ in 0..pool.workers {
            scope.spawn(|_| {
                let _alarm = PanicAlarm(&pool.failure);
                if let Err(error) = pool.worker() {
                    let _ = pool.failure.set(error);
                }
                pool.returned.notify_all();
            });
        }
    });
    lock(&pool.monitor).show_progress(&lock(&pool.job));
    pool.failure.into_inner().map_or(Ok(()), Err)
}

/// Ends the other workers if this one panics, so that the panic reaches the caller soon.
struct PanicAlarm<'a>(&'a OnceLock<Error>);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = (self.0).set(Error::Disagreement("a worker panicked".to_owned()));
        }
    }
}

impl Pool<'_, '_> {
    fn worker(&self) -> Result<(), Error> {
        let (space, start) = {
            let job = lock(&self.job);
            (job.space(), job.tally().fresh())
        };
        let (mut engine, backend) = (self.engines.make(&space, &start)?, self.engines.backend());
        let (mut pace, mut clock) = (Pace::default(), CpuClock::start());
        loop {
            // Whichever worker is between batches does the monitor's chores. The others go on.
            if let Ok(mut monitor) = self.monitor.try_lock() {
                monitor.tick(&self.job)?;
            }
            if self.control.stopped().is_some() || self.failure.get().is_some() {
                return Ok(());
            }
            let mut job = lock(&self.job);
            let Some(batch) = job.next_batch(pace.appetite(&*engine, self.workers)) else {
                if job.pass_is_over() {
                    return Ok(());
                }
                drop(self.returned.wait_timeout(job, TICK));
                continue;
            };
            drop(job);
            let searched =
                pace.search(batch, &mut *engine, (&backend, &mut clock), self.control)?;
            lock(&self.job).take_back(searched)?;
            self.returned.notify_all();
        }
    }
}
