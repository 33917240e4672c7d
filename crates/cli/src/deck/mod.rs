//! `cardsharp deck`.

mod check;
mod complete;
mod count;
mod diagram;
mod kruskal;
mod print;
mod upstart;
mod verify;

use anyhow::Result;
use clap::Subcommand;
use report::deck::{CountRequest, KruskalRequest};

use crate::context::{Context, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Play a deck from every start, or verify a file of decks
    #[command(after_help = "Examples:\n  \
        cardsharp deck check 3 4 5 6 7 8 7 6 5 4 3 2 1 2 8 1\n  \
        cardsharp deck check --input witnesses.txt --d 4")]
    Check(check::Args),
    /// Insert the other cards around an opponent's order so that every start wins
    #[command(after_help = "Examples:\n  \
        cardsharp deck complete 5 2 2 3 3 4 4 1\n  \
        cardsharp deck complete --ranks 13 --copies 4 --plot deck.svg")]
    Complete(complete::Args),
    /// Count the winning decks, or the winning completions of an order
    #[command(after_help = "Examples:\n  \
        cardsharp deck count\n  \
        cardsharp deck count 5 2 2 3 3 4 4 1 --rule any-ace")]
    Count(CountRequest),
    /// Prove the least d at which you win however the cards of rank d and above are ordered
    #[command(after_help = "Examples:\n  \
        cardsharp deck upstart --witnesses witnesses.txt\n  \
        cardsharp deck upstart --ranks 13 --copies 4 --certificate proof\n  \
        cardsharp deck upstart --d 3 --count")]
    Upstart(upstart::Args),
    /// Check a certificate of the least d, with none of the solver's code
    #[command(after_help = "Example:\n  cardsharp deck verify proof --ranks 13 --copies 4")]
    Verify(verify::Args),
    /// Estimate the chance that the Kruskal count works on a shuffled 52-card deck
    #[command(after_help = "Example:\n  cardsharp deck kruskal --faces 10 --seed 7")]
    Kruskal(KruskalRequest),
}

pub fn run(command: Command, context: &Context) -> Result<Status> {
    match command {
        Command::Check(args) => check::run(&args, context),
        Command::Complete(args) => complete::run(&args, context),
        Command::Count(args) => count::run(&args, context),
        Command::Upstart(args) => upstart::run(&args, context),
        Command::Verify(args) => verify::run(&args, context),
        Command::Kruskal(args) => kruskal::run(&args, context),
    }
}
