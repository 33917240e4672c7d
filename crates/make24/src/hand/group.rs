//! A form seen as one sum or one product with all its members, and written out from that view.

use arrayvec::ArrayVec;

use super::forms::{FormId, Forms};
use crate::expr::Item;
use crate::{Expr, Op, limits};

pub(super) type Members<T> = ArrayVec<T, { limits::HAND }>;

/// A sum whose members are not sums, or a product whose members are not products.
pub(super) struct Group {
    /// `+` and `-`, or `*` and `/`.
    pub ops: [Op; 2],
    /// What is added or multiplied, then what is subtracted or divided by.
    pub sides: [Members<FormId>; 2],
}

impl Forms<'_> {
    /// `None` for a card.
    #[inline(always)]
    pub(super) fn group(&self, id: FormId) -> Option<Group> {
        let form = self.form(id);
        let op = form.op()?;
        let ops = op.family();
        let mut sides = [Members::new(), Members::new()];
        let gather = |members: &mut Members<FormId>, mut id: FormId| {
            while self.form(id).op() == Some(ops[0]) {
                members.push(self.form(id).right);
                id = self.form(id).left;
            }
            members.push(id);
        };
        if op.is_inverse() {
            gather(&mut sides[0], form.left);
            gather(&mut sides[1], form.right);
        } else {
            gather(&mut sides[0], id);
        }
        Some(Group { ops, sides })
    }

    /// The form as an expression, or its negative, for which it must subtract somewhere.
    pub fn expr(&self, id: FormId, negative: bool) -> Expr {
        let mut items = Vec::with_capacity(2 * self.hand.cards.len() - 1);
        self.write(id, negative, &mut items);
        Expr { items }
    }

    /// Everything is added before anything is subtracted, and multiplied before anything is
    /// divided. So a form whose groups have whole values is written with whole steps.
    fn write(&self, id: FormId, mut negative: bool, items: &mut Vec<Item>) {
        let Some(Group { mut ops, mut sides }) = self.group(id) else {
            let place = self.form(id).code.0 as usize - 1;
            items.push(Item::Number(self.hand.cards[place] as u64));
            return;
        };
        for side in &mut sides {
            side.sort_unstable_by_key(|&id| (self.form(id).code.is_card(), self.form(id).code));
        }
        let subtracts = |id: FormId| self.form(id).cost.subtracts();
        if negative && ops[0] == Op::Add {
            if sides[1].is_empty() {
                // -(a + b) is (-a) - b, for an `a` that can be turned.
                sides[0].sort_by_key(|&id| !subtracts(id));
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
                let turned = negative && subtracts(member);
                negative &= !turned;
                self.write(member, turned, items);
                if !first {
                    items.push(Item::Op(op));
                }
            }
        }
    }
}
