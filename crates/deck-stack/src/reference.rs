//! Plain solvers that try every deck. They are the tests' oracle, and suit about a dozen cards.

use std::collections::BTreeMap;

use crate::{Error, Goal, Rules, orders};

/// Every distinct deck in which `order` appears, with whether it wins, in dictionary order.
pub fn decks(
    rules: &Rules,
    order: &[u8],
) -> Result<impl Iterator<Item = (Vec<u8>, bool)> + use<>, Error> {
    rules.rest(order)?;
    let (rules, order) = (*rules, order.to_vec());
    let holds_order = move |deck: &Vec<u8>| {
        let mut cards = deck.iter();
        order.iter().all(|wanted| cards.any(|card| card == wanted))
    };
    let judged = move |deck: Vec<u8>| {
        let wins = (0..rules.starts()).all(|start| wins_from(rules.goal(), &deck[start..]));
        (deck, wins)
    };
    Ok(orders::all(&rules, 1).filter(holds_order).map(judged))
}

/// The orders of the cards of rank `d` and above that are in no winning deck, in dictionary order.
pub fn unwinnable(rules: &Rules, d: usize) -> Result<Vec<Vec<u8>>, Error> {
    rules.require_d(d)?;
    let mut winnable: BTreeMap<Vec<u8>, bool> = BTreeMap::new();
    for (mut order, wins) in decks(rules, &[])? {
        order.retain(|&card| usize::from(card) >= d);
        *winnable.entry(order).or_default() |= wins;
    }
    winnable.retain(|_, wins| !*wins);
    Ok(winnable.into_keys().collect())
}

/// Whether play wins when it lands on the first of `cards`.
fn wins_from(goal: Goal, cards: &[u8]) -> bool {
    match cards {
        [] => false,
        [1] => true,
        [1, ..] if goal == Goal::AnyAce => true,
        [card, ..] => wins_from(goal, cards.get(usize::from(*card)..).unwrap_or(&[])),
    }
}
