//! Joining shards into one whole.

use std::collections::BTreeMap;
use std::path::Path;

use super::state::State;
use crate::{Error, Gaps, Shard};

/// The sum of one search's files, and for each its name, its shard and whether it is finished.
type Group<'a> = (State, Vec<(&'a Path, u32, bool)>);

/// The state of the whole job, if `shards`, each with its file's name, cover it exactly once.
///
/// With `at_any_stage` they need not be finished. The state then tells what is known, and cannot be resumed.
pub(crate) fn join<'a>(
    shards: impl Iterator<Item = Result<(&'a Path, State), Error>>,
    at_any_stage: bool,
) -> Result<State, Error> {
    // Files are folded in as they are read, since there may be very many.
    let mut searches: Vec<Group> = Vec::new();
    for shard in shards {
        let (path, mut state) = shard?;
        let is_finished = at_any_stage || state.is_finished();
        let file = (path, state.plan.shard.index(), is_finished);
        for pass in &mut state.passes {
            pass.pending.retain(|_| at_any_stage);
            for unit in &mut pass.pending {
                unit.weight /= f64::from(state.plan.shard.count());
            }
        }
        let is_like = |(sum, _): &&mut Group| difference(&state, sum).is_none();
        match searches.iter_mut().find(is_like) {
            Some((sum, files)) => {
                files.push(file);
                add(sum, state)?;
            }
            None => searches.push((state, vec![file])),
        }
    }
    searches.sort_by_key(|(_, files)| std::cmp::Reverse(files.len()));
    let mut searches = searches.into_iter();
    let (mut sum, files) = searches
        .next()
        .ok_or(Error::option("files", "there are no checkpoints to merge"))?;

    let none = Gaps {
        shards: sum.plan.shard.count(),
        ..Gaps::default()
    };
    let mut gaps = none.clone();
    let mut finished: BTreeMap<u32, Vec<bool>> = BTreeMap::new();
    for (_, index, is_finished) in files {
        finished.entry(index).or_default().push(is_finished);
    }
    for index in 1..=gaps.shards {
        match finished.get(&index).map(Vec::as_slice) {
            None => gaps.missing.push(index),
            Some([true]) => {}
            Some([false]) => gaps.unfinished.push(index),
            Some(_) => gaps.repeated.push(index),
        }
    }
    for (other, files) in searches {
        let cause = difference(&other, &sum).unwrap_or_default();
        for (path, ..) in files {
            gaps.foreign.push((path.to_owned(), cause.clone()));
        }
    }
    if gaps != none {
        return Err(Error::Incomplete(Box::new(gaps)));
    }
    sum.plan.shard = Shard::WHOLE;
    Ok(sum)
}

fn add(sum: &mut State, state: State) -> Result<(), Error> {
    for effort in state.effort {
        sum.add_effort(effort);
    }
    let mut passes = sum.passes.iter_mut().zip(state.passes);
    passes.try_for_each(|(sum, pass)| {
        sum.pending.extend(pass.pending);
        sum.tally.merge(pass.tally)
    })
}

/// Why `state` cannot be a shard of the same search as `other`.
fn difference(state: &State, other: &State) -> Option<String> {
    let (plan, shards) = (&state.plan, state.plan.shard.count());
    let units = |state: &State| -> Vec<_> {
        state
            .passes
            .iter()
            .map(|pass| (pass.scheme, pass.deal_depths.clone()))
            .collect()
    };
    plan.differs(&other.plan.rules, other.plan.goal)
        .or_else(|| {
            Some(if shards != other.plan.shard.count() {
                format!("it is one of {shards} shards")
            } else if plan.bound != other.plan.bound {
                format!("its bound is {}", plan.bound)
            } else if state.passes.len() != other.passes.len() {
                format!(
                    "it has {} double check",
                    if state.passes.len() > 1 { "a" } else { "no" }
                )
            } else if units(state) != units(other) {
                "it is cut into other units".to_owned()
            } else {
                return None;
            })
        })
}
