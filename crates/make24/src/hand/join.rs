//! The ways in which an operation joins a known value to another.

use crate::ratio::Ratio;
use crate::{Op, Rules};

/// How a known value `a` is joined to the other part's value `x`.
#[derive(Clone, Copy)]
pub(crate) struct Join {
    pub op: Op,
    /// Whether it is `x op a`.
    pub swapped: bool,
}

impl Join {
    pub const ALL: [Self; 6] = [
        Self::new(Op::Add, false),
        Self::new(Op::Subtract, false),
        Self::new(Op::Subtract, true),
        Self::new(Op::Multiply, false),
        Self::new(Op::Divide, false),
        Self::new(Op::Divide, true),
    ];

    const fn new(op: Op, swapped: bool) -> Self {
        Self { op, swapped }
    }

    #[inline(always)]
    pub fn allowed(rules: &Rules) -> impl Iterator<Item = Self> {
        let is_allowed = |join: &Self| rules.operations().contains(join.op);
        Self::ALL.into_iter().filter(is_allowed)
    }

    /// The left operand and the right one.
    #[inline(always)]
    pub fn order<T>(self, a: T, x: T) -> (T, T) {
        if self.swapped { (x, a) } else { (a, x) }
    }

    /// The result, unless it is negative or divides by zero.
    #[inline(always)]
    pub fn apply(self, a: &Ratio, x: &Ratio) -> Option<Ratio> {
        let (left, right) = self.order(a, x);
        match self.op {
            Op::Add => Some(left.plus(right)),
            Op::Subtract => left.minus(right),
            Op::Multiply => Some(left.times(right)),
            Op::Divide => left.over(right),
        }
    }

    /// The `x` that gives `result`, if there is one. To multiply or divide, `a` must not be zero.
    #[inline(always)]
    pub fn solve(self, a: &Ratio, result: &Ratio) -> Option<Ratio> {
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
