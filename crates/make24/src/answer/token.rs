//! The pieces that a text is read as.

use std::ops::Range;

use super::verdict::{Fault, Reason};
use crate::{Op, Value};

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    /// Never negative.
    Number(Value),
    Op(Op),
    /// With the character that closes it.
    Open(char),
    Close(char),
    Equals,
    /// The end of a step. Two never stand together.
    Break(Gap),
    /// A word of prose.
    Word,
    /// An operation that the game does not have.
    Forbidden,
    Unknown,
    HalfAFraction,
    MixedNumber,
}

/// How wide a break is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// A comma, or a word such as "then".
    Pause,
    Colon,
    /// The end of a sentence.
    Stop,
    Line,
    Paragraph,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    /// In bytes.
    pub span: Range<usize>,
}

impl Token {
    /// A token that stands for nothing written, at this byte.
    pub fn unwritten(kind: Kind, at: usize) -> Self {
        Self { kind, span: at..at }
    }
    pub fn number(&self) -> Option<&Value> {
        match &self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn gap(&self) -> Option<Gap> {
        match self.kind {
            Kind::Break(gap) => Some(gap),
            _ => None,
        }
    }

    pub fn is(&self, op: Op) -> bool {
        matches!(self.kind, Kind::Op(own) if own == op)
    }

    pub fn is_op(&self) -> bool {
        matches!(self.kind, Kind::Op(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_equals(&self) -> bool {
        matches!(self.kind, Kind::Equals)
    }

    pub fn is_break(&self) -> bool {
        matches!(self.kind, Kind::Break(_))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    /// Whether an operand can end with it.
    pub fn is_operand(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Close(_))
    }

    /// What is wrong with it as a part of an answer.
    pub fn fault(&self) -> Option<Fault> {
        let what = match self.kind {
            Kind::Forbidden => {
                let what = "is not allowed: use only + - * / and brackets";
                return Some(Fault::at(Reason::OperatorNotAllowed, what, &self.span));
            }
            Kind::Word | Kind::Unknown => "is not a number, an operation or a bracket",
            Kind::HalfAFraction => "needs a numerator and a denominator",
            Kind::MixedNumber => "could be a mixed number or a product",
            _ => return None,
        };
        Some(self.unreadable(what))
    }

    pub fn unreadable(&self, predicate: &'static str) -> Fault {
        Fault::at(Reason::Unreadable, predicate, &self.span)
    }
}

/// The expressions between each `=` or break and the next.
pub(super) fn sides(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &[Token]> + Clone {
    let sides = tokens.split(|token| token.is_equals() || token.is_break());
    sides.filter(|side| !side.is_empty())
}

/// Whether the tokens are one number, with or without a minus.
pub(super) fn is_lone(tokens: &[Token]) -> bool {
    match tokens {
        [number] => number.is_number(),
        [sign, number] => sign.is(Op::Subtract) && number.is_number(),
        _ => false,
    }
}

/// Whether the tokens are one number or one fraction, as a result is written.
pub(super) fn is_literal(tokens: &[Token]) -> bool {
    let bare = match tokens {
        [open, inside @ .., _] if open.kind == Kind::Open('}') => inside,
        _ => tokens,
    };
    let is_fraction = |(value, length): (Value, _)| length == bare.len() && !value.is_whole();
    is_lone(tokens) || literal(bare, true).is_some_and(is_fraction)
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
