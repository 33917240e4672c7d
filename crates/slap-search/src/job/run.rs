//! One pass over a job's sequences under one scheme: the units that are left, and the tally so far.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Plan;
use crate::Shard;
use crate::line::Line;
use crate::tally::Tally;
use crate::units::{Family, Scheme, Space, Unit};

/// A run starts from at least this many units of each family, in a shuffled order, so that the
/// weight that is finished is a fair guide to the time that is left.
const ROOTS: usize = 1500;
/// Units are dealt at the depth where each shard gets about this many, which evens out their sizes.
const UNITS_PER_SHARD: f64 = 4000.0;
/// Every shard walks past all the units that are dealt, so there must not be many more than this.
const MOST_UNITS_DEALT: f64 = 2e6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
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

impl Run {
    pub fn new(plan: &Plan, scheme: Scheme, tally: Tally) -> Self {
        let space = plan.space(scheme);
        let mut run = Self {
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
            run.pending.extend(roots);
            run.deal_depths.push(depth);
        }
        let mut random = ChaCha8Rng::seed_from_u64(0);
        run.pending.sort_by_cached_key(|_| random.next_u64());
        run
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
        } else if shard.owns(unit) {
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
    let mut line = Line::new(&space.rules);
    let (mut leaves, mut open) = (Vec::new(), vec![Unit::root(family)]);
    let mut sizes = vec![1.0];
    while !open.is_empty() && open.len() + leaves.len() < ROOTS && sizes.len() <= 64 {
        let children = open.iter().flat_map(|unit| space.split(unit, &mut line));
        let new_leaves: Vec<Unit>;
        (new_leaves, open) = children.partition(|unit| space.is_leaf(unit));
        leaves.extend(new_leaves);
        sizes.push(open.len() as f64);
    }
    let (mut depth, mut size) = (sizes.len() - 1, open.len() as f64);
    // The tree is taken to go on growing as it did, a little more slowly.
    let growth = (0.85 * size / sizes[depth - 1]).max(1.5);
    let wanted = (UNITS_PER_SHARD * f64::from(shards)).min(MOST_UNITS_DEALT);
    while size > 0.0 && size * growth.sqrt() < wanted {
        (depth, size) = (depth + 1, size * growth);
    }
    open.extend(leaves);
    (open, depth)
}
