//! The spot check: a share of a checkpoint's finished units, searched again by the plainer method.

use std::path::Path;

use card_core::{Control, Stop};
use serde::{Deserialize, Serialize};

use super::backend::Engines;
use super::monitor::Monitor;
use super::{checkpoint, pool};
use crate::check::vouch;
use crate::engine::{self, Ending, Engine, Slice};
use crate::job::{Goal, spot};
use crate::tally::{Keep, Tally};
use crate::units::{Space, Unit};
use crate::{Backend, Error, Job, Options, Rules, Shard, Simd};

/// Options for [`spot_check`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpotOptions {
    /// Each finished unit's chance of being searched again: above 0, and at most 1.
    pub share: f64,
    /// Seeds the choice of units.
    pub seed: u64,
    /// The instructions to use, in place of the fastest that the CPU has.
    pub simd: Option<Simd>,
}

/// A spot check that found no contradiction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SpotCheck {
    /// The checkpoint's rule.
    pub rule: Rules,
    /// Which part of the whole the checkpoint is, when it is a part.
    pub shard: Option<Shard>,
    /// The fraction of the checkpoint's first pass that is finished.
    pub checkpoint_done: f64,
    /// The chance that each finished unit had of being chosen.
    pub share: f64,
    /// The seed of that choice.
    pub seed: u64,
    /// How many units were chosen.
    pub units: usize,
    /// The fraction of those that was searched again.
    pub done: f64,
    /// What ended it early.
    pub stopped: Option<Stop>,
    /// The length that was looked for, or `None` for a count, which looks at every length.
    pub length: Option<usize>,
    /// How many sequences were found again.
    pub confirmed: u64,
    /// How many of the checkpoint's own sequences were looked for in the units that own them, apart
    /// from the random share, and met there. A count records none.
    #[serde(default)]
    pub met: usize,
    /// Sequences that were found and that a shard or an unfinished search lacks. They may belong to
    /// units outside it, so they must be in the result of the whole search.
    pub strays: Vec<Vec<i64>>,
    /// Nodes searched.
    pub nodes: u64,
    /// The workers' CPU time.
    pub cpu_seconds: f64,
}

// A spot check can refute a result, but the proof is the search's.
card_core::standing!(SpotCheck: |it| (false, it.stopped));

/// Searches a random share of the finished units again, with fewer pruning rules, and fails with
/// [`Error::Disagreement`] if what they hold contradicts the checkpoint. It also looks for up to 16
/// of the recorded sequences in the units that own them, and fails if it misses one.
///
/// `paths` is one checkpoint, which may be a shard, unfinished or in use, or else all the finished
/// shards of a search. Nothing is written. The same files, share and seed choose the same units.
pub fn spot_check(
    paths: &[impl AsRef<Path>],
    options: &SpotOptions,
    control: &Control,
) -> Result<SpotCheck, Error> {
    if !(options.share > 0.0 && options.share <= 1.0) {
        let cause = "the share must be above 0 and at most 1";
        return Err(Error::option("share", cause));
    }
    let simd = options.simd.unwrap_or_else(Simd::fastest);
    Options::new()
        .with_backend(Backend::Cpu(Some(simd)))
        .validate()?;
    let held = &match paths {
        [path] => checkpoint::read(path.as_ref())?,
        _ => checkpoint::read_shards(paths)?,
    };
    let (plan, first) = (&held.plan, &held.passes[0]);
    let mut result = SpotCheck {
        rule: plan.rules.clone(),
        shard: Some(plan.shard).filter(|&shard| shard != Shard::WHOLE),
        checkpoint_done: first.done(),
        share: options.share,
        seed: options.seed,
        units: 0,
        done: 0.0,
        stopped: None,
        length: (plan.goal == Goal::Search).then_some(first.tally.bar),
        confirmed: 0,
        met: 0,
        strays: Vec::new(),
        nodes: 0,
        cpu_seconds: 0.0,
    };
    control.begin("Choosing units", 0);
    result.met = spot::meet(held, options.seed, simd, control)?;
    let chosen = match spot::choose(held, options.share, options.seed, control) {
        Ok(chosen) => chosen,
        Err(stop) => {
            let stopped = Some(stop);
            return Ok(SpotCheck { stopped, ..result });
        }
    };
    result.units = chosen.passes[0].pending.len();

    let mut job = Job::new(chosen, &Options::new());
    let monitor = Monitor::new("Spot-checking", None, None, control);
    pool::work(&mut job, &Plain(simd), monitor, control)?;

    let again = job.snapshot();
    let (found, finished) = (&again.passes[0].tally, again.is_finished());
    let strays = spot::compare(held, found, finished && options.share == 1.0)?;
    let confirmed = found.count.saturating_sub(strays.len() as u64);
    let strays = strays
        .iter()
        .map(|symbols| vouch(&plan.rules, symbols, &Control::new()));
    Ok(SpotCheck {
        done: again.done(),
        stopped: control.stopped().filter(|_| !finished),
        confirmed: (found.counts.iter()).fold(confirmed, |sum, &count| sum.saturating_add(count)),
        strays: strays.collect::<Result<_, _>>()?,
        nodes: found.nodes,
        cpu_seconds: again.cpu_seconds(),
        ..result
    })
}

/// The plainer method's engines.
struct Plain(Simd);

impl Engines for Plain {
    fn backend(&self) -> String {
        format!("plain ({})", self.0)
    }

    fn make<'a>(&'a self, space: &'a Space, start: &Tally) -> Result<Box<dyn Engine + 'a>, Error> {
        let plain = engine::plain(space, start, self.0);
        Ok(match start.keep {
            Keep::Counts => Box::new(CountedTwice {
                plain,
                fast: engine::choose(space, start, self.0),
            }),
            _ => plain,
        })
    }
}

/// A checkpoint holds only a count's totals, which say little about a few units. So these are counted
/// by the fast engine too, and the two must agree.
pub(super) struct CountedTwice<'a> {
    pub plain: Box<dyn Engine + 'a>,
    pub fast: Box<dyn Engine + 'a>,
}

impl Engine for CountedTwice<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        let (empty, mut fast) = (tally.fresh(), tally.fresh());
        // The two would pause in different places, so neither may.
        let slice = Slice::until(|| slice.is_over(&empty));
        if self.plain.run(units, tally, &slice)? != Ending::FINISHED
            || self.fast.run(units, &mut fast, &slice)? != Ending::FINISHED
        {
            return Ok(Ending::Abandoned);
        }
        if fast.counts != tally.counts {
            return Err(Error::Disagreement(format!(
                "in the same units, the plainer method counts {:?} and the fast one {:?}",
                tally.counts, fast.counts
            )));
        }
        Ok(Ending::FINISHED)
    }
}
