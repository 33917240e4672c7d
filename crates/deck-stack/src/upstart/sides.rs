//! The two sides of an upstart: your low cards, and the opponent's high ones.
//!
//! Your *state*, part way through a deck, is the low cards that you still hold and the mask of
//! pending landings. It is packed as an index into a table with a row for each holding:
//!
//! ```text
//! | row: the copies held of ranks 1..d, as digits, aces lowest | mask: `width` bits |
//! ```
//!
//! Inserting a card always leads to a lower row.

use crate::stock::{Packing, Stock};
use crate::{Rules, orders};

/// The most that the opponent's cards may cost together, so that allowances fit in a byte.
const MAX_COST: usize = u8::MAX as usize - 1;

/// One holding of low cards.
pub(super) struct Row {
    /// How many cards it has.
    pub cards: usize,
    /// Whether a start could still win: some ace, yours or the opponent's, may be yet to come.
    pub has_ace: bool,
    /// Each card that can be inserted, and the row that it leaves.
    pub insertions: Vec<(u8, usize)>,
}

/// The opponent's cards that are not yet dealt.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub stock: Stock,
    pub cards: usize,
    pub cost: u8,
}

pub(super) struct Sides {
    pub rules: Rules,
    pub d: usize,
    pub rows: Vec<Row>,
    pub packing: Packing,
    /// Ranks up to this one cost nothing.
    free_rank: u8,
}

impl Sides {
    /// How many states there are, if that fits in 32 bits.
    pub fn states(rules: &Rules, d: usize) -> Option<usize> {
        let rows = (rules.copies() as u32 + 1).checked_pow(d as u32 - 1)?;
        let states = rows.checked_mul(1u32.checked_shl(rules.width() as u32)?)?;
        Some(states as usize)
    }

    pub fn new(rules: &Rules, d: usize) -> Self {
        let base = rules.copies() + 1;
        let row = |row: usize| {
            let place = |card: u8| base.pow(u32::from(card) - 1);
            let held = |card: u8| row / place(card) % base;
            Row {
                cards: (1..d as u8).map(held).sum(),
                has_ace: d == 1 || held(1) > 0,
                insertions: (1..d as u8)
                    .filter(|&card| held(card) > 0)
                    .map(|card| (card, row - place(card)))
                    .collect(),
            }
        };
        let total = |free_rank: usize| -> usize {
            (1..=rules.ranks().saturating_sub(free_rank)).sum::<usize>() * rules.copies()
        };
        let mut free_rank = d + 1;
        while total(free_rank) > MAX_COST {
            free_rank += 1;
        }
        Self {
            rules: *rules,
            d,
            rows: (0..base.pow(d as u32 - 1)).map(row).collect(),
            packing: Packing::new(rules),
            free_rank: free_rank as u8,
        }
    }

    /// What a card costs the opponent in the [easier game](super::game). Any prices would be
    /// sound. These ration the long jumps, which are what keeps the starts apart.
    pub fn cost(&self, card: u8) -> u8 {
        card.saturating_sub(self.free_rank)
    }

    /// The opponent's cards before any is dealt.
    pub fn full_hand(&self) -> Hand {
        let cards = orders::first(&self.rules, self.d);
        Hand {
            stock: self.packing.pack(&cards),
            cards: cards.len(),
            cost: cards.iter().map(|&card| self.cost(card)).sum(),
        }
    }

    /// Each card that the opponent can play next, ascending, and the hand that it leaves.
    pub fn plays(&self, hand: Hand) -> impl Iterator<Item = (u8, Hand)> {
        self.packing.draws(hand.stock).map(move |(card, stock)| {
            let (cards, cost) = (hand.cards - 1, hand.cost - self.cost(card));
            (card, Hand { stock, cards, cost })
        })
    }

    /// The cards of a hand, ascending.
    pub fn sorted(&self, hand: Hand) -> Vec<u8> {
        let copies = |(card, _)| vec![card; self.packing.copies(hand.stock, card)];
        self.plays(hand).flat_map(copies).collect()
    }

    /// Your state before the first card.
    pub fn first_state(&self) -> usize {
        (self.rows.len() - 1) << self.rules.width() | self.rules.first_mask() as usize
    }
}
