//! Driving a job a moment at a time, for a host with one thread and other things to do.

use std::time::Duration;

use card_core::{Control, Instant};

use super::backend::{Cpu, Engines};
use super::clock::CpuClock;
use super::pace::Pace;
use crate::{Error, Job};

/// Works on a [`Job`] in short steps on the calling thread, and loses no work between them.
///
/// ```
/// use std::time::Duration;
/// use slap_search::{Job, Options, Outcome, Rules, Stepper};
///
/// let mut stepper = Stepper::new(Job::count(&Rules::up_to(2)?, &Options::new())?);
/// while !stepper.job().is_over() {
///     stepper.step(Duration::from_millis(50))?;
///     println!("{:.0}% done", 100.0 * stepper.job().done());
/// }
/// assert!(matches!(stepper.job().outcome()?, Outcome::Count(counted) if counted.counts == [2, 2, 2]));
/// # Ok::<(), slap_search::Error>(())
/// ```
#[derive(Debug)]
pub struct Stepper {
    job: Job,
    /// For each pass.
    paces: [Pace; 2],
}

impl Stepper {
    /// A stepper for a job at any stage.
    pub fn new(job: Job) -> Self {
        let paces = Default::default();
        Self { job, paces }
    }

    /// The job, as the last step left it.
    pub fn job(&self) -> &Job {
        &self.job
    }

    /// Searches batches until `time` has passed, and at least one. A batch takes about 15 ms, and
    /// one that turns out far too large is given up within two seconds.
    pub fn step(&mut self, time: Duration) -> Result<(), Error> {
        let (started, mut clock) = (Instant::now(), CpuClock::start());
        let (job, unstoppable) = (&mut self.job, Control::new());
        job.move_on();
        let (pace, cpu, space) = (&mut self.paces[job.current], Cpu(job.simd), job.space());
        let (mut engine, backend) = (cpu.make(&space, job.tally())?, cpu.backend());
        while let Some(batch) = job.next_batch(pace.appetite(&*engine, 1)) {
            let searched = pace.search(batch, &mut *engine, (&backend, &mut clock), &unstoppable);
            job.take_back(searched?)?;
            if started.elapsed() >= time {
                break;
            }
        }
        Ok(())
    }
}
