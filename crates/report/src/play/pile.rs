//! A slap sequence as it lies on the table.

use serde::Serialize;
use slap_search::{Error, Rules, check};

/// One block of a slap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Block {
    /// The place of its first card, from 0.
    pub start: usize,
    /// The place after its last.
    pub end: usize,
    /// The sum of its cards, before any modulus, in decimal.
    pub sum: String,
}

/// A card that could be laid next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Next {
    /// The card.
    pub card: i64,
    /// Whether the pile would hold a slap with it.
    pub barred: bool,
}

/// Cards that have been laid, with their first slap and what may follow them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pile {
    /// The rule.
    pub rule: Rules,
    /// The cards, in order.
    pub cards: Vec<i64>,
    /// How many come before the one that is slapped: all of them, if none is.
    pub unslapped: usize,
    /// The blocks of the first slap, if there is one.
    pub blocks: Vec<Block>,
    /// Each card of the rule, if that was asked for.
    pub next: Vec<Next>,
}

/// Checks `cards`. With `look_ahead` it checks them again with each card of the rule on top.
pub fn pile(rules: &Rules, cards: &[i64], look_ahead: bool) -> Result<Pile, Error> {
    let slap = check(rules, cards)?;
    let mut blocks = Vec::new();
    if let Some(slap) = &slap {
        let mut start = slap.at - slap.blocks.iter().map(Vec::len).sum::<usize>();
        for block in &slap.blocks {
            let sum: i128 = block.iter().copied().map(i128::from).sum();
            let (end, sum) = (start + block.len(), sum.to_string());
            blocks.push(Block { start, end, sum });
            start = end;
        }
    }
    let next = |&card: &i64| {
        let barred = check(rules, &[cards, &[card]].concat())?.is_some();
        Ok(Next { card, barred })
    };
    let choices = rules.cards().filter(|_| look_ahead).unwrap_or_default();
    Ok(Pile {
        rule: rules.clone(),
        cards: cards.to_vec(),
        unslapped: slap.map_or(cards.len(), |slap| slap.at - 1),
        blocks,
        next: choices.iter().map(next).collect::<Result<_, Error>>()?,
    })
}
