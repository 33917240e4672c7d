//! `make24 hands`, `odds` and `safe-deck`, which work over all the hands of a deck.

use std::ops::RangeInclusive;

use card_core::Problem;
use make24::{Control, HandSummary, Odds, Show};
use serde::{Deserialize, Serialize};

use super::fields::{DeckFields, RuleFields};
use super::question::{Answer, Question};
use crate::chart::Screen;
use crate::error::{Error, not_both};
use crate::request::Request;
use crate::values::{Span, TimeLimit};

/// What is plotted when no target is named: one point would make no picture.
const PLOTTED_TARGETS: RangeInclusive<i64> = 0..=100;

/// Lists the hands of a deck, with their numbers of distinct solutions.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HandsRequest {
    /// List only the hands that make the target
    #[arg(long)]
    solvable: bool,
    /// List only the hands that do not
    #[arg(long)]
    unsolvable: bool,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    deck: DeckFields,
}

/// The hands of a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hands {
    /// Those that were asked for, ascending.
    pub hands: Vec<HandSummary>,
}

impl HandsRequest {
    /// Which hands are listed.
    pub fn show(&self) -> Show {
        match (self.solvable, self.unsolvable) {
            (true, _) => Show::Solvable,
            (_, true) => Show::Unsolvable,
            _ => Show::All,
        }
    }
}

impl Request for HandsRequest {
    const COMMAND: &str = "make24 hands";
    type Found = Answer<Hands>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        not_both(("solvable", self.solvable), ("unsolvable", self.unsolvable))?;
        let (rules, deck) = (self.rules.rules()?, self.deck.deck()?);
        let hands = make24::hands(&rules, &deck, self.show(), &self.time.on(control));
        let result = hands.map(|hands| (Hands { hands }, None));
        let question = Question::about_deck(&rules, &deck);
        Ok(Answer::new(question, result, &["hands"])?)
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck.note(&self.rules))
    }
}

/// Counts the hands and deals of a deck that make each target.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OddsRequest {
    /// A range of targets, with both its ends [default: the target, or 0..100 for a plot]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    targets: Option<Span>,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    deck: DeckFields,
}

impl OddsRequest {
    /// The request with a range of targets that is worth plotting, unless it names its own.
    #[must_use]
    pub fn for_plot(mut self) -> Self {
        if self.rules.target.is_none() {
            self.targets.get_or_insert(Span {
                values: PLOTTED_TARGETS,
                is_range: true,
            });
        }
        self
    }
}

impl Request for OddsRequest {
    const COMMAND: &str = "make24 odds";
    type Found = Answer<Odds>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        self.rules.refuse_target_beside(&self.targets)?;
        let (rules, deck) = (self.rules.rules()?, self.deck.deck()?);
        let target = rules.whole_target()?;
        let targets = self.targets.clone().map_or(target..=target, |it| it.values);
        let odds = make24::odds(&rules, &deck, targets, &self.time.on(control));
        let question = Question::about_deck(&rules, &deck).without_target();
        Ok(Answer::new(
            question,
            odds.map(|it| (it, None)),
            &["targets"],
        )?)
    }

    fn picture(&self, answer: &Self::Found) -> Result<Option<String>, Error> {
        let draw = |odds| Screen::Wide.odds_chart(odds, &answer.question);
        answer.found.as_ref().map(draw).transpose()
    }

    fn is_worth_drawing(answer: &Self::Found) -> bool {
        (answer.found.as_ref()).is_some_and(|odds| odds.targets.len() <= crate::request::SHOWN)
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck.note(&self.rules))
    }
}

/// Finds all the largest sub-decks whose every deal makes the target.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SafeDeckRequest {
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    deck: DeckFields,
}

/// The largest safe decks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Largest {
    /// The cards in each, or 0 if there are none.
    pub size: usize,
    /// The decks in lexicographic order, each ascending.
    pub decks: Vec<Vec<i64>>,
}

impl Request for SafeDeckRequest {
    const COMMAND: &str = "make24 safe-deck";
    type Found = Answer<Largest>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, deck) = (self.rules.rules()?, self.deck.deck()?);
        let result = make24::safe_deck(&rules, &deck, &self.time.on(control)).map(|safe| {
            let (size, decks) = (safe.size, safe.decks);
            (Largest { size, decks }, safe.stopped)
        });
        let question = Question::about_deck(&rules, &deck);
        Ok(Answer::new(question, result, &["size", "decks"])?)
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck.note(&self.rules))
    }
}
