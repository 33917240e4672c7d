//! Checking an answer as a person or a language model wrote it.
//!
//! The final answer is cut out of the text (`extract`), turned into tokens (`lex`), and worked out
//! step by step (`parse`) against the cards that are left (`judge`). Nothing is executed, and what
//! is cut out never depends on the hand or the target.

mod extract;
mod judge;
mod latex;
mod lex;
mod parse;
mod prose;
mod symbols;
mod verdict;

use lex::Token;
use parse::Build;
use verdict::Fault;
pub use verdict::{Reason, Verdict};

use crate::rules::check_hand;
use crate::{Error, Expr, Op, Rules, limits};

/// Judges an answer: one expression, a chain of steps, or a longer text that ends with either.
///
/// From a longer text it takes the last `<answer>` tag, or else the last `\boxed{}`, or else the
/// last "Answer:" line, or else the closing lines. Any text gets a verdict; only a bad hand is an
/// error.
///
/// ```
/// use make24::{Reason, Rules, check};
///
/// let reason = |answer| check(&Rules::default(), &[1, 2, 3, 4], answer).unwrap().reason;
/// assert_eq!(reason("1×2×3×4 = 24"), Reason::Correct);
/// assert_eq!(reason("1+3=4, 2+4=6, 4*6=24"), Reason::Correct);
/// assert_eq!(reason("2*3*4"), Reason::WrongCards);
/// assert_eq!(reason("2**3*(4-1)"), Reason::OperatorNotAllowed);
/// ```
pub fn check(rules: &Rules, cards: &[i64], answer: &str) -> Result<Verdict, Error> {
    check_hand(cards, limits::CHECKED_HAND)?;
    if answer.len() > limits::RESPONSE_BYTES {
        let fault = Fault::too_long("text", limits::RESPONSE_BYTES);
        return Ok(Verdict::new("", None, Err(fault)));
    }
    if answer.contains('\r') && !answer.contains('\n') {
        return check(rules, cards, &answer.replace('\r', "\n"));
    }
    let answer = extract::final_answer(answer);
    let (value, outcome) = match lex::tokens(answer) {
        Ok(tokens) => judge::judge(rules, cards, answer, &tokens),
        Err(fault) if fault.reason() == Reason::Unreadable && prose::gives_up(answer) => (
            None,
            Err(Fault::new(Reason::NoAnswer, "the text offers no solution")),
        ),
        Err(fault) => (None, Err(fault)),
    };
    let shown = if answer.len() > limits::ANSWER_BYTES {
        ""
    } else {
        answer
    };
    Ok(Verdict::new(shown, value, outcome))
}

/// Reads one expression over whole numbers.
pub(crate) fn expression(text: &str) -> Result<Expr, Error> {
    let parsed = lex::tokens(text).and_then(|tokens| parse::expression(&tokens, &mut Tree));
    parsed.map_err(|fault| Error::Unreadable(fault.message(text)))
}

struct Tree;

impl Build for Tree {
    type Out = Expr;

    fn operand(&mut self, tokens: &[Token], at: usize) -> Result<Option<(Expr, usize)>, Fault> {
        let Some(number) = tokens[at].number() else {
            return Ok(None);
        };
        match number.size().to_u64() {
            Some(number) => Ok(Some((Expr::number(number), 1))),
            None => Err(Fault::unreadable(
                "is not a whole number below 2^64",
                &tokens[at].span,
            )),
        }
    }

    fn negate(&mut self, operand: Expr, _: &Token) -> Expr {
        -operand
    }

    fn join(&mut self, left: Expr, op: Op, right: Expr, _: &Token) -> Result<Expr, Fault> {
        Ok(left.join(op, right))
    }
}
