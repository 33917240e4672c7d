//! Plain solvers, slow and easy to read, against which the fast ones are tested.
//!
//! They share no arithmetic with the fast solvers and prune nothing. Five cards take seconds.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::ratio::Ratio;
use crate::rules::{require_hand, require_hand_size};
use crate::{Deck, Error, Game, Op, Rules, Target, Value, limits};

/// Every value that the cards make under the rules, whatever the target.
pub fn values(rules: &Rules, cards: &[i64]) -> Result<BTreeSet<Value>, Error> {
    require_hand(cards, limits::HAND)?;
    let numbers = Vec::from_iter(cards.iter().map(|&card| card.into()));
    values_of_numbers(rules, &numbers)
}

/// The same for cards that may be fractions or negative.
pub fn values_of_numbers(rules: &Rules, cards: &[Target]) -> Result<BTreeSet<Value>, Error> {
    require_hand_size(cards.len(), limits::HAND)?;
    let countdown = rules.game() == Game::Countdown;
    let allowed = |step: &BigRational| {
        let whole = step.is_integer() && !step.is_negative();
        (whole || !rules.whole_steps()) && !(countdown && step.is_zero())
    };
    let may = |op| rules.operations().contains(op);
    // What each subset of the cards makes when all of it is used.
    let mut made = vec![BTreeSet::new(); 1 << cards.len()];
    for (i, &card) in cards.iter().enumerate() {
        made[1 << i].extend(card.to_string().parse::<BigRational>());
    }
    for subset in 1..made.len() {
        let mut steps = Vec::new();
        for left in (1..subset).filter(|left| left & subset == *left) {
            for a in &made[left] {
                for b in &made[subset ^ left] {
                    steps.extend(may(Op::Add).then(|| a + b));
                    steps.extend(may(Op::Subtract).then(|| a - b));
                    steps.extend(may(Op::Multiply).then(|| a * b));
                    steps.extend((may(Op::Divide) && !b.is_zero()).then(|| a / b));
                }
            }
        }
        made[subset].extend(steps.into_iter().filter(allowed));
    }
    let usable = if countdown { 0 } else { made.len() - 1 };
    let value = |exact: &BigRational| {
        let [n, d] = [exact.numer(), exact.denom()].map(|part| part.magnitude().clone());
        Value::new(exact.is_negative(), &Ratio::from_big(n, d))
    };
    Ok(made[usable..].iter().flatten().map(value).collect())
}

/// Every hand of the deck, ascending, with its number of deals.
pub fn deals(deck: &Deck) -> BTreeMap<Vec<i64>, u128> {
    let mut hands = BTreeMap::from([(Vec::new(), 1)]);
    for &card in deck.cards() {
        for (mut hand, ways) in hands.clone() {
            if hand.len() < deck.hand_size() {
                hand.push(card);
                *hands.entry(hand).or_default() += ways;
            }
        }
    }
    hands.retain(|hand, _| hand.len() == deck.hand_size());
    hands
}

/// The largest safe sub-decks, in lexicographic order, found by growing every safe one.
pub fn safe_deck(rules: &Rules, deck: &Deck) -> Result<Vec<Vec<i64>>, Error> {
    let mut unsolvable = Vec::new();
    for hand in deals(deck).into_keys() {
        if !values(rules, &hand)?.contains(&rules.target().into()) {
            unsolvable.push(hand);
        }
    }
    let holds = |cards: &[i64], hand: &[i64]| {
        let mut cards = cards.iter();
        hand.iter().all(|card| cards.any(|other| other == card))
    };
    let mut safe = BTreeSet::from([Vec::new()]);
    for &card in deck.cards() {
        for mut cards in safe.clone() {
            cards.push(card);
            if !unsolvable.iter().any(|hand| holds(&cards, hand)) {
                safe.insert(cards);
            }
        }
    }
    let size = safe.iter().map(Vec::len).fold(deck.hand_size(), usize::max);
    safe.retain(|cards| cards.len() == size);
    Ok(safe.into_iter().collect())
}
