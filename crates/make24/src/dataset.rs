//! Dealing the splits of a data set, so that no hand is in two of them.
//!
//! Each size of hand has an equal share of every split. Its different puzzles come in one fixed
//! order. A new hand is given to the emptiest split, and its later puzzles follow it there.

use std::ops::{ControlFlow, RangeInclusive};

use card_core::Control;
use card_core::hash::{Map, Set};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::census::Lattice;
use crate::deal::{Draw, below, deal_unlimited, shuffle};
use crate::hand::Hand;
use crate::solve::simplest;
use crate::{DealOptions, Deck, Error, Rules, Value, limits};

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
    let targets = options.targets(rules)?;
    let mut random = ChaCha8Rng::seed_from_u64(options.seed);
    let barred = options.excluded.iter().map(|(cards, _)| (key(cards), None));
    let mut splits = Splits {
        rows: Vec::from_iter(sizes.iter().map(|&size| Vec::with_capacity(size))),
        quotas: Vec::new(),
        owners: barred.collect(),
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
                true => splits.deal_solvable(rules, deck, options, seed, control)?,
                false => splits.deal_unsolvable(rules, deck, &targets, seed, control)?,
            };
            if splits.lacking() > 0 {
                let hand_size = deck.hand_size();
                return Err(Error::TooFewRows {
                    solvable,
                    hand_size,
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

struct Splits {
    rows: Vec<Vec<Row>>,
    /// How many of the kind now being dealt each split has, and how many it is to have.
    quotas: Vec<(usize, usize)>,
    /// The split that has each hand. An excluded hand has none.
    owners: Map<u64, Option<u32>>,
}

impl Splits {
    fn lacking(&self) -> usize {
        self.quotas.iter().map(|(has, wants)| wants - has).sum()
    }

    fn offer(&mut self, row: Row) {
        let open = (0..)
            .zip(&self.quotas)
            .filter(|(_, (has, wants))| has < wants);
        let Some((emptiest, _)) =
            open.min_by_key(|&(_, &(has, wants))| ((has as u64) << 32) / wants as u64)
        else {
            return;
        };
        if let Some(owner) = *self.owners.entry(key(&row.cards)).or_insert(Some(emptiest))
            && let (has, wants) = &mut self.quotas[owner as usize]
            && has < wants
        {
            *has += 1;
            self.rows[owner as usize].push(row);
        }
    }

    /// Offers puzzles until none is lacking, or else says how many exist.
    fn deal_solvable(
        &mut self,
        rules: &Rules,
        deck: &Deck,
        options: &DealOptions,
        seed: u64,
        control: &Control,
    ) -> Result<usize, Error> {
        let mut options = options.clone().with_unique(true).with_shuffle(false);
        options.excluded.clear();
        (options.seed, options.count) = (seed, self.lacking());
        let (least, mut offered, mut is_all) = (options.count, 0, false);
        // A larger count only adds to the end. Some puzzles will belong to a split that is full.
        loop {
            options.count += if is_all { 0 } else { options.count / 2 + 1 };
            let mut seen = 0;
            let dealt = deal_unlimited(rules, deck, &options, control, |puzzles| {
                for puzzle in puzzles {
                    seen += 1;
                    if seen > offered {
                        offered = seen;
                        self.offer(Row {
                            cards: puzzle.cards.into(),
                            target: puzzle.target,
                            solved: Some((puzzle.solution.to_string().into(), puzzle.difficulty)),
                        });
                    }
                }
                match self.lacking() {
                    0 => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            match dealt {
                Err(Error::TooFewPuzzles(exist)) if exist < least || is_all => return Ok(exist),
                Err(Error::TooFewPuzzles(exist)) => (options.count, is_all) = (exist, true),
                Ok(()) if !is_all && self.lacking() > 0 => {}
                dealt => return dealt.map(|()| offered),
            }
        }
    }

    /// The same for puzzles with no solution.
    fn deal_unsolvable(
        &mut self,
        rules: &Rules,
        deck: &Deck,
        targets: &RangeInclusive<i64>,
        seed: u64,
        control: &Control,
    ) -> Result<usize, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let width = u128::from(targets.end().abs_diff(*targets.start())) + 1;
        let draws = deck.distinct_hands().saturating_mul(width);
        let lattice = (draws <= LISTED).then(|| Lattice::new(deck)).transpose()?;
        let mut order = Vec::from_iter(0..lattice.as_ref().map_or(0, |_| draws as usize));
        shuffle(
            &mut order,
            if lattice.is_some() { draws as usize } else { 0 },
            &mut random,
        );
        let (mut cards, size, mut seen) = (deck.cards().to_vec(), deck.hand_size(), Set::default());
        let mut draw = || -> Option<Draw> {
            let Some(lattice) = &lattice else {
                shuffle(&mut cards, size, &mut random);
                let mut hand = cards[..size].to_vec();
                hand.sort_unstable();
                return Some((hand, targets.start() + below(&mut random, width) as i64));
            };
            let (at, width) = (order.pop()?, width as usize);
            Some((
                lattice.cards(size, at / width),
                targets.start() + (at % width) as i64,
            ))
        };
        let has_none = |draw: Draw| {
            control.proceed()?;
            let (hand, target) = (Hand::new(&draw.0, rules), Value::from(draw.1));
            let solution = simplest(rules, &draw.0, &hand, &target, control)?;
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
            for (cards, target) in found?.into_iter().flatten() {
                if seen.insert((cards.clone(), target)) {
                    self.offer(Row {
                        cards: cards.into(),
                        target,
                        solved: None,
                    });
                }
            }
            control.advance((lacking - self.lacking()) as u64);
            misses = if self.lacking() < lacking { 0 } else { misses };
        }
        Ok(seen.len())
    }
}
