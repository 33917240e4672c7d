//! An easier game to solve, and a harder one to win: a win in it is a win against every order.
//!
//! It favours the opponent in two ways. You see only the next high card when you decide what to
//! insert before it, and the opponent may choose each card after seeing your earlier moves. And
//! instead of a fixed hand the opponent has a purse: any high card may be played any number of
//! times, at its [price](Sides::cost). Every real order is affordable with a purse of the real
//! hand's cost, so a state that wins against that purse wins against all of the hand's orders.
//!
//! The hand thus shrinks to two numbers, and since a smaller purse is never worse for you, one
//! byte for each state and number of high cards holds the whole solution: the state's *allowance*,
//! the least purse that beats it. 255 stands for that much or more.

use card_core::{Control, Stop, memory};
use rayon::prelude::*;

use super::sides::{Hand, Sides};
use crate::solver::Solver;
use crate::{Budget, Rules};

/// The solved game.
pub(super) struct Game {
    pub sides: Sides,
    /// For each number of high cards to come, each state's allowance.
    pub allowances: Vec<Vec<u8>>,
}

impl Game {
    /// The memory that solving the game takes, if its states can be numbered at all.
    pub fn bytes(rules: &Rules, d: usize) -> Option<usize> {
        let ranks = rules.ranks() - d + 1;
        let states = Sides::states(rules, d)?;
        // A table for each number of cards and, in passing, one for each rank; then the rows'
        // descriptions and the lanes.
        let tables = states.checked_mul(ranks * rules.copies() + 1 + ranks)?;
        let rows = (states >> rules.width()).checked_mul(64 + 32 * d)?;
        let lanes = (rules.ranks() + ranks * 2).checked_mul(1 << (rules.width() - 1))?;
        tables.checked_add(rows)?.checked_add(lanes)
    }

    pub fn solve(solver: &Solver, d: usize) -> Result<Self, Stop> {
        let (rules, control) = (&solver.rules, &solver.control);
        let bytes = Self::bytes(rules, d).ok_or(Stop::MemoryLimit)?;
        solver.budget.allow(bytes)?;
        memory::claim(bytes)?;
        let sides = Sides::new(rules, d);
        let cards = sides.full_hand().cards;
        control.begin(format!("d = {d}: solving the easier game"), cards as u64);
        let sweep = Sweep::new(&sides, control);
        let mut allowances = vec![sweep.before(None, 0)?];
        for to_come in 1..=cards {
            let later = &allowances[to_come - 1];
            let price = |card: u8| {
                let mut table = sweep.before(Some((card, later)), to_come)?;
                let cost = sides.cost(card);
                (table.iter_mut()).for_each(|purse| *purse = purse.saturating_add(cost));
                Ok(table)
            };
            // The opponent picks the card that beats each state most cheaply.
            let cheapest = |mut a: Vec<u8>, b: Vec<u8>| {
                a.iter_mut().zip(b).for_each(|(a, b)| *a = b.min(*a));
                Ok::<_, Stop>(a)
            };
            let tables = (d as u8..=rules.ranks() as u8).into_par_iter().map(price);
            let table = tables.try_reduce_with(cheapest).expect("d is a rank")?;
            allowances.push(table);
            control.advance(1);
        }
        Ok(Self { sides, allowances })
    }

    /// What the game's tables leave of the memory budget.
    pub fn spare(&self, budget: &Budget) -> Budget {
        let held: usize = self.allowances.iter().map(Vec::len).sum();
        budget.with_memory(budget.memory().saturating_sub(held as u64))
    }

    /// Each state's allowance against `hand`. A state whose allowance is above the hand's cost
    /// wins against all its orders. For an empty hand the converse holds too.
    pub fn allowances(&self, hand: Hand) -> &[u8] {
        &self.allowances[hand.cards]
    }

    /// Whether the game is won before the first card, which settles the upstart at this d.
    pub fn won_outright(&self) -> bool {
        let hand = self.sides.full_hand();
        self.allowances(hand)[self.sides.first_state()] > hand.cost
    }
}

/// Computes whole rows at a time, in loops that the compiler turns into vector code.
///
/// Mask `2h` has no landing on the next card and becomes `h`. Mask `2h + 1` has one, and becomes
/// `h` with the card's bit set. A row is therefore two half rows, interleaved.
struct Sweep<'a> {
    sides: &'a Sides,
    control: &'a Control,
    /// For each card from the ace up, and each `h`: all ones if `h` has the card's bit.
    lanes: Vec<Vec<u8>>,
}

impl<'a> Sweep<'a> {
    fn new(sides: &'a Sides, control: &'a Control) -> Self {
        let half = 1usize << (sides.rules.width() - 1);
        let lane = |bit| (0..half).map(|h| (h >> bit & 1) as u8 * u8::MAX).collect();
        Self {
            sides,
            control,
            lanes: (0..sides.rules.ranks()).map(lane).collect(),
        }
    }

    /// The allowances when the next of the `to_come` high cards is known and paid for: you may
    /// deal it, and get the allowance that its table gives, or insert a low card first.
    fn before(&self, next: Option<(u8, &Vec<u8>)>, to_come: usize) -> Result<Vec<u8>, Stop> {
        let size = 1 << self.sides.rules.width();
        let mut table = memory::filled(0, self.sides.rows.len() * size)?;
        let (mut missed, mut landed) = (memory::filled(0, size / 2)?, memory::filled(0, size / 2)?);
        for (index, row) in self.sides.rows.iter().enumerate() {
            self.control.proceed()?;
            let (lower, this) = table.split_at_mut(index * size);
            let Some(after) = (to_come + row.cards).checked_sub(1) else {
                // The deck is dealt, and wins if nothing is pending.
                this[0] = u8::MAX;
                continue;
            };
            missed.fill(0);
            landed.fill(0);
            let theirs = next.map(|(card, later)| (card, &later[index * size..]));
            let yours = (row.insertions.iter()).map(|&(card, to)| (card, &lower[to * size..]));
            for (card, then) in yours.chain(theirs) {
                raise(&mut missed, then);
                if self.sides.rules.wins_on(card, after) {
                    raise(&mut landed, then);
                } else {
                    self.raise_moved(&mut landed, then, card);
                }
            }
            for (pair, (&even, &odd)) in this.chunks_exact_mut(2).zip(missed.iter().zip(&landed)) {
                (pair[0], pair[1]) = (even, odd);
            }
        }
        Ok(table)
    }

    /// Raises each `best[h]` to `then[h | bit]`, for the card's bit.
    fn raise_moved(&self, best: &mut [u8], then: &[u8], card: u8) {
        let choices = then.iter().zip(&then[1 << (card - 1)..]);
        let lanes = &self.lanes[usize::from(card - 1)];
        for ((best, has_bit), (same, moved)) in best.iter_mut().zip(lanes).zip(choices) {
            *best = (same & has_bit | moved & !has_bit).max(*best);
        }
    }
}

fn raise(best: &mut [u8], then: &[u8]) {
    for (best, &then) in best.iter_mut().zip(then) {
        *best = then.max(*best);
    }
}
