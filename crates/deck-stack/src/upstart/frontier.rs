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

    /// Becomes the frontier that follows `before` when the opponent plays a card, keeping a hand.
    pub fn follow(
        &mut self,
        sides: &Sides,
        before: &Self,
        play: (u8, Hand),
        scratch: &mut Scratch,
    ) {
        let seeds = before.dealt(sides, play).map(|(_, after)| after);
        self.spread(sides, seeds, play.1, scratch);
    }

    /// Whether the opponent's play lets some state win against every order of the hand that is left.
    pub fn wins_after(&self, game: &Game, play: (u8, Hand)) -> bool {
        self.winner(game, play).is_some()
    }

    /// The first such state.
    pub fn winner(&self, game: &Game, play @ (_, hand): (u8, Hand)) -> Option<u32> {
        let allowances = game.allowances(hand);
        let wins = |&(_, after): &(u32, u32)| allowances[after as usize] > hand.cost;
        Some(self.dealt(&game.sides, play).find(wins)?.0)
    }

    /// Each state, and what it becomes once `card` is dealt, unless a start then runs off the end.
    pub fn dealt(
        &self,
        sides: &Sides,
        (card, hand): (u8, Hand),
    ) -> impl Iterator<Item = (u32, u32)> {
        let width = sides.rules.width();
        let mask_bits = low_bits(width) as u32;
        self.states.iter().filter_map(move |&state| {
            let after = hand.cards + sides.rows[state as usize >> width].cards;
            let mask = sides.rules.deal((state & mask_bits).into(), card, after)?;
            Some((state, state & !mask_bits | mask as u32))
        })
    }

    /// A low card and one of these states, which inserting that card turns into `state`.
    pub fn before_insertion(&self, sides: &Sides, hand: Hand, state: u32) -> Option<(u8, u32)> {
        let width = sides.rules.width();
        let split = |state: u32| (state as usize >> width, u64::from(state) & low_bits(width));
        let (row, mask) = split(state);
        let after = hand.cards + sides.rows[row].cards;
        let mut higher = self.states.iter().take_while(|&&it| split(it).0 > row);
        higher.find_map(|&before| {
            let (from, old) = split(before);
            let &(card, _) = sides.rows[from].insertions.iter().find(|it| it.1 == row)?;
            (sides.rules.deal(old, card, after) == Some(mask)).then_some((card, before))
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
        let (masks, inserted) = (&mut scratch.masks, &mut scratch.inserted);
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
            scratch.sieve.keep_minimal(masks, width);
            self.states.extend(masks.iter().map(|mask| base | mask));
            for &(card, to) in &row.insertions {
                let after = hand.cards + row.cards - 1;
                let deal = |&mask: &u32| sides.rules.deal(mask.into(), card, after);
                inserted[to].extend(masks.iter().filter_map(deal).map(|mask| mask as u32));
            }
        }
    }
}
