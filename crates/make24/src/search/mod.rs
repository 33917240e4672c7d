//! The search within one hand, which meets in the middle.
//!
//! An expression's last operation joins two parts of the hand. The smaller part's values are all
//! in a table. Each of them, with each operation, fixes what the larger part must make, and that
//! is looked up in its table or, for a part too large to have one, asked in the same way.
//!
//! No value here is negative. Replacing each subtraction by the larger operand less the smaller
//! changes only signs, so the sizes are all found. A size's negative can be made exactly when some
//! expression for it subtracts, for turning that subtraction round carries the sign to the top.

mod distinct;
mod forms;
mod group;
mod nearest;
mod table;

use std::cell::OnceCell;
use std::ops::Range;

pub(crate) use distinct::distinct;
pub(crate) use forms::{FormId, Forms};
pub(crate) use nearest::{Nearest, Side};
use table::Table;

use crate::Op;
use crate::ratio::Ratio;
use crate::rules::Steps;

/// Some of a hand's cards, as bits over its sorted cards. Of equal cards the first are taken, so
/// that each multiset has one name.
pub(crate) type Part = usize;

/// How a known value `a` is joined to the other part's value `x`.
#[derive(Clone, Copy)]
struct Join {
    op: Op,
    /// Whether it is `x op a`.
    swapped: bool,
}

impl Join {
    const ALL: [Self; 6] = [
        Self::new(Op::Add, false),
        Self::new(Op::Subtract, true),
        Self::new(Op::Subtract, false),
        Self::new(Op::Multiply, false),
        Self::new(Op::Divide, true),
        Self::new(Op::Divide, false),
    ];

    const fn new(op: Op, swapped: bool) -> Self {
        Self { op, swapped }
    }

    /// The result, unless it is negative or divides by zero.
    #[inline(always)]
    fn apply(self, a: &Ratio, x: &Ratio) -> Option<Ratio> {
        let (left, right) = if self.swapped { (x, a) } else { (a, x) };
        match self.op {
            Op::Add => Some(left.plus(right)),
            Op::Subtract => left.minus(right),
            Op::Multiply => Some(left.times(right)),
            Op::Divide => left.over(right),
        }
    }

    /// The `x` that gives `result`, if there is one. To multiply or divide, `a` must not be zero.
    #[inline(always)]
    fn solve(self, a: &Ratio, result: &Ratio) -> Option<Ratio> {
        match (self.op, self.swapped) {
            (Op::Add, _) => result.minus(a),
            (Op::Subtract, true) => Some(result.plus(a)),
            (Op::Subtract, false) => a.minus(result),
            (Op::Multiply, _) => result.over(a),
            (Op::Divide, true) => Some(result.times(a)),
            (Op::Divide, false) => a.over(result),
        }
    }
}

impl Steps {
    #[inline]
    fn allow_size(self, size: &Ratio) -> bool {
        match self {
            Self::Any => true,
            Self::Whole => size.is_whole(),
            Self::Positive => size.is_whole() && !size.is_zero(),
        }
    }
}

/// A hand, its parts, and the tables of the small ones, each built when first needed.
pub(crate) struct Hand {
    cards: Vec<u64>,
    steps: Steps,
    /// Parts of up to this many cards have tables.
    tabled: u32,
    /// The smaller and the larger side of every way to split a part, the most even first.
    splits: Vec<(Part, Part)>,
    splits_of: Vec<Range<usize>>,
    tables: Vec<OnceCell<Table>>,
    /// For each part, the product of each card plus one, or `u128::MAX` if that is less.
    ceilings: Vec<u128>,
}

impl Hand {
    /// `cards` must have passed the checks on a hand.
    pub fn new(cards: &[i64], steps: Steps) -> Self {
        let mut cards: Vec<u64> = cards.iter().map(|card| card.unsigned_abs()).collect();
        cards.sort_unstable();
        let subsets = 1 << cards.len();
        let mut name = vec![0; subsets];
        let mut ceilings = vec![1u128; subsets];
        for subset in 1..subsets {
            let mut top = subset.ilog2() as usize;
            ceilings[subset] =
                ceilings[subset ^ (1 << top)].saturating_mul((cards[top] + 1).into());
            let rest: Part = name[subset ^ (1 << top)];
            while top > 0 && cards[top - 1] == cards[top] && rest >> (top - 1) & 1 == 0 {
                top -= 1;
            }
            name[subset] = rest | 1 << top;
        }
        let mut splits = Vec::new();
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
            steps,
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

    fn splits(&self, part: Part) -> &[(Part, Part)] {
        &self.splits[self.splits_of[part].clone()]
    }

    /// The card of a part that has only one.
    fn single(&self, part: Part) -> Option<u64> {
        let place = part.trailing_zeros() as usize;
        part.is_power_of_two().then(|| self.cards[place])
    }

    /// Whether a value in lowest terms is too complex for the part. A card's numerator and
    /// denominator add up to the card plus one, and no operation makes that sum pass the product of
    /// its operands' sums.
    fn is_beyond(&self, part: Part, value: &Ratio) -> bool {
        matches!(value, Ratio::Small(n, d) if n.saturating_add(*d) > self.ceilings[part])
    }

    fn has_table(&self, part: Part) -> bool {
        part.count_ones() <= self.tabled
    }

    fn table(&self, part: Part) -> &Table {
        self.tables[part].get_or_init(|| Table::build(self, part))
    }
}
