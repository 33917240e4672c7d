//! Counting additive squares on cards that lie close together: every block length in one vector of bytes.
//!
//! With running sums `s`, block length `h` bars the next sum `2 s[n+1-h] - s[n+1-2h]`. A node keeps
//! the sums in the orders that this needs, modulo 256. That is exact while two blocks cannot differ by
//! 256; longer sequences go to the general engine. Cards are counted from the lowest, which changes
//! no slap when blocks have equal lengths.

use super::base::{Ending, Engine, Slice};
use super::dive::Prefixes;
use crate::simd::{Lanes, Vectorized};
use crate::tally::Tally;
use crate::units::{Family, Space, Unit};
use crate::{Error, Simd};

const WIDTH: usize = 32;
/// Nodes expanded together: one for each bit of a word.
const BATCH: usize = 64;
const BATCHES_BETWEEN_LOOKS: usize = 2048;
/// With fewer block lengths than this, nearly all the work would fall to the general engine.
const FEWEST_LENGTHS: usize = 8;

/// A sequence of `n` cards.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Node {
    /// `s[n], s[n-1], s[n-2], ...`
    all: [u8; WIDTH],
    /// `s[n], s[n-2], s[n-4], ...`
    even: [u8; WIDTH],
    /// `s[n-1], s[n-3], s[n-5], ...`
    odd: [u8; WIDTH],
}

impl Node {
    #[inline(always)]
    fn play(&self, card: u8, child: &mut Self) {
        let sum = self.all[0].wrapping_add(card);
        child.all[1..].copy_from_slice(&self.all[..WIDTH - 1]);
        child.even[1..].copy_from_slice(&self.odd[..WIDTH - 1]);
        (child.all[0], child.even[0], child.odd) = (sum, sum, self.even);
    }

    /// The card that each block length bars, or 255 where `unused` is set.
    #[inline(always)]
    fn barred(&self, unused: &[u8; WIDTH]) -> [u8; WIDTH] {
        let mut barred = *unused;
        for (i, card) in barred.iter_mut().enumerate() {
            let sum = self.all[i].wrapping_mul(2).wrapping_sub(self.odd[i]);
            *card |= sum.wrapping_sub(self.all[0]);
        }
        barred
    }

    fn symbols(&self, length: usize, cards: &[u8]) -> Vec<u8> {
        let sum = |back: usize| [&self.even, &self.odd][back % 2][back / 2];
        let symbol = |back| {
            let card = sum(back).wrapping_sub(sum(back + 1));
            cards.partition_point(|&other| other <= card) as u8
        };
        (0..length).rev().map(symbol).collect()
    }
}

/// The waiting nodes of one length.
struct Level {
    len: usize,
    nodes: Vec<Node>,
}

impl Level {
    /// Takes up to a batch off the top.
    #[inline(always)]
    fn take(&mut self) -> &[Node] {
        let batch = &self.nodes[self.len.saturating_sub(BATCH)..self.len];
        self.len -= batch.len();
        batch
    }
}

pub(super) struct Squares<'a> {
    simd: Simd,
    cards: Vec<u8>,
    min_block: usize,
    /// Nodes of this length go to the general engine.
    deepest: usize,
    levels: Vec<Level>,
    /// Scratch: the cards that some nodes bar.
    barred: [[u8; WIDTH]; BATCH],
    batches: usize,
    general: Prefixes<'a>,
}

impl<'a> Squares<'a> {
    pub fn new(space: &'a Space, simd: Simd) -> Option<Self> {
        let rules = &space.rules;
        let is_additive = rules.equal_length() && !rules.abelian() && rules.modulus().is_none();
        let cards = rules
            .heights(255)
            .filter(|_| is_additive && rules.blocks() == 2)?;
        let lengths = 255 / usize::from(*cards.last()?).max(1);
        let deepest = (2 * lengths).min(2 * WIDTH - 1).min(space.cut);
        let level = |_| Level {
            len: 0,
            nodes: vec![Node::default(); BATCH * (cards.len() + 1)],
        };
        (lengths >= FEWEST_LENGTHS).then(|| Self {
            simd,
            levels: (0..=deepest).map(level).collect(),
            barred: [[0; WIDTH]; BATCH],
            batches: 0,
            cards: cards.clone(),
            min_block: rules.min_block(),
            deepest,
            general: Prefixes::new(space, simd, false),
        })
    }

    /// Starts on a unit. Returns false if the slice ran out.
    fn plant(&mut self, unit: &Unit, tally: &mut Tally, slice: &Slice) -> bool {
        if !unit.is_whole_tree() || unit.path.len() > self.deepest {
            return self.general.finish(unit, tally, slice);
        }
        let level = &mut self.levels[unit.path.len()];
        let node = &mut level.nodes[level.len];
        *node = Node::default();
        for &symbol in &unit.path {
            node.clone().play(self.cards[usize::from(symbol) - 1], node);
        }
        level.len += 1;
        let (simd, length) = (self.simd, unit.path.len());
        simd.run(Descend(self, length, BATCH, tally, slice))
    }

    /// Tallies a batch of nodes of one length, and makes their children.
    #[inline(always)]
    fn expand(&mut self, length: usize, tally: &mut Tally) {
        let (upper, lower) = self.levels.split_at_mut(length + 1);
        let (batch, next) = (upper[length].take(), &mut lower[0]);
        tally.nodes += batch.len() as u64;
        tally.add_count(length, batch.len() as u64);

        let mut unused = [255; WIDTH];
        let lengths = length.div_ceil(2);
        unused[lengths.min(self.min_block - 1)..lengths].fill(0);
        let mut children = next.nodes[next.len..].iter_mut();
        for (barred, node) in self.barred.iter_mut().zip(batch) {
            *barred = node.barred(&unused);
        }
        for &card in &self.cards {
            let mut legal = 0_u64;
            for barred in self.barred[..batch.len()].iter().rev() {
                let mut slaps = false;
                for &other in barred {
                    slaps |= other == card;
                }
                legal = 2 * legal + u64::from(!slaps);
            }
            next.len += legal.count_ones() as usize;
            while legal != 0 {
                let child = children.next().expect("a level has room for the children");
                batch[legal.trailing_zeros() as usize].play(card, child);
                legal &= legal - 1;
            }
        }
    }

    /// Gives the longest nodes to the general engine. Returns false if the slice ran out.
    fn hand_over(&mut self, tally: &mut Tally, slice: &Slice) -> bool {
        self.levels[self.deepest].take().iter().all(|node| {
            let mut unit = Unit::root(Family::Main);
            unit.path = node.symbols(self.deepest, &self.cards);
            self.general.finish(&unit, tally, slice)
        })
    }
}

/// Expands the nodes of one length while at least so many wait, and each full batch that they lead to.
struct Descend<'a, 'b>(
    &'b mut Squares<'a>,
    usize,
    usize,
    &'b mut Tally,
    &'b Slice<'b>,
);

impl Vectorized for Descend<'_, '_> {
    /// False if the slice ran out.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self(engine, first, least, tally, slice) = self;
        let mut length = first;
        loop {
            while length > first && engine.levels[length].len < BATCH {
                length -= 1;
            }
            if engine.levels[length].len < least {
                return true;
            } else if length < engine.deepest {
                engine.expand(length, tally);
                length += 1;
            } else if !engine.hand_over(tally, slice) {
                return false;
            }
            engine.batches += 1;
            if engine.batches.is_multiple_of(BATCHES_BETWEEN_LOOKS) && slice.is_over(tally) {
                return false;
            }
        }
    }
}

impl Engine for Squares<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        self.levels.iter_mut().for_each(|level| level.len = 0);
        let finished = units.iter().all(|unit| self.plant(unit, tally, slice))
            && (0..=self.deepest).all(|at| self.simd.run(Descend(self, at, 1, tally, slice)));
        Ok(Ending::finished_if(finished))
    }
}
