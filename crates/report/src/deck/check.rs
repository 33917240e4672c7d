//! `deck check`.

use deck_stack::{Check, Control};
use serde::Deserialize;
use serde_json::Value;

use super::fields::{RuleFields, about_cards};
use super::picture::picture;
use crate::answer::Answer;
use crate::error::Error;
use crate::request::Request;
use crate::values::Word;

/// Plays a deck from every start.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// The whole deck, from the top
    #[arg(allow_negative_numbers = true)]
    cards: Vec<Word>,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
}

impl CheckRequest {
    /// The cards of the deck.
    pub fn deck(&self) -> Result<Vec<u8>, Error> {
        Ok(self.rules.with_cards(&self.cards)?.1)
    }
}

impl Request for CheckRequest {
    const COMMAND: &str = "deck check";
    type Found = Answer<Check>;

    fn run(&self, _: &Control) -> Result<Self::Found, Error> {
        let (rules, deck) = self.rules.with_cards(&self.cards)?;
        let found = deck_stack::check(&rules, &deck).map_err(|error| about_cards(&rules, error))?;
        Ok(Answer::of(Some(found), None, Value::Null, ()))
    }

    fn picture(&self, _: &Self::Found) -> Result<Option<String>, Error> {
        Ok(Some(picture(&self.rules.rules()?, &self.deck()?, &[])?))
    }
}
