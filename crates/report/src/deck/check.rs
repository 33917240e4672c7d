//! `deck check`, for one deck and for a file of them.

use deck_stack::{AuditReport, Check, Control, Rules, Stop};
use serde::{Deserialize, Serialize};

use serde_json::{Value, json};

use super::fields::{RuleFields, about_cards};
use super::picture::picture;
use crate::answer::Answer;
use crate::error::Error;
use crate::request::Request;
use crate::values::Word;

/// Plays a deck from every start.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "DeckCheckRequest")
)]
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

/// What a file of decks showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Audited {
    #[serde(flatten)]
    found: AuditReport,
    first_losing_line: Option<u64>,
}

/// The result for a file that was read to its end.
pub fn audited(found: AuditReport, first_losing_line: Option<u64>) -> Answer<Audited> {
    Answer::of(
        Some(Audited {
            found,
            first_losing_line,
        }),
        None,
        Value::Null,
        (),
    )
}

/// What is known when only the first `decks` of a file were read.
pub fn partly_audited(
    rules: &Rules,
    d: Option<usize>,
    decks: u64,
    first_losing_line: Option<u64>,
    stop: Stop,
) -> Answer<Audited> {
    let wins = first_losing_line.map(|_| false);
    let mut part = json!({
        "wins": wins, "decks": decks, "first_losing_line": first_losing_line, "rule": rules,
    });
    if let Some(d) = d {
        (part["d"], part["covered"]) = (d.into(), Value::Null);
    }
    Answer::of(None, Some(stop), part, ())
}
