//! Following an answer's steps, with the numbers that are left after each.
//!
//! A step takes its numbers from what is left and puts its value back. After an `=` comes either
//! the same value written another way, which takes nothing, or a running step such as the `10*75`
//! of `7+3=10*75=750`, which starts from that value.

use std::fmt::Write;
use std::ops::Range;

use super::parse::{self, Event, Parser};
use super::token::{Gap, Kind, Token, is_literal, is_lone, literal, sides};
use super::verdict::{Fault, Reason};
use super::work::restated;
use crate::rules::Steps;
use crate::{Control, Rules, Step, Value, limits};

/// Operations, each with the numbers that are left after it.
pub(super) type Trace = Vec<(Step, Vec<Value>)>;

/// Brings the numbers in play up to date, and adds any operation to the trace.
fn note(event: Event, numbers: &mut Vec<Value>, trace: &mut Trace) {
    if let Event::Negate(Some(value)) = event {
        parse::take(numbers, value);
        numbers.push(-value.clone());
    } else if let Event::Join(_, Some(step)) = event {
        parse::take(numbers, &step.left);
        parse::take(numbers, &step.right);
        numbers.push(step.result.clone());
        trace.push((step, numbers.clone()));
    }
}

/// Whether it is true that the hand has no solution.
pub(super) fn no_solution(rules: &Rules, cards: &[i64]) -> Result<(), Fault> {
    let limit = limits::UNSOLVABLE_HAND;
    if cards.len() > limit {
        let what =
            format!("a claim that there is no solution is checked for at most {limit} cards");
        return Err(Fault::new(Reason::OverLimit, what));
    }
    let untrue = "it says that there is no solution, but there is one";
    match crate::solve(rules, cards, &Control::new()) {
        Ok(solved) if !solved.solvable => Ok(()),
        Ok(_) => Err(Fault::new(Reason::NoAnswer, untrue)),
        Err(error) => Err(Fault::new(Reason::OverLimit, error.to_string())),
    }
}

/// Whether every card that must be used is worked with, and at least two.
pub(super) fn uses_hand(rules: &Rules, cards: &[i64], tokens: &[Token]) -> bool {
    let mut unused = cards.len();
    let mut is_used = [false; limits::CHECKED_HAND];
    let worked = sides(tokens).filter(|side| !is_lone(side)).flatten();
    for number in worked.filter_map(|token| token.number()?.to_i64()) {
        if let Some(at) = (0..cards.len()).find(|&at| cards[at] == number && !is_used[at]) {
            (is_used[at], unused) = (true, unused - 1);
        }
    }
    unused == 0 || rules.steps() == Steps::Positive && cards.len() - unused >= 2
}

fn span(tokens: &[Token]) -> Range<usize> {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}

pub(super) struct Chain<'a> {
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
    pub fn new(rules: &'a Rules, cards: &'a [i64], text: &'a str) -> Self {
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

    /// The value that the answer comes to, and its first fault.
    pub fn judge(mut self, tokens: &[Token]) -> (Option<Value>, Result<(), Fault>) {
        let outcome = self.follow(tokens);
        (self.value, outcome)
    }

    /// The operations of a chain that never starts over, up to any written step that is at fault.
    pub fn trace(mut self, tokens: &[Token]) -> (Trace, Option<(Range<usize>, Fault)>) {
        self.start_over();
        let mut trace = Trace::new();
        for step in tokens.split(Token::is_break).filter(|it| !it.is_empty()) {
            self.trace = Some(Trace::new());
            if let Err(fault) = self.step(step) {
                return (trace, Some((span(step), fault)));
            }
            trace.extend(self.trace.take().into_iter().flatten());
        }
        (trace, None)
    }

    fn follow(&mut self, tokens: &[Token]) -> Result<(), Fault> {
        let target = Value::from(self.rules.target());
        self.start_over();
        let (mut is_finished, mut may_be_dropped) = (false, false);
        let mut reuse = None;
        for step in tokens.split_inclusive(Token::is_break) {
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
            let ends_line = gap.is_none_or(|gap| gap >= Gap::Stop);
            may_be_dropped = ends_line && step.iter().any(Token::is_equals);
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
            let what = format!("it makes {value}, not {target}");
            return Err(Fault::new(Reason::WrongValue, what));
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
        let cards = self.cards.iter().copied();
        self.left.extend(cards.map(Value::from));
    }

    /// What has yet to be used, besides the last step's value.
    fn unused(&self) -> &[Value] {
        match self.rules.steps() {
            Steps::Positive => &[],
            _ => &self.left[..self.left.len() - 1],
        }
    }

    fn step(&mut self, all: &[Token]) -> Result<(), Fault> {
        // Spreadsheets start with an `=`, and calculators end with one.
        let tokens = &all[usize::from(all[0].is_equals())..];
        let tokens =
            &tokens[..tokens.len() - usize::from(tokens.last().is_some_and(Token::is_equals))];
        let mut sides = tokens.split(Token::is_equals).peekable();
        if sides.clone().any(<[Token]>::is_empty) {
            let what = "has an `=` with an empty side";
            return Err(Fault::at(Reason::Unreadable, what, &span(all)));
        }
        let mut first = sides.next().unwrap_or(tokens);
        let is_fraction = is_literal(first) && sides.clone().count() == 1;
        let is_result_of =
            |next: &&[Token]| is_lone(first) && !is_lone(next) || is_fraction && !is_literal(next);
        let claim = (sides.next_if(is_result_of)).map(|next| std::mem::replace(&mut first, next));
        let mut value = self.take(first)?;
        if let Some(claim) = claim {
            require_equal((first, &value), (claim, &restated(self.text, claim)?))?;
        }
        let mut previous = first;
        while let Some(side) = sides.next() {
            let restated = restated(self.text, side)?;
            let runs_on = side.len() > 1 && starts_with(side, &value);
            if runs_on && restated != value && sides.peek().is_some() {
                (value, previous) = (self.take(side)?, side);
                continue;
            }
            require_equal((previous, &value), (side, &restated))?;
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

    /// Works out an expression from what is left, and leaves its value last there.
    fn take(&mut self, tokens: &[Token]) -> Result<Value, Fault> {
        let before = self.trace.as_ref().map_or(0, Vec::len);
        let mut watch = self.trace.as_mut().map(|trace| {
            let mut numbers = self.left.clone();
            move |event: Event| note(event, &mut numbers, trace)
        });
        let mut parser = Parser::new(self.text, tokens);
        parser.spent = Some((&mut self.left, self.cards, self.rules));
        parser.is_first = self.value.is_none();
        parser.watch = watch.as_mut().map(|it| it as _);
        let outcome = parser.expression();
        self.subtracts |= parser.subtracts;
        self.value = outcome.as_ref().ok().cloned().flatten();
        let value = match (outcome?, parser.fault) {
            (_, Some(fault)) => return Err(fault),
            (value, None) => value.expect("only a division by zero leaves no value"),
        };
        self.left.push(value.clone());
        // A minus before the whole comes after its last operation.
        if let Some([.., (_, left)]) = self.trace.as_mut().map(|it| &mut it[before..]) {
            left.clone_from(&self.left);
        }
        Ok(value)
    }
}

/// One side of an `=`, and its value.
type Side<'a> = (&'a [Token], &'a Value);

fn require_equal((worked, value): Side, (claim, claimed): Side) -> Result<(), Fault> {
    let what = match is_lone(claim) {
        _ if value == claimed => return Ok(()),
        true => format!("is {value}, not {claimed}"),
        false => format!("is {value}, but the other side of its `=` is {claimed}"),
    };
    Err(Fault::at(Reason::BadStep, what, &span(worked)))
}

/// Whether the expression is `value` and then some operation on it.
fn starts_with(tokens: &[Token], value: &Value) -> bool {
    let is_open = |token: &&Token| matches!(token.kind, Kind::Open(_));
    let opens = tokens.iter().take_while(is_open).count();
    [false, true].into_iter().any(|fraction| {
        let found = literal(&tokens[opens..], fraction);
        found.is_some_and(|(first, length)| first == *value && 2 * opens + length < tokens.len())
    })
}
