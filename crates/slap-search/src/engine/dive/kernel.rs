//! What a depth-first search needs to know of a rule, and the answer that serves every rule.

use crate::chain::{Chain, End};
use crate::simd::Lanes;

/// A sequence that grows at one end. It knows each card by a *slot* from 0 to 63, in the cards' order.
///
/// Nothing is ever taken back: setting the card at some length forgets those from there on.
pub(super) trait Kernel {
    /// Makes `slot` the last card of a sequence of `length` cards.
    fn put(&mut self, length: usize, slot: u8);

    /// Puts a run of cards, of which the first makes the length `from`.
    #[inline(always)]
    fn put_all(&mut self, from: usize, slots: impl ExactSizeIterator<Item = u8>) {
        for (length, slot) in (from..).zip(slots) {
            self.put(length, slot);
        }
    }

    /// Does the work that the children of the first `length` cards share.
    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, _length: usize) {}

    /// Puts a card, whose parent has been prepared, and gives a bit for each slot that can follow.
    fn play(&mut self, length: usize, slot: u8) -> u64;

    /// Roughly the nanoseconds that a card takes at this length.
    fn cost(&self, length: usize) -> usize;
}

/// Its slots are the symbols less one.
impl Kernel for Chain {
    fn put(&mut self, length: usize, slot: u8) {
        self.truncate(length - 1);
        self.push(End::Right, slot + 1);
    }

    fn play(&mut self, length: usize, slot: u8) -> u64 {
        self.put(length, slot);
        self.legal(End::Right).0
    }

    fn cost(&self, _length: usize) -> usize {
        8 * Chain::cost(self)
    }
}
