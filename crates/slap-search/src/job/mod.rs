//! A job: one search or count, or one shard of it, at any stage from new to finished.

mod checkpoint;
mod crew;
mod format;
mod monitor;
mod report;
mod run;
mod schedule;

use card_core::Control;
pub(crate) use checkpoint::{Checkpoint, read};
pub use report::{Count, Effort, Outcome, Pass, Search, Unproved, Work};
pub(crate) use run::Run;

use crate::limits::MAX_LENGTH;
use crate::rules::Steps;
use crate::tally::{Keep, Tally};
use crate::units::{Scheme, Space};
use crate::{Backend, Error, Event, Options, Rules, Shard, hunt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Search,
    Count { max_length: usize },
}

/// What a job is to do. It never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub rules: Rules,
    pub goal: Goal,
    /// Shorter sequences are not looked for.
    pub bound: usize,
    pub shard: Shard,
}

impl Plan {
    pub fn space(&self, scheme: Scheme) -> Space {
        let cut = match self.goal {
            Goal::Search => MAX_LENGTH,
            Goal::Count { max_length } => max_length,
        };
        Space::new(&self.rules, scheme, cut)
    }

    /// What this plan is about, when that is not what `rules` and `goal` are.
    pub fn differs(&self, rules: &Rules, goal: Goal) -> Option<String> {
        match self.goal {
            _ if self.rules != *rules => Some(format!("it is for another rule: {}", self.rules)),
            mine if mine == goal => None,
            Goal::Search => Some("it is a search, not a count".to_owned()),
            Goal::Count { .. } if goal == Goal::Search => {
                Some("it is a count, not a search".to_owned())
            }
            Goal::Count { max_length } => {
                Some(format!("it counts up to another length, {max_length}"))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Job {
    pub plan: Plan,
    /// One, or two for a double check.
    pub runs: Vec<Run>,
    pub effort: Vec<Effort>,
}

/// A job before it is cut into units.
pub(crate) struct Start {
    pub plan: Plan,
    pub scheme: Scheme,
    pub tally: Tally,
}

impl Start {
    /// Finds a bound, and chooses a scheme for it. Unless `control` stops it, this is deterministic.
    pub fn new(rules: &Rules, goal: Goal, options: &Options, control: &Control) -> Self {
        let mut plan = Plan {
            rules: rules.clone(),
            goal,
            bound: options.bound.unwrap_or(1),
            shard: options.shard.unwrap_or(Shard::WHOLE),
        };
        let (mut scheme, mut keep, mut witness) = (Scheme::Prefix, Keep::Counts, Vec::new());
        if goal == Goal::Search {
            control.begin("Finding a bound", 0);
            if let Some(steps) = Steps::new(rules) {
                // A bound that is saved must not depend on when a stop came. The scout is brief.
                let unstoppable = Control::new();
                let lasting = options.checkpoint.is_some() || options.shard.is_some();
                witness = hunt::scout(&steps, if lasting { &unstoppable } else { control });
                plan.bound = options.bound.unwrap_or(witness.len());
                (scheme, keep) = (
                    Scheme::quickest(&steps, plan.bound, witness.len()),
                    Keep::All,
                );
            } else {
                keep = Keep::First(options.limit.max(Options::DEFAULT_LIMIT));
                if options.max_length < MAX_LENGTH {
                    witness = hunt::scout_any(rules, options.max_length, control);
                }
            }
        }
        let mut tally = Tally::new(keep, plan.bound);
        tally.see(&witness);
        Self {
            plan,
            scheme,
            tally,
        }
    }
}

impl Job {
    pub fn new(
        Start {
            plan,
            scheme,
            tally,
        }: Start,
    ) -> Self {
        Self {
            runs: vec![Run::new(&plan, scheme, tally)],
            plan,
            effort: Vec::new(),
        }
    }

    /// Adds a second run, which takes nothing from the first but a sequence that anyone can check.
    pub fn add_double_check(&mut self) {
        if let [first] = &self.runs[..] {
            let mut tally = Tally::new(first.tally.keep, self.plan.bound);
            tally.see(&first.tally.witness);
            let scheme = first.scheme.second_opinion(self.plan.bound);
            self.runs.push(Run::new(&self.plan, scheme, tally));
        }
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(|run| run.pending.is_empty())
    }

    pub fn done(&self) -> f64 {
        self.runs.iter().map(Run::done).sum::<f64>() / self.runs.len() as f64
    }

    pub fn witness(&self) -> &[u8] {
        let witnesses = self.runs.iter().map(|run| &run.tally.witness[..]);
        witnesses
            .max_by_key(|witness| witness.len())
            .unwrap_or_default()
    }

    pub fn add_effort(&mut self, effort: Effort) {
        let same = |known: &&mut Effort| {
            known.version == effort.version && known.backend == effort.backend
        };
        match self.effort.iter_mut().find(same) {
            Some(known) => known.cpu_seconds += effort.cpu_seconds,
            None => self.effort.push(effort),
        }
    }

    /// Starts or resumes a job, and works on it until it is finished or stopped.
    pub fn perform(
        rules: &Rules,
        goal: Goal,
        options: &Options,
        control: &Control,
    ) -> Result<Self, Error> {
        rules.require_cards()?;
        options.check()?;
        if matches!(options.backend, Backend::Gpu(_))
            && (goal != Goal::Search || Steps::new(rules).is_none())
        {
            return Err(Error::Options(
                "the GPU back end serves only searches under the plain rule, on cards from 1 to 31",
            ));
        }
        let crew = crew::Crew::hire(options)?;
        let checkpoint = options
            .checkpoint
            .as_deref()
            .map(Checkpoint::open)
            .transpose()?;
        let saved = checkpoint
            .as_ref()
            .map(Checkpoint::load)
            .transpose()?
            .flatten();
        let mut job = match saved.zip(checkpoint.as_ref()) {
            Some((job, checkpoint)) => {
                let shard = job.plan.shard;
                let other_shard = (shard != options.shard.unwrap_or(Shard::WHOLE))
                    .then(|| format!("it is for shard {shard}"));
                if let Some(cause) = job.plan.differs(rules, goal).or(other_shard) {
                    return Err(checkpoint.refuse(cause));
                }
                options.tell(&Event::Resumed {
                    done: job.done(),
                    bound: job.plan.bound,
                });
                job
            }
            None => Self::new(Start::new(rules, goal, options, control)),
        };
        if options.double_check {
            job.add_double_check();
        }
        crew.work(job, checkpoint.as_ref(), options, control)
    }
}
