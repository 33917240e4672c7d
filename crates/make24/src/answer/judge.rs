//! Following an answer's steps, with the numbers that are left after each.
//!
//! A step takes its numbers from what is left and puts its value back. After an `=` comes either
//! the same value written another way, which takes nothing, or a running step such as the `10*75`
//! of `7+3=10*75=750`, which starts from that value.

use std::fmt::Write;
use std::ops::Range;

use super::parse;
use super::token::{Gap, Kind, Token};
use super::trace::{self, Trace};
use super::verdict::{Fault, Reason};
use super::work::{Work, is_literal, is_lone, literal, restated};
use crate::rules::Steps;
use crate::{Control, Rules, Value};

/// The most cards that the solver is sure to be quick for.
pub(super) const UNSOLVABLE_HAND: usize = 6;

/// The value that the answer comes to, and its first fault.
pub(super) fn judge(
    rules: &Rules,
    cards: &[i64],
    text: &str,
    tokens: &[Token],
) -> (Option<Value>, Result<(), Fault>) {
    let mut chain = Chain::new(rules, cards, text);
    let outcome = chain.follow(tokens);
    (chain.value, outcome)
}

/// The operations of one chain that never starts over, up to any written step that is at fault.
pub(super) fn trace(
    rules: &Rules,
    cards: &[i64],
    text: &str,
    tokens: &[Token],
) -> (Trace, Option<(Range<usize>, Fault)>) {
    let mut chain = Chain::new(rules, cards, text);
    chain.start_over();
    let mut trace = Trace::new();
    let steps = tokens.split(|token| token.gap().is_some());
    for step in steps.filter(|step| !step.is_empty()) {
        chain.trace = Some(Trace::new());
        if let Err(fault) = chain.step(step) {
            return (trace, Some((span(step), fault)));
        }
        trace.extend(chain.trace.take().into_iter().flatten());
    }
    (trace, None)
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
    /// The operations so far, if they are wanted.
    trace: Option<Trace>,
}

impl<'a> Chain<'a> {
    fn new(rules: &'a Rules, cards: &'a [i64], text: &'a str) -> Self {
        Self {
            rules,
            cards,
            text,
            left: Vec::with_capacity(cards.len()),
            value: None,
            subtracts: false,
            trace: None,
        }
    }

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
                let before = (self.left.clone(), self.trace.clone());
                if self.take(side).is_err() {
                    ((self.left, self.trace), self.value) = (before, Some(value.clone()));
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
            spent: Some((&mut self.left, self.cards, self.rules)),
            after_a_step: self.value.is_some(),
            ..Work::new(self.text)
        };
        let outcome = match &mut self.trace {
            Some(trace) => trace::expression(tokens, &mut work, trace),
            None => parse::expression(tokens, &mut work),
        };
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
