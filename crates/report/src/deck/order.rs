//! `deck complete` and `deck count`, which ask about an opponent's order.

use deck_stack::{Budget, Completion, Control, Count, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use super::fields::{Limits, RuleFields, about_cards};
use super::picture::picture;
use crate::answer::{Answer, or_stop};
use crate::error::Error;
use crate::request::Request;
use crate::values::Word;

/// The fields of a question about an opponent's order.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OrderFields {
    /// The opponent's cards, in order [default: none, which leaves every card to you]
    #[arg(allow_negative_numbers = true)]
    cards: Vec<Word>,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    limits: Limits,
}

impl OrderFields {
    /// The rules, and the opponent's cards.
    pub fn order(&self) -> Result<(Rules, Vec<u8>), Error> {
        Ok(self.rules.with_cards(&self.cards)?)
    }

    /// Asks `solver`. If that is stopped, the keys of `unknown` stand in for its result.
    fn ask<T>(
        &self,
        solver: impl Fn(&Rules, &[u8], &Budget, &Control) -> Result<T, deck_stack::Error>,
        mut unknown: Value,
        control: &Control,
    ) -> Result<Answer<T>, Error> {
        let ((rules, order), (budget, control)) = (self.order()?, self.limits.on(control));
        let found = or_stop(solver(&rules, &order, &budget, &control));
        let (found, stopped) = found.map_err(|error| about_cards(&rules, error))?;
        unknown["rule"] = json!(rules);
        Ok(Answer::of(found, stopped, unknown, ()))
    }
}

/// Inserts the other cards around an opponent's order so that every start wins.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct CompleteRequest {
    /// The order.
    #[command(flatten)]
    pub fields: OrderFields,
}

impl Request for CompleteRequest {
    const COMMAND: &str = "deck complete";
    type Found = Answer<Completion>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let unknown = json!({ "winnable": null, "deck": null, "inserted": [] });
        self.fields.ask(deck_stack::complete, unknown, control)
    }

    fn picture(&self, answer: &Self::Found) -> Result<Option<String>, Error> {
        let draw = |it: &Completion| Some(picture(&it.rule, it.deck.as_ref()?, marked(it)));
        Ok(answer.found.as_ref().and_then(draw).transpose()?)
    }
}

/// The positions to mark as inserted. With no opponent every card is, and marking them all would
/// say nothing.
pub fn marked(found: &Completion) -> &[usize] {
    match found.inserted.len() == found.rule.cards() {
        true => &[],
        false => &found.inserted,
    }
}

/// Counts the winning decks, or the winning completions of an order.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct CountRequest {
    /// The order.
    #[command(flatten)]
    pub fields: OrderFields,
}

impl Request for CountRequest {
    const COMMAND: &str = "deck count";
    type Found = Answer<Count>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, order) = self.fields.order()?;
        let total = deck_stack::arrangements(&rules, &order);
        let total = total.map_err(|error| about_cards(&rules, error))?;
        let unknown = json!({ "winning": null, "total": total.to_string() });
        self.fields.ask(deck_stack::count, unknown, control)
    }
}
