//! Dealing solvable puzzles from a seed.
//!
//! Hands and targets are drawn in one fixed sequence, solved in parallel, and kept or passed over
//! in that sequence, so the threads cannot change the result. After a long run of misses, every
//! puzzle that fits is listed and the rest are drawn from the list: that finds the rare ones, and
//! proves it when there are too few.

use std::ops::RangeInclusive;

use card_core::Control;
use card_core::hash::{Map, Set};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::census::{Lattice, count_targets, solvable_games};
use crate::difficulty::rate;
use crate::hand::{Hand, may_solve};
use crate::rules::ascending;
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
    pub steps: Vec<String>,
}

/// Which puzzles to deal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DealOptions {
    /// How many.
    pub count: usize,
    /// What fixes them.
    pub seed: u64,
    /// The range that each target is drawn from, in place of the rules' target.
    pub targets: Option<RangeInclusive<i64>>,
    /// Never deal the same hand with the same target twice.
    pub unique: bool,
    /// Deal only puzzles of this level.
    pub level: Option<Level>,
    /// Put each hand's cards in a random order. The puzzles stay the same.
    pub shuffle: bool,
    /// Pass over these hands, in any order, each with its target.
    pub excluded: Vec<(Vec<i64>, Target)>,
}

impl DealOptions {
    /// `count` puzzles of any difficulty for the rules' target, with repeats allowed.
    pub fn new(count: usize, seed: u64) -> Self {
        Self {
            count,
            seed,
            ..Self::default()
        }
    }

    /// Draws each puzzle's target from a range.
    #[must_use]
    pub fn with_targets(mut self, targets: RangeInclusive<i64>) -> Self {
        self.targets = Some(targets);
        self
    }

    pub(crate) fn targets(&self, rules: &Rules) -> Result<RangeInclusive<i64>, Error> {
        let targets = match self.targets.clone() {
            Some(targets) => targets,
            None => rules.whole_target()?..=rules.whole_target()?,
        };
        count_targets(&targets).map(|_| targets)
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
    deal_each(rules, deck, options, control, |some| puzzles.extend(some))?;
    Ok(puzzles)
}

/// Deals what [`deal`] does, and hands the puzzles over some at a time.
///
/// An error may follow some puzzles. But where a deal without repeats could well run out, none is
/// handed over before all are found.
pub fn deal_each(
    rules: &Rules,
    deck: &Deck,
    options: &DealOptions,
    control: &Control,
    mut visit: impl FnMut(Vec<Puzzle>),
) -> Result<(), Error> {
    if options.count > limits::PUZZLES {
        return Err(Error::TooManyPuzzles(options.count));
    }
    let dealer = Dealer::new(rules, deck, options, control)?;
    let holds_back = options.unique && dealer.draws() <= FEW_DRAWS.max(2 * options.count as u128);
    // Streams 0 and 1 choose the puzzles.
    let mut order = ChaCha8Rng::seed_from_u64(options.seed);
    order.set_stream(2);
    let (mut held, mut wanted) = (Vec::new(), options.count);
    dealer.deal(&mut |mut some| {
        some.truncate(wanted);
        wanted -= some.len();
        for puzzle in &mut some {
            let steps = puzzle.solution.steps().into_iter().flatten();
            puzzle.steps = Vec::from_iter(steps.map(|step| step.to_string().replace(' ', "")));
            if options.shuffle {
                shuffle(&mut puzzle.cards, deck.hand_size(), &mut order);
            }
        }
        held.extend(some);
        if !holds_back || wanted == 0 {
            visit(std::mem::take(&mut held));
        }
        wanted
    })
}

/// Brings so many random cards to the front, in a random order, and gives them.
pub(crate) fn shuffle<'a, T>(cards: &'a mut [T], count: usize, random: &mut ChaCha8Rng) -> &'a [T] {
    for place in 0..count {
        let other = place + below(random, (cards.len() - place) as u128) as usize;
        cards.swap(place, other);
    }
    &cards[..count]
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

/// An ascending hand and a target.
pub(crate) type Draw = (Vec<i64>, i64);

/// Takes the next puzzles, which may be more than it wanted, and says how many it still wants.
type Visit<'a> = &'a mut dyn FnMut(Vec<Puzzle>) -> usize;

pub(crate) struct Dealer<'a> {
    rules: &'a Rules,
    deck: &'a Deck,
    options: &'a DealOptions,
    targets: RangeInclusive<i64>,
    target_count: u64,
    excluded: Set<Draw>,
    control: &'a Control,
}

impl<'a> Dealer<'a> {
    pub fn new(
        rules: &'a Rules,
        deck: &'a Deck,
        options: &'a DealOptions,
        control: &'a Control,
    ) -> Result<Self, Error> {
        // No value reaches the product of each card plus one, and whole steps are never negative.
        let highest = deck.cards().iter().rev().take(deck.hand_size());
        let most = highest.map(|card| card + 1).fold(1, i64::saturating_mul);
        let least = if rules.whole_steps() { 0 } else { -most };
        let (low, high) = options.targets(rules)?.into_inner();
        let targets = least.max(low)..=most.min(high);
        // No fraction is ever dealt.
        let draw = |(cards, target): &(Vec<_>, Target)| Some((ascending(cards), target.to_i64()?));
        Ok(Self {
            rules,
            deck,
            options,
            target_count: count_targets(&targets).or(Err(Error::TooFewPuzzles(0)))?,
            targets,
            excluded: options.excluded.iter().filter_map(draw).collect(),
            control,
        })
    }

    /// Deals until `visit` wants no more. At first it is taken to want the count in the options.
    pub fn deal(&self, visit: Visit) -> Result<(), Error> {
        let patience = match self.deck.hand_size() {
            ..=5 => 20_000,
            6 => 4_000,
            _ => 200,
        };
        let (mut wanted, unique) = (self.options.count, self.options.unique);
        self.control.begin("dealing", wanted as u64);
        let mut random = ChaCha8Rng::seed_from_u64(self.options.seed);
        let mut cards = self.deck.cards().to_vec();
        let mut known: Map<Draw, Option<Puzzle>> = Map::default();
        let (mut count, mut dealt, mut misses) = (0, Set::default(), 0);
        // Unless the full list is sure to come soon, an excluded puzzle ends a run of misses as a
        // dealt one does, the first time that it is passed over.
        let can_list = self.deck.hand_size() <= 5 && self.draws() <= LISTED as u128;
        let mut passed = Set::default();
        let mut most = *BATCH.start();
        while wanted > 0 {
            if misses > patience {
                return self.finish_from_list(count, wanted, &dealt, visit);
            }
            let size = wanted.max(misses / 2).min(most);
            most = (2 * most).min(*BATCH.end());
            let draws = Vec::from_iter((0..size).map(|_| self.draw(&mut cards, &mut random)));
            if known.len() > REMEMBERED {
                known.clear();
            }
            let is_new =
                |draw: &&Draw| !known.contains_key(*draw) && !self.excluded.contains(*draw);
            let new = Set::from_iter(draws.iter().flatten().filter(is_new));
            let solve = |draw: &Draw| Ok((draw.clone(), self.puzzle(draw)?));
            let solved: Result<Vec<_>, Error> = new.into_par_iter().map(solve).collect();
            known.extend(solved?);
            self.control.proceed()?;
            let mut puzzles = Vec::new();
            for draw in draws {
                match draw.map(|draw| (known.get(&draw), draw)) {
                    _ if misses > patience => break,
                    Some((None, draw)) if !can_list && passed.insert(draw.clone()) => misses = 0,
                    Some((Some(Some(puzzle)), draw)) if !unique || dealt.insert(draw.clone()) => {
                        puzzles.push(puzzle.clone());
                        (count, misses) = (count + 1, 0);
                    }
                    _ => misses += 1,
                }
            }
            if !puzzles.is_empty() {
                let before = std::mem::replace(&mut wanted, visit(puzzles));
                self.control.advance((before - wanted) as u64);
            }
        }
        Ok(())
    }

    /// How many different hands and targets there are.
    fn draws(&self) -> u128 {
        let hands = self.deck.distinct_hands();
        hands.saturating_mul(self.target_count.into())
    }

    /// The next hand and target, unless it is plain that they have no solution.
    fn draw(&self, cards: &mut [i64], random: &mut ChaCha8Rng) -> Option<Draw> {
        let hand = shuffle(cards, self.deck.hand_size(), random);
        let target = self.targets.start() + below(random, self.target_count.into()) as i64;
        may_solve(self.rules.game(), hand, target).then(|| (ascending(hand), target))
    }

    /// The draw as a puzzle, if it is solvable and of the level.
    fn puzzle(&self, (cards, target): &Draw) -> Result<Option<Puzzle>, Error> {
        self.control.proceed()?;
        let hand = Hand::new(cards, &self.rules.with_target(*target)?);
        let fits = |rated: &(_, f64)| self.options.level.is_none_or(|it| it == Level::of(rated.1));
        let rated = rate(&hand, self.control)?.filter(fits);
        Ok(rated.map(|(solution, difficulty)| Puzzle {
            cards: hand.cards,
            target: *target,
            solution,
            difficulty,
            steps: Vec::new(),
        }))
    }

    /// Every puzzle that fits and is not among those `dealt`, with the deals that give its hand.
    fn list(&self, dealt: &Set<Draw>) -> Result<Vec<(Puzzle, u128)>, Error> {
        let control = self.control;
        let lattice = (self.target_count <= limits::TARGETS).then(|| Lattice::new(self.deck).ok());
        let lattice = lattice.flatten().ok_or(Error::PuzzlesTooRare)?;
        let games = solvable_games(self.rules, &lattice, &self.targets, LISTED, control)?;
        let games = games.ok_or(Error::PuzzlesTooRare)?;
        control.begin("rating every puzzle", games.len() as u64);
        let rated = games.into_par_iter().filter_map(|(hand, target)| {
            let draw = (lattice.cards(lattice.hand_size, hand), target);
            control.advance(1);
            let is_free = !dealt.contains(&draw) && !self.excluded.contains(&draw);
            let puzzle = is_free.then(|| self.puzzle(&draw).transpose())??;
            Some(puzzle.map(|puzzle| (puzzle, lattice.deals(hand))))
        });
        rated.collect()
    }

    fn finish_from_list(
        &self,
        count: usize,
        mut wanted: usize,
        dealt: &Set<Draw>,
        visit: Visit,
    ) -> Result<(), Error> {
        let mut list = self.list(dealt)?;
        let (exist, unique, mut total) = (count + list.len(), self.options.unique, 0);
        for (_, deals) in &mut list {
            total += *deals;
            *deals = total;
        }
        // The first stream has been read ahead by an amount that depends on the count.
        let mut random = ChaCha8Rng::seed_from_u64(self.options.seed);
        random.set_stream(1);
        while wanted > 0 {
            if list.is_empty() || unique && list.len() < wanted {
                return Err(Error::TooFewPuzzles(exist));
            }
            self.control.proceed()?;
            let bound = |list: &[_]| if unique { list.len() as u128 } else { total };
            let next = |_| match below(&mut random, bound(&list)) {
                place if unique => list.swap_remove(place as usize).0,
                deal => list[list.partition_point(|it| it.1 <= deal)].0.clone(),
            };
            wanted = visit(Vec::from_iter((0..wanted.min(*BATCH.end())).map(next)));
        }
        Ok(())
    }
}
