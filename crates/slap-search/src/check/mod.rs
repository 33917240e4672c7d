//! Finding the first slap in a sequence. No search shares this code, so it can vouch for them.

mod sieve;

use card_core::hash::Map;
use card_core::{Control, Stop};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::sieve::{STRIP, Sieve};
use crate::limits::MAX_CHECKED;
use crate::rules::gcd;
use crate::{Error, Rules};

/// Where a sequence is first slapped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slap {
    /// How many cards have been played.
    pub at: usize,
    /// The blocks, which end at that card. Of several choices these have the fewest cards in all,
    /// then the shortest last block, then the shortest before that, and so on.
    pub blocks: Vec<Vec<i64>>,
}

/// Finds the first slap in `cards`, if there is one.
///
/// ```
/// use slap_search::{Rules, check};
///
/// let slap = check(&Rules::any_cards(), &[4, 1, 2, 3, 5])?.expect("1 + 2 = 3");
/// assert_eq!((slap.at, slap.blocks), (4, vec![vec![1, 2], vec![3]]));
/// # Ok::<(), slap_search::Error>(())
/// ```
pub fn check(rules: &Rules, cards: &[i64]) -> Result<Option<Slap>, Error> {
    check_with_control(rules, cards, &Control::new())
}

/// [`check`] for a long sequence. It fails with [`Error::Stopped`] as soon as `control` stops it.
pub fn check_with_control(
    rules: &Rules,
    cards: &[i64],
    control: &Control,
) -> Result<Option<Slap>, Error> {
    if cards.len() > MAX_CHECKED {
        return Err(Error::TooLongToCheck(cards.len()));
    }
    if rules.cards().is_some() {
        rules.symbols_of(cards)?;
    }
    let sums = Sums::new(rules, cards, control)?;
    let stop = || control.stopped().map(Err);
    let cuts = if rules.equal_length() {
        let sieve = Sieve::new(&sums.before, rules);
        first_in_strips(cards.len(), &|start| {
            stop().or_else(|| {
                let (end, length) = sieve.first(start, &|end, length| sums.repeats(end, length))?;
                Some(Ok((0..=rules.blocks()).map(|i| end - i * length).collect()))
            })
        })
    } else {
        first_in_strips(cards.len(), &|start| {
            let mut ends = (start..=cards.len()).take(STRIP);
            let cuts = |end| match rules.equal_mean() {
                true => sums.cuts_by_mean(end),
                false => sums.cuts(end),
            };
            ends.find_map(|end| stop().or_else(|| cuts(end).map(Ok)))
        })
    };
    Ok(cuts.transpose()?.map(|cuts| Slap {
        at: cuts[0],
        blocks: (cuts.windows(2).rev())
            .map(|pair| cards[pair[1]..pair[0]].to_vec())
            .collect(),
    }))
}

/// The boundaries of a slap, or what stopped the looking.
type Found = Option<Result<Vec<usize>, Stop>>;

/// The first thing that `find` gives, when it is given the start of each strip of ends.
fn first_in_strips(length: usize, find: &(dyn Fn(usize) -> Found + Sync)) -> Found {
    let mut strips = 0..length / STRIP + 1;
    // Short sequences are checked by the thousand, and are not worth sharing out.
    if strips.len() <= 4 {
        return strips.find_map(|strip| find(strip * STRIP));
    }
    let strips = strips.into_par_iter().by_exponential_blocks();
    strips.find_map_first(|strip| find(strip * STRIP))
}

/// The symbols of a sequence that the caller gave to start from, which may be empty.
pub(crate) fn given_start(rules: &Rules, from: &[i64]) -> Result<Vec<u8>, Error> {
    if let Some(Slap { at, .. }) = check(rules, from)? {
        let cause = format!("the sequence to start from is slapped at card {at}");
        return Err(Error::option("from", cause));
    }
    rules.symbols_of(from)
}

/// Fails unless a sequence about to be reported is unslapped.
pub(crate) fn vouch(rules: &Rules, symbols: &[u8], control: &Control) -> Result<Vec<i64>, Error> {
    let cards = rules.cards_of(symbols);
    match check_with_control(rules, &cards, control)? {
        None => Ok(cards),
        Some(slap) => Err(Error::Disagreement(format!(
            "a sequence of {} cards that was found is slapped at card {}",
            cards.len(),
            slap.at
        ))),
    }
}

struct Sums<'a> {
    rules: &'a Rules,
    cards: &'a [i64],
    /// The sum of the first `i` cards' weights, reduced.
    before: Vec<i128>,
    /// Where each of those sums occurs, in ascending order.
    places: Map<i128, Vec<usize>>,
    /// Whether every card is positive, with no modulus.
    rising: bool,
}

impl<'a> Sums<'a> {
    fn new(rules: &'a Rules, cards: &'a [i64], control: &Control) -> Result<Self, Stop> {
        let mut before = vec![0];
        for (i, &card) in cards.iter().enumerate() {
            before.push(rules.reduce(before[i] + rules.weight(card)));
        }
        let mut places: Map<_, Vec<_>> = Map::default();
        if rules.is_uneven() {
            for (place, &sum) in before.iter().enumerate() {
                if place % STRIP == 0 {
                    control.proceed()?;
                }
                places.entry(sum).or_default().push(place);
            }
        }
        Ok(Self {
            rules,
            cards,
            before,
            places,
            rising: rules.modulus().is_none() && cards.iter().all(|&card| card > 0),
        })
    }

    /// The difference of two reduced sums, reduced.
    fn minus(&self, a: i128, b: i128) -> i128 {
        match self.rules.modulus() {
            Some(modulus) if a < b => a - b + i128::from(modulus),
            _ => a - b,
        }
    }

    fn block(&self, start: usize, end: usize) -> i128 {
        self.minus(self.before[end], self.before[start])
    }

    /// Whether the blocks of `length` cards that end after `end` cards are a slap.
    fn repeats(&self, end: usize, length: usize) -> bool {
        let sum = |i: usize| self.block(end - (i + 1) * length, end - i * length);
        let letters = |i: usize| {
            let mut letters = self.cards[end - (i + 1) * length..][..length].to_vec();
            letters.sort_unstable();
            letters
        };
        let mut others = 1..self.rules.blocks();
        others.clone().all(|i| sum(i) == sum(0))
            && (!self.rules.abelian() || others.all(|i| letters(i) == letters(0)))
    }

    /// The same as [`cuts`](Self::cuts), for equal means. The last block, the last two together, and
    /// so on, then all have one mean.
    fn cuts_by_mean(&self, end: usize) -> Option<Vec<usize>> {
        // A whole part, and a fraction in lowest terms.
        let mean = |cut: usize| {
            let (sum, cards) = (self.block(cut, end), (end - cut) as u64);
            let whole = sum.div_euclid(cards.into());
            let rest = (sum - whole * i128::from(cards)) as u64;
            let divisor = gcd(cards, rest);
            (whole, (rest / divisor) as u32, (cards / divisor) as u32)
        };
        let mut times: Map<_, usize> = Map::default();
        let start = (0..end).rev().find(|&cut| {
            let times = times.entry(mean(cut)).or_default();
            *times += 1;
            *times == self.rules.blocks()
        })?;
        let cuts = (start..end).rev().filter(|&cut| mean(cut) == mean(start));
        Some([end].into_iter().chain(cuts).collect())
    }

    /// The boundaries of the shortest slap, of blocks of any lengths, that ends after `end` cards,
    /// last first.
    fn cuts(&self, end: usize) -> Option<Vec<usize>> {
        let blocks = self.rules.blocks();
        let chain = |cut: usize| {
            let sum = self.block(cut, end);
            // Taking each block as short as it can be leaves the most room for the rest.
            let earlier = move |&cut: &usize| {
                let places = self.places.get(&self.minus(self.before[cut], sum))?;
                places[..places.partition_point(|&place| place < cut)]
                    .last()
                    .copied()
            };
            std::iter::successors(Some(cut), earlier).take(blocks)
        };
        // With positive cards, a last block of more than its share leaves too little for the rest.
        let fits = |&cut: &usize| {
            !self.rising || self.block(cut, end) * blocks as i128 <= self.before[end]
        };
        // And the block before it starts ever earlier, so one sweep spares nearly every look-up.
        let mut start = end;
        let has_twin = |&cut: &usize| {
            let wanted = 2 * self.before[cut] - self.before[end];
            while self.rising && self.before[start] > wanted {
                start -= 1;
            }
            !self.rising || self.before[start] == wanted
        };
        let starts = (0..end)
            .rev()
            .take_while(fits)
            .filter(has_twin)
            .filter_map(|cut| Some((chain(cut).nth(blocks - 1)?, cut)));
        let (_, cut) = starts.max()?;
        Some([end].into_iter().chain(chain(cut)).collect())
    }
}
