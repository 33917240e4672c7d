//! Every expression for a value, once for each function of the cards.
//!
//! A *form* is an expression in standard order: a sum is its added terms less its subtracted terms,
//! a product is its factors over its divisors, and each of those lists is sorted. Two expressions
//! that use each card once are the same function exactly when they have the same form.
//!
//! One family is cut short. What a zero multiplies or divides cannot matter, so only the form in
//! which it multiplies the other cards one by one is made.

use std::ops::Range;

use card_core::hash::Map;
use card_core::{Control, Stop, memory};

use super::join::Join;
use super::parts::{Hand, Part};
use super::screen::may_make;
use crate::ratio::Ratio;
use crate::{Op, limits};

pub(crate) type FormId = u32;
type Ids = Range<FormId>;

/// About 3 GB of forms. No hand within the limits is known to come near it.
const MAX_FORMS: usize = 90_000_000;

/// A form in postfix order, four bits a symbol and the first symbol highest. No symbol is 0, so the
/// length is implied: 1 to 9 are places in the hand, and 12 to 15 are the operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Code(pub u128);

impl Code {
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let bits = (128 - next.0.leading_zeros()).next_multiple_of(4);
        Self(self.0 << bits | next.0)
    }

    #[inline]
    pub fn join(self, op: Op, right: Self) -> Self {
        Self(self.then(right).0 << 4 | (12 + op as u128))
    }

    pub fn is_card(self) -> bool {
        self.0 < 16
    }

    /// The last operation, or `None` for a card.
    #[inline]
    pub fn op(self) -> Option<Op> {
        let symbol = self.0 as usize % 16;
        (symbol >= 12).then_some(Op::ALL[symbol % 4])
    }

    /// What the last operation joins.
    #[inline]
    pub fn operands(self) -> [Self; 2] {
        let (mut bits, mut missing) = (4, 1);
        while missing > 0 {
            missing += if Self(self.0 >> bits).op().is_some() {
                1
            } else {
                -1
            };
            bits += 4;
        }
        [Self(self.0 >> bits), Self((self.0 % (1 << bits)) >> 4)]
    }

    pub fn subtracts(self) -> bool {
        (0..2 * limits::HAND).any(|place| Self(self.0 >> (4 * place)).op() == Some(Op::Subtract))
    }
}

/// A form's cost above its code, which orders forms from the simplest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u128);

impl Rank {
    pub(super) fn code(self) -> Code {
        Code(self.0 % (1 << 96))
    }
}

/// What makes a form less simple, the weightiest first, four bits each:
///
/// ```text
/// cards | a fraction on the way | brackets | quotients | × and ÷ signs | differences
/// ```
#[derive(Clone, Copy)]
pub(super) struct Cost(u32);

impl Cost {
    const CARD: u32 = 1 << 20;
    const FRACTION: u32 = 1 << 16;
    const BRACKET: u32 = 1 << 12;
    const QUOTIENT: u32 = 1 << 8;
    const PRODUCT: u32 = 1 << 4;
    const DIFFERENCE: u32 = 1;

    fn of(op: Op, left: &Form, right: &Form, whole: bool) -> Self {
        let is_sum = |form: &Form| u32::from(form.code.op().is_some_and(Op::is_sum));
        let brackets = is_sum(left) + is_sum(right);
        let product = Self::PRODUCT + brackets * Self::BRACKET;
        let own = match op {
            Op::Add => 0,
            Op::Subtract => Self::DIFFERENCE,
            Op::Multiply => product,
            Op::Divide => product + Self::QUOTIENT,
        };
        let (a, b) = (left.cost.0, right.cost.0);
        let fraction = if whole { 0 } else { Self::FRACTION };
        Self(((a & !Self::FRACTION) + b + own) | (a & Self::FRACTION) | fraction)
    }

    fn brackets(self) -> u32 {
        self.0 / Self::BRACKET % 16
    }
}

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub code: Code,
    pub operands: [FormId; 2],
    /// An index into [`Forms::values`].
    pub value: u32,
    pub cost: Cost,
}

/// The forms of one value on one part, or `None` if the part cannot make it as asked. The list is
/// empty if every form has too many brackets.
type Found = Option<Ids>;

/// An operation between the forms of its left operand and those of its right one.
type Joined = (Ids, Op, Ids);

/// A last operation whose forms the asker has no use for. No member of a sum is a difference, and
/// no member of a product is a quotient, so a third of the joins need not be tried.
type Barred = Option<Op>;

pub(crate) struct Forms<'a> {
    pub(super) hand: &'a Hand,
    pub(super) control: &'a Control,
    max_brackets: u32,
    pub(super) forms: Vec<Form>,
    pub(super) values: Vec<Ratio>,
    /// The same, rounded. Only zero rounds to zero.
    pub(super) rounded: Vec<f64>,
    /// What has been listed, for each part with a table and each of its entries.
    tabled: Vec<Vec<Option<Ids>>>,
    /// What has been listed for the larger parts.
    known: Map<(Part, Barred, Ratio), Found>,
}

impl<'a> Forms<'a> {
    pub fn new(hand: &'a Hand, control: &'a Control) -> Self {
        Self {
            hand,
            control,
            max_brackets: u32::MAX,
            forms: Vec::new(),
            values: Vec::new(),
            rounded: Vec::new(),
            tabled: vec![Vec::new(); hand.subsets()],
            known: Map::default(),
        }
    }

    /// Every form that makes `size` or, if `negative`, can be turned to make its negative.
    pub fn all(&mut self, size: &Ratio, negative: bool) -> Result<Vec<FormId>, Stop> {
        let mut all = Vec::new();
        for part in self.hand.usable_parts() {
            let found = self.find(part, size, None)?;
            memory::reserve(&mut all, found.as_ref().map_or(0, Range::len))?;
            all.extend(self.of_sign(found, negative));
        }
        Ok(all)
    }

    /// The first of [`all`](Self::all) by [`rank`](Self::rank), given that all have whole steps or
    /// none has. Brackets are allowed a pair at a time, so the great mass of forms is never made.
    pub fn simplest(&mut self, size: &Ratio, negative: bool) -> Result<Option<Rank>, Stop> {
        let parts = self.hand.usable_parts();
        for parts in parts.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            for max_brackets in 0..parts[0].count_ones() {
                self.restart(max_brackets);
                let (mut made, mut best) = (false, None);
                for &part in parts {
                    let found = self.find(part, size, None)?;
                    made |= found.is_some();
                    let ranks = self.of_sign(found, negative).map(|id| self.rank(id));
                    best = ranks.chain(best).min();
                }
                if best.is_some() {
                    return Ok(best);
                }
                if !made {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn of_sign(&self, found: Found, negative: bool) -> impl Iterator<Item = FormId> {
        (found.unwrap_or_default()).filter(move |&id| !negative || self.form(id).code.subtracts())
    }

    /// Forgets the forms. What cannot be made at all is remembered, and that is most of the work.
    fn restart(&mut self, max_brackets: u32) {
        self.max_brackets = max_brackets;
        self.forms.clear();
        self.values.clear();
        self.rounded.clear();
        self.tabled.iter_mut().for_each(Vec::clear);
        self.known.retain(|_, found| found.is_none());
    }

    pub fn rank(&self, id: FormId) -> Rank {
        Rank(u128::from(self.form(id).cost.0) << 96 | self.form(id).code.0)
    }

    #[inline]
    pub(super) fn form(&self, id: FormId) -> &Form {
        &self.forms[id as usize]
    }

    #[inline(always)]
    fn find(&mut self, part: Part, value: &Ratio, barred: Barred) -> Result<Found, Stop> {
        let hand = self.hand;
        if hand.has_table(part) {
            let at = hand.table(part)?.position(value);
            at.map(|at| self.of_entry(part, at)).transpose()
        } else if hand.steps.allow_size(value) && may_make(&hand.cards, part, value) {
            self.of_large_part(part, value.reduced(), barred)
        } else {
            Ok(None)
        }
    }

    fn of_entry(&mut self, part: Part, at: usize) -> Result<Ids, Stop> {
        let entries = &self.hand.table(part)?.entries;
        if self.tabled[part].is_empty() {
            memory::reserve_exact(&mut self.tabled[part], entries.len())?;
            self.tabled[part].resize(entries.len(), None);
        }
        if let Some(known) = &self.tabled[part][at] {
            return Ok(known.clone());
        }
        let made = (self.make(part, &entries[at].value, None)?).unwrap_or_default();
        Ok(self.tabled[part][at].insert(made).clone())
    }

    fn of_large_part(&mut self, part: Part, value: Ratio, barred: Barred) -> Result<Found, Stop> {
        if self.hand.is_beyond(part, &value) {
            return Ok(None);
        }
        let key = (part, barred, value);
        if let Some(found) = self.known.get(&key) {
            return Ok(found.clone());
        }
        self.control.proceed()?;
        let found = self.make(part, &key.2, barred)?;
        memory::reserve_entry(&mut self.known)?;
        self.known.insert(key, found.clone());
        Ok(found)
    }

    fn make(&mut self, part: Part, value: &Ratio, barred: Barred) -> Result<Found, Stop> {
        let joined = self.joins(part, value, barred)?;
        if joined.is_empty() && !part.is_power_of_two() {
            return Ok(None);
        }
        let start = self.forms.len() as FormId;
        memory::push(&mut self.values, value.clone())?;
        memory::push(&mut self.rounded, value.approx())?;
        if part.is_power_of_two() {
            let card = Code(u128::from(part.trailing_zeros()) + 1);
            self.keep(card, [0; 2], Cost(Cost::CARD))?;
        }
        for (lefts, op, rights) in joined {
            self.combine(lefts, op, rights, value)?;
        }
        Ok(Some(start..self.forms.len() as FormId))
    }

    /// Adds a form of the last value.
    #[inline]
    fn keep(&mut self, code: Code, operands: [FormId; 2], cost: Cost) -> Result<(), Stop> {
        if self.forms.len() == MAX_FORMS {
            return Err(Stop::MemoryLimit);
        }
        let form = Form {
            code,
            operands,
            value: self.values.len() as u32 - 1,
            cost,
        };
        memory::push(&mut self.forms, form)
    }

    /// Every way in which a last operation makes the value.
    fn joins(&mut self, part: Part, value: &Ratio, barred: Barred) -> Result<Vec<Joined>, Stop> {
        let (hand, goal, mut joined) = (self.hand, value.approx(), Vec::new());
        for &(small, large) in hand.splits(part) {
            let smaller = hand.table(small)?;
            let larger = hand.has_table(large).then(|| hand.table(large));
            let larger = larger.transpose()?;
            for (at, &rounded) in smaller.rounded.iter().enumerate() {
                let hopeful = larger.map_or([true; 6], |table| table.may_join(rounded, goal));
                if hopeful == [false; 6] {
                    continue;
                }
                let a = &smaller.entries[at].value;
                for (join, _) in Join::ALL.iter().zip(hopeful).filter(|it| it.1) {
                    let wanted = match join.op {
                        op if Some(op) == barred || !hand.rules.operations().contains(op) => None,
                        // Equal parts meet each other's values both ways round anyway.
                        _ if join.swapped && small == large => None,
                        Op::Add | Op::Subtract => join.solve(a, value),
                        // A product of nothing is a zero times a card.
                        Op::Multiply if value.is_zero() => match hand.single(large) {
                            Some(card) if a.is_zero() => Some(Ratio::whole(card)),
                            _ => hand.single(small).map(|_| Ratio::ZERO),
                        },
                        _ if value.is_zero() || a.is_zero() => None,
                        _ => join.solve(a, value),
                    };
                    let Some(wanted) = wanted else { continue };
                    let Some(xs) = self.find(large, &wanted, Some(join.op.family()[1]))? else {
                        continue;
                    };
                    let own = self.of_entry(small, at)?;
                    let commutes = !join.op.is_inverse() && small != large;
                    if !join.swapped {
                        memory::push(&mut joined, (own.clone(), join.op, xs.clone()))?;
                    }
                    if join.swapped || commutes {
                        memory::push(&mut joined, (xs, join.op, own))?;
                    }
                }
            }
        }
        Ok(joined)
    }

    /// Adds each `left op right` that is in standard order.
    fn combine(&mut self, lefts: Ids, op: Op, rights: Ids, value: &Ratio) -> Result<(), Stop> {
        let (whole, zero, inverse) = (value.is_whole(), value.is_zero(), Some(op.family()[1]));
        for r in rights {
            let right = *self.form(r);
            if right.code.op() == inverse || right.code.op() == Some(op) {
                continue;
            }
            for l in lefts.clone() {
                let left = self.form(l);
                let chained = left.code.op() == Some(op);
                let last = self.form(if chained { left.operands[1] } else { l });
                let standard = match op {
                    _ if left.code.op() == inverse => false,
                    // A difference of nothing is the same either way round.
                    Op::Subtract => !zero || left.code >= right.code,
                    Op::Divide => true,
                    Op::Multiply if zero => {
                        // The zero comes first, then cards. A card of 0 needs no other zero.
                        let in_order = !chained || last.code <= right.code;
                        let needed = !self.is_zero(&right) || last.code.is_card();
                        self.is_zero(left) && right.code.is_card() && in_order && needed
                    }
                    Op::Add | Op::Multiply => last.code <= right.code,
                };
                if !standard {
                    continue;
                }
                let cost = Cost::of(op, left, &right, whole);
                if cost.brackets() <= self.max_brackets {
                    self.keep(left.code.join(op, right.code), [l, r], cost)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_zero(&self, form: &Form) -> bool {
        self.rounded[form.value as usize] == 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn there_is_one_form_for_each_function() {
        let known = include_str!("../../../../fixtures/make24/known.json");
        let known: serde_json::Value = serde_json::from_str(known).unwrap();
        let cards = [1_009, 20_011, 300_007, 4_000_037, 50_000_017];
        for size in 1..=cards.len() {
            let (hand, control) = (Hand::new(&cards[..size], &Rules::default()), Control::new());
            let mut forms = Forms::new(&hand, &control);
            let mut functions = 0;
            for entry in &hand.table((1 << size) - 1).unwrap().entries {
                for negative in [false, true] {
                    functions += forms.all(&entry.value, negative).unwrap().len();
                }
            }
            assert_eq!(known["expressions"]["by_cards"][size - 1], functions);
        }
    }
}
