//! `deck check`, for one deck and for a file of them.

use deck_stack::{AuditReport, Check, Control, Rules, Stop};
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::fields::{RuleFields, about_cards};
use super::picture::picture;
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
        Ok(check(&rules, &deck).map_err(|error| about_cards(&rules, error))?)
    }

    fn picture(&self, answer: &Self::Found) -> Result<Option<String>, Error> {
        Ok(Some(picture(&answer.found.rule, &self.deck()?, &[])?))
    }
}

/// Plays `deck` from every start.
fn check(rules: &Rules, deck: &[u8]) -> Result<Answer<Check>, deck_stack::Error> {
    Ok(Answer::new(deck_stack::check(rules, deck)?, None))
}

/// What a file of decks showed. It is made by [`audited`] or [`partly_audited`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Audited(Extent);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Extent {
    Whole {
        #[serde(flatten)]
        found: AuditReport,
        first_losing_line: Option<u64>,
    },
    Part {
        wins: Option<bool>,
        decks: u64,
        first_losing_line: Option<u64>,
        rule: Rules,
        #[serde(flatten)]
        cover: Option<UnknownCover>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct UnknownCover {
    d: usize,
    covered: (),
}

/// The result for a file that was read to its end.
pub fn audited(found: AuditReport, first_losing_line: Option<u64>) -> Answer<Audited> {
    let whole = Extent::Whole {
        found,
        first_losing_line,
    };
    Answer::new(Audited(whole), None)
}

/// What is known when only the first `decks` of a file were read.
pub fn partly_audited(
    rules: &Rules,
    d: Option<usize>,
    decks: u64,
    first_losing_line: Option<u64>,
    stop: Stop,
) -> Answer<Audited> {
    let part = Extent::Part {
        wins: first_losing_line.map(|_| false),
        decks,
        first_losing_line,
        rule: *rules,
        cover: d.map(|d| UnknownCover { d, covered: () }),
    };
    Answer::new(Audited(part), Some(stop))
}
