//! The two exhaustive jobs, from their options to their results.

use card_core::Control;

use super::backend::{Cpu, Engines};
use super::checkpoint::{self, Checkpoint};
use super::monitor::{Forecast, Monitor};
use super::pool;
#[cfg(feature = "gpu")]
use crate::gpu::Device;
use crate::job::{Goal, State};
use crate::steps::Steps;
use crate::{Backend, Count, Error, Event, Job, Options, Rules, Search, Shard};

/// Finds every longest unslapped sequence, and proves that none is longer.
///
/// When `control` stops it, the result is the best found so far, marked unproved. A rule may have
/// endless sequences: give those a maximum length or a time limit.
///
/// ```
/// use slap_search::{Control, Options, Rules, search};
///
/// let found = search(&Rules::up_to(4)?, &Options::new(), &Control::new())?;
/// assert!(found.proved);
/// assert_eq!((found.longest, found.count), (9, 1));
/// # Ok::<(), slap_search::Error>(())
/// ```
pub fn search(rules: &Rules, options: &Options, control: &Control) -> Result<Search, Error> {
    let state = solve(rules, Goal::Search, options, control)?;
    state.to_search(options.max_length, options.limit, control.stopped())
}

/// Counts the unslapped sequences of each length, by visiting them all.
///
/// ```
/// use slap_search::{Control, Options, Rules, count};
///
/// let counted = count(&Rules::up_to(2)?, &Options::new(), &Control::new())?;
/// assert_eq!(counted.counts, [2, 2, 2]);
/// # Ok::<(), slap_search::Error>(())
/// ```
pub fn count(rules: &Rules, options: &Options, control: &Control) -> Result<Count, Error> {
    solve(rules, Goal::count(options)?, options, control)?.to_count(control.stopped())
}

/// Starts or resumes a job, and works on it until it is over or stopped.
fn solve(rules: &Rules, goal: Goal, options: &Options, control: &Control) -> Result<State, Error> {
    rules.require_cards()?;
    options.validate()?;
    let gpu: Option<Box<dyn Engines>> = match &options.backend {
        Backend::Cpu(_) => None,
        Backend::Gpu(_) if goal != Goal::Search || Steps::new(rules).is_none() => {
            let cause =
                "the GPU back end serves only searches under the plain rule, on cards from 1 to 31";
            return Err(Error::option("backend", cause));
        }
        #[cfg(feature = "gpu")]
        Backend::Gpu(name) => Some(Box::new((Device::open(name.as_deref(), options)?, control))),
        #[cfg(not(feature = "gpu"))]
        Backend::Gpu(_) => {
            let cause = "this build has no GPU back end: build it with the `gpu` feature";
            return Err(Error::Gpu(cause.to_owned()));
        }
    };
    let checkpoint = options.checkpoint.as_deref().map(Checkpoint::open);
    let checkpoint = checkpoint.transpose()?;
    let mut job = open_job(rules, goal, checkpoint.as_ref(), options, control)?;
    drive(
        &mut job,
        gpu.as_deref(),
        checkpoint.as_ref(),
        options,
        control,
    )?;
    Ok(job.snapshot())
}

/// The job in the checkpoint, or else a new one.
fn open_job(
    rules: &Rules,
    goal: Goal,
    checkpoint: Option<&Checkpoint>,
    options: &Options,
    control: &Control,
) -> Result<Job, Error> {
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let differs = |state: &State, shard_fits: bool| {
        let other_shard = (!shard_fits).then(|| format!("it is for shard {}", state.plan.shard));
        state.plan.differs(rules, goal).or(other_shard)
    };
    if let Some(checkpoint) = checkpoint
        && let Some(state) = checkpoint.load()?
    {
        if let Some(cause) = differs(&state, state.plan.shard == shard) {
            return Err(checkpoint::refusal(&checkpoint.path, cause));
        }
        let (done, bound) = (state.done(), state.plan.bound);
        options.tell(&Event::Resumed { done, bound });
        return Job::resume(state, options);
    }
    let Some(path) = &options.sibling else {
        return Job::start(rules, goal, options, control);
    };
    let sibling = checkpoint::read(path)?;
    match differs(&sibling, sibling.plan.shard.count() == shard.count()) {
        Some(cause) => Err(checkpoint::refusal(path, cause)),
        None => Job::resume(sibling.sibling(shard), options),
    }
}

/// Takes a job through its passes, and leaves it saved. If the GPU fails, the CPU takes over.
pub(super) fn drive(
    job: &mut Job,
    mut gpu: Option<&dyn Engines>,
    checkpoint: Option<&Checkpoint>,
    options: &Options,
    control: &Control,
) -> Result<(), Error> {
    let save = |job: &Job| checkpoint.map_or(Ok(()), |file| file.save(&job.snapshot()));
    let cpu = Cpu(options.simd());
    if !job.snapshot().is_finished() {
        // A file that cannot be written is found out before any work is done.
        save(job)?;
    }
    while !job.is_over() {
        job.move_on();
        let stage = match (job.current, job.plan().goal) {
            (0, Goal::Search) => "Searching",
            (0, _) => "Counting",
            _ => "Checking again",
        };
        let engines = gpu.unwrap_or(&cpu);
        let forecast = Forecast::new(job, engines, options);
        let monitor = Monitor::new(stage, checkpoint, forecast, control);
        let worked = pool::work(job, engines, monitor, control);
        let saved = save(job);
        match worked {
            Err(Error::Gpu(cause)) if gpu.take().is_some() => {
                options.tell(&Event::GpuFailed { cause });
            }
            other => other?,
        }
        saved?;
        if control.stopped().is_some() {
            break;
        }
    }
    Ok(())
}
