//! A form seen as one sum or one product with all its members, and written out from that view.

use arrayvec::ArrayVec;

use super::forms::{Code, FormId, Forms, Rank};
use super::parts::Hand;
use crate::expr::Item;
use crate::{Expr, Op, limits};

pub(super) type Members<T> = ArrayVec<T, { limits::HAND }>;

/// A sum whose members are not sums, or a product whose members are not products.
pub(super) struct Group<T = FormId> {
    /// `+` and `-`, or `*` and `/`.
    pub ops: [Op; 2],
    /// What is added or multiplied, then what is subtracted or divided by, each from last to first.
    pub sides: [Members<T>; 2],
}

impl<T: Copy> Group<T> {
    /// `None` for a card.
    #[inline(always)]
    fn new(form: T, op: impl Fn(T) -> Option<Op>, operands: impl Fn(T) -> [T; 2]) -> Option<Self> {
        let (ops, mut sides) = (op(form)?.family(), [Members::new(), Members::new()]);
        let gather = |members: &mut Members<T>, mut rest: T| {
            while op(rest) == Some(ops[0]) {
                let [left, right] = operands(rest);
                members.push(right);
                rest = left;
            }
            members.push(rest);
        };
        if op(form) == Some(ops[1]) {
            let [left, right] = operands(form);
            gather(&mut sides[0], left);
            gather(&mut sides[1], right);
        } else {
            gather(&mut sides[0], form);
        }
        Some(Self { ops, sides })
    }
}

impl Forms<'_> {
    #[inline(always)]
    pub(super) fn group(&self, id: FormId) -> Option<Group> {
        let operands = |id| self.form(id).operands;
        Group::new(id, |id| self.form(id).code.op(), operands)
    }
}

/// A form is written from its code alone, for its members lie all over memory.
impl Hand {
    /// The form as an expression, or its negative, for which it must subtract somewhere.
    pub fn expr(&self, form: Rank, negative: bool) -> Expr {
        let mut items = Vec::with_capacity(2 * self.cards.len() - 1);
        self.write(form.code(), negative, &mut items);
        Expr { items }
    }

    /// Everything is added before anything is subtracted, and multiplied before anything is
    /// divided. So a form whose groups have whole values is written with whole steps.
    fn write(&self, code: Code, mut negative: bool, items: &mut Vec<Item>) {
        let Some(Group { mut ops, mut sides }) = Group::new(code, Code::op, Code::operands) else {
            return items.push(Item::Number(self.cards[code.0 as usize - 1] as u64));
        };
        for side in &mut sides {
            side.sort_unstable_by_key(|&code| (code.is_card(), code));
        }
        if negative && ops[0] == Op::Add {
            if sides[1].is_empty() {
                // -(a + b) is (-a) - b, for an `a` that can be turned.
                sides[0].sort_by_key(|code| !code.subtracts());
                ops[0] = Op::Subtract;
            } else {
                sides.swap(0, 1);
                negative = false;
            }
        }
        let start = items.len();
        for (side, op) in sides.iter().zip(ops) {
            for &member in side {
                let first = items.len() == start;
                let turned = negative && member.subtracts();
                negative &= !turned;
                self.write(member, turned, items);
                if !first {
                    items.push(Item::Op(op));
                }
            }
        }
    }
}
