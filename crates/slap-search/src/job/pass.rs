//! One pass over a job's sequences under one scheme: the units that are left, and the tally so far.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::Plan;
use crate::Shard;
use crate::chain::Chain;
use crate::tally::Tally;
use crate::units::{Family, Scheme, Space, Unit};

/// A pass starts from at least this many units of each family, in a shuffled order, so that the
/// weight that is finished is a fair guide to the time that is left.
const ROOTS: usize = 1500;
/// Units are dealt at the depth where each shard gets at least this many, which evens out their sizes.
const UNITS_PER_SHARD: f64 = 2000.0;
/// Every shard goes past all the units that are dealt, so there must not be many more than this.
const MOST_UNITS_DEALT: f64 = 1e6;
/// A tree that hardly branches is not followed past this depth.
const DEEPEST: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PassState {
    pub scheme: Scheme,
    /// For each family, the path length at which units are dealt to shards.
    pub deal_depths: Vec<usize>,
    /// The units that the tally does not cover, the next one last.
    pub pending: Vec<Unit>,
    pub tally: Tally,
}

/// Whose a unit is.
#[derive(PartialEq)]
pub(super) enum Owner {
    ThisShard,
    Another,
    /// It must be split before its parts can be dealt.
    Several,
}

impl PassState {
    pub fn new(plan: &Plan, scheme: Scheme, tally: Tally) -> Self {
        let space = plan.space(scheme);
        let mut pass = Self {
            scheme,
            deal_depths: Vec::new(),
            pending: Vec::new(),
            tally,
        };
        for &family in scheme.families() {
            let (mut roots, depth) = roots(&space, family, plan.shard.count());
            let share = match (scheme.families().len(), family) {
                (1, _) => 1.0,
                (_, Family::Main) => 0.75,
                (_, Family::Dense) => 0.25,
            };
            let weight = share / roots.len() as f64;
            roots.iter_mut().for_each(|root| root.weight = weight);
            pass.pending.extend(roots);
            pass.deal_depths.push(depth);
        }
        let mut random = ChaCha8Rng::seed_from_u64(0);
        pass.pending.sort_by_cached_key(|_| random.next_u64());
        pass
    }

    /// The fraction that is finished.
    pub fn done(&self) -> f64 {
        done(&self.pending)
    }

    pub(super) fn owner(&self, space: &Space, shard: Shard, unit: &Unit) -> Owner {
        let depth = self.deal_depths[unit.family as usize];
        if shard.count() == 1 || unit.path.len() > depth {
            Owner::ThisShard
        } else if unit.path.len() < depth && !space.is_leaf(unit) {
            Owner::Several
        } else if unit.is_dealt_to(shard) {
            Owner::ThisShard
        } else {
            Owner::Another
        }
    }
}

/// The fraction that is finished when these units are left. It is 1 only when none is.
pub(super) fn done<'a>(left: impl IntoIterator<Item = &'a Unit>) -> f64 {
    let left = left
        .into_iter()
        .map(|unit| unit.weight)
        .reduce(|a, b| a + b);
    // Rounding hides the error in the sum.
    left.map_or(1.0, |left| {
        (((1.0 - left) * 1e9).round() / 1e9)
            .clamp(0.0, 1.0 - 1e-9)
            .abs()
    })
}

/// A family's first units, and the depth at which to deal them to so many shards.
fn roots(space: &Space, family: Family, shards: u32) -> (Vec<Unit>, usize) {
    let mut chain = Chain::new(&space.rules);
    let mut descend = |units: &[Unit]| -> (Vec<Unit>, Vec<Unit>) {
        let children = units.iter().flat_map(|unit| space.split(unit, &mut chain));
        children.partition(|unit| space.is_leaf(unit))
    };
    let (mut leaves, mut open, mut depth) = (Vec::new(), vec![Unit::root(family)], 0);
    while !open.is_empty() && open.len() + leaves.len() < ROOTS && depth < DEEPEST {
        let level = descend(&open);
        leaves.extend(level.0);
        (open, depth) = (level.1, depth + 1);
    }

    // Deeper levels are sized from an evenly spaced sample of each.
    let wanted = (UNITS_PER_SHARD * f64::from(shards)).min(MOST_UNITS_DEALT);
    let (mut size, mut level) = (open.len() as f64, None);
    while shards > 1 && 0.0 < size && size < wanted && depth < DEEPEST {
        let units: &Vec<Unit> = level.as_ref().unwrap_or(&open);
        let sample: Vec<Unit> = units
            .iter()
            .step_by(units.len() / 500 + 1)
            .cloned()
            .collect();
        let children = descend(&sample).1;
        size *= children.len() as f64 / sample.len() as f64;
        (level, depth) = (Some(children), depth + 1);
    }
    open.extend(leaves);
    (open, depth)
}
