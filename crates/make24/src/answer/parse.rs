//! Working out one expression as it is parsed, from the numbers that are left or from none.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ["*" | "/"] signed }     with no sign, one side must be a bracket
//! signed  = ["-" | "+"] (number | "(" sum ")")
//! ```

use std::borrow::Cow;

use super::token::{self, Kind, Token};
use super::verdict::{Fault, Reason};
use crate::rules::Steps;
use crate::{Op, Rules, Step, Value, limits};

/// A value is `None` once something has been divided by zero.
type Worked = Result<Option<Value>, Fault>;

/// What is done in working out an expression, in postfix order.
pub(super) enum Event<'a> {
    Number(&'a Value, &'a Token),
    Negate(&'a Option<Value>),
    /// With the step, unless something has been divided by zero.
    Join(Op, Option<Step>),
}

/// It goes on to the end of any expression that can be read, and keeps its first fault.
#[derive(Default)]
pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    /// What its numbers are taken from, the whole hand, and the rules.
    pub spent: Option<(&'a mut Vec<Value>, &'a [i64], &'a Rules)>,
    /// Whether there are no earlier results, so that every number stands for itself.
    pub is_first: bool,
    pub watch: Option<&'a mut dyn FnMut(Event)>,
    /// Whether it has taken one size from another.
    pub subtracts: bool,
    pub fault: Option<Fault>,
    at: usize,
    depth: usize,
}

fn stray(token: &Token) -> Fault {
    token.unreadable(match token.kind {
        Kind::Close(_) => "closes no bracket of its kind",
        Kind::Number(_) => "needs an operation before it",
        _ => "is out of place",
    })
}

pub(super) fn take(left: &mut Vec<Value>, value: &Value) -> bool {
    let place = left.iter().position(|other| other == value);
    place.map(|place| left.remove(place)).is_some()
}

impl<'a> Parser<'a> {
    /// A parser that takes no cards.
    pub fn new(text: &'a str, tokens: &'a [Token]) -> Self {
        Self {
            text,
            tokens,
            ..Self::default()
        }
    }

    /// Works out the expression that is all of its tokens.
    pub fn expression(&mut self) -> Worked {
        if self.tokens.is_empty() {
            return Err(Fault::new(Reason::NoAnswer, "there is no answer"));
        }
        let value = self.sum()?;
        (self.tokens.get(self.at)).map_or(Ok(value), |token| Err(stray(token)))
    }

    fn sum(&mut self) -> Worked {
        let mut left = self.product()?;
        while let Some(token) = self.tokens.get(self.at)
            && let Kind::Op(op) = token.kind
        {
            self.at += 1;
            let right = self.product()?;
            left = self.join(left, op, right, token);
        }
        Ok(left)
    }

    fn product(&mut self) -> Worked {
        let mut left = self.signed(true)?;
        while let Some(token) = self.tokens.get(self.at) {
            let op = match (&self.tokens[self.at - 1].kind, &token.kind) {
                (_, &Kind::Op(op)) if !op.is_sum() => op,
                (_, Kind::Open(_)) | (Kind::Close(_), Kind::Number(_)) => Op::Multiply,
                _ => break,
            };
            self.at += usize::from(token.is(op));
            let right = self.signed(true)?;
            left = self.join(left, op, right, token);
        }
        Ok(left)
    }

    fn signed(&mut self, may_have_sign: bool) -> Worked {
        let Some(token) = self.tokens.get(self.at) else {
            return Err(self.tokens[self.at - 1].unreadable("needs a number after it"));
        };
        if (may_have_sign || token.is_number())
            && let Some((value, length)) = self.earlier_result()
        {
            self.at += length;
            return Ok(Some(value));
        }
        let follows_sign = self.at > 0 && self.tokens[self.at - 1].is_op();
        self.at += 1;
        match token.kind {
            Kind::Number(ref number) => Ok(Some(self.number(number, token))),
            Kind::Op(Op::Subtract) if may_have_sign => {
                let operand = self.signed(false)?;
                self.tell(Event::Negate(&operand));
                Ok(self.allow(Op::Subtract, operand.map(|value| -value), token))
            }
            Kind::Op(Op::Add) if !follows_sign => self.signed(false),
            Kind::Open(closing) => self.bracket(token, closing),
            _ => Err(token.unreadable("stands where a number should")),
        }
    }

    fn bracket(&mut self, open: &Token, closing: char) -> Worked {
        if self.depth == limits::NESTING {
            let what = format!("nests brackets more than {} deep", limits::NESTING);
            return Err(Fault::at(Reason::OverLimit, what, &open.span));
        }
        self.depth += 1;
        let inside = self.sum()?;
        self.depth -= 1;
        self.at += 1;
        match self.tokens.get(self.at - 1) {
            Some(token) if token.kind == Kind::Close(closing) => Ok(inside),
            Some(token) => Err(stray(token)),
            None => Err(open.unreadable("is never closed")),
        }
    }

    fn number(&mut self, number: &Value, token: &Token) -> Value {
        self.tell(Event::Number(number, token));
        if let Some((left, cards, _)) = &mut self.spent
            && !take(left, number)
        {
            let what = match number.to_i64().is_some_and(|it| cards.contains(&it)) {
                true => "is used up",
                false => "is not among the numbers left",
            };
            self.note(Reason::WrongCards, || what.into(), token);
        }
        number.clone()
    }

    fn join(&mut self, a: Option<Value>, op: Op, b: Option<Value>, sign: &Token) -> Option<Value> {
        let mut result = None;
        if let (Some(a), Some(b)) = (&a, &b) {
            if op.is_sum() && !self.subtracts {
                let is_alike = a.is_negative() == b.is_negative();
                self.subtracts = is_alike == (op == Op::Subtract) || [a, b].contains(&&0.into());
            }
            result = a.apply(op, b);
            if result.is_none() {
                self.note(Reason::DivisionByZero, || "divides by zero".into(), sign);
            }
        }
        if let Some(watch) = &mut self.watch {
            let step = |((left, right), result)| Step {
                left,
                op,
                right,
                result,
            };
            watch(Event::Join(op, a.zip(b).zip(result.clone()).map(step)));
        }
        self.allow(op, result, sign)
    }

    fn tell(&mut self, event: Event) {
        if let Some(watch) = &mut self.watch {
            watch(event);
        }
    }

    /// Using a wrong number matters more than what was done with the ones before it.
    fn note(&mut self, reason: Reason, what: impl FnOnce() -> Cow<'static, str>, token: &Token) {
        if self.fault.as_ref().is_none_or(|it| reason < it.reason()) {
            self.fault = Some(Fault::at(reason, what(), &token.span));
        }
    }

    /// Holds an operation and its result to the rules.
    fn allow(&mut self, op: Op, result: Option<Value>, sign: &Token) -> Option<Value> {
        let Some((.., rules)) = self.spent else {
            return result;
        };
        if !rules.operations().contains(op) {
            let what = || format!("is not allowed: use only {}", rules.operations()).into();
            self.note(Reason::OperatorNotAllowed, what, sign);
        }
        if let Some(value) = result.as_ref().filter(|it| !rules.steps().allow(it)) {
            let rule = match rules.steps() {
                Steps::Positive => "a positive whole number",
                _ => "whole and not negative",
            };
            let what = || format!("makes {value}, and every step must be {rule}").into();
            self.note(Reason::BadStep, what, sign);
        }
        result
    }

    /// Whether a fraction that starts here can be one number. After a division that changes the
    /// value, so it must be written more tightly than the division, as in `8 ÷ 1/3`.
    fn may_be_fraction(&self) -> bool {
        let (before, rest) = self.tokens.split_at(self.at);
        let before = before.iter().rfind(|token| !token.is(Op::Subtract));
        let Some(division) = before.filter(|token| token.is(Op::Divide)) else {
            return self.spent.is_some();
        };
        let is_bar = |start, next: &Token| self.text.get(start..next.span.start) == Some("/");
        matches!(&rest[usize::from(rest[0].is(Op::Subtract))..], [n, _, d, ..] if is_bar(n.span.end, d))
            && !is_bar(division.span.start, &rest[0])
    }

    /// Takes an earlier result that is written as a fraction or with a minus.
    fn earlier_result(&mut self) -> Option<(Value, usize)> {
        let rest = self.tokens.get(self.at..).filter(|_| !self.is_first)?;
        let is_fraction =
            rest[1..].iter().take(2).any(|it| it.is(Op::Divide)) && self.may_be_fraction();
        let fraction = is_fraction.then(|| token::literal(rest, true)).flatten();
        let Some((left, ..)) = &mut self.spent else {
            return fraction;
        };
        // `6/8` is two cards if both are left, even beside an earlier 3/4. For `3/4` it makes no
        // difference which is taken first.
        let fraction = fraction.filter(|(value, length)| {
            let [n, d] = [3, 1].map(|back| rest[length - back].number());
            let cards = n
                .zip(d)
                .filter(|(n, d)| left.contains(n) && left.contains(d));
            !value.is_whole()
                && cards.is_none_or(|(_, d)| value.to_string().ends_with(&format!("/{d}")))
        });
        let negative = rest[0]
            .is(Op::Subtract)
            .then(|| token::literal(rest, false));
        let mut readings = fraction.into_iter().chain(negative.flatten());
        readings.find(|(value, _)| take(left, value))
    }
}
