//! The groups of fields that the deck's requests share.

use card_core::{Control, Problem};
use clap::Args;
use deck_stack::{Budget, Goal, Rules};
use serde::Deserialize;

use crate::error::Blame;
use crate::text::spaced;
use crate::values::{self, Seconds, Size, Word, choice};

/// The deck, and what wins.
#[derive(Args, Clone, Debug, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFields {
    /// The deck has ranks 1 to R, at most 64
    #[arg(long, value_name = "R", default_value_t = Self::default().ranks)]
    ranks: usize,
    /// Copies of each rank, for at most 160 cards in all
    #[arg(long, value_name = "C", default_value_t = Self::default().copies)]
    copies: usize,
    /// Win by landing on an ace that is the last card, or on any ace
    #[arg(long, value_parser = choice::<Goal>(&["final-ace", "any-ace"]), default_value_t)]
    rule: Goal,
    /// The opponent may start on any of the first S cards, at most 64 [default: R]
    #[arg(long, value_name = "S")]
    starts: Option<usize>,
}

impl Default for RuleFields {
    fn default() -> Self {
        Self {
            ranks: Rules::default().ranks(),
            copies: Rules::default().copies(),
            rule: Goal::default(),
            starts: None,
        }
    }
}

impl RuleFields {
    /// The rules.
    pub fn rules(&self) -> Result<Rules, Problem> {
        Rules::new(self.ranks, 1).blame("ranks")?;
        let rules = Rules::new(self.ranks, self.copies).blame("copies")?;
        let starts = self.starts.unwrap_or(self.ranks);
        rules
            .with_goal(self.rule)
            .with_starts(starts)
            .blame("starts")
    }

    /// The rules, with some cards of their deck.
    pub(super) fn with_cards(&self, words: &[Word]) -> Result<(Rules, Vec<u8>), Problem> {
        let rules = self.rules()?;
        let cards = rules.parse(&spaced(values::cards(words).blame("cards")?));
        Ok((rules, cards.map_err(|error| about_cards(&rules, error))?))
    }
}

/// An error, with the fields that would change the deck if it is about which cards that has.
pub fn explain(rules: &Rules, error: deck_stack::Error) -> Problem {
    use deck_stack::Error::{NoSuchCard, WrongCards};
    match error {
        NoSuchCard { .. } | WrongCards { .. } => {
            Problem::new(format_args!("{error} (the deck is "))
                .field("ranks")
                .text(format_args!(" {} ", rules.ranks()))
                .field("copies")
                .text(format_args!(" {})", rules.copies()))
        }
        _ => Problem::new(error),
    }
}

pub(super) fn about_cards(rules: &Rules, error: deck_stack::Error) -> Problem {
    Problem::of("cards", "").then(explain(rules, error))
}

/// How much memory and time the work may take.
#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Budget")]
pub struct Limits {
    /// Stop rather than use more memory than this, such as 500MB or 8GiB [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Size>,
    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<Seconds>,
}

impl Limits {
    /// The solver's budget, and `control` with the time counted from now.
    pub fn on(self, control: &Control) -> (Budget, Control) {
        let bytes = self.memory_limit.iter().map(|size| size.0);
        let time = self.time_limit.iter().map(|seconds| seconds.0);
        let budget = bytes.fold(Budget::new(), Budget::with_memory);
        (budget, time.fold(control.clone(), Control::with_time_limit))
    }
}
