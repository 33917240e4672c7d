//! The state machine: it hands out batches of units, and takes back what they held.
//!
//! A batch's tally is merged, and its units struck off, in one step. So at every moment the tally
//! covers exactly the units that are neither pending nor lent, and the state can be saved.

use std::path::Path;
use std::sync::Arc;

use card_core::Control;

use super::batch::{Batch, Searched};
use super::pass::{self, Owner, PassState};
use super::plan::{Goal, Plan, Start};
use super::results::Outcome;
use super::state::State;
use super::{format, merge};
use crate::chain::Chain;
use crate::engine::Ending;
use crate::tally::Tally;
use crate::units::{Space, Unit};
use crate::{Backend, Error, Options, Rules, Shard, Simd, check};

const MOST_IN_A_BATCH: usize = 20_000;
/// Splits made for one batch, while other workers wait.
const MOST_SPLITS: usize = 2_000;

/// The batch that a worker wants.
#[derive(Clone, Copy)]
pub(crate) struct Appetite {
    /// The share of the pass.
    pub weight: f64,
    /// Whether its engine [pauses](crate::engine::Engine::pauses), and so can take a unit of any size.
    pub pauses: bool,
    /// How many workers share the job.
    pub workers: usize,
}

/// A search or a count that its caller drives. It has no clock, file or thread of its own.
///
/// [`search`](crate::search) and [`count`](crate::count) drive one on the caller's pool, and a
/// [`Stepper`](crate::Stepper) on one thread. A host with other needs does so itself:
///
/// ```
/// use slap_search::{Control, Job, Options, Outcome, Rules};
///
/// let options = Options::new();
/// let mut job = Job::search(&Rules::up_to(6)?, &options, &Control::new())?;
/// while let Some(batch) = job.hand_out(0.25) {
///     job.take_back(batch.search(|| false)?)?;
///     // The bytes are a checkpoint, and may be taken at any moment.
///     job = Job::from_bytes(&job.to_bytes(), &options)?;
/// }
/// assert!(matches!(job.outcome()?, Outcome::Search(found) if found.proved && found.longest == 21));
/// # Ok::<(), slap_search::Error>(())
/// ```
#[derive(Debug)]
pub struct Job {
    /// Lent units are in none of its lists.
    state: State,
    /// The pass that is being worked on, from 0.
    pub(crate) current: usize,
    space: Arc<Space>,
    lent: Vec<Arc<Vec<Unit>>>,
    scratch: Chain,
    max_length: usize,
    limit: usize,
    pub(crate) simd: Simd,
}

impl Job {
    /// A search that is not yet begun. `control` covers the heuristic that finds its bound. Options
    /// that name a file or a GPU are for [`search`](crate::search) alone.
    pub fn search(rules: &Rules, options: &Options, control: &Control) -> Result<Self, Error> {
        Self::start(rules, Goal::Search, options, control)
    }

    /// A count that is not yet begun.
    pub fn count(rules: &Rules, options: &Options) -> Result<Self, Error> {
        Self::start(rules, Goal::count(options)?, options, &Control::new())
    }

    /// Resumes from [`to_bytes`](Self::to_bytes), or from a checkpoint of this or an earlier release.
    /// The rule, bound and shard are the ones in the bytes.
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self, Error> {
        options.validate()?;
        Self::resume(format::decode(bytes).map_err(Error::Bytes)?, options)
    }

    /// The job as a checkpoint. Batches that are out count as still to do.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::encode(&self.snapshot())
    }

    /// A batch of about this share of the work, from 0 to 1, by a rough guess. There is none when
    /// the job [is over](Self::is_over), or while what remains waits for batches that are out.
    pub fn hand_out(&mut self, share: f64) -> Option<Batch> {
        self.move_on();
        self.next_batch(Appetite {
            weight: share.max(1e-12),
            pauses: false,
            workers: 1,
        })
    }

    /// Adds what a batch held. Batches may come back in any order.
    pub fn take_back(&mut self, searched: Searched) -> Result<(), Error> {
        let is_this = |units| Arc::ptr_eq(units, &searched.units);
        let place = self.lent.iter().position(is_this);
        let place = place.ok_or(Error::ForeignBatch)?;
        let pass = &mut self.state.passes[self.current];
        match searched.ending {
            Ending::Left(left) => {
                pass.tally.merge(searched.tally)?;
                pass.pending.extend(left.into_iter().rev());
            }
            Ending::Abandoned => {
                pass.tally.see(&searched.tally.witness);
                for unit in searched.units.iter().rev() {
                    if searched.interrupted || self.space.is_leaf(unit) {
                        pass.pending.push(unit.clone());
                    } else {
                        let parts = self.space.split(unit, &mut self.scratch);
                        pass.pending.extend(parts.into_iter().rev());
                    }
                }
            }
        }
        self.lent.swap_remove(place);
        if let Some(effort) = searched.effort {
            self.state.add_effort(effort);
        }
        Ok(())
    }

    /// Whether no work is left, or a search has reached its maximum length.
    pub fn is_over(&self) -> bool {
        self.has_enough() || self.lent.is_empty() && self.state.is_finished()
    }

    /// The fraction that is finished.
    pub fn done(&self) -> f64 {
        let passes = &self.state.passes;
        let later = passes[self.current + 1..].iter().map(PassState::done);
        (self.current as f64 + self.pass_done() + later.sum::<f64>()) / passes.len() as f64
    }

    /// What is known so far, which is marked as proved only when it is.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        self.snapshot().outcome(self.max_length, self.limit)
    }

    /// One shard of this job, not yet begun, for a host whose workers share no memory.
    #[must_use]
    pub fn shard(&self, shard: Shard) -> Self {
        let options = Options::new().with_backend(Backend::Cpu(Some(self.simd)));
        let options = options
            .with_max_length(self.max_length)
            .with_limit(self.limit);
        Self::new(self.state.sibling(shard), &options)
    }

    /// What all the [shards](Self::shard) of one job know, at any stage. It fails with
    /// [`Error::Incomplete`] unless each is there once.
    pub fn join(shards: Vec<Self>) -> Result<Outcome, Error> {
        let states = shards
            .iter()
            .map(|job| Ok((Path::new("a job"), job.snapshot())));
        merge::join(states, true)?.outcome(shards[0].max_length, shards[0].limit)
    }
}

/// What the driver needs besides. It works a pass at a time, since each pass has its own engines.
impl Job {
    pub(crate) fn start(
        rules: &Rules,
        goal: Goal,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        let start = Start::new(rules, goal, options, control)?;
        Ok(Self::new(State::new(start), options))
    }

    pub(crate) fn resume(mut state: State, options: &Options) -> Result<Self, Error> {
        let witness = check::given_start(&state.plan.rules, &options.from)?;
        for pass in &mut state.passes {
            pass.tally.see(&witness);
        }
        Ok(Self::new(state, options))
    }

    pub(crate) fn new(mut state: State, options: &Options) -> Self {
        if options.double_check {
            state.add_double_check();
        }
        let mut job = Self {
            current: 0,
            space: Arc::new(state.plan.space(state.passes[0].scheme)),
            lent: Vec::new(),
            scratch: Chain::new(&state.plan.rules),
            max_length: options.max_length,
            limit: options.limit,
            simd: options.simd(),
            state,
        };
        job.move_on();
        job
    }

    /// Goes on to the second pass, if there is one and the first is finished.
    pub(crate) fn move_on(&mut self) {
        let finished = self.pass().pending.is_empty() && self.lent.is_empty();
        if let Some(next) = self.state.passes.get(self.current + 1)
            && finished
        {
            self.space = Arc::new(self.state.plan.space(next.scheme));
            self.current += 1;
        }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.state.plan
    }

    pub(crate) fn space(&self) -> Arc<Space> {
        Arc::clone(&self.space)
    }

    pub(crate) fn tally(&self) -> &Tally {
        &self.pass().tally
    }

    pub(crate) fn pass_done(&self) -> f64 {
        pass::done(self.pass().pending.iter().chain(self.lent_units()))
    }

    pub(crate) fn pass_is_over(&self) -> bool {
        self.has_enough() || self.pass().pending.is_empty() && self.lent.is_empty()
    }

    /// The state as it would stand if no batch came back.
    pub(crate) fn snapshot(&self) -> State {
        let mut state = self.state.clone();
        let pending = &mut state.passes[self.current].pending;
        pending.extend(self.lent_units().cloned());
        state
    }

    /// A batch from the current pass. It may be empty, where many units were split or were another
    /// shard's.
    pub(crate) fn next_batch(&mut self, appetite: Appetite) -> Option<Batch> {
        self.reclaim_dropped();
        if self.has_enough() || self.pass().pending.is_empty() {
            return None;
        }
        let units = Arc::new(self.gather(appetite));
        self.lent.push(Arc::clone(&units));
        Some(Batch {
            units,
            space: self.space(),
            tally: self.tally().fresh(),
            enough: self.enough(),
            simd: self.simd,
        })
    }

    fn pass(&self) -> &PassState {
        &self.state.passes[self.current]
    }

    fn lent_units(&self) -> impl Iterator<Item = &Unit> {
        self.lent.iter().flat_map(|units| units.iter())
    }

    /// A sequence of this length ends the work.
    fn enough(&self) -> usize {
        match self.plan().goal {
            Goal::Search => self.max_length,
            Goal::Count { .. } => usize::MAX,
        }
    }

    fn has_enough(&self) -> bool {
        self.tally().witness.len() >= self.enough()
    }

    fn reclaim_dropped(&mut self) {
        let is_dropped = |units: &mut Arc<Vec<Unit>>| Arc::strong_count(units) == 1;
        let pending = &mut self.state.passes[self.current].pending;
        for units in self.lent.extract_if(.., is_dropped) {
            pending.extend(units.iter().rev().cloned());
        }
    }

    /// Takes this shard's next units off the pending list, splitting those that are too large.
    fn gather(&mut self, appetite: Appetite) -> Vec<Unit> {
        let (space, shard) = (&self.space, self.state.plan.shard);
        let pass = &mut self.state.passes[self.current];
        let (mut units, mut weight, mut splits) = (Vec::new(), 0.0, 0);
        // Near the end, batches shrink so that no worker is left with the last long one.
        let most = MOST_IN_A_BATCH.min(match appetite.workers {
            1 => usize::MAX,
            workers => pass.pending.len() / workers + 1,
        });
        while weight < appetite.weight && units.len() < most && splits < MOST_SPLITS {
            let Some(unit) = pass.pending.pop() else {
                break;
            };
            let too_large = match appetite.pauses {
                true => !unit.resume.is_empty() && pass.pending.len() < appetite.workers - 1,
                false => unit.weight > appetite.weight / 2.0 && !space.is_leaf(&unit),
            };
            let owner = pass.owner(space, shard, &unit);
            if owner == Owner::Several || owner == Owner::ThisShard && too_large {
                let parts = space.split(&unit, &mut self.scratch);
                pass.pending.extend(parts.into_iter().rev());
                splits += 1;
            } else if owner == Owner::ThisShard {
                weight += unit.weight;
                units.push(unit);
            }
        }
        units
    }
}
