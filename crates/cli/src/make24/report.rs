//! What the make24 commands print alike.

use anyhow::Result;
use make24::{Deck, Error, Game, Rules, Stop};
use serde::Serialize;
use serde_json::json;

use super::flags::Format;
use crate::context::Status;
use crate::output::{self, counted};

/// The rules, less the target, in words.
pub fn game(rules: &Rules) -> String {
    match rules.game() {
        Game::Classic if rules.whole_steps() => "classic rules with whole steps".to_owned(),
        game => format!("{game} rules"),
    }
}

/// What a command was asked, which its result names.
#[derive(Serialize)]
pub struct Question<'a> {
    #[serde(skip)]
    rules: Rules,
    rule: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<&'a [i64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<&'a Deck>,
}

impl<'a> Question<'a> {
    pub fn about_hand(rules: &Rules, cards: &'a [i64]) -> Self {
        Self {
            rules: *rules,
            rule: json!(rules),
            cards: Some(cards),
            target: Some(rules.target()),
            deck: None,
        }
    }

    pub fn about_deck(rules: &Rules, deck: &'a Deck) -> Self {
        Self {
            cards: None,
            deck: Some(deck),
            ..Self::about_hand(rules, &[])
        }
    }

    /// For a question with a range of targets, in which the rules' own plays no part.
    pub fn without_target(mut self) -> Self {
        self.target = None;
        if let Some(rule) = self.rule.as_object_mut() {
            rule.shift_remove("target");
        }
        self
    }

    /// The first line of a result in text.
    pub fn heading(&self) -> String {
        let mut parts = Vec::from_iter(self.deck.map(|deck| {
            let cards = counted(deck.cards().len(), "card");
            format!("Hands of {} from {cards}", deck.hand_size())
        }));
        parts.push(game(&self.rules));
        parts.extend(self.target.map(|target| format!("target {target}")));
        parts.join(", ")
    }

    /// Prints `answer`, an object, as JSON.
    pub fn json(&self, answer: impl Serialize, stopped: Option<Stop>) -> Result<()> {
        #[derive(Serialize)]
        struct Object<'a, T> {
            #[serde(flatten)]
            answer: T,
            proved: bool,
            stopped: Option<Stop>,
            #[serde(flatten)]
            question: &'a Question<'a>,
        }
        output::json(&Object {
            answer,
            proved: stopped.is_none(),
            stopped,
            question: self,
        })
    }

    /// Reports work that was stopped with nothing to show, in which `keys` are null in JSON. Any
    /// other error is passed on.
    pub fn unanswered(&self, error: Error, keys: &[&str], format: Format) -> Result<Status> {
        let Error::Stopped(stop) = error else {
            return Err(error.into());
        };
        match format {
            Format::Json => {
                let nulls = keys.iter().map(|&key| (key.to_owned(), json!(null)));
                self.json(serde_json::Map::from_iter(nulls), Some(stop))?;
            }
            Format::Text => output::to_stdout(|out| writeln!(out, "{}", unproved(stop)))?,
            Format::Csv => output::to_stderr(unproved(stop)),
        }
        Ok(Status::Stopped(stop))
    }
}

pub fn unproved(stop: Stop) -> String {
    format!("Unproved: {stop}.")
}

/// `part` of `whole` as a percentage, which is never rounded to none or all.
pub fn percent(part: u128, whole: u128) -> String {
    match part as f64 / whole as f64 * 100.0 {
        share if share < 0.005 && part > 0 => "<0.01%".to_owned(),
        share if share >= 99.995 && part < whole => ">99.99%".to_owned(),
        share => format!("{share:.2}%"),
    }
}

/// The rules as a player is told them.
pub fn instructions(rules: &Rules) -> &'static str {
    match (rules.game(), rules.whole_steps()) {
        (Game::Countdown, _) => {
            "Use any of the numbers, each at most once, with + − × ÷ and brackets. Every step must be a positive whole number."
        }
        (_, true) => {
            "Use each number once, with + − × ÷ and brackets. No step may be a fraction or negative."
        }
        _ => "Use each number once, with + − × ÷ and brackets. Steps may be fractions.",
    }
}
