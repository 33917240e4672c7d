//! What a job has shown, and the checks that stand between its tally and a claim of proof.

use std::time::Duration;

use card_core::Stop;
use serde::{Deserialize, Serialize};

use super::{Goal, Job};
use crate::check::vouch;
use crate::limits::{MAX_LENGTH, MAX_LISTED_CARDS};
use crate::tally::Tally;
use crate::{Error, Rules, Shard};

/// The longest sequences under a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// The rule that was searched.
    pub rule: Rules,
    /// The greatest length found. Unless `proved`, it is only a lower bound.
    pub longest: usize,
    /// How many sequences of that length were found. A sequence and its reverse are two.
    pub count: u64,
    /// Whether no sequence is longer, and `count` is exact.
    pub proved: bool,
    /// Why not, when it is not.
    pub unproved: Option<Unproved>,
    /// The first of those sequences in lexicographic order, each checked against the definition.
    pub sequences: Vec<Vec<i64>>,
    /// The length that the search started from.
    pub bound: usize,
    /// What it took.
    #[serde(flatten)]
    pub work: Work,
}

/// How many unslapped sequences there are of each length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// The rule that was counted.
    pub rule: Rules,
    /// From length 1. Unless `proved`, these are only lower bounds.
    pub counts: Vec<u64>,
    /// Whether every count is exact.
    pub proved: bool,
    /// Why not, when they are not.
    pub unproved: Option<Unproved>,
    /// Whether the counts end at the maximum length, so that longer sequences may exist.
    pub cut_off: bool,
    /// What it took.
    #[serde(flatten)]
    pub work: Work,
}

/// The result of either kind of job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Outcome {
    /// It was a search.
    Search(Search),
    /// It was a count.
    Count(Count),
}

/// Why a result is not a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unproved {
    /// Some of the work is still to do.
    Unfinished,
    /// A sequence reached the maximum length, and the search went no further.
    MaxLength,
    /// This is one finished shard of several.
    Shard,
    /// The search is finished, and no sequence is as long as the bound that it was given.
    BoundTooHigh,
}

/// The work behind a result. Its nodes and times differ from run to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// What ended it early.
    pub stopped: Option<Stop>,
    /// The fraction that is finished.
    pub done: f64,
    /// Which part of the whole this is, when it is a part.
    pub shard: Option<Shard>,
    /// Nodes searched, not counting those of a double check.
    pub nodes: u64,
    /// The workers' CPU time, in all.
    pub cpu_seconds: f64,
    /// The same, for each release and back end.
    pub versions: Vec<Effort>,
    /// The two passes of a double check, and otherwise empty. In a proved result they agree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Pass>,
}

/// The work done by one release on one back end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// This crate's version.
    pub version: String,
    /// The back end, with its instruction set or adapter.
    pub backend: String,
    /// The workers' CPU time.
    pub cpu_seconds: f64,
}

impl Effort {
    pub(super) fn new(backend: &str, spent: Duration) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            backend: backend.to_owned(),
            cpu_seconds: spent.as_secs_f64(),
        }
    }
}

/// One pass of a double check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// How the search was cut into units, for people.
    pub scheme: String,
    /// Nodes searched.
    pub nodes: u64,
}

impl Job {
    pub(crate) fn outcome(&self, limit: usize) -> Result<Outcome, Error> {
        match self.plan.goal {
            Goal::Search => self.to_search(MAX_LENGTH, limit, None).map(Outcome::Search),
            Goal::Count { .. } => self.to_count(None).map(Outcome::Count),
        }
    }

    /// Why the job is no proof. When it is one, its runs must agree.
    fn doubt(&self) -> Result<Option<Unproved>, Error> {
        if !self.is_finished() {
            return Ok(Some(Unproved::Unfinished));
        }
        if self.plan.shard != Shard::WHOLE {
            return Ok(Some(Unproved::Shard));
        }
        if let [first, second] = &self.runs[..] {
            let (a, b) = (&first.tally, &second.tally);
            if (&a.counts, a.bar, a.count, &a.sequences)
                != (&b.counts, b.bar, b.count, &b.sequences)
            {
                let found = |tally: &Tally| match self.plan.goal {
                    Goal::Search => format!("{} sequences of {} cards", tally.count, tally.bar),
                    Goal::Count { .. } => format!("the counts {:?}", tally.counts),
                };
                return Err(Error::Disagreement(format!(
                    "the two runs differ: {} found {}, and {} found {}",
                    first.scheme,
                    found(a),
                    second.scheme,
                    found(b)
                )));
            }
        }
        Ok(None)
    }

    fn work(&self, unproved: Option<Unproved>, stopped: Option<Stop>) -> Work {
        let passes = self.runs.iter().map(|run| Pass {
            scheme: run.scheme.to_string(),
            nodes: run.tally.nodes,
        });
        Work {
            stopped: stopped.filter(|_| unproved == Some(Unproved::Unfinished)),
            done: self.done(),
            shard: Some(self.plan.shard).filter(|&shard| shard != Shard::WHOLE),
            nodes: self.runs[0].tally.nodes,
            cpu_seconds: self
                .effort
                .iter()
                .fold(0.0, |sum, effort| sum + effort.cpu_seconds),
            versions: self.effort.clone(),
            runs: passes.filter(|_| self.runs.len() > 1).collect(),
        }
    }

    pub(crate) fn to_search(
        &self,
        max_length: usize,
        limit: usize,
        stopped: Option<Stop>,
    ) -> Result<Search, Error> {
        let (tally, witness) = (&self.runs[0].tally, self.witness());
        let mut unproved = self.doubt()?;
        if unproved.is_none() && witness.len() >= tally.bar {
            // However the witness was come by, a complete search has met it again.
            let all_kept = tally.sequences.len() as u64 == tally.count;
            if all_kept && !tally.sequences.contains(witness) {
                return Err(Error::Disagreement(format!(
                    "the search missed a known sequence of {} cards",
                    witness.len()
                )));
            }
        }
        if witness.len() >= max_length {
            unproved = Some(Unproved::MaxLength);
        } else if unproved.is_none() && tally.count == 0 {
            unproved = Some(Unproved::BoundTooHigh);
        }

        let witness = &witness[..witness.len().min(max_length)];
        let (count, found) = if unproved != Some(Unproved::MaxLength)
            && tally.count > 0
            && tally.bar == witness.len()
        {
            (
                tally.count,
                tally.sequences.iter().map(Vec::as_slice).collect(),
            )
        } else if witness.is_empty() {
            (0, Vec::new())
        } else {
            (1, vec![witness])
        };
        // Even when none is to be listed, one is checked.
        let listed = limit.clamp(1, MAX_LISTED_CARDS / witness.len().max(1));
        let checked = found
            .into_iter()
            .take(listed)
            .map(|symbols| vouch(&self.plan.rules, symbols));
        let mut sequences = checked.collect::<Result<Vec<_>, _>>()?;
        sequences.truncate(limit);
        Ok(Search {
            rule: self.plan.rules.clone(),
            longest: witness.len(),
            count,
            proved: unproved.is_none(),
            unproved,
            sequences,
            bound: self.plan.bound,
            work: self.work(unproved, stopped),
        })
    }

    pub(crate) fn to_count(&self, stopped: Option<Stop>) -> Result<Count, Error> {
        let unproved = self.doubt()?;
        let counts = self.runs[0].tally.counts.clone();
        Ok(Count {
            rule: self.plan.rules.clone(),
            cut_off: self.plan.goal
                == Goal::Count {
                    max_length: counts.len(),
                },
            counts,
            proved: unproved.is_none(),
            unproved,
            work: self.work(unproved, stopped),
        })
    }
}
