//! What an expression comes to, whatever the hand.

use super::parse::{Event, Parser};
use super::token::{Token, sides};
use super::verdict::Fault;
use crate::expr::Item;
use crate::{Value, limits};

/// A longer expression is worked out only if it is the answer, for its numbers may grow huge. The
/// largest hand needs fewer tokens.
const GLANCE: usize = 5 * limits::CHECKED_HAND;

/// Whether the tokens are an operation and its true result.
pub(super) fn is_true(text: &str, tokens: &[Token]) -> bool {
    let first = tokens.split(Token::is_equals).next().unwrap_or(tokens);
    (2..tokens.len().min(GLANCE)).contains(&first.len())
        && restated(text, first).is_ok_and(|value| Some(value) == last_value(text, tokens))
}

/// Whether one of an expression's operations makes this value.
pub(super) fn passes_through(text: &str, tokens: &[Token], value: &Value) -> bool {
    let (mut parser, mut is_made) = (Parser::new(text, tokens), false);
    let mut watch =
        |event: Event| is_made |= matches!(event, Event::Join(_, Some(it)) if it.result == *value);
    parser.watch = Some(&mut watch);
    tokens.len() <= GLANCE && parser.expression().is_ok() && is_made
}

/// What the last expression among the tokens comes to, whatever its numbers.
pub(super) fn last_value(text: &str, tokens: &[Token]) -> Option<Value> {
    let side = sides(tokens).next_back().filter(|it| it.len() <= GLANCE)?;
    restated(text, side).ok()
}

/// The value of an expression that takes no cards.
pub(super) fn restated(text: &str, tokens: &[Token]) -> Result<Value, Fault> {
    if let [token] = tokens
        && let Some(number) = token.number()
    {
        return Ok(number.clone());
    }
    let mut parser = Parser::new(text, tokens);
    (parser.expression()?).ok_or_else(|| parser.fault.expect("a division by zero is a fault"))
}

/// One expression over whole numbers, in postfix order.
pub(super) fn postfix(text: &str, tokens: &[Token]) -> Result<Vec<Item>, Fault> {
    let (mut parser, mut items) = (Parser::new(text, tokens), Vec::new());
    let mut watch = |event: Event| {
        items.push(match event {
            Event::Number(number, token) => (number.to_string().parse().map(Item::Number))
                .map_err(|_| token.unreadable("is not a whole number below 2^64")),
            Event::Negate(_) => Ok(Item::Negate),
            Event::Join(op, _) => Ok(Item::Op(op)),
        })
    };
    parser.is_first = true;
    parser.watch = Some(&mut watch);
    let outcome = parser.expression();
    outcome.and_then(|_| items.into_iter().collect())
}
