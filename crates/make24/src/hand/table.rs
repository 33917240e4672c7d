//! Every value that a small part of a hand makes, in order.
//!
//! Look-ups run over rounded copies of the values. Rounding decides an order only where two values
//! are further apart than it could have moved them; closer ones are compared exactly.

use crate::ratio::Ratio;

/// Rounded values that differ by more than this factor are in their true order.
const MARGIN: f64 = 1.0 + 1e-14;
/// The sieve also passes whatever is within this factor of a value.
const SLACK: f64 = 1.0 + 1e-10;
/// A difference of rounded values that is above this share of their sum is well within the slack.
const CANCELLED: f64 = 1e-4;

/// A table of up to this many values is allocated at once.
const SMALL: usize = 128;

pub(super) struct Entry {
    /// In lowest terms.
    pub value: Ratio,
    /// Whether some expression for it subtracts, so that its negative can be made too.
    pub negatable: bool,
}

pub(super) struct Table {
    pub entries: Vec<Entry>,
    pub rounded: Vec<f64>,
    /// A bit is set for each neighbourhood that holds a value. Most look-ups end at a clear one.
    sieve: Vec<u64>,
}

/// A rounded value's word and bit in a sieve of `words` words, a power of two. A neighbourhood is
/// far wider than the slack, so the values within the slack of one value fall in at most two.
#[inline(always)]
fn sieve_place(rounded: f64, words: usize) -> (usize, u64) {
    let hash = (rounded.to_bits() >> 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((hash >> 32) as usize & (words - 1), 1 << (hash >> 58))
}

impl Table {
    /// The table of the values `made`, each with whether it subtracts.
    pub fn new(made: &[(Ratio, bool)]) -> Self {
        // Floats that are not negative are in the same order as their bits.
        let rounded = made.iter().map(|(value, _)| value.approx().to_bits());
        let mut order: Vec<(u64, usize)> = rounded.zip(0..).collect();
        order.sort_unstable_by_key(|&(bits, _)| bits);
        let mut table = Self {
            entries: Vec::with_capacity(made.len().min(SMALL)),
            rounded: Vec::with_capacity(made.len().min(SMALL)),
            sieve: Vec::new(),
        };
        let exactly = |a: &(u64, usize), b: &(u64, usize)| made[a.1].0.compare(&made[b.1].0);
        for close in order.chunk_by_mut(|a, b| f64::from_bits(b.0) <= f64::from_bits(a.0) * MARGIN)
        {
            close.sort_unstable_by(exactly);
            let mut floor = 0;
            for equal in close.chunk_by(|a, b| exactly(a, b).is_eq()) {
                // The exact sort may have put the rounded values out of order, by a rounding.
                floor = equal[0].0.max(floor);
                table.rounded.push(f64::from_bits(floor));
                table.entries.push(Entry {
                    value: made[equal[0].1].0.reduced(),
                    negatable: equal.iter().any(|&(_, i)| made[i].1),
                });
            }
        }
        let words = table.rounded.len().next_power_of_two();
        table.sieve = vec![0; words];
        for rounded in &table.rounded {
            for edge in [rounded / SLACK, rounded * SLACK] {
                let (word, bit) = sieve_place(edge, words);
                table.sieve[word] |= bit;
            }
        }
        table
    }

    #[inline(always)]
    fn may_hold(&self, rounded: f64) -> bool {
        let (word, bit) = sieve_place(rounded, self.sieve.len());
        self.sieve[word] & bit != 0
    }

    /// For each of [`Join::ALL`](super::join::Join::ALL), `false` only if it joins no value here to
    /// `a` to make `goal`. Both are rounded.
    #[inline(always)]
    pub fn may_join(&self, a: f64, goal: f64) -> [bool; 6] {
        let (sum, difference, product) = (goal + a, (goal - a).abs(), goal * a);
        if product == 0.0 {
            return [true; 6];
        }
        let apart = difference <= sum * CANCELLED || self.may_hold(difference);
        let [sum, under, over] = [sum, goal / a, a / goal].map(|x| self.may_hold(x));
        [apart, apart, sum, under, over, self.may_hold(product)]
    }

    /// Where `value` is.
    #[inline(always)]
    pub fn position(&self, value: &Ratio) -> Option<usize> {
        let may_hold = self.may_hold(value.approx());
        may_hold.then(|| self.find(value).ok())?
    }

    /// Where `value` is, or else where it would go.
    pub fn find(&self, value: &Ratio) -> Result<usize, usize> {
        let rounded = value.approx();
        let (low, high) = (rounded * (1.0 / MARGIN), rounded * MARGIN);
        let start = self.rounded.partition_point(|&other| other < low);
        let close = self.rounded[start..].iter().take_while(|&&x| x <= high);
        let exactly = |entry: &Entry| entry.value.compare(value);
        let found = self.entries[start..][..close.count()].binary_search_by(exactly);
        found.map(|i| start + i).map_err(|i| start + i)
    }
}
