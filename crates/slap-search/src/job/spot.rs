//! The spot check's choice of finished units, and the comparison of what they hold with a checkpoint.

use std::collections::BTreeSet;

use card_core::{Control, Stop};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::pass::{Owner, PassState};
use super::plan::Plan;
use super::state::State;
use crate::chain::Chain;
use crate::check::vouch;
use crate::engine::{self, Slice};
use crate::tally::{Keep, Tally};
use crate::units::Unit;
use crate::{Error, Shard, Simd};

/// The finished work is cut so finely that at least about this many units are chosen.
const CHOSEN: f64 = 1000.0;
/// The units of every shard are looked at on the way, and there must not be many more than this.
const MOST_LOOKED_AT: f64 = 1e6;
/// A tree that hardly branches is not cut finer past this depth.
const DEEPEST: usize = 64;
/// How many recorded sequences are looked for.
const SOUGHT: usize = 16;
/// Each is looked for in ever larger units, until one's nodes times the sequence's cards reach this.
const WORK_FOR_EACH: u64 = 1_000_000;

#[derive(PartialEq)]
enum Finished {
    Wholly,
    Partly,
    Not,
}

/// The family and path of each pending unit. One that was paused counts as not begun.
struct Pending<'a>(BTreeSet<(u8, &'a [u8])>);

impl<'a> Pending<'a> {
    fn new(pass: &'a PassState) -> Self {
        let key = |unit: &'a Unit| (unit.family as u8, &unit.path[..]);
        Self(pass.pending.iter().map(key).collect())
    }

    fn finished(&self, unit: &Unit) -> Finished {
        let (family, path) = (unit.family as u8, &unit.path[..]);
        let paths: &BTreeSet<(u8, &[u8])> = &self.0;
        let lies_within = |other: &(u8, &[u8])| other.0 == family && other.1.starts_with(path);
        if (0..=path.len()).any(|length| paths.contains(&(family, &path[..length]))) {
            Finished::Not
        } else if paths
            .range((family, path)..)
            .next()
            .is_some_and(lies_within)
        {
            Finished::Partly
        } else {
            Finished::Wholly
        }
    }
}

/// A job of finished units from the first pass of `held`, in which each has the chance `share`.
///
/// There may be far too many small units to list. So the chance falls with the weight on the way down
/// the tree, and a unit that loses its draw is dropped with all its parts.
pub(crate) fn choose(
    held: &State,
    share: f64,
    seed: u64,
    control: &Control,
) -> Result<State, Stop> {
    let (pass, shard) = (&held.passes[0], held.plan.shard);
    let (space, pending) = (held.plan.space(pass.scheme), Pending::new(pass));
    let (mut random, mut chain) = (ChaCha8Rng::seed_from_u64(seed), Chain::new(&space.rules));
    let chance_per_weight =
        (CHOSEN * f64::from(shard.count())).min(MOST_LOOKED_AT) / pass.done().max(1e-9);

    let mut again = PassState::new(&held.plan, pass.scheme, pass.tally.fresh());
    // Each unit, with the chance that it had of getting this far.
    let mut open: Vec<(Unit, f64)> = again.pending.drain(..).map(|root| (root, 1.0)).collect();
    while let Some((unit, survived)) = open.pop() {
        control.proceed()?;
        let (finished, owner) = (pending.finished(&unit), pass.owner(&space, shard, &unit));
        let chance = match space.is_leaf(&unit) || unit.path.len() >= DEEPEST {
            true => share,
            false => (unit.weight * chance_per_weight).clamp(share, survived),
        };
        let drawn = random.random::<f64>() * survived < chance;
        if !drawn || finished == Finished::Not || owner == Owner::Another {
            continue;
        }
        if chance == share && finished == Finished::Wholly && owner == Owner::ThisShard {
            again.pending.push(unit);
        } else {
            let parts = space.split(&unit, &mut chain).into_iter();
            open.extend(parts.map(|part| (part, chance)));
        }
    }
    let weight = 1.0 / again.pending.len() as f64;
    for unit in &mut again.pending {
        unit.weight = weight;
    }
    Ok(State {
        plan: Plan {
            shard: Shard::WHOLE,
            ..held.plan.clone()
        },
        passes: vec![again],
        effort: Vec::new(),
    })
}

/// Searches the units that own some of the sequences that `held` records, and gives how many it met.
///
/// A random share of a large search seldom holds any, and an engine that finds nothing would pass.
pub(crate) fn meet(held: &State, seed: u64, simd: Simd, control: &Control) -> Result<usize, Error> {
    let (pass, tally) = (&held.passes[0], &held.passes[0].tally);
    let space = held.plan.space(pass.scheme);
    let recorded = tally.sequences.iter();
    let mut sought = recorded.choose_multiple(&mut ChaCha8Rng::seed_from_u64(seed), SOUGHT);
    if sought.is_empty() && tally.wants(tally.witness.len()) {
        sought.push(&tally.witness);
    }
    let is_whole = pass.pending.is_empty() && held.plan.shard == Shard::WHOLE;
    let mut engine = engine::plain(&space, tally, simd);
    let mut slice = Slice::until(|| control.stopped().is_some());
    slice.enough = tally.bar + 1;
    let mut met = 0;
    for symbols in sought {
        let missed = || {
            let cards = held.plan.rules.cards_of(symbols);
            let what = "the spot check did not meet a recorded sequence in the unit that owns it";
            Error::Disagreement(format!("{what}: {cards:?}"))
        };
        // An engine takes a unit's own cards on trust.
        vouch(&held.plan.rules, symbols, &Control::new())?;
        let mut unit = space.owner(symbols).ok_or_else(missed)?;
        let mut is_met = false;
        while control.stopped().is_none() {
            let mut found = tally.fresh();
            engine.run(std::slice::from_ref(&unit), &mut found, &slice)?;
            if is_whole {
                compare(held, &found, false)?;
            }
            // Outside the finished work there may be a longer sequence, which hides this one.
            if found.bar > tally.bar || control.stopped().is_some() {
                break;
            }
            let is_trimmed = (found.sequences.len() as u64) < found.count;
            if !found.sequences.contains(symbols) && !is_trimmed {
                return Err(missed());
            }
            is_met = true;
            let is_large = found.nodes * symbols.len() as u64 >= WORK_FOR_EACH;
            if is_large || is_trimmed || unit.path.pop().is_none() {
                break;
            }
        }
        met += usize::from(is_met);
    }
    Ok(met)
}

/// Fails if `found`, the tally of some finished units (or of `all` of them), contradicts `held`.
///
/// Where units overlap, one may also yield a sequence that another unit owns. If `held` is only part
/// of a search it rightly lacks those whose owners it has not finished, and they are returned.
pub(crate) fn compare(held: &State, found: &Tally, all: bool) -> Result<Vec<Vec<u8>>, Error> {
    let pass = &held.passes[0];
    let (tally, finished) = (&pass.tally, pass.pending.is_empty());
    let fail = |what: String, holds: u64| {
        Err(Error::Disagreement(format!(
            "the spot check found {what}, and the checkpoint has {holds}"
        )))
    };
    let differ = |found: u64, held: u64| found > held || all && finished && found != held;
    if tally.keep == Keep::Counts {
        for length in 1..=found.counts.len().max(tally.counts.len()) {
            let of = |tally: &Tally| tally.counts.get(length - 1).copied().unwrap_or(0);
            if differ(of(found), of(tally)) {
                return fail(format!("{} of length {length}", of(found)), of(tally));
            }
        }
        return Ok(Vec::new());
    }

    let is_trimmed = (tally.sequences.len() as u64) < tally.count;
    let is_lacking = |symbols: &&Vec<u8>| {
        let past_the_list = is_trimmed && Some(*symbols) > tally.sequences.last();
        symbols.len() > tally.bar || !tally.sequences.contains(*symbols) && !past_the_list
    };
    let mut lacking: Vec<_> = found.sequences.iter().filter(is_lacking).cloned().collect();
    if lacking.is_empty() && found.bar > tally.bar {
        lacking.push(found.witness.clone());
    }
    let is_part = tally.keep == Keep::All && !(finished && held.plan.shard == Shard::WHOLE);
    if let Some(symbols) = lacking
        .iter()
        .find(|symbols| !is_part || has_finished_owner(held, symbols))
    {
        return Err(Error::Disagreement(format!(
            "the spot check found a sequence of {} cards that the checkpoint lacks: {:?}",
            symbols.len(),
            held.plan.rules.cards_of(symbols)
        )));
    }
    if !is_part && differ(found.count, tally.count) {
        return fail(
            format!("{} of length {}", found.count, tally.bar),
            tally.count,
        );
    }
    Ok(lacking)
}

/// Whether the unit that must yield a sequence is one of those that `held` has finished.
fn has_finished_owner(held: &State, symbols: &[u8]) -> bool {
    let pass = &held.passes[0];
    let space = held.plan.space(pass.scheme);
    space.owner(symbols).is_some_and(|mut owner| {
        let is_finished = Pending::new(pass).finished(&owner) == Finished::Wholly;
        owner.path.truncate(pass.deal_depths[owner.family as usize]);
        is_finished && pass.owner(&space, held.plan.shard, &owner) == Owner::ThisShard
    })
}
