//! A hand, the ways to split it, and the tables of its small parts.

use std::cell::OnceCell;
use std::ops::Range;

use card_core::{Stop, memory};

use super::join::Join;
use super::table::Table;
use crate::ratio::Ratio;
use crate::rules::{Steps, ascending};
use crate::{Op, Rules};

/// The most that one value takes while its table is sorted and filled. The tables of up to three
/// cards are too small to count.
const ENTRY_BYTES: usize = 200;

/// Some of a hand's cards, as bits over its sorted cards. Of equal cards the first are taken, so
/// that each multiset has one name.
pub(crate) type Part = usize;

impl Steps {
    #[inline]
    pub(super) fn allow_size(self, size: &Ratio) -> bool {
        match self {
            Self::Any => true,
            Self::Whole => size.is_whole(),
            Self::Positive => size.is_whole() && !size.is_zero(),
        }
    }
}

/// A hand, its parts, and the tables of the small ones, each built when first needed.
pub(crate) struct Hand {
    /// Ascending.
    pub cards: Vec<i64>,
    pub rules: Rules,
    pub steps: Steps,
    /// Parts of up to this many cards have tables.
    tabled: u32,
    /// The smaller and the larger side of every way to split a part, the most even first.
    splits: Vec<(Part, Part)>,
    splits_of: Vec<Range<usize>>,
    tables: Vec<OnceCell<Table>>,
    /// For each part, the product of each card plus one, or `u128::MAX` if that is less.
    pub(super) ceilings: Vec<u128>,
}

impl Hand {
    /// `cards` must be a hand within the limits.
    pub fn new(cards: &[i64], rules: &Rules) -> Self {
        let cards = ascending(cards);
        let subsets = 1 << cards.len();
        let mut name = vec![0; subsets];
        let mut ceilings = vec![1u128; subsets];
        for subset in 1..subsets {
            let mut top = subset.ilog2() as usize;
            ceilings[subset] = ceilings[subset ^ (1 << top)].saturating_mul(cards[top] as u128 + 1);
            let rest: Part = name[subset ^ (1 << top)];
            while top > 0 && cards[top - 1] == cards[top] && rest >> (top - 1) & 1 == 0 {
                top -= 1;
            }
            name[subset] = rest | 1 << top;
        }
        let mut splits = Vec::with_capacity(2 * subsets);
        let mut splits_of = vec![0..0; subsets];
        for part in (1..subsets).filter(|&part| name[part] == part) {
            let start = splits.len();
            let mut small = (part - 1) & part;
            while small != 0 {
                let large = name[part ^ small];
                let ordered = (small.count_ones(), small) <= (large.count_ones(), large);
                if name[small] == small && ordered {
                    splits.push((small, large));
                }
                small = (small - 1) & part;
            }
            splits[start..].sort_by_key(|(_, large)| large.count_ones());
            splits_of[part] = start..splits.len();
        }
        Self {
            // Tables of five cards pay for themselves from eight cards on.
            tabled: (cards.len() as u32).div_ceil(2) + u32::from(cards.len() == 8),
            tables: (0..subsets).map(|_| OnceCell::new()).collect(),
            cards,
            steps: rules.steps(),
            rules: *rules,
            splits,
            splits_of,
            ceilings,
        }
    }

    /// The parts that a solution may use, those with the fewest cards first.
    pub fn usable_parts(&self) -> Vec<Part> {
        let all = (1 << self.cards.len()) - 1;
        let mut parts = vec![all];
        if self.steps == Steps::Positive {
            let halves = self.splits(all).iter();
            parts.extend(halves.flat_map(|&(small, large)| [small, large]));
            parts.sort_unstable_by_key(|part: &Part| (part.count_ones(), *part));
            parts.dedup();
        }
        parts
    }

    pub(super) fn splits(&self, part: Part) -> &[(Part, Part)] {
        &self.splits[self.splits_of[part].clone()]
    }

    /// The card of a part that has only one.
    pub(super) fn single(&self, part: Part) -> Option<u64> {
        let place = part.trailing_zeros() as usize;
        part.is_power_of_two().then(|| self.cards[place] as u64)
    }

    /// Whether a value in lowest terms is too complex for the part. A card's numerator and
    /// denominator add up to the card plus one, and no operation makes that sum pass the product of
    /// its operands' sums.
    pub(super) fn is_beyond(&self, part: Part, value: &Ratio) -> bool {
        matches!(value, Ratio::Small(n, d) if n.saturating_add(*d) > self.ceilings[part])
    }

    pub(super) fn has_table(&self, part: Part) -> bool {
        part.count_ones() <= self.tabled
    }

    /// How many subsets the hand has. Every part is below this.
    pub(super) fn subsets(&self) -> usize {
        self.tables.len()
    }

    #[inline]
    pub(super) fn table(&self, part: Part) -> Result<&Table, Stop> {
        if let Some(table) = self.tables[part].get() {
            return Ok(table);
        }
        let table = self.build_table(part)?;
        Ok(self.tables[part].get_or_init(|| table))
    }

    fn build_table(&self, part: Part) -> Result<Table, Stop> {
        let mut made = Vec::new();
        if let Some(card) = self.single(part) {
            made.push((Ratio::whole(card), false));
        }
        for &(small, large) in self.splits(part) {
            let (small, large) = (&self.table(small)?.entries, &self.table(large)?.entries);
            memory::reserve(&mut made, small.len() * large.len() * Join::ALL.len())?;
            for a in small {
                for x in large {
                    for join in Join::allowed(&self.rules) {
                        let value = join.apply(&a.value, &x.value);
                        if let Some(value) = value.filter(|value| self.steps.allow_size(value)) {
                            let subtracts = join.op == Op::Subtract;
                            made.push((value, subtracts || a.negatable || x.negatable));
                        }
                    }
                }
            }
        }
        if part.count_ones() > 3 {
            memory::claim(made.len() * ENTRY_BYTES)?;
        }
        Ok(Table::new(&made))
    }
}
