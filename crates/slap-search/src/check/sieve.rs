//! A quick test that rules out nearly all blocks of equal length, many at a time.
//!
//! Each running sum is scrambled by a multiplication and kept as a *print*: the first 16 bits of the
//! fraction that it is of the modulus, or of 2^64. Two blocks of equal sum give fractions with
//! `a - 2b + c` whole, and rounding moves that by at most 1 in the prints. So the sieve loses no slap,
//! and what passes it is then tested exactly.
//!
//! Cards that lie close together are not scrambled: a print is four times a sum. Then `a - 2b + c`
//! moves only a little from one length to the next, and one that is far from 0 rules out many lengths.

use crate::rules::gcd;
use crate::simd::{Lanes, Vectorized};
use crate::{Rules, Simd};

/// How many ends are tested together.
pub(super) const STRIP: usize = 256;

/// Cards that differ by more than this are scrambled.
const CLOSE: i128 = 64;

pub(super) struct Sieve {
    /// The print of each running sum, between two strips of padding.
    prints: Vec<u16>,
    blocks: usize,
    min_block: usize,
    /// The most by which two cards differ, in prints, if they are not scrambled.
    spread: Option<usize>,
    simd: Simd,
}

impl Sieve {
    /// `sums` are the running sums, reduced.
    pub fn new(sums: &[i128], rules: &Rules) -> Self {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut prints = vec![0; STRIP];
        let cards = sums.windows(2).map(|pair| pair[1] - pair[0]);
        let spread = cards.clone().max().unwrap_or(0) - cards.min().unwrap_or(0);
        let spread =
            (rules.modulus().is_none() && spread <= CLOSE).then(|| 4 * spread.max(1) as usize);
        if spread.is_some() {
            prints.extend(sums.iter().map(|sum| (4 * sum) as u16));
        } else if let Some(modulus) = rules.modulus().map(|modulus| modulus as u128) {
            let mut factors = (modulus * u128::from(GOLDEN)) >> 64..;
            let factor = factors.find(|&factor| gcd(factor as u64, modulus as u64) == 1);
            let scrambled = |sum: &i128| *sum as u128 * factor.unwrap_or(1) % modulus;
            prints.extend(
                sums.iter()
                    .map(|sum| ((scrambled(sum) << 16) / modulus) as u16),
            );
        } else {
            let print = |sum: &i128| ((*sum as u64).wrapping_mul(GOLDEN) >> 48) as u16;
            prints.extend(sums.iter().map(print));
        }
        prints.extend([0; STRIP]);
        Self {
            prints,
            blocks: rules.blocks(),
            min_block: rules.min_block(),
            spread,
            simd: Simd::fastest(),
        }
    }

    /// The least end in the strip from `start`, and then the least block length, that `is_slap` accepts.
    pub fn first(
        &self,
        start: usize,
        is_slap: &dyn Fn(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        self.simd.run(Strip(self, start, is_slap))
    }
}

struct Strip<'a>(&'a Sieve, usize, &'a dyn Fn(usize, usize) -> bool);

impl Vectorized for Strip<'_> {
    type Output = Option<(usize, usize)>;

    /// These are plain loops, which the compiler turns into the chosen vectors.
    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self(Sieve { prints, blocks, .. }, start, is_slap) = self;
        let mut ends = start..(start + STRIP).min(prints.len() - 2 * STRIP);
        let mut first = None;
        let mut lengths = self.0.min_block..(ends.end - 1) / blocks + 1;
        'lengths: while let Some(length) = lengths.next() {
            let boundary = |back: usize| &prints[STRIP + start - back * length..][..STRIP];
            // For each end, the worst `|a - 2b + c|` of any two neighbouring blocks.
            let mut misses = [0_u16; STRIP];
            for pair in 0..blocks - 1 {
                let (a, b, c) = (boundary(pair), boundary(pair + 1), boundary(pair + 2));
                let mut least = u16::MAX;
                for i in 0..STRIP {
                    let miss = a[i].wrapping_add(c[i]).wrapping_sub(b[i] << 1);
                    misses[i] = misses[i].max((miss as i16).unsigned_abs());
                    least = least.min(misses[i]);
                }
                if least > 1 {
                    // With a card more in each block, these pairs' misses move by at most this pace.
                    let pace = self.0.spread.map(|spread| 2 * (pair + 1) * spread);
                    if let Some(pace) = pace.filter(|&pace| usize::from(least) > 2 * pace) {
                        lengths.start += (usize::from(least) - 1) / pace;
                    }
                    continue 'lengths;
                }
            }
            let mut fitting = ends.start.max(blocks * length)..ends.end;
            if let Some(end) = fitting.find(|&end| misses[end - start] <= 1 && is_slap(end, length))
            {
                (first, ends.end) = (Some((end, length)), end);
            }
        }
        first
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::{runs, seeded};
    use crate::{Rules, check};

    /// The definition, on running sums.
    fn first_slap(rules: &Rules, cards: &[i64]) -> Option<(usize, usize)> {
        let mut sums = vec![0];
        for (i, &card) in cards.iter().enumerate() {
            sums.push(sums[i] + i128::from(card));
        }
        (1..=cards.len()).find_map(|end| {
            let length = (rules.min_block()..=end / rules.blocks()).find(|length| {
                let sum =
                    |i: usize| rules.reduce(sums[end - i * length] - sums[end - (i + 1) * length]);
                (1..rules.blocks()).all(|i| sum(i) == sum(0))
            });
            Some((end, length?))
        })
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn no_length_with_a_slap_is_skipped(
            (cards, highest) in runs(300..600),
            lowest in -70..70_i64,
            blocks in 2..5_usize,
            min_block in 300..700_usize,
        ) {
            let rules = Rules::any_cards().with_blocks(blocks).unwrap().with_equal_length(true);
            let rules = rules.with_min_block(min_block).unwrap();
            let card = |&high: &bool| lowest + i64::from(high) * 2 * highest;
            let cards: Vec<i64> = cards.iter().map(card).collect();
            let found = check(&rules, &cards).unwrap().map(|slap| (slap.at, slap.blocks[0].len()));
            prop_assert_eq!(found, first_slap(&rules, &cards));
        }

        #[test]
        fn a_slap_planted_in_any_strip_is_found(
            cards in prop::collection::vec(any::<i32>(), 1..700),
            scale in prop_oneof![Just(1), Just(1 << 31), any::<i32>().prop_map(i64::from)],
            modulus in prop::option::of(prop_oneof![1..3000_i64, 1..i64::MAX, Just(1 << 62)]),
            blocks in 2..6_usize,
            length in 1..300_usize,
        ) {
            let rules = Rules::any_cards().with_blocks(blocks).unwrap().with_equal_length(true);
            let rules = modulus.into_iter().try_fold(rules, Rules::with_modulus).unwrap();
            let mut cards: Vec<i64> = cards.into_iter().map(|card| i64::from(card) * scale).collect();
            let mut block = cards[cards.len().saturating_sub(length)..].to_vec();
            for _ in 1..blocks {
                let turn = block.len() / 3;
                block.rotate_left(turn);
                cards.extend(&block);
            }
            for cards in [&cards[..], &cards[..cards.len() - 1]] {
                let slap = check(&rules, cards).unwrap();
                let found = slap.map(|slap| (slap.at, slap.blocks[0].len()));
                prop_assert_eq!(found, first_slap(&rules, cards));
            }
        }
    }
}
