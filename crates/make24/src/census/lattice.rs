//! Every multiset of a deck's cards up to a whole hand, numbered in lexicographic order by size.
//!
//! The multisets that extend a given one by a last card are consecutive, so a multiset's number
//! is found with one addition for each card, and no hashing.

use arrayvec::ArrayVec;
use card_core::memory;

use crate::rules::require_hand_size;
use crate::{Deck, Error, limits};

/// A place among the deck's distinct values.
pub(crate) type Rank = u16;

pub(crate) struct Lattice {
    /// The distinct values and their copies, ascending.
    pub groups: Vec<(i64, usize)>,
    pub hand_size: usize,
    /// For each size, the multisets' ranks end to end.
    members: Vec<Vec<Rank>>,
    /// For each multiset below a hand: add a last card's rank to get the longer multiset's number.
    bases: Vec<Vec<usize>>,
}

impl Lattice {
    pub fn new(deck: &Deck) -> Result<Self, Error> {
        require_hand_size(deck.hand_size(), limits::LISTED_HAND)?;
        let hands = deck.distinct_hands();
        if hands > limits::HANDS.into() {
            return Err(Error::TooManyHands(hands));
        }
        let mut lattice = Self {
            groups: deck.groups(),
            hand_size: deck.hand_size(),
            members: vec![Vec::new()],
            bases: Vec::new(),
        };
        for size in 0..deck.hand_size() {
            let (mut members, mut bases) = (Vec::new(), Vec::new());
            for number in 0..lattice.count(size) {
                let ranks = lattice.ranks(size, number);
                let first = ranks.last().map_or(0, |&last| {
                    let used = ranks.iter().filter(|&&rank| rank == last).count();
                    usize::from(last) + usize::from(used == lattice.groups[usize::from(last)].1)
                });
                memory::push(&mut bases, (members.len() / (size + 1)).wrapping_sub(first))?;
                for rank in first..lattice.groups.len() {
                    memory::reserve(&mut members, size + 1)?;
                    members.extend(ranks);
                    members.push(rank as Rank);
                }
            }
            lattice.members.push(members);
            lattice.bases.push(bases);
        }
        Ok(lattice)
    }

    /// How many multisets have this size.
    pub fn count(&self, size: usize) -> usize {
        self.members[size].len().checked_div(size).unwrap_or(1)
    }

    pub fn hands(&self) -> usize {
        self.count(self.hand_size)
    }

    pub fn ranks(&self, size: usize, number: usize) -> &[Rank] {
        &self.members[size][number * size..][..size]
    }

    pub fn cards(&self, size: usize, number: usize) -> Vec<i64> {
        let ranks = self.ranks(size, number).iter();
        ranks.map(|&rank| self.groups[rank as usize].0).collect()
    }

    /// The multiset with one more card, which must be in the deck and no lower than the others.
    #[inline]
    pub fn extend(&self, (size, number): (usize, usize), rank: usize) -> (usize, usize) {
        (size + 1, self.bases[size][number].wrapping_add(rank))
    }

    /// The ways to choose a hand's physical cards.
    pub fn deals(&self, hand: usize) -> u128 {
        let mut ways = 1;
        for equal in self.ranks(self.hand_size, hand).chunk_by(|a, b| a == b) {
            let copies = self.groups[usize::from(equal[0])].1 as u128;
            // Each partial product is a multiple of a binomial, so every division is exact.
            for taken in 0..equal.len() as u128 {
                ways = ways * (copies - taken) / (taken + 1);
            }
        }
        ways
    }

    /// Each way to split a multiset in two, once, as (size, number), the smaller side first.
    pub fn splits(&self, size: usize, number: usize) -> impl Iterator<Item = [(usize, usize); 2]> {
        let mut splits = ArrayVec::<_, { 1 << limits::LISTED_HAND }>::new();
        splits.push([(0, 0); 2]);
        for equal in self.ranks(size, number).chunk_by(|a, b| a == b) {
            let add = |side, copies| (0..copies).fold(side, |s, _| self.extend(s, equal[0].into()));
            for i in 0..splits.len() {
                let [small, large] = splits[i];
                splits[i] = [small, add(large, equal.len())];
                for taken in 1..=equal.len() {
                    splits.push([add(small, taken), add(large, equal.len() - taken)]);
                }
            }
        }
        let once = |[small, large]: &[(usize, usize); 2]| small.0 > 0 && small <= large;
        splits.into_iter().filter(once)
    }
}
