//! `deck count`.

use deck_stack::{BigUint, Budget, Control, Rules};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, decimal, decimal_or_null, or_stop};
use super::fields::{MemoryLimit, RuleFields, about_cards};
use crate::error::Error;
use crate::request::Request;
use crate::text::grouped;
use crate::values::{TimeLimit, Word};

/// Counts the winning decks, or the winning completions of an order.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "DeckCountRequest")
)]
#[serde(default, deny_unknown_fields)]
pub struct CountRequest {
    /// The opponent's cards, in order [default: none, which counts every arrangement]
    #[arg(allow_negative_numbers = true)]
    cards: Vec<Word>,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    memory: MemoryLimit,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
}

impl CountRequest {
    /// The opponent's cards.
    pub fn order(&self) -> Result<Vec<u8>, Error> {
        Ok(self.rules.with_cards(&self.cards)?.1)
    }
}

impl Request for CountRequest {
    const COMMAND: &str = "deck count";
    type Found = Answer<Counted>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, order) = self.rules.with_cards(&self.cards)?;
        let answer = count(
            &rules,
            &order,
            &self.memory.budget(),
            &self.time.on(control),
        );
        Ok(answer.map_err(|error| about_cards(&rules, error))?)
    }
}

/// How many decks win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counted {
    /// The distinct winning decks that hold the order, if they are known.
    #[serde(serialize_with = "decimal_or_null")]
    pub winning: Option<BigUint>,
    /// All the distinct decks that hold the order.
    #[serde(serialize_with = "decimal")]
    pub total: BigUint,
    /// The rules played under.
    pub rule: Rules,
}

/// Counts the winning decks in which `order` appears.
fn count(
    rules: &Rules,
    order: &[u8],
    budget: &Budget,
    control: &Control,
) -> Result<Answer<Counted>, deck_stack::Error> {
    let (found, stopped) = or_stop(deck_stack::count(rules, order, budget, control))?;
    let (winning, total) = match found {
        Some(count) => (Some(count.winning), count.total),
        None => (None, deck_stack::arrangements(rules, order)?),
    };
    let counted = Counted {
        winning,
        total,
        rule: *rules,
    };
    Ok(Answer::new(counted, stopped))
}

/// `part` of `whole` in words, with the percentage unless it would round to none or all.
pub fn share(part: Option<&BigUint>, whole: &BigUint) -> String {
    let Some(part) = part else {
        return format!("not known, of {}", grouped(whole));
    };
    let text = format!("{} of {}", grouped(part), grouped(whole));
    let percentage = (*whole > BigUint::ZERO).then(|| (part * 200_000u32 / whole + 1u32) / 2u32);
    match percentage.map(u32::try_from) {
        Some(Ok(n @ 1..100_000)) => format!("{text} ({}.{:03}%)", n / 1000, n % 1000),
        _ => text,
    }
}
