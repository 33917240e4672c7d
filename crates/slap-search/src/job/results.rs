//! What a search or a count gives back.

use std::time::Duration;

use card_core::Stop;
use serde::{Deserialize, Serialize};

use crate::{Rules, Shard};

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
    /// Where the bound was too high, one less than the bound: no sequence is longer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<usize>,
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
    pub(crate) fn new(backend: &str, spent: Duration) -> Self {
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

impl Search {
    /// Whether no sequence is longer than `longest`. Without `proved`, that is so where the bound
    /// was too high by just one, and then only `count` is in doubt.
    pub fn longest_is_proved(&self) -> bool {
        self.proved || self.at_most == Some(self.longest)
    }
}

impl Outcome {
    /// What it took.
    pub fn work(&self) -> &Work {
        match self {
            Self::Search(found) => &found.work,
            Self::Count(counted) => &counted.work,
        }
    }
}

card_core::standing!(Search, Count: |it| (it.proved, it.work.stopped));

card_core::standing!(Outcome: |it| match it {
    Self::Search(found) => (found.proved, found.work.stopped),
    Self::Count(counted) => (counted.proved, counted.work.stopped),
});
