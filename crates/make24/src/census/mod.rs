//! Going through every hand of a deck.

mod fraction;
mod lattice;
mod shared;
mod whole;

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use card_core::{Control, Stop, memory};
use fraction::Fraction;
pub(crate) use lattice::Lattice;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shared::Marks;
use whole::Whole;

use crate::hand::{Hand, Nearest, Side};
use crate::rules::Steps;
use crate::solve::each_solution;
use crate::{Deck, Error, Rules, limits};

/// How often a deck makes one target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetOdds {
    /// The target.
    pub target: i64,
    /// The hands that make it.
    pub solvable_hands: u64,
    /// All hands. A hand is a multiset of values.
    pub hands: u64,
    /// The deals that make it.
    pub solvable_deals: u128,
    /// All deals. A deal is a choice of physical cards, so deals are equally likely.
    pub deals: u128,
}

impl TargetOdds {
    /// The chance that a deal makes the target, rounded.
    pub fn probability(&self) -> f64 {
        self.solvable_deals as f64 / self.deals as f64
    }
}

/// How often a deck makes each target of a range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// One for each target, ascending.
    pub targets: Vec<TargetOdds>,
    /// The targets that the most deals make, ascending.
    pub easiest: Vec<i64>,
    /// The targets that the fewest deals make, ascending.
    pub hardest: Vec<i64>,
    /// The pairs of a hand and a target that it makes.
    pub solvable_games: u64,
    /// All pairs of a hand and a target.
    pub games: u64,
    /// The hands that make every target.
    pub hands_making_all: u64,
}

impl Odds {
    /// The odds of one target, if it is in the range.
    pub fn row(&self, target: i64) -> Option<&TargetOdds> {
        self.targets.iter().find(|row| row.target == target)
    }
}

card_core::standing!(Odds: |_| (true, None));

/// One hand of a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HandSummary {
    /// The cards, ascending.
    pub cards: Vec<i64>,
    /// Whether they make the target.
    pub solvable: bool,
    /// In how many distinct ways, as [`solve_all`](crate::solve_all) counts them.
    pub solutions: u64,
}

/// Which hands to list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Show {
    /// Every hand.
    #[default]
    All,
    /// The hands that make the target.
    Solvable,
    /// The hands that do not.
    Unsolvable,
}

/// Counts the hands and deals that make each of `targets`. The target in `rules` plays no part.
pub fn odds(
    rules: &Rules,
    deck: &Deck,
    targets: RangeInclusive<i64>,
    control: &Control,
) -> Result<Odds, Error> {
    let count = count_targets(&targets)?;
    if count > limits::TARGETS {
        return Err(Error::TooManyTargets(count));
    }
    let lattice = Lattice::new(deck)?;
    let start = || Ok((memory::filled((0u64, 0u128), count as usize)?, 0u64));
    let count_hand = |tally: &mut (Vec<(u64, u128)>, u64), hand, hits: &[bool]| {
        let deals = lattice.deals(hand);
        for (tallies, hits) in tally.0.chunks_mut(64).zip(hits.chunks(64)) {
            if hits.iter().fold(false, |any, &hit| any | hit) {
                for (tally, &hit) in tallies.iter_mut().zip(hits) {
                    tally.0 += u64::from(hit);
                    tally.1 += deals * u128::from(hit);
                }
            }
        }
        tally.1 += u64::from(!hits.contains(&false));
        Ok(())
    };
    let tallies = census(rules, &lattice, &targets, control, start, count_hand)?;
    let hands = lattice.hands() as u64;
    let deals = (0..lattice.hands()).map(|hand| lattice.deals(hand)).sum();
    let odds_of = |(i, target): (usize, i64)| TargetOdds {
        target,
        solvable_hands: tallies.iter().map(|tally| tally.0[i].0).sum(),
        hands,
        solvable_deals: tallies.iter().map(|tally| tally.0[i].1).sum(),
        deals,
    };
    memory::claim(count as usize * (size_of::<TargetOdds>() + 32))?;
    let targets: Vec<TargetOdds> = targets.enumerate().map(odds_of).collect();
    Ok(Odds {
        easiest: first_by(&targets, |odds| Reverse(odds.solvable_deals)),
        hardest: first_by(&targets, |odds| odds.solvable_deals),
        solvable_games: targets.iter().map(|odds| odds.solvable_hands).sum(),
        games: hands * count,
        hands_making_all: tallies.iter().map(|tally| tally.1).sum(),
        targets,
    })
}

/// How many targets a range has. It must have some, all within the limits.
pub(crate) fn count_targets(targets: &RangeInclusive<i64>) -> Result<u64, Error> {
    Rules::new(*targets.start())?.with_target(*targets.end())?;
    let count = targets.end().abs_diff(*targets.start()) + 1;
    (!targets.is_empty())
        .then_some(count)
        .ok_or(Error::NoTargets)
}

fn first_by<K: Ord>(targets: &[TargetOdds], key: impl Fn(&TargetOdds) -> K) -> Vec<i64> {
    let first = targets.iter().map(&key).min();
    let tied = targets.iter().filter(|odds| Some(key(odds)) == first);
    tied.map(|odds| odds.target).collect()
}

/// Lists a deck's hands in lexicographic order, each with its number of distinct solutions.
pub fn hands(
    rules: &Rules,
    deck: &Deck,
    show: Show,
    control: &Control,
) -> Result<Vec<HandSummary>, Error> {
    let lattice = Lattice::new(deck)?;
    let solvable = solvable_hands(rules, &lattice, control)?;
    let shown = |&hand: &usize| show == Show::All || solvable[hand] == (show == Show::Solvable);
    let listed = (0..lattice.hands()).filter(shown);
    // A summary, its cards, and the lists that they are gathered in.
    let bytes = 4 * size_of::<HandSummary>() + size_of::<i64>() * (lattice.hand_size + 2);
    memory::claim(listed.clone().count() * bytes)?;
    let listed: Vec<usize> = listed.collect();
    control.begin("counting solutions", listed.len() as u64);
    let summarize = |number: usize| {
        control.proceed()?;
        let cards = lattice.cards(lattice.hand_size, number);
        let count = || each_solution(&Hand::new(&cards, rules), control, |_| ());
        let solutions = if solvable[number] { count()?.len() } else { 0 } as u64;
        control.advance(1);
        Ok(HandSummary {
            cards,
            solvable: solvable[number],
            solutions,
        })
    };
    listed.into_par_iter().map(summarize).collect()
}

/// Whether each hand makes the target.
pub(crate) fn solvable_hands(
    rules: &Rules,
    lattice: &Lattice,
    control: &Control,
) -> Result<Vec<bool>, Error> {
    let target = rules.whole_target()?;
    memory::claim(lattice.hands())?;
    let solvable = Vec::from_iter((0..lattice.hands()).map(|_| AtomicBool::new(false)));
    let note = |(): &mut (), hand: usize, hits: &[bool]| {
        solvable[hand].store(hits[0], Relaxed);
        Ok(())
    };
    census(rules, lattice, &(target..=target), control, || Ok(()), note)?;
    Ok(solvable.into_iter().map(AtomicBool::into_inner).collect())
}

/// Every hand's number with each target that it makes, ascending, unless there are more than `most`.
pub(crate) fn solvable_games(
    rules: &Rules,
    lattice: &Lattice,
    targets: &RangeInclusive<i64>,
    most: usize,
    control: &Control,
) -> Result<Option<Vec<(usize, i64)>>, Stop> {
    let count = AtomicUsize::new(0);
    let keep = |games: &mut Vec<_>, hand, hits: &[bool]| {
        for (target, _) in targets.clone().zip(hits).filter(|&(_, &hit)| hit) {
            if count.fetch_add(1, Relaxed) < most {
                memory::push(games, (hand, target))?;
            }
        }
        Ok(())
    };
    let found = census(rules, lattice, targets, control, || Ok(Vec::new()), keep)?;
    memory::claim(found.iter().map(|games| size_of_val(&games[..])).sum())?;
    let mut games = found.concat();
    games.sort_unstable();
    Ok((count.into_inner() <= most).then_some(games))
}

/// Shows `visit` which targets each hand makes. Each worker has a tally of its own.
fn census<T: Send>(
    rules: &Rules,
    lattice: &Lattice,
    targets: &RangeInclusive<i64>,
    control: &Control,
    start: impl Fn() -> Result<T, Stop> + Sync,
    visit: impl Fn(&mut T, usize, &[bool]) -> Result<(), Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    /// The most marks and tallies, over all workers.
    const MAX_TALLIES: u64 = 1 << 25;
    let count = targets.end().abs_diff(*targets.start()) + 1;
    // One card needs no tables, and a large hand hits a given target long before its values could
    // all be listed. The shared tables always use all four operations.
    let is_direct = lattice.hand_size == 1 || lattice.hand_size >= 7 && count < 10;
    let countdown = rules.steps() == Steps::Positive;
    let shared = match rules.steps() {
        _ if is_direct || !rules.operations().is_all() => None,
        Steps::Any => shared::build(Fraction, lattice, control)?,
        _ => shared::build(Whole { countdown }, lattice, control)?,
    };
    control.begin("hands", lattice.hands() as u64);
    let batch = if shared.is_some() { 16 } else { 1 };
    let next = AtomicUsize::new(0);
    let work = |_| {
        let (mut tally, mut marks) = (start()?, Marks::new(targets));
        loop {
            control.proceed()?;
            let first = next.fetch_add(batch, Relaxed);
            let hands = first..lattice.hands().min(first + batch);
            if hands.is_empty() {
                return Ok(tally);
            }
            for hand in hands.clone() {
                marks.clear();
                if let Some(mark) = &shared {
                    mark(hand, &mut marks);
                } else {
                    let cards = lattice.cards(lattice.hand_size, hand);
                    mark_by_steps(&Hand::new(&cards, rules), &mut marks, control)?;
                }
                visit(&mut tally, hand, marks.hits())?;
            }
            control.advance(hands.len() as u64);
        }
    };
    let workers = rayon::current_num_threads().min((MAX_TALLIES / count) as usize);
    (0..workers).into_par_iter().map(work).collect()
}

/// Marks a hand's targets by stepping from each value that it makes to the next.
fn mark_by_steps(hand: &Hand, marks: &mut Marks, control: &Control) -> Result<(), Stop> {
    let mut nearest = Nearest::new(hand, control);
    let mut goal = marks.low;
    while goal <= marks.high
        && let Some(value) = nearest.next(&goal.into(), Side::Above)?
        && let Some(floor) = value.floor().to_i64()
    {
        if value.is_whole() {
            marks.marker()(floor);
        }
        goal = floor.saturating_add(1);
    }
    Ok(())
}
