//! Expressions, held in postfix order: one allocation each, and no recursion at any depth.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::ratio::Ratio;
use crate::{Op, Value};

/// One operation in working out an expression. It prints as `8 / 3 = 8/3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The first operand.
    pub left: Value,
    /// The operation.
    pub op: Op,
    /// The second operand.
    pub right: Value,
    /// What they make.
    pub result: Value,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (value, sign) in [(&self.left, self.op.symbol()), (&self.right, '=')] {
            match value.is_whole() && !value.is_negative() {
                true => write!(f, "{value} {sign} ")?,
                false => write!(f, "({value}) {sign} ")?,
            }
        }
        write!(f, "{}", self.result)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Number(u64),
    Op(Op),
    Negate,
}

/// Whole numbers joined by the four operations.
///
/// It prints and serializes in ASCII, with only the brackets that its value needs. It parses from
/// any spelling of one expression that [`check`](crate::check) reads, within the same limits.
///
/// ```
/// let expr: make24::Expr = "8 ÷ [3 − 8/3]".parse().unwrap();
/// assert_eq!(expr.to_string(), "8/(3-8/3)");
/// assert_eq!(expr.value(), Some(24.into()));
/// assert_eq!(expr.steps().unwrap()[1].to_string(), "3 - (8/3) = 1/3");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr {
    /// A whole expression in postfix order.
    pub(crate) items: Vec<Item>,
}

impl Expr {
    /// A number alone.
    pub fn number(number: u64) -> Self {
        let items = vec![Item::Number(number)];
        Self { items }
    }

    /// The numbers, from left to right.
    pub fn numbers(&self) -> impl Iterator<Item = u64> + '_ {
        self.items.iter().filter_map(|item| match item {
            Item::Number(number) => Some(*number),
            _ => None,
        })
    }

    /// The exact value, or `None` if something is divided by zero.
    pub fn value(&self) -> Option<Value> {
        self.work_out(drop)
    }

    /// The operations in the order in which they are done, or `None` if one divides by zero.
    pub fn steps(&self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        self.work_out(|step| steps.push(step))?;
        Some(steps)
    }

    fn work_out(&self, mut visit: impl FnMut(Step)) -> Option<Value> {
        let mut stack: Vec<Value> = Vec::new();
        for &item in &self.items {
            let value = match item {
                Item::Number(number) => Value::new(false, &Ratio::whole(number)),
                Item::Negate => -stack.pop()?,
                Item::Op(op) => {
                    let (right, left) = (stack.pop()?, stack.pop()?);
                    let result = left.apply(op, &right)?;
                    visit(Step {
                        left,
                        op,
                        right,
                        result: result.clone(),
                    });
                    result
                }
            };
            stack.push(value);
        }
        stack.pop()
    }

    /// The expression `self op right`.
    #[must_use]
    pub fn join(mut self, op: Op, right: Self) -> Self {
        self.items.extend(right.items);
        self.items.push(Item::Op(op));
        self
    }

    fn text(&self) -> String {
        /// Where a finished operand starts in the text, and its outermost item.
        type Operand = (usize, Item);
        let is_sum = |item| matches!(item, Item::Op(op) if op.is_sum());
        let mut text = Vec::with_capacity(3 * self.items.len());
        let mut stack: Vec<Operand> = Vec::with_capacity(self.items.len() / 2 + 1);
        let bracket = |text: &mut Vec<u8>, start: usize| {
            text.insert(start, b'(');
            text.push(b')');
        };
        for &item in &self.items {
            let mut pop = || stack.pop().expect("the items are a whole expression");
            let start = match item {
                Item::Number(number) => {
                    if !text.is_empty() {
                        // Each number but the first follows one sign, which is not yet known.
                        text.push(b' ');
                    }
                    let start = text.len();
                    match number {
                        ..10 => text.push(b'0' + number as u8),
                        _ => text.extend(itoa::Buffer::new().format(number).as_bytes()),
                    }
                    start
                }
                Item::Negate => {
                    let (start, inner) = pop();
                    if is_sum(inner) || text[start] == b'-' {
                        bracket(&mut text, start);
                    }
                    text.insert(start, b'-');
                    start
                }
                Item::Op(op) => {
                    let ((middle, right), (start, left)) = (pop(), pop());
                    let binds_less = match op {
                        Op::Add => false,
                        Op::Subtract | Op::Multiply => is_sum(right),
                        Op::Divide => matches!(right, Item::Op(_)),
                    };
                    if binds_less || text[middle] == b'-' {
                        bracket(&mut text, middle);
                    }
                    text[middle - 1] = op.symbol() as u8;
                    if is_sum(left) && !op.is_sum() {
                        text.insert(middle - 1, b')');
                        text.insert(start, b'(');
                    }
                    start
                }
            };
            stack.push((start, item));
        }
        String::from_utf8(text).expect("the text is ASCII")
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}
