//! Seeded shuffles: of a deck to stack, of Countdown's tiles, and of the pack for one Kruskal count.

use std::iter::{repeat_n, successors};

use card_core::Problem;
use deck_stack::{Rules, Trick};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

/// The spectator starts on one of this many cards.
const SECRETS: usize = 10;

/// The deck's cards of rank `d` and above, shuffled.
pub fn shuffled(rules: &Rules, d: usize, seed: u64) -> Result<Vec<u8>, Problem> {
    let ranks = rules.ranks();
    if !(1..=ranks).contains(&d) {
        let cause = format!("it must be from 1 to {ranks}, not {d}");
        return Err(Problem::of("d", cause));
    }
    let copies = |rank: usize| repeat_n(rank as u8, rules.copies());
    let mut cards: Vec<u8> = (d..=ranks).flat_map(copies).collect();
    cards.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    Ok(cards)
}

/// A hand of Countdown's tiles, of which as many as possible up to `large` are 25 or more.
pub fn tiles(large: usize, seed: u64) -> Vec<i64> {
    let deck = make24::Deck::countdown();
    let mut tiles = deck.cards().to_vec();
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let (high, low): (Vec<_>, Vec<_>) = tiles.into_iter().partition(|&tile| tile >= 25);
    let hand = high.into_iter().take(large).chain(low);
    hand.take(deck.hand_size()).collect()
}

/// A card of the 52.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Card {
    /// From 1 to 13.
    pub rank: u32,
    /// From 0 to 3.
    pub suit: u32,
    /// How far it sends the count.
    pub value: u32,
}

/// The count from one secret start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Counting {
    /// The start, from 1.
    pub start: usize,
    /// The positions landed on, from 1.
    pub positions: Vec<usize>,
    /// Whether it ends where the magician's count does.
    pub works: bool,
}

/// The Kruskal count on one shuffle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Performance {
    /// The pack, from the top.
    pub cards: Vec<Card>,
    /// The count from each start. The first is also the magician's.
    pub paths: Vec<Counting>,
}

/// Shuffles the pack, and counts through it from every secret start.
pub fn perform(trick: &Trick, seed: u64) -> Performance {
    let card = |place: u32| {
        let (rank, suit) = (place % 13 + 1, place / 13);
        let value = if rank > 10 { trick.faces() } else { rank };
        Card { rank, suit, value }
    };
    let mut cards: Vec<Card> = (0..52).map(card).collect();
    cards.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let hop = |&at: &usize| {
        let next = at.saturating_add(cards[at - 1].value as usize);
        (next <= cards.len()).then_some(next)
    };
    let last = |start| successors(Some(start), hop).last();
    let counting = |start| Counting {
        start,
        positions: successors(Some(start), hop).collect(),
        works: last(start) == last(1),
    };
    let paths = (1..=SECRETS).map(counting).collect();
    Performance { cards, paths }
}
