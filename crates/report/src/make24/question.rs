//! What a make24 command was asked.

use make24::{Deck, Rules, Target};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::text::counted;

/// A result that names its rules, and its hand or its deck.
pub type Answer<T> = crate::answer::Answer<T, Question>;

/// The same for work that cannot be stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Asked<T> {
    /// The result.
    #[serde(flatten)]
    pub found: T,
    /// What was asked.
    #[serde(flatten)]
    pub question: Question,
}

/// All of the rules but the target. A dealt row carries them, so that it is graded as it was dealt.
pub fn played(rules: &Rules) -> Map<String, Value> {
    let mut fields = json!(rules).as_object().cloned().unwrap_or_default();
    fields.shift_remove("target");
    fields
}

/// What a command was asked, which its result names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Question {
    #[serde(skip)]
    rules: Rules,
    rule: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<Vec<Target>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Target>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deck: Option<Deck>,
}

impl Question {
    /// A question about one hand.
    pub fn about_hand(rules: &Rules, cards: &[impl Into<Target> + Copy]) -> Self {
        Self {
            rules: *rules,
            rule: json!(rules),
            cards: Some(cards.iter().map(|&card| card.into()).collect()),
            target: Some(rules.target()),
            deck: None,
        }
    }

    /// A question about the hands of a deck.
    pub fn about_deck(rules: &Rules, deck: &Deck) -> Self {
        Self {
            cards: None,
            deck: Some(deck.clone()),
            ..Self::about_hand(rules, &[0; 0])
        }
    }

    /// For a question with a range of targets, in which the rules' own plays no part.
    #[must_use]
    pub fn without_target(mut self) -> Self {
        (self.target, self.rule) = (None, played(&self.rules).into());
        self
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The question in a line, to stand above its answer.
    pub fn heading(&self) -> String {
        let mut parts = Vec::from_iter(self.deck.as_ref().map(|deck| {
            let cards = counted(deck.cards().len(), "card");
            format!("Hands of {} from {cards}", deck.hand_size())
        }));
        parts.push(format!("{:#}", self.rules));
        parts.extend(self.target.map(|target| format!("target {target}")));
        parts.join(", ")
    }
}
