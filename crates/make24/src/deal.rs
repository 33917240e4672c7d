//! Dealing solvable puzzles from a seed.
//!
//! Hands and targets are drawn in one fixed sequence, solved in parallel, and kept or passed over
//! in that sequence, so the threads cannot change the result. After a long run of misses, every
//! puzzle that fits is listed and the rest are drawn from the list: that finds the rare ones, and
//! proves it when there are too few.

use std::ops::{ControlFlow, RangeInclusive};

use card_core::Control;
use card_core::hash::{Map, Set};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::census::{Lattice, require_targets, solvable_games};
use crate::difficulty::rate;
use crate::hand::may_solve;
use crate::{Deck, Error, Expr, Level, Rules, Target, limits};

/// The draws solved together: few at first, so that the first puzzles come at once.
const BATCH: RangeInclusive<usize> = 16..=4096;
/// With no more hands and targets than this, a deal without repeats may well run out.
const FEW_DRAWS: u128 = 5_000;
/// The most results remembered, for decks in which the same draw keeps coming up.
const REMEMBERED: usize = 1 << 17;
/// The most puzzles in a full list.
const LISTED: usize = 2 * limits::PUZZLES;

/// A solvable puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The hand, ascending unless it was shuffled.
    pub cards: Vec<i64>,
    /// The number to make.
    pub target: i64,
    /// The simplest solution.
    pub solution: Expr,
    /// As [`difficulty`](crate::difficulty) gives it.
    pub difficulty: f64,
    /// The solution as a chain, such as `13-9=4`, `10-4=6` and `4*6=24`.
    #[serde(default)]
    pub steps: Vec<String>,
}

/// Which puzzles to deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DealOptions {
    pub(crate) count: usize,
    pub(crate) seed: u64,
    targets: Option<RangeInclusive<i64>>,
    unique: bool,
    level: Option<Level>,
    pub(crate) shuffle: bool,
    pub(crate) excluded: Set<Draw>,
}

impl DealOptions {
    /// `count` puzzles of any difficulty for the rules' target, with repeats allowed.
    pub fn new(count: usize, seed: u64) -> Self {
        Self {
            count,
            seed,
            targets: None,
            unique: false,
            level: None,
            shuffle: false,
            excluded: Set::default(),
        }
    }

    /// Draws each puzzle's target from a range.
    #[must_use]
    pub fn with_targets(mut self, targets: RangeInclusive<i64>) -> Self {
        self.targets = Some(targets);
        self
    }

    /// Never deals the same hand with the same target twice.
    #[must_use]
    pub fn with_unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Deals only puzzles of one level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self {
            level: Some(level),
            ..self
        }
    }

    /// Puts each hand's cards in a random order. The puzzles stay the same.
    #[must_use]
    pub fn with_shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Passes over these hands, in any order, each with its target.
    #[must_use]
    pub fn with_excluded(
        mut self,
        puzzles: impl IntoIterator<Item = (Vec<i64>, impl Into<Target>)>,
    ) -> Self {
        for (mut cards, target) in puzzles {
            cards.sort_unstable();
            // No fraction is ever dealt.
            if let Some(target) = target.into().to_i64() {
                self.excluded.insert((cards, target));
            }
        }
        self
    }

    pub(crate) fn targets(&self, rules: &Rules) -> Result<RangeInclusive<i64>, Error> {
        let targets = match self.targets.clone() {
            Some(targets) => targets,
            None => rules.whole_target()?..=rules.whole_target()?,
        };
        require_targets(&targets).map(|()| targets)
    }
}

/// Deals from a shuffled deck, and keeps the solvable puzzles.
///
/// The same arguments give the same puzzles on any machine and with any number of threads, and a
/// larger count only adds to the end.
pub fn deal(
    rules: &Rules,
    deck: &Deck,
    options: &DealOptions,
    control: &Control,
) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::new();
    deal_each(rules, deck, options, control, |some| {
        puzzles.extend(some);
        ControlFlow::Continue(())
    })?;
    Ok(puzzles)
}

/// Deals what [`deal`] does, and hands the puzzles over some at a time, until `visit` breaks.
///
/// An error may follow some puzzles. But where a deal without repeats could well run out, none is
/// handed over before all are found.
pub fn deal_each(
    rules: &Rules,
    deck: &Deck,
    options: &DealOptions,
    control: &Control,
    visit: impl FnMut(Vec<Puzzle>) -> ControlFlow<()>,
) -> Result<(), Error> {
    if options.count > limits::PUZZLES {
        return Err(Error::TooManyPuzzles(options.count));
    }
    deal_unlimited(rules, deck, options, control, visit)
}

pub(crate) fn deal_unlimited(
    rules: &Rules,
    deck: &Deck,
    options: &DealOptions,
    control: &Control,
    mut visit: impl FnMut(Vec<Puzzle>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let targets = options.targets(rules)?;
    let dealer = Dealer {
        rules,
        deck,
        targets: within_reach(rules, deck, &targets).ok_or(Error::TooFewPuzzles(0))?,
        level: options.level,
        control,
    };
    let holds_back = options.unique && dealer.draws() <= FEW_DRAWS.max(2 * options.count as u128);
    // Streams 0 and 1 choose the puzzles.
    let mut order = ChaCha8Rng::seed_from_u64(options.seed);
    order.set_stream(2);
    let mut held = Vec::new();
    dealer.deal(options, &mut |mut some| {
        for puzzle in &mut some {
            let steps = puzzle.solution.steps().into_iter().flatten();
            puzzle.steps = Vec::from_iter(steps.map(|step| step.text("")));
            if options.shuffle {
                let size = puzzle.cards.len();
                shuffle(&mut puzzle.cards, size, &mut order);
            }
        }
        if !holds_back {
            return visit(some);
        }
        held.extend(some);
        ControlFlow::Continue(())
    })?;
    if !held.is_empty() {
        // There is nothing left for a break to stop.
        let _ = visit(held);
    }
    Ok(())
}

/// Brings so many random cards to the front, in a random order.
pub(crate) fn shuffle<T>(cards: &mut [T], count: usize, random: &mut ChaCha8Rng) {
    for place in 0..count {
        let other = place + below(random, (cards.len() - place) as u128) as usize;
        cards.swap(place, other);
    }
}

/// The targets less those that no hand comes near: no value reaches the product of each card plus
/// one, and whole steps are never negative.
fn within_reach(
    rules: &Rules,
    deck: &Deck,
    targets: &RangeInclusive<i64>,
) -> Option<RangeInclusive<i64>> {
    let highest = deck.cards().iter().rev().take(deck.hand_size());
    let most = highest.map(|card| card + 1).fold(1, i64::saturating_mul);
    let least = if rules.whole_steps() { 0 } else { -most };
    Some(least.max(*targets.start())..=most.min(*targets.end())).filter(|range| !range.is_empty())
}

/// A number below `bound`, each equally likely. It rests only on the generator's fixed stream.
pub(crate) fn below(random: &mut ChaCha8Rng, bound: u128) -> u128 {
    loop {
        let wide = u128::from(random.next_u64()) << 64 | u128::from(random.next_u64());
        // The first test only spares the second its division.
        if wide < u128::MAX - bound || wide < u128::MAX - u128::MAX % bound {
            return wide % bound;
        }
    }
}

/// A hand and a target.
pub(crate) type Draw = (Vec<i64>, i64);

type Visit<'a> = &'a mut dyn FnMut(Vec<Puzzle>) -> ControlFlow<()>;

struct Dealer<'a> {
    rules: &'a Rules,
    deck: &'a Deck,
    targets: RangeInclusive<i64>,
    level: Option<Level>,
    control: &'a Control,
}

impl Dealer<'_> {
    fn deal(&self, options: &DealOptions, visit: Visit) -> Result<(), Error> {
        let patience = match self.deck.hand_size() {
            ..=5 => 20_000,
            6 => 4_000,
            _ => 200,
        };
        self.control.begin("dealing", options.count as u64);
        let mut random = ChaCha8Rng::seed_from_u64(options.seed);
        let mut cards = self.deck.cards().to_vec();
        let mut known: Map<Draw, Option<Puzzle>> = Map::default();
        let (mut count, mut dealt, mut misses) = (0, Set::default(), 0);
        // Unless the full list is sure to come soon, an excluded puzzle ends a run of misses as a
        // dealt one does, the first time that it is passed over.
        let can_list = self.deck.hand_size() <= 5 && self.draws() <= LISTED as u128;
        let mut passed = Set::default();
        let mut most = *BATCH.start();
        while count < options.count {
            let size = (options.count - count).max(misses / 2).min(most);
            most = (2 * most).min(*BATCH.end());
            let draws = Vec::from_iter((0..size).map(|_| self.draw(&mut cards, &mut random)));
            if known.len() > REMEMBERED {
                known.clear();
            }
            let new: Set<&Draw> = draws
                .iter()
                .flatten()
                .filter(|draw| !known.contains_key(*draw) && !options.excluded.contains(*draw))
                .collect();
            let solve = |draw: &Draw| Ok((draw.clone(), self.puzzle(draw)?));
            known.extend(
                new.into_par_iter()
                    .map(solve)
                    .collect::<Result<Vec<_>, Error>>()?,
            );
            self.control.proceed()?;
            let mut puzzles = Vec::new();
            for draw in draws {
                match draw.map(|draw| (known.get(&draw), draw)) {
                    _ if count == options.count || misses > patience => break,
                    Some((None, draw)) if !can_list && passed.insert(draw.clone()) => misses = 0,
                    Some((Some(Some(puzzle)), draw))
                        if !options.unique || dealt.insert(draw.clone()) =>
                    {
                        puzzles.push(puzzle.clone());
                        self.control.advance(1);
                        (count, misses) = (count + 1, 0);
                    }
                    _ => misses += 1,
                }
            }
            if !puzzles.is_empty() && visit(puzzles).is_break() {
                break;
            }
            if misses > patience {
                return self.finish_from_list(options, count, &dealt, visit);
            }
        }
        Ok(())
    }

    fn target_count(&self) -> u128 {
        u128::from(self.targets.end().abs_diff(*self.targets.start())) + 1
    }

    /// How many different hands and targets there are.
    fn draws(&self) -> u128 {
        self.deck
            .distinct_hands()
            .saturating_mul(self.target_count())
    }

    /// The next hand and target, unless it is plain that they have no solution.
    fn draw(&self, cards: &mut [i64], random: &mut ChaCha8Rng) -> Option<Draw> {
        shuffle(cards, self.deck.hand_size(), random);
        let hand = &cards[..self.deck.hand_size()];
        let target = self.targets.start() + below(random, self.target_count()) as i64;
        may_solve(self.rules.game(), hand, target).then(|| {
            let mut hand = hand.to_vec();
            hand.sort_unstable();
            (hand, target)
        })
    }

    /// The draw as a puzzle, if it is solvable and of the level.
    fn puzzle(&self, (cards, target): &Draw) -> Result<Option<Puzzle>, Error> {
        self.control.proceed()?;
        let rated = rate(&self.rules.with_target(*target)?, cards, self.control)?;
        let fits = rated
            .filter(|&(_, difficulty)| self.level.is_none_or(|it| it == Level::of(difficulty)));
        Ok(fits.map(|(solution, difficulty)| Puzzle {
            cards: cards.clone(),
            target: *target,
            solution,
            difficulty,
            steps: Vec::new(),
        }))
    }

    /// Every puzzle that fits and `is_free`, with the deals that give its hand.
    fn list(&self, is_free: impl Fn(&Draw) -> bool + Sync) -> Result<Vec<(Puzzle, u128)>, Error> {
        let lattice = Lattice::new(self.deck).map_err(|_| Error::PuzzlesTooRare)?;
        if self.targets.end().abs_diff(*self.targets.start()) >= limits::TARGETS {
            return Err(Error::PuzzlesTooRare);
        }
        let games = solvable_games(self.rules, &lattice, &self.targets, LISTED, self.control)?;
        let games = games.ok_or(Error::PuzzlesTooRare)?;
        self.control
            .begin("rating every puzzle", games.len() as u64);
        let rated = games.into_par_iter().filter_map(|(hand, target)| {
            let draw = (lattice.cards(lattice.hand_size, hand), target);
            self.control.advance(1);
            let puzzle = is_free(&draw).then(|| self.puzzle(&draw).transpose())??;
            Some(puzzle.map(|puzzle| (puzzle, lattice.deals(hand))))
        });
        rated.collect()
    }

    fn finish_from_list(
        &self,
        options: &DealOptions,
        count: usize,
        dealt: &Set<Draw>,
        visit: Visit,
    ) -> Result<(), Error> {
        let mut list =
            self.list(|draw| !dealt.contains(draw) && !options.excluded.contains(draw))?;
        if list.is_empty() || options.unique && count + list.len() < options.count {
            return Err(Error::TooFewPuzzles(count + list.len()));
        }
        // The first stream has been read ahead by an amount that depends on the count.
        let mut random = ChaCha8Rng::seed_from_u64(options.seed);
        random.set_stream(1);
        let mut total = 0;
        for (_, deals) in &mut list {
            total += *deals;
            *deals = total;
        }
        let mut puzzles = (count..options.count).map(|_| {
            if options.unique {
                list.swap_remove(below(&mut random, list.len() as u128) as usize)
                    .0
            } else {
                let deal = below(&mut random, total);
                list[list.partition_point(|&(_, end)| end <= deal)]
                    .0
                    .clone()
            }
        });
        loop {
            self.control.proceed()?;
            let some = Vec::from_iter(puzzles.by_ref().take(*BATCH.end()));
            if some.is_empty() || visit(some).is_break() {
                return Ok(());
            }
        }
    }
}
