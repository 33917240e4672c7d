//! Counting winning decks by dealing them all at once, from the top.
//!
//! What the rest of a deck must do depends only on the cards left and the mask of pending
//! landings, so beginnings that agree on both are counted together. A layer holds the beginnings
//! of one length, grouped by the cards left; each group of the next layer is gathered from its
//! sources on its own, so the groups are built in parallel with no locks.
//!
//! A card equal to the opponent's next one is always taken as the opponent's. Every deck that
//! holds the order has exactly one such reading, so none is counted twice.

use std::ops::AddAssign;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use card_core::hash::Map;
use card_core::{Control, Stop, memory};
use num_bigint::BigUint;
use num_traits::CheckedAdd;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::solver::Solver;
use crate::stock::{Packing, Stock};
use crate::{Budget, Error, Rules, arrangements, orders};

/// What the allocator adds to each block, roughly.
const BLOCK_OVERHEAD: usize = 16;

/// How many decks win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// The distinct winning decks that hold the order.
    #[serde(with = "crate::decimal")]
    pub winning: BigUint,
    /// All the distinct decks that hold the order.
    #[serde(with = "crate::decimal")]
    pub total: BigUint,
    /// The rules played under.
    pub rule: Rules,
}

/// Counts the winning decks in which `order` appears; with an empty order, all winning decks.
///
/// Decks are sequences of ranks: two that differ only in suits, or in which of two equal cards
/// was the opponent's, are one deck.
pub fn count(
    rules: &Rules,
    order: &[u8],
    budget: &Budget,
    control: &Control,
) -> Result<Count, Error> {
    let total = arrangements(rules, order)?;
    Ok(Count {
        winning: winning_decks(&Solver::new(rules, budget, control), order, Some(control))?,
        total,
        rule: *rules,
    })
}

/// The winning decks that [`count`] finds. A caller that shows its own progress gives no `progress`.
pub(crate) fn winning_decks(
    solver: &Solver,
    order: &[u8],
    progress: Option<&Control>,
) -> Result<BigUint, Stop> {
    let (rules, packing) = (&solver.rules, Packing::new(&solver.rules));
    let counter = Counter {
        solver,
        order,
        packing,
        progress,
    };
    let free = packing.pack(&rules.rest(order).expect("the order is drawn from the deck"));
    let first = vec![Group {
        left: Left { free, matched: 0 },
        masks: vec![(rules.first_mask(), 1u64)],
    }];
    let heap = orders::how_many(rules, 1).bits() as usize / 4 + BLOCK_OVERHEAD;
    let mut undealt = rules.cards();
    let layer = counter.deal::<_, u64>(first, &mut undealt, 0)?;
    let layer = counter.deal::<_, u128>(layer, &mut undealt, 0)?;
    let layer = counter.deal::<_, BigUint>(layer, &mut undealt, heap)?;
    // A landing still pending would be off the end, so only winning decks remain.
    let tallies = layer.into_iter().flat_map(|group| group.masks);
    Ok(tallies.map(|(_, tally)| tally).sum())
}

/// A number of beginnings. Tallies are kept in the narrowest type that is safe.
trait Tally: Default + for<'a> AddAssign<&'a Self> + CheckedAdd + Send + Sync {}

impl Tally for u64 {}
impl Tally for u128 {}
impl Tally for BigUint {}

/// The cards not yet dealt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Left {
    /// Those still to insert.
    free: Stock,
    /// How many of the opponent's are dealt.
    matched: usize,
}

/// The beginnings that leave the same cards: how many there are with each mask.
struct Group<T> {
    left: Left,
    masks: Vec<(u64, T)>,
}

impl<T> Group<T> {
    /// The memory of a group of this many masks, if each tally holds `heap` more outside itself.
    fn bytes(masks: usize, heap: usize) -> usize {
        // While a layer is built, a group's header has its list of edges and spare room beside it.
        3 * size_of::<Self>() + BLOCK_OVERHEAD + masks * (size_of::<(u64, T)>() + heap)
    }
}

/// Dealing `card` after the beginnings of group `from`.
struct Edge {
    to: Left,
    from: usize,
    card: u8,
}

struct Counter<'a> {
    solver: &'a Solver,
    order: &'a [u8],
    packing: Packing,
    progress: Option<&'a Control>,
}

impl Counter<'_> {
    /// Widens the tallies to `T`, and deals cards for as long as they cannot overflow. A group
    /// draws on each earlier group at most once, so no new tally passes the sum of the old ones.
    fn deal<Narrow, T: Tally + From<Narrow>>(
        &self,
        layer: Vec<Group<Narrow>>,
        undealt: &mut usize,
        heap: usize,
    ) -> Result<Vec<Group<T>>, Stop> {
        let bytes = |group: &Group<Narrow>| Group::<T>::bytes(group.masks.len(), heap);
        self.solver.budget.allow(layer.iter().map(bytes).sum())?;
        let (narrow, mut layer) = (layer, Vec::new());
        memory::reserve_exact(&mut layer, narrow.len())?;
        for group in narrow {
            memory::claim(bytes(&group))?;
            let masks = group.masks.into_iter().map(|(m, n)| (m, T::from(n)));
            layer.push(Group {
                left: group.left,
                masks: masks.collect(),
            });
        }
        while *undealt > 0 {
            let mut masks = layer.iter().flat_map(|group| &group.masks);
            let add = |sum: T, (_, tally): &(u64, T)| sum.checked_add(tally);
            // A tally that grows on the heap has no limit.
            if heap == 0 && masks.try_fold(T::default(), add).is_none() {
                break;
            }
            *undealt -= 1;
            layer = self.next_layer(&layer, *undealt, heap)?;
        }
        Ok(layer)
    }

    fn next_layer<T: Tally>(
        &self,
        layer: &[Group<T>],
        after: usize,
        heap: usize,
    ) -> Result<Vec<Group<T>>, Stop> {
        let (rules, budget) = (&self.solver.rules, self.solver.budget);
        let bytes = |masks| Group::<T>::bytes(masks, heap);
        let held: usize = layer.iter().map(|group| bytes(group.masks.len())).sum();
        let edges = self.edges(layer, held)?;
        let used = AtomicUsize::new(held + size_of_val(&edges[..]));
        if let Some(progress) = self.progress {
            let cards = rules.cards();
            let stage = format!("counting: card {} of {cards}", cards - after);
            progress.begin(stage, edges.len() as u64);
        }

        let gather = |sums: &mut Map<u64, T>, (group, edges): (&mut Group<T>, &[Edge])| {
            self.solver.control.proceed()?;
            // Copies stay in registers.
            let (rules, after) = (*rules, after);
            for &Edge { from, card, .. } in edges {
                for (mask, tally) in &layer[from].masks {
                    if let Some(next) = rules.deal(*mask, card, after) {
                        memory::reserve_entry(sums)?;
                        *sums.entry(next).or_default() += tally;
                    }
                }
            }
            // The group is counted once more for each thread's table of sums.
            let size = bytes(sums.len());
            let scratch = 2 * size * rayon::current_num_threads();
            budget.allow(used.fetch_add(size, Relaxed) + scratch)?;
            memory::claim(size)?;
            self.progress.inspect(|it| it.advance(edges.len() as u64));
            memory::reserve_exact(&mut group.masks, sums.len())?;
            group.masks.extend(sums.drain());
            Ok::<_, Stop>(())
        };
        // Collecting in parallel would grow lists that cannot fail gracefully, so each group has
        // its place beforehand.
        let mut targets = Vec::new();
        for edges in edges.chunk_by(|a, b| a.to == b.to) {
            memory::push(&mut targets, edges)?;
        }
        let mut groups = Vec::new();
        memory::reserve_exact(&mut groups, targets.len())?;
        groups.extend(targets.iter().map(|edges| Group {
            left: edges[0].to,
            masks: Vec::new(),
        }));
        (groups.par_iter_mut().zip(targets)).try_for_each_init(Map::default, gather)?;
        groups.retain(|group| !group.masks.is_empty());
        Ok(groups)
    }

    /// Every way to deal one more card, sorted by the cards that it leaves.
    fn edges<T>(&self, layer: &[Group<T>], held: usize) -> Result<Vec<Edge>, Stop> {
        let moves = |group: &Group<T>| self.moves(group.left);
        let size: usize = layer.iter().map(|group| moves(group).count()).sum();
        self.solver.budget.allow(held + size * size_of::<Edge>())?;
        let mut edges = Vec::new();
        memory::reserve_exact(&mut edges, size)?;
        for (from, group) in layer.iter().enumerate() {
            self.solver.control.proceed()?;
            edges.extend(moves(group).map(|(card, to)| Edge { to, from, card }));
        }
        edges.par_sort_unstable_by_key(|edge| edge.to);
        Ok(edges)
    }

    fn moves(&self, left: Left) -> impl Iterator<Item = (u8, Left)> {
        let Left { free, matched } = left;
        let theirs = self.order.get(matched).copied();
        let take = Left {
            free,
            matched: matched + 1,
        };
        let insertions = (self.packing.draws(free))
            .filter(move |&(card, _)| Some(card) != theirs)
            .map(move |(card, free)| (card, Left { free, matched }));
        insertions.chain(theirs.map(|card| (card, take)))
    }
}
