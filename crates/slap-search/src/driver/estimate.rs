//! Predicting what a job will cost.

use card_core::{Control, Stop};
use serde::{Deserialize, Serialize};

use super::sample::{self, Cost};
use crate::job::{Goal, Start};
use crate::{Backend, Error, Options, Rules};

/// What a job is expected to cost on this machine's CPU.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The rule.
    pub rule: Rules,
    /// Nodes to search.
    pub nodes: f64,
    /// Wall time on the caller's rayon pool, with a core for each thread.
    pub seconds: f64,
    /// CPU time.
    pub cpu_seconds: f64,
    /// Whether a sample was too large to finish, so that the cost may be far higher, or endless.
    pub at_least: bool,
    /// The length that a search would start from, and 1 for a count.
    pub bound: usize,
    /// What ended the sampling early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

card_core::standing!(Estimate: |it| (false, it.stopped));

/// Predicts the cost of [`search`](crate::search) with these options, in a few seconds.
pub fn estimate_search(
    rules: &Rules,
    options: &Options,
    control: &Control,
) -> Result<Estimate, Error> {
    estimate(rules, Goal::Search, options, control)
}

/// Predicts the cost of [`count`](crate::count) with these options, in a few seconds.
pub fn estimate_count(
    rules: &Rules,
    options: &Options,
    control: &Control,
) -> Result<Estimate, Error> {
    estimate(rules, Goal::count(options)?, options, control)
}

fn estimate(
    rules: &Rules,
    goal: Goal,
    options: &Options,
    control: &Control,
) -> Result<Estimate, Error> {
    if !matches!(options.backend, Backend::Cpu(_)) {
        let cause = "only the CPU back end can be estimated";
        return Err(Error::option("backend", cause));
    }
    let Start {
        plan,
        scheme,
        tally,
    } = Start::new(rules, goal, options, control)?;
    control.begin("Sampling", 0);
    let second = options
        .double_check
        .then(|| scheme.second_opinion(plan.bound));
    let mut cost = Cost::default();
    let reached = goal == Goal::Search && tally.witness.len() >= options.max_length;
    for scheme in [scheme].into_iter().chain(second).filter(|_| !reached) {
        let whole = sample::cost(
            &plan.space(scheme),
            &tally,
            options.simd(),
            options.sample_time,
            control,
        );
        cost.add(&whole, 1.0 / f64::from(plan.shard.count()));
    }
    let stopped = control.stopped();
    Ok(Estimate {
        rule: plan.rules,
        nodes: cost.nodes.round(),
        seconds: cost.cpu_seconds / rayon::current_num_threads() as f64,
        cpu_seconds: cost.cpu_seconds,
        at_least: cost.at_least || stopped.is_some(),
        bound: plan.bound,
        stopped,
    })
}
