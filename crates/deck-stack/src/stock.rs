//! A multiset of cards in one word, cheap to copy, sort and hash.

use crate::Rules;

/// The copies held of each rank, in fields of equal width with the aces lowest.
///
/// ```text
/// | ... | threes | twos | aces |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stock(pub u128);

/// The width of a [`Stock`]'s fields for one deck.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    bits: u32,
}

impl Packing {
    pub fn new(rules: &Rules) -> Self {
        let bits = rules.copies().ilog2() + 1;
        // The limits on ranks and cards are chosen to make this hold.
        assert!(rules.ranks() as u32 * bits <= u128::BITS);
        Self { bits }
    }

    pub fn pack(self, cards: &[u8]) -> Stock {
        Stock(cards.iter().map(|&card| self.one(card)).sum())
    }

    #[inline]
    fn one(self, card: u8) -> u128 {
        1 << (u32::from(card - 1) * self.bits)
    }

    #[inline]
    pub fn copies(self, stock: Stock, card: u8) -> usize {
        (stock.0 >> (u32::from(card - 1) * self.bits)) as usize & ((1 << self.bits) - 1)
    }

    /// Each way to take one card, ascending: the card, and the stock that is left.
    #[inline]
    pub fn draws(self, stock: Stock) -> impl Iterator<Item = (u8, Stock)> {
        let fields = (u128::BITS - stock.0.leading_zeros()).div_ceil(self.bits);
        (1..=fields as u8)
            .filter(move |&card| self.copies(stock, card) > 0)
            .map(move |card| (card, Stock(stock.0 - self.one(card))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits;

    #[test]
    fn every_allowed_deck_fits() {
        for ranks in 1..=limits::RANKS {
            for copies in 1..=limits::CARDS / ranks {
                let rules = Rules::new(ranks, copies).unwrap();
                let packing = Packing::new(&rules);
                let full = packing.pack(&rules.rest(&[]).unwrap());
                assert_eq!(packing.draws(full).count(), ranks);
                for (card, left) in packing.draws(full) {
                    assert_eq!(packing.copies(left, card), copies - 1);
                }
            }
        }
    }
}
