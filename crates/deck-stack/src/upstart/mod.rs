//! The upstarts: the opponent orders the cards of rank d and above, and you insert the rest.
//!
//! One d is settled by the first of these that applies:
//!
//! 1. [`wins_by_tail`]: you hold enough low cards to catch every start at the bottom.
//! 2. [`game`]: you win even an easier game to solve, in which the opponent is stronger.
//! 3. [`refute`]: where the orders are many, a heuristic finds an unwinnable one.
//! 4. [`survey`]: every order is accounted for, with the easier game cutting off won branches.
//!
//! Where the easier game's table would be too large, a few orders can still be completed in turn.

mod certificate;
#[cfg(test)]
mod cost;
mod frontier;
mod game;
mod memo;
mod minimal;
mod refute;
mod sides;
mod survey;
#[cfg(test)]
mod tests;

use card_core::{Control, Stop};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::complete::winning_deck;
use crate::solver::Solver;
use crate::witnesses::trials;
use crate::{Budget, Error, Rules, count, orders};
pub use certificate::{Certificate, certify};
use game::Game;

/// This many orders can be completed in turn within seconds.
const QUICK_ORDERS: u64 = 1_000_000;
/// Up to this many orders, the counterexample is the first in dictionary order.
const FEW_ORDERS: u64 = 1_000_000_000;
/// With more orders than this a survey is a last resort, and a climb is worth its time.
const MANY_ORDERS: u64 = 1_000_000_000_000_000;
/// Completing one order takes about as long as filling this many bytes of the easier game.
const BYTES_PER_ORDER: u64 = 10_000;

/// Whether you always win at one d.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// The opponent's lowest rank.
    pub d: usize,
    /// Whether every order is winnable.
    pub always_wins: bool,
    /// An unwinnable order, if there is one. Among at most a billion orders it is the first in
    /// dictionary order; among more, the first that a fixed sequence of heuristics finds.
    pub counterexample: Option<Vec<u8>>,
    /// The rules played under.
    pub rule: Rules,
}

/// How many of the opponent's orders are unwinnable at one d.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OrderCount {
    /// The opponent's lowest rank.
    pub d: usize,
    /// All the distinct orders.
    #[serde(with = "crate::decimal")]
    pub orders: BigUint,
    /// Those that no insertion wins against.
    #[serde(with = "crate::decimal")]
    pub unwinnable: BigUint,
    /// The rules played under.
    pub rule: Rules,
}

/// The least d at which you always win, or what is known of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Upstart {
    /// The least d. `None` when it is still open, and when it is proved that no d wins.
    pub min_d: Option<usize>,
    /// The least d is proved to lie between these, ends included. One more than the highest
    /// rank stands for "no d wins".
    pub bounds: [usize; 2],
    /// Whether the bounds meet.
    pub proved: bool,
    /// An unwinnable order for the d below the lower bound, as [`decide`] gives it.
    pub counterexample: Option<Vec<u8>>,
    /// Why the bounds do not meet.
    pub stopped: Option<Stop>,
    /// The rules played under.
    pub rule: Rules,
}

/// Proves whether you always win when the opponent orders the cards of rank `d` and above.
pub fn decide(
    rules: &Rules,
    d: usize,
    budget: &Budget,
    control: &Control,
) -> Result<Decision, Error> {
    rules.require_d(d)?;
    let counterexample = Solver::new(rules, budget, control).settle(d)?;
    Ok(Decision {
        d,
        always_wins: counterexample.is_none(),
        counterexample,
        rule: *rules,
    })
}

/// Counts the unwinnable orders of the cards of rank `d` and above.
///
/// From 2^128 orders up this is an [`Error::TooManyOrders`], unless d is 1 or a quick proof shows
/// that all are winnable.
pub fn count_unwinnable(
    rules: &Rules,
    d: usize,
    budget: &Budget,
    control: &Control,
) -> Result<OrderCount, Error> {
    let orders = orders::count_orders(rules, d)?;
    let solver = Solver::new(rules, budget, control);
    let unwinnable = if wins_by_tail(rules, d) {
        BigUint::ZERO
    } else if d == 1 {
        &orders - count(rules, &[], budget, control)?.winning
    } else if solver.prefers_trials(d) {
        let losses =
            trials(solver, d).map(|trial| trial.map(|(_, deck)| u64::from(deck.is_none())));
        losses.sum::<Result<u64, Stop>>()?.into()
    } else {
        let game = Game::solve(&solver, d)?;
        if game.won_outright() {
            BigUint::ZERO
        } else if orders > u128::MAX.into() {
            let max = u128::MAX;
            return Err(Error::TooManyOrders { d, orders, max });
        } else {
            survey::count_unwinnable(&solver, &game)?.into()
        }
    };
    Ok(OrderCount {
        d,
        orders,
        unwinnable,
        rule: *rules,
    })
}

/// Proves the least d at which you always win. If it is stopped, it returns the bounds proved so
/// far.
pub fn upstart(rules: &Rules, budget: &Budget, control: &Control) -> Upstart {
    let mut known = Known::at_first(rules);
    if let Some(d) = (1..known.high).find(|&d| wins_by_tail(rules, d)) {
        known.record(d, None);
    }
    let outcome = Solver::new(rules, budget, control).narrow(&mut known);
    known.result(rules, outcome.err())
}

/// With two copies or more, low cards in descending order all lead to the last ace. If there are
/// as many of them as the highest rank, no high card can jump over them all, so putting them at
/// the bottom wins against any order.
fn wins_by_tail(rules: &Rules, d: usize) -> bool {
    rules.copies() >= 2 && (d - 1) * rules.copies() >= rules.ranks()
}

/// Bounds on the least d. A win at d is a win at every higher d, where you could put the cards
/// that you gain just where the opponent might have, so one verdict moves a bound.
struct Known {
    low: usize,
    high: usize,
    counterexample: Option<Vec<u8>>,
}

impl Known {
    fn at_first(rules: &Rules) -> Self {
        Self {
            low: 1,
            high: rules.ranks() + 1,
            counterexample: None,
        }
    }

    fn result(self, rules: &Rules, stopped: Option<Stop>) -> Upstart {
        let proved = self.low == self.high;
        Upstart {
            min_d: (proved && self.low <= rules.ranks()).then_some(self.low),
            bounds: [self.low, self.high],
            proved,
            counterexample: self.counterexample,
            stopped: stopped.filter(|_| !proved),
            rule: *rules,
        }
    }

    fn record(&mut self, d: usize, counterexample: Option<Vec<u8>>) {
        match counterexample {
            Some(_) => (self.low, self.counterexample) = (d + 1, counterexample),
            None => self.high = d,
        }
    }
}

/// A step's result, or `None` if it ran out of memory, which need not end the steps after it.
fn unless_too_large<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::MemoryLimit | Stop::OutOfMemory) => Ok(None),
        other => other.map(Some),
    }
}

enum Quick {
    /// The unwinnable order, or `None` if there is none.
    Settled(Option<Vec<u8>>),
    /// Only a climb or a survey can tell.
    Open(Game),
}

impl Solver {
    /// Takes the cheap steps first, so that a run that is cut short has good bounds for its time.
    fn narrow(&self, known: &mut Known) -> Result<(), Stop> {
        let ranks = self.rules.ranks();
        if known.high > ranks {
            // At the highest rank the opponent has one order, which every deck holds.
            known.record(ranks, self.first_if_unwinnable(ranks)?);
        }
        let open = unless_too_large(self.raise(known))?.flatten();
        // Wins get harder to prove as d falls. A d that does not fit in memory is passed over, as
        // a lower one has a smaller table.
        let mut outcome = Ok(());
        for d in (known.low..known.high).rev() {
            let verdict = if open == Some(d) {
                Game::solve(self, d).and_then(|game| survey::first_unwinnable(self, &game))
            } else {
                self.settle(d)
            };
            match verdict {
                Ok(verdict) => known.record(d, verdict),
                Err(stop @ (Stop::MemoryLimit | Stop::OutOfMemory)) => outcome = Err(stop),
                Err(stop) => return Err(stop),
            }
            if known.low > d {
                break;
            }
        }
        outcome
    }

    /// Raises the lower bound until the bounds meet, or to a d that needs a survey, which it returns.
    fn raise(&self, known: &mut Known) -> Result<Option<usize>, Stop> {
        let mut capped = false;
        while known.low < known.high {
            let d = known.low;
            if let Quick::Settled(verdict) = self.quickly(d)? {
                known.record(d, verdict);
                continue;
            }
            if !std::mem::replace(&mut capped, true) {
                unless_too_large(self.cap(known))?;
            }
            match self.climb(d)? {
                None => return Ok(Some(d)),
                found => known.record(d, found),
            }
        }
        Ok(None)
    }

    /// Lowers the upper bound to the first d above the lower one at which the easier game is won.
    fn cap(&self, known: &mut Known) -> Result<(), Stop> {
        for d in known.low + 1..known.high {
            if Game::solve(self, d)?.won_outright() {
                known.record(d, None);
                break;
            }
        }
        Ok(())
    }

    /// Everything short of a climb, or a survey over many orders.
    fn quickly(&self, d: usize) -> Result<Quick, Stop> {
        if wins_by_tail(&self.rules, d) {
            return Ok(Quick::Settled(None));
        }
        let guess = if self.is_few(d) {
            self.first_if_unwinnable(d)?
        } else {
            refute::guess(self, d)?
        };
        if guess.is_some() {
            return Ok(Quick::Settled(guess));
        }
        if self.prefers_trials(d) {
            let loss = trials(self.clone(), d).find(|trial| !matches!(trial, Ok((_, Some(_)))));
            return Ok(Quick::Settled(loss.transpose()?.map(|(order, _)| order)));
        }
        let game = Game::solve(self, d)?;
        Ok(if game.won_outright() {
            Quick::Settled(None)
        } else if self.is_few(d) {
            Quick::Settled(survey::first_unwinnable(self, &game)?)
        } else {
            match refute::beam(self, &game)? {
                None => Quick::Open(game),
                found => Quick::Settled(found),
            }
        })
    }

    /// The unwinnable order, if there is one.
    fn settle(&self, d: usize) -> Result<Option<Vec<u8>>, Stop> {
        match self.quickly(d)? {
            Quick::Settled(counterexample) => Ok(counterexample),
            Quick::Open(game) => match self.within(game.spare(&self.budget)).climb(d)? {
                None => survey::first_unwinnable(self, &game),
                found => Ok(found),
            },
        }
    }

    /// The slowest heuristic, where it is worth its time.
    fn climb(&self, d: usize) -> Result<Option<Vec<u8>>, Stop> {
        if orders::how_many_capped(&self.rules, d) <= MANY_ORDERS {
            return Ok(None);
        }
        refute::climb(self, d)
    }

    /// The ascending order, if it is unwinnable.
    fn first_if_unwinnable(&self, d: usize) -> Result<Option<Vec<u8>>, Stop> {
        let order = orders::first(&self.rules, d);
        let deck = winning_deck(self, &order, None)?;
        Ok(deck.is_none().then_some(order))
    }

    fn is_few(&self, d: usize) -> bool {
        orders::how_many_capped(&self.rules, d) <= FEW_ORDERS
    }

    /// Whether to complete the orders in turn: the easier game would not fit, or take longer.
    fn prefers_trials(&self, d: usize) -> bool {
        let orders = orders::how_many_capped(&self.rules, d);
        let mut room = self.budget.memory();
        if orders > QUICK_ORDERS {
            // A tight budget should stop the work, not turn seconds of it into hours.
            room = room.max(Budget::default().memory());
        }
        let too_large = |bytes: usize| bytes as u64 > room.min(orders * BYTES_PER_ORDER);
        self.is_few(d) && Game::bytes(&self.rules, d).is_none_or(too_large)
    }
}
