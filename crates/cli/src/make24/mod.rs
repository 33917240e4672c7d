//! `cardsharp make24`.

mod batch;
mod check;
pub mod dataset;
mod deal;
mod file_flags;
mod flags;
mod grade;
mod hands;
mod odds;
mod play;
mod runs;
mod solve;

use anyhow::Result;
use clap::Subcommand;
use report::make24::{CheckRequest, SafeDeckRequest, StepsRequest};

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
    SafeDeck(SafeDeckRequest),
    /// Judge one answer, as a person or a language model wrote it
    #[command(after_help = "Examples:\n  \
        cardsharp make24 check '8÷(3−8/3) = 24' --hand 3 3 8 8\n  \
        cardsharp make24 check '44-15=29, 79-29=50' --hand 44 15 79 --target 50")]
    Check(CheckRequest),
    /// Say of each step in a chain whether the target can still be reached
    #[command(
        after_help = "Example:\n  cardsharp make24 steps '11+5=16, 16*8=128' --hand 2 5 8 11"
    )]
    Steps(StepsRequest),
    /// Judge every answer in files of CSV, JSON, JSON Lines, .xlsx or Parquet
    #[command(after_help = "Examples:\n  \
        cardsharp make24 grade answers.jsonl --keep id\n  \
        cardsharp make24 grade class.csv --format csv\n  \
        cardsharp make24 grade runs/*.parquet --summary --pass-at 1,10 --group-by file")]
    Grade(grade::Args),
    /// Test whether one run's answers are better than another's, puzzle by puzzle
    #[command(after_help = "Example:\n  cardsharp make24 compare before.jsonl after.jsonl --final")]
    Compare(runs::Compare),
    /// Count the puzzles and hands of one file that have leaked into another
    #[command(after_help = "Example:\n  cardsharp make24 overlap train.parquet test.jsonl")]
    Overlap(runs::Overlap),
    /// Deal solvable puzzles, each with its solution and difficulty
    #[command(after_help = "Examples:\n  \
        cardsharp make24 deal --count 1000 --seed 1 --targets 10..100 --unique\n  \
        cardsharp make24 deal --count 1000 --deck 1..100 --exclude test.jsonl --shuffle\n  \
        cardsharp make24 deal --count 20 --unique --difficulty easy --format html")]
    Deal(deal::Args),
    /// Write training and test splits for verl or TRL, with no hand in two of them
    #[command(after_help = "Example:\n  \
        cardsharp make24 dataset --out data --split train=10000,test=1000 --seed 1 \\\n      \
        --deck 1..100 --targets 10..100 --hand-size 3..4 --shuffle")]
    Dataset(dataset::Args),
    /// Play in the terminal
    #[command(after_help = "Example:\n  cardsharp make24 play --difficulty easy --rounds 5")]
    Play(play::Args),
}

pub fn run(command: Command, context: &Context) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Hands(args) => hands::run(&args, context),
        Command::Odds(args) => odds::run(&args, context),
        Command::SafeDeck(args) => hands::safe_deck(&args, context),
        Command::Check(args) => check::run(&args, context),
        Command::Steps(args) => check::steps(&args, context),
        Command::Grade(args) => grade::run(&args, context),
        Command::Compare(args) => runs::compare(&args, context),
        Command::Overlap(args) => runs::overlap(&args, context),
        Command::Deal(args) => deal::run(&args, context),
        Command::Dataset(args) => dataset::run(&args, context),
        Command::Play(args) => play::run(&args, context),
    }
}
