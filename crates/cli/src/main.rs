//! The `cardsharp` binary: arguments, files, text, JSON and plots around the puzzle crates.

mod args;
mod context;
mod deck;
mod input;
mod make24;
mod output;
mod plot;
mod slap;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use context::{Context, Status};

/// Fast exact solvers for card puzzles.
#[derive(Parser)]
#[command(name = "cardsharp", version, max_term_width = 100)]
#[command(after_help = "Example:\n  cardsharp slap search --n 6\n\n\
    Exit status: 0 done or yes, 1 no, 2 bad input or a failure, 3 stopped by a limit, \
    130 or 143 stopped by a signal.")]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Sequences of cards with no two adjacent blocks of equal sum
    #[command(subcommand, after_help = "Example:\n  cardsharp slap search --n 6")]
    Slap(slap::Command),
    /// Stack a deck so that a counting deal always ends on an ace
    #[command(
        subcommand,
        after_help = "Example:\n  cardsharp deck complete 5 2 2 3 3 4 4 1"
    )]
    Deck(deck::Command),
    /// The 24 game and Countdown
    #[command(subcommand, after_help = "Example:\n  cardsharp make24 solve 3 3 8 8")]
    Make24(make24::Command),
    /// Print a script that completes cardsharp's commands in your shell
    #[command(after_help = "Example:\n  cardsharp completions bash")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

fn run(Cli { context, command }: Cli) -> Result<Status> {
    context.start_threads()?;
    match command {
        Command::Slap(command) => slap::run(command, &context),
        Command::Deck(command) => deck::run(command, &context),
        Command::Make24(command) => make24::run(command, &context),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cardsharp", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(status) => status.into(),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::to_stderr(format_args!("error: {error:#}"));
            Status::Failed.into()
        }
    }
}
