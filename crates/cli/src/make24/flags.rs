//! The flags that the make24 commands share.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use make24::{Deck, Game, Rules, Target};

use crate::args;
use crate::context::Context;

#[derive(Args)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub struct RuleFlags {
    /// The number to make, such as 24, 7.5 or 15/2 [default: 24]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<Target>,
    /// classic uses every card once; countdown may leave cards out, and has positive whole steps
    #[arg(long, value_enum, default_value_t = GameName::Classic)]
    rules: GameName,
    /// Allow no fraction or negative number on the way
    #[arg(long)]
    whole_steps: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum GameName {
    Classic,
    Countdown,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        let rules = self.target.map_or(Ok(Rules::default()), Rules::new)?;
        let rules = rules.with_game(match self.rules {
            GameName::Classic => Game::Classic,
            GameName::Countdown => Game::Countdown,
        });
        Ok(rules.with_whole_steps(self.whole_steps))
    }
}

/// `--targets` if it was given, or else the one target of the rules.
pub fn targets(range: &Option<RangeInclusive<i64>>, rules: &Rules) -> Result<RangeInclusive<i64>> {
    let target = rules.whole_target()?;
    Ok(range.clone().unwrap_or(target..=target))
}

#[derive(Args)]
#[command(next_help_heading = "Deck", about = None, long_about = None)]
pub struct DeckFlags {
    /// pips (1 to 10 four times), tens (with twelve more 10s), standard (1 to 13 four times),
    /// countdown (the show's 24 tiles), a range such as 1..100, or a list of cards [default: pips]
    #[arg(long, value_name = "NAME|CARDS", num_args = 1.., allow_negative_numbers = true)]
    deck: Vec<String>,
    /// The cards in a hand [default: 4, or 6 with the countdown deck]
    #[arg(long, value_name = "K")]
    hand_size: Option<usize>,
}

impl DeckFlags {
    /// The deck. Countdown's rules and its tiles are separate choices, so one alone gets a note.
    pub fn deck(&self, rules: &Rules, context: &Context) -> Result<Deck> {
        let name = self.deck.join(" ").trim().to_lowercase();
        let countdown = rules.game() == Game::Countdown;
        if self.deck.is_empty() && countdown {
            context.note("note: the deck is pips; --deck countdown gives the show's tiles");
        } else if name == "countdown" && !countdown {
            context.note("note: the rules are classic; --rules countdown gives the show's");
        }
        let text = match self.deck.is_empty() {
            true => "pips".to_owned(),
            false => self.deck.join(" "),
        };
        Ok(report::make24::deck(&text, self.hand_size)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Budget", about = None, long_about = None)]
pub struct BudgetFlags {
    /// Stop after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    pub time_limit: Option<Duration>,
}

/// How a table is printed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// The format that `--format` and `--json` ask for together, where `json` is that of `--json`.
pub fn format<F: PartialEq>(given: Option<F>, json: F, context: &Context) -> Result<Option<F>> {
    if !context.json {
        return Ok(given);
    }
    let agrees = given.is_none_or(|given| given == json);
    ensure!(agrees, "--json and --format ask for different formats");
    Ok(Some(json))
}

impl Format {
    /// The format of a table that is text unless the flags say otherwise.
    pub fn chosen(given: Option<Self>, context: &Context) -> Result<Self> {
        Ok(format(given, Self::Json, context)?.unwrap_or(Self::Text))
    }
}
