//! `cardsharp slap`.

#[cfg(feature = "full")]
mod check;
mod count;
mod estimate;
mod files;
mod flags;
#[cfg(feature = "full")]
mod hunt;
mod search;
mod spot;

use anyhow::Result;
use clap::Subcommand;
use report::slap::{EstimateRequest, SpotCheckRequest, StatusRequest};

use crate::context::{Context, Status};

#[derive(Subcommand)]
pub enum Command {
    /// Find the first slap in a sequence
    #[command(after_help = "Example:\n  cardsharp slap check 4 1 2 3 5")]
    #[cfg(feature = "full")]
    Check(check::Args),
    /// Find every longest unslapped sequence, and prove that none is longer
    #[command(after_help = "Examples:\n  cardsharp slap search --n 7 --all\n  \
        cardsharp slap search --n 1..8 --format bfile\n  \
        cardsharp slap search --cards 0,1,5,6 --equal-length")]
    Search(search::Args),
    /// Count the unslapped sequences of each length
    #[command(after_help = "Example:\n  cardsharp slap count --n 7 --plot counts.svg")]
    Count(count::Args),
    /// Look for long sequences where a proof is out of reach
    #[command(after_help = "Example:\n  cardsharp slap hunt --n 12 --time-limit 30")]
    #[cfg(feature = "full")]
    Hunt(report::slap::HuntRequest),
    /// Predict the nodes and time that a search or count takes on this machine
    #[command(after_help = "Example:\n  cardsharp slap estimate --n 10")]
    Estimate(EstimateRequest),
    /// Join the checkpoints of a search's shards into one result
    #[command(after_help = "Example:\n  cardsharp slap merge shard-*.ckpt")]
    Merge(files::Merge),
    /// Show how far checkpoints have come, without running them
    #[command(after_help = "Example:\n  cardsharp slap status shard-*.ckpt")]
    Status(StatusRequest),
    /// Search a share of a checkpoint's finished units again, by a plainer method
    #[command(after_help = "Example:\n  cardsharp slap spot-check n10.ckpt --share 2%")]
    SpotCheck(SpotCheckRequest),
}

pub fn run(command: Command, context: &Context) -> Result<Status> {
    match command {
        #[cfg(feature = "full")]
        Command::Check(args) => check::run(&args, context),
        Command::Search(args) => search::run(args, context),
        Command::Count(args) => count::run(args, context),
        #[cfg(feature = "full")]
        Command::Hunt(args) => hunt::run(&args, context),
        Command::Estimate(args) => estimate::run(&args, context),
        Command::Merge(args) => files::merge(&args, context),
        Command::Status(args) => files::status(&args, context),
        Command::SpotCheck(args) => spot::run(&args, context),
    }
}
