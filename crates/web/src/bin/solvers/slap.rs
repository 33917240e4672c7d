//! The jobs of laying and checking a slap sequence.

use card_core::Problem;
use cardsharp_web::order::Order;
use cardsharp_web::reply::{Outcome, with};
use report::play;
use report::slap::CheckRequest;
use serde_json::json;

/// The most cards in a pile that is laid by hand.
pub const MOST_LAID: usize = 500;

fn in_sequence(cause: impl std::fmt::Display) -> Problem {
    Problem::of("sequence", cause)
}

pub fn pile(order: &Order) -> Outcome {
    let request: CheckRequest = order.request()?;
    let (rules, cards) = (request.rule.rules()?, request.sequence()?);
    if cards.len() > MOST_LAID {
        let cause = format!("a pile holds {MOST_LAID} cards; Check takes more");
        return Err(in_sequence(cause).into());
    }
    let pile = play::pile(&rules, &cards, true).map_err(in_sequence)?;
    let plain = rules.n().filter(|_| rules.is_plain());
    with(pile, json!({ "plain": plain }))
}

pub fn check(order: &Order) -> Outcome {
    let request: CheckRequest = order.request()?;
    let (rules, cards) = (request.rule.with_any_cards()?, request.sequence()?);
    if cards.is_empty() {
        return Err(in_sequence("give some cards, such as 3 2 3 4 1").into());
    }
    let pile = play::pile(&rules, &cards, false).map_err(in_sequence)?;
    Ok(json!(pile))
}
