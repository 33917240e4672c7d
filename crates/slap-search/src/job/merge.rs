//! Joining shards into one whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::state::State;
use crate::{Error, Gaps, Shard};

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
        let file = File {
            path: path.to_owned(),
            index: state.plan.shard.index(),
            finished: at_any_stage || state.is_finished(),
        };
        for pass in &mut state.passes {
            pass.pending.retain(|_| at_any_stage);
            for unit in &mut pass.pending {
                unit.weight /= f64::from(state.plan.shard.count());
            }
        }
        match searches
            .iter_mut()
            .find(|group| difference(&state, &group.sum).is_none())
        {
            Some(group) => group.add(state, file)?,
            None => searches.push(Group {
                sum: state,
                files: vec![file],
            }),
        }
    }
    searches.sort_by_key(|group| std::cmp::Reverse(group.files.len()));
    let mut searches = searches.into_iter();
    let Group { mut sum, files } = searches
        .next()
        .ok_or(Error::option("files", "there are no checkpoints to merge"))?;

    let none = Gaps {
        shards: sum.plan.shard.count(),
        ..Gaps::default()
    };
    let mut gaps = none.clone();
    let mut by_index: BTreeMap<u32, Vec<&File>> = BTreeMap::new();
    for file in &files {
        by_index.entry(file.index).or_default().push(file);
    }
    for index in 1..=gaps.shards {
        match by_index.get(&index).map(Vec::as_slice) {
            None => gaps.missing.push(index),
            Some([file]) if file.finished => {}
            Some([_]) => gaps.unfinished.push(index),
            Some(_) => gaps.repeated.push(index),
        }
    }
    for other in searches {
        let cause = difference(&other.sum, &sum).unwrap_or_default();
        gaps.foreign.extend(
            other
                .files
                .into_iter()
                .map(|file| (file.path, cause.clone())),
        );
    }
    if gaps != none {
        return Err(Error::Incomplete(Box::new(gaps)));
    }
    sum.plan.shard = Shard::WHOLE;
    Ok(sum)
}

struct File {
    path: PathBuf,
    index: u32,
    finished: bool,
}

/// The files of one search.
struct Group {
    sum: State,
    files: Vec<File>,
}

impl Group {
    fn add(&mut self, state: State, file: File) -> Result<(), Error> {
        self.files.push(file);
        state
            .effort
            .into_iter()
            .for_each(|effort| self.sum.add_effort(effort));
        let mut passes = self.sum.passes.iter_mut().zip(state.passes);
        passes.try_for_each(|(sum, pass)| {
            sum.pending.extend(pass.pending);
            sum.tally.merge(pass.tally)
        })
    }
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
