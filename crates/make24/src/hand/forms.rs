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
use crate::Op;
use crate::ratio::Ratio;

pub(crate) type FormId = u32;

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
        let brackets = u32::from(left.is_sum()) + u32::from(right.is_sum());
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

    pub fn subtracts(self) -> bool {
        !(self.0 / Self::DIFFERENCE).is_multiple_of(16)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub code: Code,
    pub left: FormId,
    pub right: FormId,
    /// An index into [`Forms::values`].
    pub value: u32,
    pub cost: Cost,
}

impl Form {
    /// The last operation, or `None` for a card.
    #[inline]
    pub fn op(&self) -> Option<Op> {
        let symbol = self.code.0 as usize % 16;
        (symbol >= 12).then_some(Op::ALL[symbol % 4])
    }

    pub fn is_sum(&self) -> bool {
        self.op().is_some_and(Op::is_sum)
    }
}

/// The forms of one value on one part, or `None` if the part cannot make it. The list is empty if
/// every form has too many brackets.
type Found = Option<Range<FormId>>;

pub(crate) struct Forms<'a> {
    pub(super) hand: &'a Hand,
    pub(super) control: &'a Control,
    max_brackets: u32,
    pub(super) forms: Vec<Form>,
    /// Exact and rounded.
    pub(super) values: Vec<(Ratio, f64)>,
    /// What has been listed, for each part with a table and each of its entries.
    tabled: Vec<Vec<Option<Range<FormId>>>>,
    /// What has been listed for the larger parts.
    known: Map<(Part, Ratio), Found>,
}

impl<'a> Forms<'a> {
    pub fn new(hand: &'a Hand, control: &'a Control) -> Self {
        Self {
            hand,
            control,
            max_brackets: u32::MAX,
            forms: Vec::new(),
            values: Vec::new(),
            tabled: vec![Vec::new(); hand.subsets()],
            known: Map::default(),
        }
    }

    /// Every form that makes `size` or, if `negative`, can be turned to make its negative.
    pub fn all(&mut self, size: &Ratio, negative: bool) -> Result<Vec<FormId>, Stop> {
        let mut all = Vec::new();
        for part in self.hand.usable_parts() {
            let found = self.find(part, size)?.unwrap_or_default();
            memory::reserve(&mut all, found.len())?;
            all.extend(found.filter(|&id| !negative || self.form(id).cost.subtracts()));
        }
        Ok(all)
    }

    /// The first of [`all`](Self::all) by [`rank`](Self::rank), given that all have whole steps or
    /// none has. Brackets are allowed a pair at a time, so the great mass of forms is never made.
    pub fn simplest(&mut self, size: &Ratio, negative: bool) -> Result<Option<FormId>, Stop> {
        let parts = self.hand.usable_parts();
        for parts in parts.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            for max_brackets in 0..parts[0].count_ones() {
                self.restart(max_brackets);
                let (mut made, mut ids) = (false, Vec::new());
                for &part in parts {
                    let found = self.find(part, size)?;
                    made |= found.is_some();
                    let found = found.unwrap_or_default();
                    memory::reserve(&mut ids, found.len())?;
                    ids.extend(found);
                }
                ids.retain(|&id| !negative || self.form(id).cost.subtracts());
                if let Some(best) = ids.into_iter().min_by_key(|&id| self.rank(id)) {
                    return Ok(Some(best));
                }
                if !made {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Forgets the forms. What cannot be made at all is remembered, and that is most of the work.
    fn restart(&mut self, max_brackets: u32) {
        self.max_brackets = max_brackets;
        self.forms.clear();
        self.values.clear();
        self.tabled.iter_mut().for_each(Vec::clear);
        self.known.retain(|_, found| found.is_none());
    }

    /// Orders forms from the simplest.
    pub fn rank(&self, id: FormId) -> u128 {
        u128::from(self.form(id).cost.0) << 96 | self.form(id).code.0
    }

    #[inline]
    pub(super) fn form(&self, id: FormId) -> &Form {
        &self.forms[id as usize]
    }

    #[inline(always)]
    fn find(&mut self, part: Part, value: &Ratio) -> Result<Found, Stop> {
        let hand = self.hand;
        if hand.has_table(part) {
            let at = hand.table(part)?.position(value);
            at.map(|at| self.of_entry(part, at)).transpose()
        } else if hand.steps.allow_size(value) && may_make(&hand.cards, part, value) {
            self.of_large_part(part, value)
        } else {
            Ok(None)
        }
    }

    fn of_entry(&mut self, part: Part, at: usize) -> Result<Range<FormId>, Stop> {
        let entries = &self.hand.table(part)?.entries;
        if self.tabled[part].is_empty() {
            memory::reserve_exact(&mut self.tabled[part], entries.len())?;
            self.tabled[part].resize(entries.len(), None);
        }
        if let Some(known) = &self.tabled[part][at] {
            return Ok(known.clone());
        }
        let made = self.make(part, &entries[at].value)?.unwrap_or_default();
        let kept = self.keep(&made, &entries[at].value)?;
        Ok(self.tabled[part][at].insert(kept).clone())
    }

    fn of_large_part(&mut self, part: Part, value: &Ratio) -> Result<Found, Stop> {
        let key = (part, value.reduced());
        if self.hand.is_beyond(part, &key.1) {
            return Ok(None);
        }
        if let Some(found) = self.known.get(&key) {
            return Ok(found.clone());
        }
        self.control.proceed()?;
        let made = self.make(part, &key.1)?;
        let found = made.map(|made| self.keep(&made, &key.1)).transpose()?;
        memory::reserve_entry(&mut self.known)?;
        self.known.insert(key, found.clone());
        Ok(found)
    }

    fn keep(&mut self, made: &[Form], exact: &Ratio) -> Result<Range<FormId>, Stop> {
        let (start, value) = (self.forms.len() as FormId, self.values.len() as u32);
        memory::push(&mut self.values, (exact.clone(), exact.approx()))?;
        memory::reserve(&mut self.forms, made.len())?;
        let made = made.iter().map(|form| Form { value, ..*form });
        self.forms.extend(made);
        Ok(start..self.forms.len() as FormId)
    }

    fn make(&mut self, part: Part, value: &Ratio) -> Result<Option<Vec<Form>>, Stop> {
        let hand = self.hand;
        if hand.single(part).is_some() {
            return Ok(Some(vec![Form {
                code: Code(u128::from(part.trailing_zeros()) + 1),
                left: 0,
                right: 0,
                value: 0,
                cost: Cost(Cost::CARD),
            }]));
        }
        let (mut made, goal) = (None, value.approx());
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
                        op if !hand.rules.operations().contains(op) => None,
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
                    let Some(xs) = self.find(large, &wanted)? else {
                        continue;
                    };
                    let own = self.of_entry(small, at)?;
                    let made = made.get_or_insert_default();
                    let commutes = !join.op.is_inverse() && small != large;
                    if !join.swapped {
                        self.combine(own.clone(), join.op, xs.clone(), value, made)?;
                    }
                    if join.swapped || commutes {
                        self.combine(xs, join.op, own, value, made)?;
                    }
                    if self.forms.len() + made.len() > MAX_FORMS {
                        return Err(Stop::MemoryLimit);
                    }
                }
            }
        }
        Ok(made)
    }

    /// Adds each `left op right` that is in standard order.
    fn combine(
        &self,
        lefts: Range<FormId>,
        op: Op,
        rights: Range<FormId>,
        value: &Ratio,
        made: &mut Vec<Form>,
    ) -> Result<(), Stop> {
        let (whole, zero) = (value.is_whole(), value.is_zero());
        let inverse = Some(op.family()[1]);
        let may_follow = |&r: &FormId| {
            let last = self.form(r).op();
            last != inverse && last != Some(op)
        };
        let mut rights = rights.filter(may_follow).peekable();
        if rights.peek().is_none() {
            return Ok(());
        }
        for l in lefts.filter(|&l| self.form(l).op() != inverse) {
            let left = self.form(l);
            let chained = left.op() == Some(op);
            let last = if chained { self.form(left.right) } else { left };
            for r in rights.clone() {
                let right = self.form(r);
                let standard = match op {
                    // A difference of nothing is the same either way round.
                    Op::Subtract => !zero || left.code >= right.code,
                    Op::Divide => true,
                    Op::Multiply if zero => {
                        // The zero comes first, then cards. A card of 0 needs no other zero.
                        let in_order = !chained || last.code <= right.code;
                        let needed = !self.is_zero(right) || last.code.is_card();
                        self.is_zero(left) && right.code.is_card() && in_order && needed
                    }
                    Op::Add | Op::Multiply => last.code <= right.code,
                };
                if !standard {
                    continue;
                }
                let cost = Cost::of(op, left, right, whole);
                if cost.brackets() <= self.max_brackets {
                    memory::reserve(made, 1)?;
                    made.push(Form {
                        code: left.code.join(op, right.code),
                        left: l,
                        right: r,
                        value: 0,
                        cost,
                    });
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_zero(&self, form: &Form) -> bool {
        self.values[form.value as usize].0.is_zero()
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
