//! The cards that hands are dealt from.

use serde::Serialize;

use crate::rules::{ascending, require_cards, require_hand_size};
use crate::{Error, limits};

/// A deck of cards, and how many of them make a hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Deck {
    cards: Vec<i64>,
    hand_size: usize,
}

impl Deck {
    /// A deck of these cards, in any order.
    pub fn new(cards: &[i64], hand_size: usize) -> Result<Self, Error> {
        require_hand_size(hand_size, limits::HAND)?;
        require_cards(cards)?;
        match cards.len() {
            cards if cards > limits::DECK => Err(Error::DeckTooLarge(cards)),
            cards if cards < hand_size => Err(Error::DeckTooSmall { cards, hand_size }),
            _ => Ok(Self::sorted(cards.iter().copied(), hand_size)),
        }
    }

    fn sorted(cards: impl Iterator<Item = i64>, hand_size: usize) -> Self {
        let cards = ascending(&Vec::from_iter(cards));
        Self { cards, hand_size }
    }

    /// 1 to 10 four times, with hands of four.
    pub fn pips() -> Self {
        Self::sorted((1..=10).flat_map(|card| [card; 4]), 4)
    }

    /// 52 cards with the royals worth 10, with hands of four.
    pub fn tens() -> Self {
        Self::sorted((1..=13).flat_map(|card| [card.min(10); 4]), 4)
    }

    /// 1 to 13 four times, with hands of four.
    pub fn standard() -> Self {
        Self::sorted((1..=13).flat_map(|card| [card; 4]), 4)
    }

    /// Countdown's tiles: 1 to 10 twice and 25, 50, 75 and 100, with hands of six.
    pub fn countdown() -> Self {
        Self::sorted((1..=10).chain(1..=10).chain([25, 50, 75, 100]), 6)
    }

    /// The same cards with another size of hand.
    pub fn with_hand_size(self, hand_size: usize) -> Result<Self, Error> {
        Self::new(&self.cards, hand_size)
    }

    /// The cards, ascending.
    pub fn cards(&self) -> &[i64] {
        &self.cards
    }

    /// How many cards make a hand.
    pub fn hand_size(&self) -> usize {
        self.hand_size
    }

    /// Each distinct value with its number of copies, ascending.
    pub(crate) fn groups(&self) -> Vec<(i64, usize)> {
        let groups = self.cards.chunk_by(i64::eq);
        groups.map(|group| (group[0], group.len())).collect()
    }

    /// The number of distinct hands. It is at most C(10000, 9), which is below 2^102.
    pub(crate) fn distinct_hands(&self) -> u128 {
        let mut by_size = vec![0; self.hand_size + 1];
        by_size[0] = 1;
        for (_, copies) in self.groups() {
            for size in (1..=self.hand_size).rev() {
                by_size[size] = by_size[size.saturating_sub(copies)..=size].iter().sum();
            }
        }
        by_size[self.hand_size]
    }
}
