//! The `cardsharp` command: flags, files, text, progress and signals around the solvers.
//!
//! This library is the command's entry point, for hosts that provide the command, such as the Python
//! package. For results as values, use the puzzle crates or `cardsharp-report`.

// Some shared helpers serve only the commands of a full build.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod clashes;
mod context;
#[cfg(feature = "full")]
mod deck;
#[cfg(feature = "full")]
mod input;
#[cfg(feature = "full")]
mod make24;
mod output;
mod output_file;
mod slap;
mod watch;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use context::{Context, Status};
#[cfg(feature = "full")]
pub use make24::dataset::save_dataset;
pub use output_file::OutputFile;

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
    #[cfg(feature = "full")]
    Deck(deck::Command),
    /// The 24 game and Countdown
    #[command(subcommand, after_help = "Example:\n  cardsharp make24 solve 3 3 8 8")]
    #[cfg(feature = "full")]
    Make24(make24::Command),
    /// Print a script that completes cardsharp's commands in your shell
    #[command(after_help = "Example:\n  cardsharp completions bash")]
    #[cfg(feature = "full")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

fn dispatch(root: &clap::Command, all: &ArgMatches) -> Result<Status> {
    let (mut leaf, mut flags) = (root, all);
    while let Some((name, inner)) = flags.subcommand() {
        (leaf, flags) = (leaf.find_subcommand(name).unwrap_or(leaf), inner);
    }
    let positional = leaf.get_positionals().map(|it| it.get_id().to_string());
    output::POSITIONAL.get_or_init(|| positional.collect());
    clashes::require_none(flags)?;
    let Cli { context, command } = Cli::from_arg_matches(all)?;
    context.start_threads()?;
    match command {
        Command::Slap(command) => slap::run(command, &context),
        #[cfg(feature = "full")]
        Command::Deck(command) => deck::run(command, &context),
        #[cfg(feature = "full")]
        Command::Make24(command) => make24::run(command, &context),
        #[cfg(feature = "full")]
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self::command(), "cardsharp", &mut script);
            output::result(|out| out.write_all(&script))?;
            Ok(Status::Done)
        }
    }
}

/// The command's flags and subcommands.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs the command line `words`, which start with the program's name, and returns the exit status.
///
/// It takes over the process's standard streams, signal handlers and global rayon pool, so call it
/// once, and exit afterwards.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let mut root = command();
    let flags = root.try_get_matches_from_mut(words);
    let status = match flags.map(|flags| dispatch(&root, &flags)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) if error.is::<output::Unwanted>() => Status::Done,
        Ok(Err(error)) if output::is_closed_pipe(&error) => Status::Closed,
        Ok(Err(error)) => {
            output::error(&error);
            match error.downcast_ref().map(|it: &report::Error| it.fault) {
                Some(report::Fault::Stopped(stop)) => Status::Stopped(stop),
                _ => Status::Failed,
            }
        }
        Err(usage) => {
            let _ = usage.print();
            match usage.use_stderr() {
                true => Status::Failed,
                false => Status::Done,
            }
        }
    };
    // A host that is not a Rust program will not flush Rust's buffer.
    let _ = io::stdout().flush();
    status.code()
}
