//! `cardsharp make24`.

mod flags;
mod hands;
mod odds;
mod report;
mod safe_deck;
mod solve;

use anyhow::Result;
use clap::Subcommand;

use crate::context::{Context, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Make the target from a hand, or from each hand in a file
    #[command(after_help = "Examples:\n  \
        cardsharp make24 solve 3 3 8 8\n  \
        cardsharp make24 solve 25 50 75 100 3 6 --rules countdown --target 952\n  \
        cardsharp make24 solve --input hands.csv --format csv")]
    Solve(solve::Args),
    /// List the hands of a deck, with their numbers of distinct solutions
    #[command(after_help = "Example:\n  cardsharp make24 hands --unsolvable --deck standard")]
    Hands(hands::Args),
    /// Count the hands and deals of a deck that make each target
    #[command(after_help = "Examples:\n  \
        cardsharp make24 odds --targets 0..100 --plot odds.svg\n  \
        cardsharp make24 odds --rules countdown --deck countdown --targets 101..999")]
    Odds(odds::Args),
    /// Find all the largest sub-decks whose every deal makes the target
    #[command(after_help = "Example:\n  cardsharp make24 safe-deck --deck standard")]
    SafeDeck(safe_deck::Args),
}

pub fn run(command: Command, context: &Context) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Hands(args) => hands::run(&args, context),
        Command::Odds(args) => odds::run(&args, context),
        Command::SafeDeck(args) => safe_deck::run(&args, context),
    }
}
