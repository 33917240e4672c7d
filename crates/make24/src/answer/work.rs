//! Working out one expression, from the numbers that are left or from none.

use std::borrow::Cow;
use std::ops::Range;

use super::parse::{self, Build};
use super::token::{Kind, Token};
use super::verdict::{Fault, Reason};
use crate::rules::Steps;
use crate::{Op, Rules, Value, limits};

/// A longer expression is worked out only if it is the answer, for its numbers may grow huge. The
/// largest hand needs fewer tokens.
const GLANCE: usize = 5 * limits::CHECKED_HAND;

/// Whether the tokens are an operation and its true result.
pub(super) fn is_true(text: &str, tokens: &[Token]) -> bool {
    let first = tokens
        .split(|token| token.kind == Kind::Equals)
        .next()
        .unwrap_or(tokens);
    (2..tokens.len().min(GLANCE)).contains(&first.len())
        && restated(text, first).is_ok_and(|value| Some(value) == last_value(text, tokens))
}

/// Whether one of an expression's operations makes this value.
pub(super) fn passes_through(text: &str, tokens: &[Token], value: &Value) -> bool {
    let mut work = Work {
        sought: Some(value),
        ..Work::new(text)
    };
    tokens.len() <= GLANCE && parse::expression(tokens, &mut work).is_ok() && work.sought.is_none()
}

/// What the last expression among the tokens comes to, whatever its numbers.
pub(super) fn last_value(text: &str, tokens: &[Token]) -> Option<Value> {
    let mut sides = tokens.rsplit(|token| matches!(token.kind, Kind::Equals | Kind::Break(_)));
    let side = sides.find(|side| !side.is_empty());
    restated(text, side.filter(|side| side.len() <= GLANCE)?).ok()
}

/// The value of an expression that takes no cards.
pub(super) fn restated(text: &str, tokens: &[Token]) -> Result<Value, Fault> {
    if let [
        Token {
            kind: Kind::Number(number),
            ..
        },
    ] = tokens
    {
        return Ok(number.clone());
    }
    let mut work = Work::new(text);
    let value = parse::expression(tokens, &mut work)?;
    value.ok_or_else(|| work.fault.expect("a division by zero is a fault"))
}

/// Whether the tokens are one number, with or without a minus.
pub(super) fn is_lone(tokens: &[Token]) -> bool {
    match tokens {
        [number] => number.number().is_some(),
        [sign, number] => sign.is(Op::Subtract) && number.number().is_some(),
        _ => false,
    }
}

/// Whether the tokens are one number or one fraction, as a result is written.
pub(super) fn is_literal(tokens: &[Token]) -> bool {
    let bare = match tokens {
        [open, inside @ .., _] if open.kind == Kind::Open('}') => inside,
        _ => tokens,
    };
    is_lone(tokens)
        || literal(bare, true)
            .is_some_and(|(value, length)| length == bare.len() && !value.is_whole())
}

/// The number or fraction at the start, with any minus, and how many tokens it takes.
pub(super) fn literal(tokens: &[Token], fraction: bool) -> Option<(Value, usize)> {
    let signs = usize::from(tokens.first()?.is(Op::Subtract));
    let (size, length) = match &tokens[signs..] {
        [n, bar, d, ..] if fraction && bar.is(Op::Divide) => {
            (n.number()?.apply(Op::Divide, d.number()?)?, 3)
        }
        [n, ..] if !fraction => (n.number()?.clone(), 1),
        _ => return None,
    };
    Some((if signs == 1 { -size } else { size }, signs + length))
}

/// Works out one expression to its end, and keeps its first fault. A value is `None` once
/// something has been divided by zero.
pub(super) struct Work<'a> {
    pub text: &'a str,
    /// What its numbers are taken from, the whole hand, and the rules.
    pub spent: Option<(&'a mut Vec<Value>, &'a [i64], &'a Rules)>,
    /// Whether there are earlier results to use.
    pub after_a_step: bool,
    /// Whether it has taken one size from another.
    pub subtracts: bool,
    /// A value to look out for, until an operation makes it.
    pub sought: Option<&'a Value>,
    pub fault: Option<Fault>,
}

impl<'a> Work<'a> {
    /// Work that takes no cards.
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            spent: None,
            after_a_step: true,
            subtracts: false,
            sought: None,
            fault: None,
        }
    }

    /// Using a wrong number matters more than what was done with the ones before it.
    fn note(
        &mut self,
        reason: Reason,
        what: impl FnOnce() -> Cow<'static, str>,
        span: &Range<usize>,
    ) {
        if self
            .fault
            .as_ref()
            .is_none_or(|fault| reason < fault.reason())
        {
            self.fault = Some(Fault::at(reason, what(), span));
        }
    }

    fn allow_operation(&mut self, op: Op, sign: &Token) {
        if let Some((.., rules)) = self.spent
            && !rules.operations().contains(op)
        {
            let what = || format!("is not allowed: use only {}", rules.operations()).into();
            self.note(Reason::OperatorNotAllowed, what, &sign.span);
        }
    }

    fn allow(&mut self, value: &Value, sign: &Token) {
        let rule = match self.spent.as_ref().map(|(.., rules)| rules.steps()) {
            Some(Steps::Whole) if !value.is_whole() || value.is_negative() => {
                "whole and not negative"
            }
            Some(Steps::Positive) if !value.is_whole() || *value <= 0.into() => {
                "a positive whole number"
            }
            _ => return,
        };
        self.note(
            Reason::BadStep,
            || format!("makes {value}, and every step must be {rule}").into(),
            &sign.span,
        );
    }

    /// Whether a fraction that starts here can be one number. After a division that changes the
    /// value, so it must be written more tightly than the division, as in `8 ÷ 1/3`.
    fn may_be_fraction(&self, tokens: &[Token], at: usize) -> bool {
        let before = tokens[..at].iter().rfind(|token| !token.is(Op::Subtract));
        let Some(division) = before.filter(|token| token.is(Op::Divide)) else {
            return self.spent.is_some();
        };
        let numerator = at + usize::from(tokens[at].is(Op::Subtract));
        let Some([n, _, d]) = tokens.get(numerator..numerator + 3) else {
            return false;
        };
        let is_bar = |span: Range<usize>| self.text.get(span) == Some("/");
        is_bar(n.span.end..d.span.start) && !is_bar(division.span.start..tokens[at].span.start)
    }

    /// Takes an earlier result that is written as a fraction or with a minus.
    fn earlier_result(&mut self, tokens: &[Token], at: usize) -> Option<(Value, usize)> {
        if self.spent.is_some() && !self.after_a_step {
            return None;
        }
        let fraction = tokens
            .get(at + 1..)
            .is_some_and(|rest| rest.iter().take(2).any(|it| it.is(Op::Divide)));
        let fraction = fraction && self.may_be_fraction(tokens, at);
        let fraction = fraction.then(|| literal(&tokens[at..], true)).flatten();
        let Some((left, ..)) = &mut self.spent else {
            return fraction;
        };
        // `6/8` is two cards if both are left, even beside an earlier 3/4. For `3/4` it makes no
        // difference which is taken first.
        let fraction = fraction.filter(|(value, length)| {
            let parts = [3, 1].map(|back| tokens[at + length - back].number());
            let [Some(n), Some(d)] = parts else {
                return false;
            };
            let are_cards = left.contains(n) && left.contains(d);
            !value.is_whole() && (!are_cards || value.to_string().ends_with(&format!("/{d}")))
        });
        let negative = tokens[at]
            .is(Op::Subtract)
            .then(|| literal(&tokens[at..], false));
        let mut readings = fraction.into_iter().chain(negative.flatten());
        readings.find(|(value, _)| take(left, value))
    }
}

fn take(left: &mut Vec<Value>, value: &Value) -> bool {
    let place = left.iter().position(|other| other == value);
    place.map(|place| left.remove(place)).is_some()
}

impl Build for Work<'_> {
    type Out = Option<Value>;

    fn operand(
        &mut self,
        tokens: &[Token],
        at: usize,
    ) -> Result<Option<(Self::Out, usize)>, Fault> {
        if let Some((value, length)) = self.earlier_result(tokens, at) {
            return Ok(Some((Some(value), length)));
        }
        let Some(number) = tokens[at].number() else {
            return Ok(None);
        };
        if let Some((left, cards, _)) = &mut self.spent
            && !take(left, number)
        {
            let what = match number
                .to_i64()
                .is_some_and(|number| cards.contains(&number))
            {
                true => "is used up",
                false => "is not among the numbers left",
            };
            self.note(Reason::WrongCards, || what.into(), &tokens[at].span);
        }
        Ok(Some((Some(number.clone()), 1)))
    }

    fn negate(&mut self, operand: Self::Out, sign: &Token) -> Self::Out {
        self.allow_operation(Op::Subtract, sign);
        operand
            .map(|value| -value)
            .inspect(|value| self.allow(value, sign))
    }

    fn join(
        &mut self,
        left: Self::Out,
        op: Op,
        right: Self::Out,
        sign: &Token,
    ) -> Result<Self::Out, Fault> {
        self.allow_operation(op, sign);
        let Some((left, right)) = left.zip(right) else {
            return Ok(None);
        };
        if op.is_sum() && !self.subtracts {
            let is_alike = left.is_negative() == right.is_negative();
            self.subtracts =
                is_alike == (op == Op::Subtract) || [&left, &right].contains(&&0.into());
        }
        let result = left.apply(op, &right);
        self.sought
            .take_if(|sought| Some(*sought) == result.as_ref());
        match &result {
            Some(value) => self.allow(value, sign),
            None => self.note(
                Reason::DivisionByZero,
                || "divides by zero".into(),
                &sign.span,
            ),
        }
        Ok(result)
    }
}
