//! The survey: an exact account of the beginnings of the opponent's orders, in dictionary order.
//!
//! A branch is won as soon as one state of its frontier wins the easier game, and lost when its
//! frontier is empty. The first few cards' branches are shared among the threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use card_core::{Control, Stop, memory};
use rayon::prelude::*;

use super::frontier::{Frontier, Scratch};
use super::game::Game;
use super::memo::{Key, Memo};
use super::sides::Hand;
use crate::Budget;
use crate::solver::Solver;

/// How many of the first cards split the work among threads.
const SPLIT: usize = 4;
/// The steps of progress in a whole survey.
const STEPS: u64 = 1 << 40;

/// The first unwinnable order in dictionary order, if there is one.
pub(super) fn first_unwinnable(solver: &Solver, game: &Game) -> Result<Option<Vec<u8>>, Stop> {
    let survey = Survey::new(solver, game, false);
    survey.run()?;
    let first = survey.first.into_inner();
    Ok(first.unwrap_or_else(PoisonError::into_inner))
}

/// How many orders are unwinnable. There must be fewer than 2^128 orders.
pub(super) fn count_unwinnable(solver: &Solver, game: &Game) -> Result<u128, Stop> {
    Survey::new(solver, game, true).run()
}

struct Survey<'a> {
    game: &'a Game,
    /// Whether to count the unwinnable orders, or stop at the first.
    counting: bool,
    memo: Memo,
    /// The most memory for the frontiers of one thread.
    stack: Budget,
    /// How much of that the system is known to have for each thread.
    claimed: AtomicUsize,
    control: &'a Control,
    /// When not counting: the first unwinnable order found, and its [`task`].
    first: Mutex<Option<Vec<u8>>>,
    first_task: AtomicU64,
}

/// One thread's way down from a split.
#[derive(Default)]
struct Descent {
    order: Vec<u8>,
    task: u64,
    scratch: Scratch,
    /// Frontiers to use again.
    spare: Vec<Frontier>,
}

impl<'a> Survey<'a> {
    fn new(solver: &'a Solver, game: &'a Game, counting: bool) -> Self {
        let half = game.spare(&solver.budget).memory() / 2;
        Self {
            game,
            counting,
            memo: Memo::new(half),
            stack: solver.budget.with_memory(half).per_thread(),
            claimed: AtomicUsize::new(0),
            control: &solver.control,
            first: Mutex::new(None),
            first_task: AtomicU64::new(u64::MAX),
        }
    }

    fn run(&self) -> Result<u128, Stop> {
        let sides = &self.game.sides;
        let verb = if self.counting { "counting" } else { "trying" };
        (self.control).begin(format!("d = {}: {verb} orders", sides.d), STEPS);
        self.split(&[], &Frontier::first(sides), sides.full_hand(), STEPS)
    }

    /// Like [`descend`](Self::descend), with the branches in parallel, for `steps` of progress.
    fn split(
        &self,
        order: &[u8],
        frontier: &Frontier,
        hand: Hand,
        steps: u64,
    ) -> Result<u128, Stop> {
        if order.len() == SPLIT || hand.cards <= 1 {
            let mut descent = Descent {
                order: order.to_vec(),
                task: task(order),
                ..Descent::default()
            };
            let unwinnable = self.descend(&mut descent, frontier, hand);
            self.control.advance(steps);
            return unwinnable;
        }
        let sides = &self.game.sides;
        let plays: Vec<_> = sides.plays(hand).collect();
        let steps = steps / plays.len() as u64;
        let branch = |play: (u8, Hand)| {
            self.proceed(frontier)?;
            let order = [order, &[play.0]].concat();
            if self.overtaken(task(&order)) || frontier.wins_after(self.game, play) {
                self.control.advance(steps);
                return Ok(0);
            }
            let mut next = Frontier::default();
            next.follow(sides, frontier, play, &mut Scratch::default());
            self.split(&order, &next, play.1, steps)
        };
        plays.into_par_iter().map(branch).sum()
    }

    /// How many unwinnable orders begin with `descent.order`. When not counting, any number but
    /// zero means only that the work on this branch is over.
    fn descend(
        &self,
        descent: &mut Descent,
        frontier: &Frontier,
        hand: Hand,
    ) -> Result<u128, Stop> {
        if frontier.states.is_empty() {
            return Ok(self.lose(&descent.order, hand));
        }
        if self.overtaken(descent.task) {
            return Ok(1);
        }
        let key = Key::new(hand, frontier);
        if let Some(known) = key.as_ref().and_then(|key| self.memo.get(key)) {
            return Ok(known);
        }
        if hand.cards > 2 {
            self.proceed(frontier)?;
        }
        let sides = &self.game.sides;
        let mut next = descent.spare.pop().unwrap_or_default();
        let mut unwinnable = 0;
        for play @ (card, left) in sides.plays(hand) {
            if frontier.wins_after(self.game, play) {
                continue;
            }
            descent.order.push(card);
            unwinnable += if left.cards == 0 {
                // With no high card to come, the easier game is the real one.
                self.lose(&descent.order, left)
            } else {
                next.follow(sides, frontier, play, &mut descent.scratch);
                self.descend(descent, &next, left)?
            };
            descent.order.pop();
            if unwinnable > 0 && !self.counting {
                return Ok(unwinnable);
            }
        }
        descent.spare.push(next);
        if let Some(key) = key {
            self.memo.insert(key, unwinnable);
        }
        Ok(unwinnable)
    }

    /// Settles a branch in which every order is unwinnable.
    fn lose(&self, beginning: &[u8], hand: Hand) -> u128 {
        let sides = &self.game.sides;
        if self.counting && hand.cards <= 1 {
            return 1;
        }
        if self.counting {
            let copies = |(card, _)| sides.packing.copies(hand.stock, card);
            let orders = crate::orders::multinomial(sides.plays(hand).map(copies));
            return orders.try_into().expect("all the orders fit");
        }
        let order = [beginning, &sides.sorted(hand)].concat();
        self.first_task.fetch_min(task(&order), Relaxed);
        let mut first = self.first.lock().unwrap_or_else(PoisonError::into_inner);
        *first = first.take().into_iter().chain([order]).min();
        1
    }

    /// Whether an unwinnable order is known that comes before all of this task's.
    fn overtaken(&self, task: u64) -> bool {
        self.first_task.load(Relaxed) < task
    }

    /// Stops if told to, or if frontiers of this size, at every depth, would not fit.
    fn proceed(&self, frontier: &Frontier) -> Result<(), Stop> {
        let depths = self.game.sides.rules.cards();
        let bytes = 2 * depths * size_of_val(&frontier.states[..]);
        self.stack.allow(bytes)?;
        if bytes > self.claimed.load(Relaxed) {
            let bytes = bytes.saturating_mul(2);
            memory::claim(bytes.saturating_mul(rayon::current_num_threads()))?;
            self.claimed.fetch_max(bytes, Relaxed);
        }
        self.control.proceed()
    }
}

/// An order's first cards as a number that sorts as they do.
fn task(order: &[u8]) -> u64 {
    let card = |i| u64::from(order.get(i).copied().unwrap_or(0));
    (0..SPLIT).fold(0, |task, i| task << 8 | card(i))
}
