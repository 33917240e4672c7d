//! `deck count`.

use deck_stack::{BigUint, Control, Count};
use serde::Deserialize;
use serde_json::json;

use super::fields::{MemoryLimit, RuleFields, about_cards};
use crate::answer::{Answer, or_stop};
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
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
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
    type Found = Answer<Count>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, order) = self.rules.with_cards(&self.cards)?;
        let (budget, control) = (self.memory.budget(), self.time.on(control));
        let found = or_stop(deck_stack::count(&rules, &order, &budget, &control));
        let (found, stopped) = found.map_err(|error| about_cards(&rules, error))?;
        let total = deck_stack::arrangements(&rules, &order)?.to_string();
        let unknown = json!({ "winning": null, "total": total, "rule": rules });
        Ok(Answer::of(found, stopped, unknown, ()))
    }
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
