//! The flags that the deck commands share.

use std::time::Duration;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use deck_stack::{Budget, Error, Goal, Rules};

use crate::args;

#[derive(Args)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub struct RuleFlags {
    /// The deck has ranks 1 to R, at most 64
    #[arg(long, value_name = "R", default_value_t = Rules::default().ranks())]
    ranks: usize,
    /// Copies of each rank, for at most 160 cards in all
    #[arg(long, value_name = "C", default_value_t = Rules::default().copies())]
    copies: usize,
    /// Win by landing on an ace that is the last card, or on any ace
    #[arg(long, value_enum, default_value_t = Rule::FinalAce)]
    rule: Rule,
    /// The opponent may start on any of the first S cards, at most 64 [default: R]
    #[arg(long, value_name = "S")]
    starts: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    FinalAce,
    AnyAce,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        let rules = Rules::new(self.ranks, self.copies)?.with_goal(match self.rule {
            Rule::FinalAce => Goal::FinalAce,
            Rule::AnyAce => Goal::AnyAce,
        });
        Ok(rules.with_starts(self.starts.unwrap_or(self.ranks))?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Budget", about = None, long_about = None)]
pub struct BudgetFlags {
    /// Stop after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    pub time_limit: Option<Duration>,
    /// Stop rather than use more memory than this, such as 500MB or 8GiB [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

impl BudgetFlags {
    pub fn budget(&self) -> Budget {
        let default = Budget::default();
        default.with_memory(self.memory_limit.unwrap_or(default.memory()))
    }
}

fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.parse::<ByteSize>();
    size.map(|size| size.as_u64())
        .map_err(|_| "give a size, such as 500MB or 8GiB")
}

/// Reads cards given as several arguments or as one.
pub fn cards(rules: &Rules, words: &[String]) -> Result<Vec<u8>> {
    let cards = rules.parse(&words.join(" "));
    cards.map_err(|error| explain(rules, error))
}

/// Adds to an error about cards the flags that would change the deck.
pub fn explain(rules: &Rules, error: Error) -> anyhow::Error {
    let (ranks, copies) = (rules.ranks(), rules.copies());
    match error {
        Error::NoSuchCard { .. } | Error::WrongCards { .. } => {
            anyhow!("{error} (the deck is --ranks {ranks} --copies {copies})")
        }
        _ => error.into(),
    }
}
