//! Looking for an unwinnable order where there are too many to try in turn.
//!
//! No heuristic here is complete, but an order that one returns is proved unwinnable. All are
//! deterministic.

use card_core::{Stop, memory};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::frontier::{Frontier, Scratch};
use super::game::Game;
use super::sides::Hand;
use crate::complete::winning_deck;
use crate::count::winning_decks;
use crate::orders;
use crate::solver::Solver;

/// The shuffled orders that [`guess`] tries.
const SHUFFLES: usize = 64;
/// The beginnings that [`beam`] keeps of each length.
const WIDTH: usize = 32;
/// The changes that [`climb`] tries.
const CHANGES: u64 = 4000;

/// Tries the ascending order, the descending one, and some seeded shuffles. This needs no table,
/// and usually succeeds when d is well below the answer.
pub(super) fn guess(solver: &Solver, d: usize) -> Result<Option<Vec<u8>>, Stop> {
    let (rules, control) = (&solver.rules, &solver.control);
    control.begin(format!("d = {d}: guessing orders"), SHUFFLES as u64 + 2);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut order = orders::first(rules, d);
    for attempt in 0..SHUFFLES + 2 {
        match attempt {
            0 => (),
            1 => order.reverse(),
            _ => order.shuffle(&mut random),
        }
        if winning_deck(solver, &order, None)?.is_none() {
            return Ok(Some(order));
        }
        control.advance(1);
    }
    Ok(None)
}

/// The beginning of an order.
struct Beginning {
    order: Vec<u8>,
    hand: Hand,
    frontier: Frontier,
    /// Your prospects, which the opponent wants low.
    hope: f64,
}

/// Plays the opponent's side card by card, keeping the beginnings that leave you least hope.
pub(super) fn beam(solver: &Solver, game: &Game) -> Result<Option<Vec<u8>>, Stop> {
    let (sides, control) = (&game.sides, &solver.control);
    let hand = sides.full_hand();
    let stage = format!("d = {}: looking for an unwinnable order", sides.d);
    control.begin(stage, hand.cards as u64);
    let mut lines = vec![Beginning {
        order: Vec::new(),
        hand,
        frontier: Frontier::first(sides),
        hope: 0.0,
    }];
    while !lines.is_empty() {
        let lost = |line: &&Beginning| line.hand.cards == 0 || line.frontier.states.is_empty();
        if let Some(line) = lines.iter().find(lost) {
            return Ok(Some([&line.order[..], &sides.sorted(line.hand)].concat()));
        }
        // Each line has a child for each rank, whose frontier may be a few times larger.
        let held: usize = lines.iter().map(|line| line.frontier.states.len()).sum();
        let bytes = (4 * size_of::<u32>() * sides.rules.ranks()).saturating_mul(held);
        game.spare(&solver.budget).allow(bytes)?;
        memory::claim(bytes)?;
        let plays = lines.iter().flat_map(|line| {
            let plays = sides.plays(line.hand);
            plays.map(move |play| (line, play))
        });
        let extend = |scratch: &mut Scratch, (line, play): (&Beginning, (u8, Hand))| {
            control.proceed()?;
            if line.frontier.wins_after(game, play) {
                return Ok(None);
            }
            let mut frontier = Frontier::default();
            frontier.follow(sides, &line.frontier, play, scratch);
            Ok(Some(Beginning {
                order: [&line.order[..], &[play.0]].concat(),
                hand: play.1,
                hope: hope(game, &frontier, play.1),
                frontier,
            }))
        };
        let plays = plays.collect::<Vec<_>>().into_par_iter();
        let next: Result<Vec<_>, Stop> = plays.map_init(Scratch::default, extend).collect();
        lines = next?.into_iter().flatten().collect();
        lines.sort_by(|a, b| a.hope.total_cmp(&b.hope));
        lines.truncate(WIDTH);
        control.advance(1);
    }
    Ok(None)
}

/// A weighted count of the states: the nearer one is to winning the easier game, the more it
/// weighs.
fn hope(game: &Game, frontier: &Frontier, hand: Hand) -> f64 {
    let allowances = game.allowances(hand);
    let weight = |&state: &u32| {
        let shortfall = f64::from(hand.cost.saturating_sub(allowances[state as usize])) + 1.0;
        1.0 / (shortfall * shortfall)
    };
    frontier.states.iter().map(weight).sum()
}

/// Moves or swaps cards of the ascending order at random, keeping each change that leaves no more
/// winning completions than before. Slower than [`beam`], but it weighs both ends of the order.
pub(super) fn climb(solver: &Solver, d: usize) -> Result<Option<Vec<u8>>, Stop> {
    let (rules, control) = (&solver.rules, &solver.control);
    control.begin(format!("d = {d}: climbing to an unwinnable order"), CHANGES);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut best = orders::first(rules, d);
    let mut fewest = winning_decks(solver, &best, None)?;
    for _ in 0..CHANGES {
        if fewest.bits() == 0 {
            break;
        }
        let mut order = best.clone();
        let [from, to] = [(); 2].map(|()| random.random_range(0..order.len() as u32) as usize);
        if random.random() {
            order.swap(from, to);
        } else {
            let card = order.remove(from);
            order.insert(to, card);
        }
        let winning = winning_decks(solver, &order, None)?;
        if winning <= fewest {
            (best, fewest) = (order, winning);
        }
        control.advance(1);
    }
    Ok((fewest.bits() == 0).then_some(best))
}
