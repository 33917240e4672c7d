//! What a depth-first search needs to know of a rule, and the answer that serves every rule.

use crate::chain::{Chain, End, Symbols};
use crate::simd::{Lanes, MAX_LANES};

/// A sequence that grows at one end. It knows each card by a *slot* from 0 to 63, in the cards' order.
///
/// Nothing is ever taken back: setting the card at some length forgets those from there on.
pub(super) trait Kernel {
    /// Makes `slot` the last card of a sequence of `length` cards.
    fn put<L: Lanes>(&mut self, length: usize, slot: u8);

    /// Puts a run of cards, of which the first makes the length `from`.
    #[inline(always)]
    fn put_all<L: Lanes>(&mut self, from: usize, slots: impl ExactSizeIterator<Item = u8>) {
        for (length, slot) in (from..).zip(slots) {
            self.put::<L>(length, slot);
        }
    }

    /// Does the work that the children of the first `length` cards share.
    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, _length: usize) {}

    /// Puts a card, whose parent has been prepared, and gives a bit for each slot that can follow.
    fn play<L: Lanes>(&mut self, length: usize, slot: u8) -> u64;

    /// How many cards can follow all the `children` of the first `length` cards, which are prepared.
    #[inline(always)]
    fn grandchildren<L: Lanes>(&mut self, length: usize, children: u64) -> u32 {
        let mut count = 0;
        for symbol in Symbols(children) {
            count += self.play::<L>(length + 1, symbol - 1).count_ones();
        }
        count
    }

    /// Roughly the nanoseconds that a card takes at this length.
    fn cost(&self, length: usize) -> usize;
}

/// The bits of all the lanes together.
#[inline(always)]
pub(super) fn union<L: Lanes>(bits: L) -> u64 {
    let mut lanes = [0; MAX_LANES];
    bits.store_packed(L::packing((1 << L::COUNT) - 1), &mut lanes);
    u64::from(lanes[..L::COUNT].iter().fold(0, |all, lane| all | lane) as u32)
}

/// The kernel for every rule. It takes any slots, so that it can go on from where another stops.
#[derive(Clone)]
pub(super) struct General {
    pub chain: Chain,
    /// Each symbol's slot.
    pub slots: Vec<u8>,
}

impl Kernel for General {
    fn put<L: Lanes>(&mut self, length: usize, slot: u8) {
        let symbol = self.slots.partition_point(|&other| other <= slot);
        self.chain.truncate(length - 1);
        self.chain.push(End::Right, symbol as u8);
    }

    fn play<L: Lanes>(&mut self, length: usize, slot: u8) -> u64 {
        self.put::<L>(length, slot);
        let legal = self.chain.legal(End::Right);
        legal.fold(0, |all, symbol| {
            all | 1 << self.slots[usize::from(symbol) - 1]
        })
    }

    fn cost(&self, _length: usize) -> usize {
        8 * self.chain.cost()
    }
}
