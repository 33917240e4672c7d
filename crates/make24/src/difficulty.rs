//! How hard a puzzle is for people.
//!
//! Each distinct solution costs the sum of its features below, and is spotted with weight e^-cost.
//! The difficulty is minus the logarithm of all those weights together, plus terms for the hand.
//! The weights are fitted to the times that people took over four-card hands for 24, as
//! docs/make24-puzzles.md describes. `libm` gives the same bits on every machine.

use card_core::{Control, Stop};
use serde::{Deserialize, Serialize};

use crate::expr::Item;
use crate::hand::Hand;
use crate::rules::require_hand;
use crate::solve::{each_solution, simplest};
use crate::{Error, Expr, Op, Rules, Value, limits};

/// Larger hands have too many solutions to list for this, and are rated by the simplest alone.
const LISTED: usize = 7;

/// A sum within a product.
const BRACKET: f64 = 0.79;
/// A product within a sum.
const MIXED: f64 = 1.32;
/// Times the logarithm of a product's smaller factor.
const FACTOR: f64 = 0.63;
/// Any fraction on the way.
const FRACTION: f64 = 1.48;
/// Multiplying or dividing by 1.
const BY_ONE: f64 = -2.27;
/// Subtracting or dividing equal values.
const CANCEL: f64 = -2.13;
/// Taking a card back out of the sum or product that holds its twin.
const PAIR: f64 = -3.27;
/// A step before the last whose value divides the target.
const DIVISOR: f64 = -0.57;
/// Each distinct value in the hand.
const VARIETY: f64 = 0.64;
/// Times the mean logarithm of the cards, each plus one.
const SIZE: f64 = 0.36;
/// Keeps the usual game above zero.
const OFFSET: f64 = 3.0;

/// A band of [`difficulty`], the same for every deck, target and size of hand.
///
/// The borders cut the usual game, four of the cards 1 to 10 for 24, into thirds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Up to 5.69.
    Easy,
    /// Above that, and up to 6.87.
    Medium,
    /// Above 6.87.
    Hard,
}

impl Level {
    /// The level of a difficulty.
    pub fn of(difficulty: f64) -> Self {
        match difficulty {
            ..=5.69 => Self::Easy,
            ..=6.87 => Self::Medium,
            _ => Self::Hard,
        }
    }
}

/// The puzzle's level, or `None` if it has no solution.
pub fn level(rules: &Rules, cards: &[i64], control: &Control) -> Result<Option<Level>, Error> {
    Ok(difficulty(rules, cards, control)?.map(Level::of))
}

/// How hard the puzzle is for people, to two decimals, or `None` if it has no solution.
///
/// Higher is harder. Four cards for 24 run from about 1 to 11. No human times stand behind other
/// rules or sizes of hand.
pub fn difficulty(rules: &Rules, cards: &[i64], control: &Control) -> Result<Option<f64>, Error> {
    require_hand(cards, limits::HAND)?;
    Ok(rate(&Hand::new(cards, rules), control)?.map(|(_, difficulty)| difficulty))
}

/// The simplest solution and the difficulty.
pub(crate) fn rate(hand: &Hand, control: &Control) -> Result<Option<(Expr, f64)>, Stop> {
    let (cards, target) = (&hand.cards, Value::from(hand.rules.target()));
    let solutions = match cards.len() {
        ..=LISTED => each_solution(hand, control, |expr| expr())?,
        _ => Vec::from_iter(simplest(hand, &target, control)?),
    };
    let weights = solutions.iter().filter_map(|expr| cost(expr, &target));
    let spotted: f64 = weights.map(|cost| libm::exp(-cost)).sum();
    let logs: f64 = cards.iter().map(|&card| libm::log1p(card as f64)).sum();
    let hand = SIZE * logs / cards.len() as f64 + VARIETY * cards.chunk_by(i64::eq).count() as f64;
    let difficulty = ((OFFSET + hand - libm::log(spotted)) * 100.0).round() / 100.0;
    Ok(solutions.into_iter().next().zip(Some(difficulty)))
}

/// A value, its last operation unless it is a card, and the cards that this adds or multiplies.
type Operand = (Value, Option<Op>, Vec<Value>);

fn cost(expr: &Expr, target: &Value) -> Option<f64> {
    let one = Value::from(1);
    let (mut cost, mut fraction) = (0.0, false);
    let mut stack: Vec<Operand> = Vec::new();
    for (i, &item) in expr.items.iter().enumerate() {
        let op = match item {
            Item::Number(card) => {
                let value = Value::from(i64::try_from(card).ok()?);
                stack.push((value.clone(), None, vec![value]));
                continue;
            }
            Item::Op(op) => op,
            Item::Negate => continue,
        };
        let ((b, right, _), (a, left, mut cards)) = (stack.pop()?, stack.pop()?);
        let value = a.apply(op, &b)?;
        let is_other = |inner: Option<Op>| inner.is_some_and(|inner| inner.is_sum() != op.is_sum());
        let others = u8::from(is_other(left)) + u8::from(is_other(right));
        cost += f64::from(others) * if op.is_sum() { MIXED } else { BRACKET };
        if is_other(left) {
            cards.clear();
        }
        if !op.is_sum() && (b == one || a == one && op == Op::Multiply) {
            cost += BY_ONE;
        } else if op == Op::Multiply {
            cost += FACTOR * libm::log(a.to_f64().abs().min(b.to_f64().abs()).max(1.0));
        }
        if op.is_inverse() && a == b {
            cost += CANCEL;
        } else if op.is_inverse() && right.is_none() && cards.contains(&b) {
            cost += PAIR;
        }
        let divides = || (target.apply(Op::Divide, &value)).is_some_and(|times| times.is_whole());
        if value.is_whole() && i + 1 < expr.items.len() && divides() {
            cost += DIVISOR;
        }
        fraction |= !value.is_whole();
        if !op.is_inverse() && right.is_none() {
            cards.push(b);
        }
        stack.push((value, Some(op), cards));
    }
    Some(cost + if fraction { FRACTION } else { 0.0 })
}
