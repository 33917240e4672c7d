//! The largest sub-decks whose every deal makes the target.
//!
//! Values are decided in ascending order. Each choice lowers the number of copies that every later
//! value may still have, so an unsafe deck is never built. The decks that start at the last value
//! are tried first, then those that start one earlier, and so on: the best size from each start
//! then bounds what the later values can add to any deck (the Russian doll method).

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use card_core::{Control, Stop, memory};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::census::{Lattice, solvable_hands};
use crate::{Deck, Error, Rules, limits};

/// Decks with up to this many distinct values share out their branches among the threads.
const PARALLEL_DEPTH: usize = 3;
/// About a gigabyte of cards, over all the decks that tie.
const MAX_KEPT_CARDS: usize = 1 << 27;

/// The largest sub-decks whose every deal makes the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SafeDecks {
    /// The cards in each, or 0 if no hand makes the target.
    pub size: usize,
    /// The decks in lexicographic order, each ascending.
    pub decks: Vec<Vec<i64>>,
    /// Whether the work finished. If not, the decks are safe, but there may be more or larger.
    pub proved: bool,
    /// Why the work did not finish.
    pub stopped: Option<Stop>,
}

card_core::standing!(SafeDecks: |it| (it.proved, it.stopped));

/// Finds all the largest sub-decks whose every deal makes the target. Each holds at least a hand.
pub fn safe_deck(rules: &Rules, deck: &Deck, control: &Control) -> Result<SafeDecks, Error> {
    let values = deck.groups().len();
    if values > limits::SAFE_DECK_VALUES {
        return Err(Error::TooManyValues(values));
    }
    let lattice = Lattice::new(deck)?;
    let mut grower = Grower {
        solvable: solvable_hands(rules, &lattice, control)?,
        lattice: &lattice,
        control,
        // Fewer cards than a hand are safe as they are.
        best: AtomicUsize::new(lattice.hand_size - 1),
        best_from: vec![0; values + 1],
        decks: Mutex::default(),
    };
    let mut empty = Partial {
        chosen: Vec::new(),
        size: 0,
        started: vec![(0, 0)],
        room: lattice.groups.iter().map(|group| group.1).collect(),
    };
    grower.tighten(&mut empty, 0, 0);
    control.begin("safe decks", values as u64);
    let stopped = (0..values).rev().try_for_each(|first| {
        grower.add(&empty, first)?;
        grower.best_from[first] = grower.best.load(Relaxed);
        control.advance(1);
        Ok(())
    });
    let mut decks = (grower.decks.into_inner()).unwrap_or_else(PoisonError::into_inner);
    decks.sort_unstable();
    Ok(SafeDecks {
        size: decks.first().map_or(0, Vec::len),
        decks,
        proved: stopped.is_ok(),
        stopped: stopped.err(),
    })
}

/// A safe deck that later values may join.
#[derive(Clone)]
struct Partial {
    /// Ranks and their copies.
    chosen: Vec<(usize, usize)>,
    size: usize,
    /// Its multisets that are smaller than a hand, as (size, number).
    started: Vec<(usize, usize)>,
    /// The most copies of each later value that would keep it safe.
    room: Vec<usize>,
}

struct Grower<'a> {
    lattice: &'a Lattice,
    solvable: Vec<bool>,
    control: &'a Control,
    best: AtomicUsize,
    /// No safe deck of the values from this rank on is larger.
    best_from: Vec<usize>,
    decks: Mutex<Vec<Vec<i64>>>,
}

impl Grower<'_> {
    /// Tries every deck that goes on from `partial` with some copies of `rank`.
    fn add(&self, partial: &Partial, rank: usize) -> Result<(), Stop> {
        self.control.proceed()?;
        let (hand_size, room) = (self.lattice.hand_size, partial.room[rank]);
        // Copies past a hand's worth make no new hand, so a largest deck then takes them all.
        let choices = (1..=room).rev().filter(|&n| n < hand_size || n == room);
        for copies in choices {
            if !self.can_tie(partial.size + copies, partial, rank + 1) {
                break;
            }
            let mut next = partial.clone();
            next.chosen.push((rank, copies));
            next.size += copies;
            for &(mut multiset) in &partial.started {
                for _ in 0..copies.min(hand_size - 1 - multiset.0) {
                    multiset = self.lattice.extend(multiset, rank);
                    next.started.push(multiset);
                }
            }
            self.tighten(&mut next, partial.started.len(), rank + 1);
            self.record(&next)?;
            let go_on = |later| match next.room[later] > 0 && self.can_tie(next.size, &next, later)
            {
                true => self.add(&next, later),
                false => Ok(()),
            };
            let mut later = rank + 1..next.room.len();
            if next.chosen.len() <= PARALLEL_DEPTH {
                later.into_par_iter().try_for_each(go_on)?;
            } else {
                later.try_for_each(go_on)?;
            }
        }
        Ok(())
    }

    /// Whether `size` cards could grow to the best size with the values from `first` on. Those
    /// before any rank add at most their room, and the rest at most the best deck among them.
    fn can_tie(&self, mut size: usize, partial: &Partial, first: usize) -> bool {
        let best = self.best.load(Relaxed);
        for rank in first..partial.room.len() {
            if size + self.best_from[rank] < best {
                return false;
            }
            size += partial.room[rank];
        }
        size >= best
    }

    /// Takes away the room for copies that would finish a new multiset as an unsolvable hand.
    fn tighten(&self, partial: &mut Partial, first_new: usize, first_rank: usize) {
        for (rank, room) in partial.room.iter_mut().enumerate().skip(first_rank) {
            for &multiset in &partial.started[first_new..] {
                let missing = self.lattice.hand_size - multiset.0;
                if *room >= missing {
                    let hand = (0..missing).fold(multiset, |m, _| self.lattice.extend(m, rank));
                    if !self.solvable[hand.1] {
                        *room = missing - 1;
                    }
                }
            }
        }
    }

    fn record(&self, partial: &Partial) -> Result<(), Stop> {
        if partial.size < self.best.load(Relaxed).max(self.lattice.hand_size) {
            return Ok(());
        }
        let mut decks = self.decks.lock().unwrap_or_else(PoisonError::into_inner);
        let best = self.best.fetch_max(partial.size, Relaxed);
        if partial.size > best {
            decks.clear();
        }
        if partial.size >= best {
            if decks.len() * partial.size > MAX_KEPT_CARDS {
                return Err(Stop::MemoryLimit);
            }
            let cards = |&(rank, copies): &(usize, usize)| {
                std::iter::repeat_n(self.lattice.groups[rank].0, copies)
            };
            memory::claim(2 * partial.size * size_of::<i64>())?;
            memory::push(&mut decks, partial.chosen.iter().flat_map(cards).collect())?;
        }
        Ok(())
    }
}
