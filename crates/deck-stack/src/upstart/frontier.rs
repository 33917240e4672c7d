//! All the states that you can be in after the opponent's first few cards.
//!
//! You see the whole order before you insert, so an order is winnable if any one line of play
//! wins. Carrying every state along at once leaves the opponent as the only one who branches.

use super::game::Game;
use super::minimal::Sieve;
use super::sides::{Hand, Sides};
use crate::rules::low_bits;

/// The states worth keeping just before the opponent's next card, by falling row and rising mask.
#[derive(Clone, Default)]
pub(super) struct Frontier {
    pub states: Vec<u32>,
}

/// Working space for building frontiers.
#[derive(Default)]
pub(super) struct Scratch {
    masks: Vec<u32>,
    /// For each row, the masks that insertions have led to.
    inserted: Vec<Vec<u32>>,
    sieve: Sieve,
}

impl Frontier {
    /// The states before the opponent's first card.
    pub fn first(sides: &Sides) -> Self {
        let mut first = Self::default();
        let state = std::iter::once(sides.first_state() as u32);
        first.spread(sides, state, sides.full_hand(), &mut Scratch::default());
        first
    }

    /// Becomes the frontier that follows `before` when the opponent plays `card`, keeping `hand`.
    pub fn follow(
        &mut self,
        sides: &Sides,
        before: &Self,
        (card, hand): (u8, Hand),
        scratch: &mut Scratch,
    ) {
        self.spread(sides, before.dealt(sides, card, hand), hand, scratch);
    }

    /// Whether playing `card` lets some state win against every order of `hand`.
    pub fn wins_after(&self, game: &Game, (card, hand): (u8, Hand)) -> bool {
        let allowances = game.allowances(hand);
        (self.dealt(&game.sides, card, hand)).any(|state| allowances[state as usize] > hand.cost)
    }

    /// The states once `card` is dealt, less those in which a start runs off the end.
    fn dealt(&self, sides: &Sides, card: u8, hand: Hand) -> impl Iterator<Item = u32> {
        let width = sides.rules.width();
        let mask_bits = low_bits(width) as u32;
        self.states.iter().filter_map(move |&state| {
            let after = hand.cards + sides.rows[state as usize >> width].cards;
            let mask = sides.rules.deal((state & mask_bits).into(), card, after)?;
            Some(state & !mask_bits | mask as u32)
        })
    }

    /// Becomes `seeds`, which come by falling row, and all that insertions lead to from them.
    fn spread(
        &mut self,
        sides: &Sides,
        seeds: impl Iterator<Item = u32>,
        hand: Hand,
        scratch: &mut Scratch,
    ) {
        let Scratch {
            masks,
            inserted,
            sieve,
        } = scratch;
        let width = sides.rules.width();
        let mut seeds = seeds.peekable();
        inserted.resize_with(sides.rows.len(), Vec::new);
        self.states.clear();
        for (index, row) in sides.rows.iter().enumerate().rev() {
            let base = (index << width) as u32;
            masks.clear();
            masks.append(&mut inserted[index]);
            while let Some(state) = seeds.next_if(|&state| state >= base) {
                masks.push(state - base);
            }
            if !row.has_ace {
                // Only an ace can end a start's play well.
                masks.retain(|&mask| mask == 0);
            }
            // With the same cards in hand, whatever wins for more landings wins for fewer.
            sieve.keep_minimal(masks, width);
            self.states.extend(masks.iter().map(|mask| base | mask));
            for &(card, to) in &row.insertions {
                let after = hand.cards + row.cards - 1;
                let deal = |&mask: &u32| sides.rules.deal(mask.into(), card, after);
                inserted[to].extend(masks.iter().filter_map(deal).map(|mask| mask as u32));
            }
        }
    }
}
