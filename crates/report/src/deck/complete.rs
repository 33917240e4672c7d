//! `deck complete`.

use deck_stack::{Budget, Control, Rules};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, or_stop};
use super::fields::{MemoryLimit, RuleFields, about_cards};
use super::picture::picture;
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

impl CompleteRequest {
    /// The opponent's cards.
    pub fn order(&self) -> Result<Vec<u8>, Error> {
        Ok(self.rules.with_cards(&self.cards)?.1)
    }
}

impl Request for CompleteRequest {
    const COMMAND: &str = "deck complete";
    type Found = Answer<Completed>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, order) = self.rules.with_cards(&self.cards)?;
        let answer = complete(
            &rules,
            &order,
            &self.memory.budget(),
            &self.time.on(control),
        );
        Ok(answer.map_err(|error| about_cards(&rules, error))?)
    }

    fn picture(&self, Answer { found, .. }: &Self::Found) -> Result<Option<String>, Error> {
        let draw = |deck| picture(&found.rule, deck, found.marked());
        Ok(found.deck.as_deref().map(draw).transpose()?)
    }
}

/// A winning deck around an order, or what is known of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completed {
    /// Whether some insertion wins, if that is known.
    pub winnable: Option<bool>,
    /// A winning deck, if one was found.
    pub deck: Option<Vec<u8>>,
    /// The positions of the inserted cards, from 1.
    pub inserted: Vec<usize>,
    /// The rules played under.
    pub rule: Rules,
}

impl Completed {
    /// The positions to mark in a picture. With no opponent every card is inserted, and marking
    /// them all would say nothing.
    pub fn marked(&self) -> &[usize] {
        match self.inserted.len() == self.rule.cards() {
            true => &[],
            false => &self.inserted,
        }
    }
}

/// Inserts the rest of the deck around `order` so that every start wins.
fn complete(
    rules: &Rules,
    order: &[u8],
    budget: &Budget,
    control: &Control,
) -> Result<Answer<Completed>, deck_stack::Error> {
    let (found, stopped) = or_stop(deck_stack::complete(rules, order, budget, control))?;
    let winnable = found.as_ref().map(|found| found.winnable);
    let (deck, inserted) = found.map_or_else(Default::default, |it| (it.deck, it.inserted));
    let completed = Completed {
        winnable,
        deck,
        inserted,
        rule: *rules,
    };
    Ok(Answer::new(completed, stopped))
}
