//! Dealing the splits of a data set, so that no hand is in two of them.
//!
//! Each size of hand has an equal share of every split. Its different puzzles come in one fixed
//! order. A new hand is given to the emptiest split, and its later puzzles follow it there.

use std::ops::RangeInclusive;

use card_core::Control;
use card_core::hash::{Map, Set};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::census::{Lattice, count_targets};
use crate::deal::{Dealer, Draw, below, shuffle};
use crate::hand::Hand;
use crate::rules::ascending;
use crate::solve::simplest;
use crate::{DealOptions, Deck, Error, Level, Puzzle, Rules, limits};

/// The most hands and targets that are gone through in full for those with no solution.
const LISTED: u128 = 1_000_000;
/// Beyond that, the search for them ends after so many draws in a row have given none.
const PATIENCE: usize = 20_000;

/// One puzzle of a data set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The hand.
    pub cards: Box<[i64]>,
    /// The number to make.
    pub target: i64,
    /// The simplest solution and the difficulty, unless it has no solution.
    pub solved: Option<(Box<str>, f64)>,
}

/// Deals a split of each size in `sizes`, from all the `decks` in equal shares.
///
/// No puzzle comes twice, and no hand is in two splits, whatever its target. A hand that `options`
/// excludes is in none. The share `unsolvable` of each split has no solution. The count in
/// `options` plays no part. The same arguments give the same rows on any machine.
pub fn dataset(
    rules: &Rules,
    decks: &[Deck],
    options: &DealOptions,
    sizes: &[usize],
    unsolvable: f64,
    control: &Control,
) -> Result<Vec<Vec<Row>>, Error> {
    let total = sizes.iter().copied().fold(0, usize::saturating_add);
    if total > limits::PUZZLES {
        return Err(Error::TooManyPuzzles(total));
    }
    let mut random = ChaCha8Rng::seed_from_u64(options.seed);
    let barred = |(cards, _): &(Vec<i64>, _)| (key(&ascending(cards)), None);
    let mut splits = Splits {
        rules,
        targets: options.targets(rules)?,
        level: options.level,
        control,
        rows: Vec::from_iter(sizes.iter().map(|&size| Vec::with_capacity(size))),
        quotas: Vec::new(),
        owners: options.excluded.iter().map(barred).collect(),
    };
    let without = |size: usize| (size as f64 * unsolvable.clamp(0.0, 1.0)).round() as usize;
    for (at, deck) in decks.iter().enumerate() {
        let share = |rows: usize| (rows + decks.len() - 1 - at) / decks.len();
        for solvable in [true, false] {
            let quota = |&size: &usize| match solvable {
                true => share(size) - share(without(size)),
                false => share(without(size)),
            };
            splits.quotas = Vec::from_iter(sizes.iter().map(|size| (0, quota(size))));
            let (wanted, seed) = (splits.lacking(), random.next_u64());
            let exist = match solvable {
                _ if wanted == 0 => continue,
                true => splits.deal_solvable(deck, seed)?,
                false => splits.deal_unsolvable(deck, seed)?,
            };
            if splits.lacking() > 0 {
                return Err(Error::TooFewRows {
                    solvable,
                    hand_size: deck.hand_size(),
                    wanted,
                    exist,
                });
            }
        }
    }
    for rows in &mut splits.rows {
        let count = rows.len();
        shuffle(rows, count, &mut random);
    }
    for row in splits.rows.iter_mut().flatten().filter(|_| options.shuffle) {
        let count = row.cards.len();
        shuffle(&mut row.cards, count, &mut random);
    }
    Ok(splits.rows)
}

/// Stands for an ascending hand. Two hands with one key would only be kept in the same split.
fn key(cards: &[i64]) -> u64 {
    let mix = |key: u64, &card: &i64| {
        (key.rotate_left(29) ^ card as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    cards.iter().fold(0x2545_f491_4f6c_dd1d, mix)
}

struct Splits<'a> {
    rules: &'a Rules,
    targets: RangeInclusive<i64>,
    level: Option<Level>,
    control: &'a Control,
    rows: Vec<Vec<Row>>,
    /// How many of the kind now being dealt each split has, and how many it is to have.
    quotas: Vec<(usize, usize)>,
    /// The split that has each hand. An excluded hand has none.
    owners: Map<u64, Option<u32>>,
}

impl Splits<'_> {
    fn lacking(&self) -> usize {
        self.quotas.iter().map(|(has, wants)| wants - has).sum()
    }

    fn offer(&mut self, (cards, target): Draw, solved: Option<(Box<str>, f64)>) {
        let quotas = (0..).zip(&self.quotas);
        let open = quotas.filter(|(_, (has, wants))| has < wants);
        let emptiest = open.min_by_key(|&(_, &(has, wants))| ((has as u64) << 32) / wants as u64);
        if let Some((emptiest, _)) = emptiest
            && let Some(owner) = *self.owners.entry(key(&cards)).or_insert(Some(emptiest))
            && let (has, wants) = &mut self.quotas[owner as usize]
            && has < wants
        {
            *has += 1;
            self.rows[owner as usize].push(Row {
                cards: cards.into(),
                target,
                solved,
            });
        }
    }

    /// Offers puzzles until none is lacking, or else says how many exist.
    fn deal_solvable(&mut self, deck: &Deck, seed: u64) -> Result<usize, Error> {
        let mut options = DealOptions::new(self.lacking(), seed).with_targets(self.targets.clone());
        (options.level, options.unique) = (self.level, true);
        let dealer = Dealer::new(self.rules, deck, &options, self.control);
        let mut offer = |puzzles: Vec<Puzzle>| {
            for it in puzzles {
                let solved = Some((it.solution.to_string().into(), it.difficulty));
                self.offer((it.cards, it.target), solved);
            }
            self.lacking()
        };
        match dealer.and_then(|it| it.deal(&mut offer)) {
            Err(Error::TooFewPuzzles(exist)) => Ok(exist),
            dealt => dealt.map(|()| 0),
        }
    }

    /// The same for puzzles with no solution.
    fn deal_unsolvable(&mut self, deck: &Deck, seed: u64) -> Result<usize, Error> {
        let (rules, targets, control) = (self.rules, &self.targets, self.control);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (low, width) = (*targets.start(), u128::from(count_targets(targets)?));
        let draws = deck.distinct_hands().saturating_mul(width);
        let lattice = (draws <= LISTED).then(|| Lattice::new(deck)).transpose()?;
        let listed = if lattice.is_some() { draws as usize } else { 0 };
        let mut order = Vec::from_iter(0..listed);
        shuffle(&mut order, listed, &mut random);
        let (mut cards, size, mut seen) = (deck.cards().to_vec(), deck.hand_size(), Set::default());
        let mut draw = || -> Option<Draw> {
            let Some(lattice) = &lattice else {
                let hand = ascending(shuffle(&mut cards, size, &mut random));
                return Some((hand, low + below(&mut random, width) as i64));
            };
            let (at, width) = (order.pop()?, width as usize);
            Some((lattice.cards(size, at / width), low + (at % width) as i64))
        };
        let has_none = |draw: Draw| {
            control.proceed()?;
            let solution = simplest(&Hand::new(&draw.0, rules), &draw.1.into(), control)?;
            Ok(solution.is_none().then_some(draw))
        };
        control.begin("dealing puzzles with no solution", self.lacking() as u64);
        let mut misses = 0;
        while let lacking @ 1.. = self.lacking() {
            let batch = Vec::from_iter(std::iter::from_fn(&mut draw).take(lacking.clamp(16, 4096)));
            if batch.is_empty() {
                break;
            } else if misses > PATIENCE && lattice.is_none() {
                return Err(Error::UnsolvableTooRare);
            }
            misses += batch.len();
            let found: Result<Vec<_>, Error> = batch.into_par_iter().map(has_none).collect();
            for draw in found?.into_iter().flatten() {
                if seen.insert(draw.clone()) {
                    self.offer(draw, None);
                }
            }
            control.advance((lacking - self.lacking()) as u64);
            misses = if self.lacking() < lacking { 0 } else { misses };
        }
        Ok(seen.len())
    }
}
