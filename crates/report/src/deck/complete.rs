//! `deck complete`.

use deck_stack::{Completion, Control};
use serde::Deserialize;
use serde_json::json;

use super::fields::{MemoryLimit, RuleFields, about_cards};
use super::picture::picture;
use crate::answer::{Answer, or_stop};
use crate::error::Error;
use crate::request::Request;
use crate::values::{TimeLimit, Word};

/// Inserts the other cards around an opponent's order so that every start wins.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct CompleteRequest {
    /// The opponent's cards, in order [default: none, which finds any winning deck]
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

impl CompleteRequest {
    /// The opponent's cards.
    pub fn order(&self) -> Result<Vec<u8>, Error> {
        Ok(self.rules.with_cards(&self.cards)?.1)
    }
}

impl Request for CompleteRequest {
    const COMMAND: &str = "deck complete";
    type Found = Answer<Completion>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, order) = self.rules.with_cards(&self.cards)?;
        let (budget, control) = (self.memory.budget(), self.time.on(control));
        let found = or_stop(deck_stack::complete(&rules, &order, &budget, &control));
        let (found, stopped) = found.map_err(|error| about_cards(&rules, error))?;
        let unknown = json!({ "winnable": null, "deck": null, "inserted": [], "rule": rules });
        Ok(Answer::of(found, stopped, unknown, ()))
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
