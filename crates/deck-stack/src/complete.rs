//! Completing an order by building the deck from the bottom up.
//!
//! Call a position *good* when play from it wins. A card placed on top of a pile is good exactly
//! when it wins on the spot or points at a good position, so all that matters about a pile is the
//! cards it leaves and which of its top positions are good.
//!
//! Winning decks are usually plentiful, so each layer keeps only its most promising piles. When
//! that finds no deck the build runs again, wider. A run that dropped nothing has proved that
//! there is none.

use std::cmp::Reverse;

use card_core::{Control, Stop, memory};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::low_bits;
use crate::solver::Solver;
use crate::stock::{Packing, Stock};
use crate::{Budget, Error, Goal, Rules};

/// How much wider each run is than the last.
const WIDENING: usize = 8;
/// A pile is compared with at most this many rivals, which keeps the work linear.
const RIVALS: usize = 256;
/// The piles handled between two looks at the clock.
const BATCH: usize = 4096;

/// A winning deck around an order, or the proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Completion {
    /// Whether some insertion wins. `false` is proved.
    pub winnable: bool,
    /// A winning deck, if there is one.
    pub deck: Option<Vec<u8>>,
    /// The positions of the inserted cards, from 1; empty if there is no deck. Where equal cards
    /// leave a choice, the earliest are the opponent's.
    pub inserted: Vec<usize>,
    /// The rules played under.
    pub rule: Rules,
}

/// Inserts the rest of the deck around `order` so that every start wins, or proves that this
/// cannot be done. With an empty order it finds any winning deck.
///
/// The deck depends on the rules and the order alone. It is built from the bottom, keeping the
/// best 1, 8, 64, ... piles of each height until one such run succeeds. A pile is better the more
/// winning positions it has on top plus cards left to insert.
pub fn complete(
    rules: &Rules,
    order: &[u8],
    budget: &Budget,
    control: &Control,
) -> Result<Completion, Error> {
    rules.rest(order)?;
    let deck = winning_deck(&Solver::new(rules, budget, control), order, Some(control))?;
    let mut theirs = order.iter().peekable();
    let inserted = (1..)
        .zip(deck.iter().flatten())
        .filter(|(_, card)| theirs.next_if_eq(card).is_none())
        .map(|(position, _)| position)
        .collect();
    Ok(Completion {
        winnable: deck.is_some(),
        deck,
        inserted,
        rule: *rules,
    })
}

/// The deck that [`complete`] finds. A caller that shows its own progress gives no `progress`.
pub(crate) fn winning_deck(
    solver: &Solver,
    order: &[u8],
    progress: Option<&Control>,
) -> Result<Option<Vec<u8>>, Stop> {
    let (rules, packing) = (&solver.rules, Packing::new(&solver.rules));
    let builder = Builder {
        solver,
        order,
        packing,
        free: packing.pack(&rules.rest(order).expect("the order is drawn from the deck")),
        before_ace: order.iter().take_while(|&&card| card != 1).count(),
    };
    let mut width = 1;
    loop {
        solver.control.proceed()?;
        match builder.build(width, progress)? {
            Run::Settled(deck) => return Ok(deck),
            Run::TooNarrow => width *= WIDENING,
        }
        // A layer is indexed by 32 bits.
        u32::try_from(width).map_err(|_| Stop::MemoryLimit)?;
    }
}

/// The bottom of a deck.
#[derive(Clone, Copy)]
struct Pile {
    /// The cards still to insert.
    free: Stock,
    /// Bit `i` is set when the position `i` cards below the top is good.
    good: u64,
    /// How many of the opponent's cards are still to place.
    theirs: u8,
    card: u8,
    /// The pile under the top card, by its place in the layer before.
    under: u32,
}

impl Pile {
    fn left(&self) -> (u8, Stock) {
        (self.theirs, self.free)
    }

    /// Lower is more promising. Among piles of one height, one more of the opponent's cards
    /// placed is one more card left to insert, which is worth about one good position.
    fn merit(&self) -> impl Ord + use<> {
        let shortfall = i32::from(self.theirs) - self.good.count_ones() as i32;
        (
            shortfall,
            Reverse(self.good),
            self.theirs,
            Reverse(self.free),
        )
    }
}

enum Run {
    Settled(Option<Vec<u8>>),
    TooNarrow,
}

struct Builder<'a> {
    solver: &'a Solver,
    order: &'a [u8],
    packing: Packing,
    free: Stock,
    /// How many of the opponent's cards come before the first ace among them.
    before_ace: usize,
}

impl Builder<'_> {
    /// Builds decks upwards, keeping at most `width` piles of each height.
    fn build(&self, width: usize, progress: Option<&Control>) -> Result<Run, Stop> {
        let cards = self.solver.rules.cards();
        progress.inspect(|it| it.begin(format!("building {width} piles wide"), cards as u64));
        let mut layer = vec![Pile {
            free: self.free,
            good: 0,
            theirs: self.order.len() as u8,
            card: 0,
            under: 0,
        }];
        let mut next = Vec::new();
        // The top card and `under` of each pile kept, and where each layer begins among them.
        let mut trail: Vec<(u8, u32)> = Vec::new();
        let mut layers = Vec::with_capacity(cards);
        let mut failure = Run::Settled(None);
        for below in 0..cards {
            let held = size_of::<Pile>() * layer.capacity() + 2 * size_of_val(&trail[..]);
            self.grow(&layer, below, held, &mut next)?;
            self.drop_dominated(&mut next)?;
            if next.len() > width {
                failure = Run::TooNarrow;
                next.select_nth_unstable_by_key(width, Pile::merit);
                next.truncate(width);
            }
            if next.is_empty() {
                return Ok(failure);
            }
            // A total order, so that the answer does not hang on how a library sorts.
            next.sort_unstable_by_key(Pile::merit);
            layers.push(trail.len());
            memory::reserve(&mut trail, next.len())?;
            trail.extend(next.iter().map(|pile| (pile.card, pile.under)));
            layer.clear();
            memory::reserve_exact(&mut layer, next.len())?;
            layer.extend_from_slice(&next);
            progress.inspect(|it| it.advance(1));
        }
        let mut pile = 0;
        let deck = layers.iter().rev().map(|first| {
            let (card, under) = trail[first + pile];
            pile = under as usize;
            card
        });
        Ok(Run::Settled(Some(deck.collect())))
    }

    /// Fills `next` with every useful way to put one card on a pile of `below` cards.
    fn grow(
        &self,
        layer: &[Pile],
        below: usize,
        held: usize,
        next: &mut Vec<Pile>,
    ) -> Result<(), Stop> {
        let (rules, budget) = (&self.solver.rules, self.solver.budget);
        let most = layer.len() * (self.packing.draws(self.free).count() + 1);
        let room = most.max(next.capacity());
        budget.allow(held + room * size_of::<Pile>())?;
        next.clear();
        memory::reserve_exact(next, most)?;
        for (under, pile) in layer.iter().enumerate() {
            if under % BATCH == BATCH - 1 {
                self.solver.control.proceed()?;
            }
            let mut place = |card, free, theirs| {
                let good = rules.wins_on(card, below) || pile.good >> (card - 1) & 1 == 1;
                let pile = Pile {
                    free,
                    good: (pile.good << 1 | u64::from(good)) & low_bits(rules.ranks()),
                    theirs,
                    card,
                    under: under as u32,
                };
                let is_start = rules.cards() - below <= rules.starts();
                if good || (!is_start && self.can_recover(&pile)) {
                    next.push(pile);
                }
            };
            let their_card = self.order[..usize::from(pile.theirs)].last().copied();
            if let Some(card) = their_card {
                place(card, pile.free, pile.theirs - 1);
            }
            // Inserting a copy of the opponent's next card makes no deck that placing it does not.
            for (card, free) in self.packing.draws(pile.free) {
                if Some(card) != their_card {
                    place(card, free, pile.theirs);
                }
            }
        }
        Ok(())
    }

    /// With no good position in reach, only an ace that wins on the spot can make a new one.
    fn can_recover(&self, pile: &Pile) -> bool {
        let has_ace =
            || self.packing.copies(pile.free, 1) > 0 || usize::from(pile.theirs) > self.before_ace;
        pile.good != 0 || (self.solver.rules.goal() == Goal::AnyAce && has_ace())
    }

    /// Of two piles that leave the same cards, one whose good positions are all good in the other
    /// is not needed: whatever wins on top of it wins on top of the other.
    fn drop_dominated(&self, piles: &mut Vec<Pile>) -> Result<(), Stop> {
        let key = |pile: &Pile| {
            let bad = pile.good.count_zeros();
            (pile.left(), bad, pile.good, pile.under, pile.card)
        };
        piles.par_sort_unstable_by_key(key);
        let mut rivals: Vec<u64> = Vec::new();
        let mut kept = 0;
        for i in 0..piles.len() {
            if i % BATCH == BATCH - 1 {
                self.solver.control.proceed()?;
            }
            let pile = piles[i];
            if kept > 0 && piles[kept - 1].left() != pile.left() {
                rivals.clear();
            } else if kept > 0 && piles[kept - 1].good == pile.good {
                continue;
            }
            if rivals.iter().all(|rival| pile.good & !rival != 0) {
                if rivals.len() < RIVALS {
                    rivals.push(pile.good);
                }
                piles[kept] = pile;
                kept += 1;
            }
        }
        piles.truncate(kept);
        Ok(())
    }
}
