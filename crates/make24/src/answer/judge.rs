//! Following an answer's steps, with the numbers that are left after each.
//!
//! A step takes its numbers from what is left and puts its value back. After an `=` comes either
//! the same value written another way, which takes nothing, or a running step such as the `10*75`
//! of `7+3=10*75=750`, which starts from that value.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use super::parse::{self, Build};
use super::token::{Gap, Kind, Token};
use super::verdict::{Fault, Reason};
use crate::rules::Steps;
use crate::{Control, Op, Rules, Value};

/// The most cards that the solver is sure to be quick for.
pub(super) const UNSOLVABLE_HAND: usize = 6;

/// The value that the answer comes to, and its first fault.
pub(super) fn judge(
    rules: &Rules,
    cards: &[i64],
    text: &str,
    tokens: &[Token],
) -> (Option<Value>, Result<(), Fault>) {
    let mut chain = Chain {
        rules,
        cards,
        text,
        left: Vec::with_capacity(cards.len()),
        value: None,
        subtracts: false,
    };
    let outcome = chain.follow(tokens);
    (chain.value, outcome)
}

/// Whether it is true that the hand has no solution.
pub(super) fn no_solution(rules: &Rules, cards: &[i64]) -> Result<(), Fault> {
    let limit = UNSOLVABLE_HAND;
    if cards.len() > limit {
        let what =
            format!("a claim that there is no solution is checked for at most {limit} cards");
        return Err(Fault::new(Reason::OverLimit, what));
    }
    match crate::solve(rules, cards, &Control::new()) {
        Ok(solved) if !solved.solvable => Ok(()),
        Ok(_) => Err(Fault::new(
            Reason::NoAnswer,
            "it says that there is no solution, but there is one",
        )),
        Err(error) => Err(Fault::new(Reason::OverLimit, error.to_string())),
    }
}

/// Whether every card that must be used is worked with, and at least two.
pub(super) fn uses_hand(rules: &Rules, cards: &[i64], tokens: &[Token]) -> bool {
    let mut unused = cards.len();
    let mut is_used = [false; crate::limits::CHECKED_HAND];
    let sides = tokens.split(|token| matches!(token.kind, Kind::Equals | Kind::Break(_)));
    for token in sides.filter(|side| !is_lone(side)).flatten() {
        let Some(number) = token.number().and_then(Value::to_i64) else {
            continue;
        };
        if let Some(at) = (0..cards.len()).find(|&at| cards[at] == number && !is_used[at]) {
            (is_used[at], unused) = (true, unused - 1);
        }
    }
    unused == 0 || rules.steps() == Steps::Positive && cards.len() - unused >= 2
}

/// Whether the tokens are an operation and its true result.
pub(super) fn is_true(text: &str, tokens: &[Token]) -> bool {
    let first = tokens
        .split(|token| token.kind == Kind::Equals)
        .next()
        .unwrap_or(tokens);
    (2..tokens.len()).contains(&first.len())
        && restated(text, first).is_ok_and(|value| Some(value) == last_value(text, tokens))
}

/// What each operation of an expression makes.
pub(super) fn steps_of(tokens: &[Token]) -> Vec<Value> {
    struct Made(Vec<Value>);
    impl Build for Made {
        type Out = Value;

        fn operand(
            &mut self,
            tokens: &[Token],
            at: usize,
        ) -> Result<Option<(Value, usize)>, Fault> {
            Ok(tokens[at].number().map(|number| (number.clone(), 1)))
        }

        fn negate(&mut self, operand: Value, _: &Token) -> Value {
            -operand
        }

        fn join(&mut self, left: Value, op: Op, right: Value, _: &Token) -> Result<Value, Fault> {
            let made = left.apply(op, &right).unwrap_or(left);
            self.0.push(made.clone());
            Ok(made)
        }
    }
    let mut made = Made(Vec::new());
    parse::expression(tokens, &mut made).map_or(Vec::new(), |_| made.0)
}

/// What the last expression among the tokens comes to, whatever its numbers.
pub(super) fn last_value(text: &str, tokens: &[Token]) -> Option<Value> {
    let mut sides = tokens.rsplit(|token| matches!(token.kind, Kind::Equals | Kind::Break(_)));
    restated(text, sides.find(|side| !side.is_empty())?).ok()
}

fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}

struct Chain<'a> {
    rules: &'a Rules,
    cards: &'a [i64],
    text: &'a str,
    /// The cards and results not yet used.
    left: Vec<Value>,
    /// Of the last expression that was worked out.
    value: Option<Value>,
    /// Whether a step has taken one size from another.
    subtracts: bool,
}

impl Chain<'_> {
    fn follow(&mut self, tokens: &[Token]) -> Result<(), Fault> {
        let target = Value::from(self.rules.target());
        self.start_over();
        let (mut is_finished, mut may_be_dropped) = (false, false);
        let mut reuse = None;
        for step in tokens.split_inclusive(|token| token.gap().is_some()) {
            let gap = step[step.len() - 1].gap();
            let step = &step[..step.len() - usize::from(gap.is_some())];
            if step.is_empty() {
                continue;
            }
            match self.step(step) {
                Err(fault)
                    if fault.reason() == Reason::WrongCards && (is_finished || may_be_dropped) =>
                {
                    self.start_over();
                    match self.step(step) {
                        Err(_) if !is_finished => return Err(fault),
                        outcome => outcome?,
                    }
                    reuse = (!is_finished).then(|| reuse.unwrap_or(fault));
                }
                outcome => outcome?,
            }
            // A finished solution may be written again, and a line may be a first try.
            let solved = self.value.as_ref() == Some(&target) && self.unused().is_empty();
            let has_result = step.iter().any(|token| matches!(token.kind, Kind::Equals));
            let ends_line = gap.is_none_or(|gap| gap >= Gap::Stop);
            may_be_dropped = has_result && ends_line;
            is_finished = solved || may_be_dropped && self.left.len() == 1;
        }
        // Only an attempt with the whole hand shows that the steps before it were dropped.
        if let Some(fault) = reuse.filter(|_| self.left.len() > 1) {
            return Err(fault);
        }
        let Some(value) = &self.value else {
            return Err(Fault::new(Reason::NoAnswer, "there is no answer"));
        };
        if !self.unused().is_empty() {
            let mut message = "it leaves out".to_owned();
            for unused in self.unused() {
                write!(message, " {unused}").expect("a string takes any text");
            }
            return Err(Fault::new(Reason::WrongCards, message));
        }
        if *value != target {
            return Err(Fault::new(
                Reason::WrongValue,
                format!("it makes {value}, not {target}"),
            ));
        }
        // Swapping the sides of one difference gives the whole either sign, so with one a leading
        // minus makes nothing new. Without one, only that minus could make the value negative.
        if value.is_negative() && !self.subtracts {
            let what = "only its leading minus makes it negative, and no operation negates";
            return Err(Fault::new(Reason::OperatorNotAllowed, what));
        }
        Ok(())
    }

    fn start_over(&mut self) {
        self.subtracts = false;
        self.left.clear();
        self.left
            .extend(self.cards.iter().map(|&card| Value::from(card)));
    }

    /// What has yet to be used, besides the last step's value.
    fn unused(&self) -> &[Value] {
        match self.rules.steps() {
            Steps::Positive => &[],
            _ => &self.left[..self.left.len() - 1],
        }
    }

    fn step(&mut self, tokens: &[Token]) -> Result<(), Fault> {
        let is_equals = |token: &Token| matches!(token.kind, Kind::Equals);
        // Spreadsheets start with an `=`, and calculators end with one.
        let start = usize::from(tokens.first().is_some_and(is_equals));
        let end = tokens.len()
            - usize::from(tokens.len() > start && tokens.last().is_some_and(is_equals));
        let (all, tokens) = (tokens, &tokens[start..end]);
        if tokens.split(is_equals).any(<[Token]>::is_empty) {
            return Err(Fault::unreadable(
                "has an `=` with an empty side",
                &span(all),
            ));
        }
        let mut sides = tokens.split(is_equals).peekable();
        let mut first = sides.next().unwrap_or(tokens);
        let mut claim = None;
        let is_fraction = is_literal(first) && sides.clone().count() == 1;
        let is_result_of =
            |next: &&[Token]| is_lone(first) && !is_lone(next) || is_fraction && !is_literal(next);
        if sides.peek().is_some_and(is_result_of) {
            claim = Some(first);
            first = sides.next().unwrap_or(first);
        }
        let mut value = self.take(first)?;
        if let Some(claim) = claim {
            self.require_equal(first, &value, claim, &restated(self.text, claim)?)?;
        }
        let mut previous = first;
        while let Some(side) = sides.next() {
            let restated = restated(self.text, side)?;
            let runs_on = side.len() > 1 && starts_with(side, &value);
            if runs_on && restated != value && sides.peek().is_some() {
                (value, previous) = (self.take(side)?, side);
                continue;
            }
            self.require_equal(previous, &value, side, &restated)?;
            if runs_on {
                // `4*6=24*1` spends a 1 if one is left, and is true either way.
                let before = self.left.clone();
                if self.take(side).is_err() {
                    (self.left, self.value) = (before, Some(value.clone()));
                }
            }
        }
        Ok(())
    }

    fn require_equal(
        &self,
        worked: &[Token],
        value: &Value,
        claim: &[Token],
        claimed: &Value,
    ) -> Result<(), Fault> {
        if value == claimed {
            return Ok(());
        }
        let what = match is_lone(claim) {
            true => format!("is {value}, not {claimed}"),
            false => format!("is {value}, but the other side of its `=` is {claimed}"),
        };
        Err(Fault::at(Reason::BadStep, what, &span(worked)))
    }

    /// Works out an expression from what is left, and leaves its value last there.
    fn take(&mut self, tokens: &[Token]) -> Result<Value, Fault> {
        let mut work = Work {
            text: self.text,
            spent: Some((&mut self.left, self.cards, self.rules.steps())),
            after_a_step: self.value.is_some(),
            subtracts: false,
            fault: None,
        };
        let outcome = parse::expression(tokens, &mut work);
        let fault = work.fault;
        self.subtracts |= work.subtracts;
        self.value = outcome.as_ref().ok().cloned().flatten();
        match (outcome?, fault) {
            (_, Some(fault)) => Err(fault),
            (value, None) => {
                let value = value.expect("only a division by zero leaves no value");
                self.left.push(value.clone());
                Ok(value)
            }
        }
    }
}

/// The value of an expression that takes no cards.
fn restated(text: &str, tokens: &[Token]) -> Result<Value, Fault> {
    if let [
        Token {
            kind: Kind::Number(number),
            ..
        },
    ] = tokens
    {
        return Ok(number.clone());
    }
    let mut work = Work {
        text,
        spent: None,
        after_a_step: true,
        subtracts: false,
        fault: None,
    };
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
fn literal(tokens: &[Token], fraction: bool) -> Option<(Value, usize)> {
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

/// Whether the expression is `value` and then some operation on it.
fn starts_with(tokens: &[Token], value: &Value) -> bool {
    let opens = tokens
        .iter()
        .take_while(|token| matches!(token.kind, Kind::Open(_)))
        .count();
    [false, true].into_iter().any(|fraction| {
        let found = literal(&tokens[opens..], fraction);
        found.is_some_and(|(first, length)| first == *value && 2 * opens + length < tokens.len())
    })
}

/// Works out one expression to its end, and keeps its first fault. A value is `None` once
/// something has been divided by zero.
struct Work<'a> {
    text: &'a str,
    /// What its numbers are taken from, the whole hand, and the steps allowed.
    spent: Option<(&'a mut Vec<Value>, &'a [i64], Steps)>,
    /// Whether there are earlier results to use.
    after_a_step: bool,
    subtracts: bool,
    fault: Option<Fault>,
}

impl Work<'_> {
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

    fn allow(&mut self, value: &Value, sign: &Token) {
        let rule = match self.spent {
            Some((.., Steps::Whole)) if !value.is_whole() || value.is_negative() => {
                "whole and not negative"
            }
            Some((.., Steps::Positive)) if !value.is_whole() || *value <= 0.into() => {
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
        let Some((left, right)) = left.zip(right) else {
            return Ok(None);
        };
        if op.is_sum() && !self.subtracts {
            let is_alike = left.is_negative() == right.is_negative();
            self.subtracts =
                is_alike == (op == Op::Subtract) || [&left, &right].contains(&&0.into());
        }
        let result = left.apply(op, &right);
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
