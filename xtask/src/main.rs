//! `cargo xtask`: long searches, tests, snapshots, CI and release checks.

mod proof;
mod python;
mod release;
mod saved;
mod search;
mod snapshots;
mod status;
mod test;
mod tools;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use search::passed::{self, Passed};

/// Tasks for the cardsharp workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Cli {
    /// Build and run `cardsharp slap search`, here or on Slurm, with checkpoints
    Search(search::Flags),
    /// Show the progress of searches
    Status {
        /// A checkpoint, or a folder of them [default: every folder under runs/]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Check a list of longest sequences with the checker that is proved in Lean
    Proof(proof::Flags),
    /// Build the page and serve it, or write it to a folder
    Web(web::Flags),
    /// Run the tests
    Test {
        /// The parts to run [default: all]
        #[arg(value_name = "SUITE")]
        suites: Vec<test::Suite>,
    },
    /// Regenerate the snapshots, and delete those that no test uses
    Snapshots,
    /// Run what CI runs
    Ci,
    /// Check that this commit can be released; nothing is published
    Release,
}

fn run() -> Result<ExitCode> {
    let command = Cli::command().mut_subcommand("search", |it| it.args(passed::definitions()));
    let matches = command.get_matches();
    match Cli::from_arg_matches(&matches)? {
        Cli::Search(flags) => {
            let given = matches.subcommand_matches("search").unwrap_or(&matches);
            return search::run(&flags, Passed(given));
        }
        Cli::Status { paths } => status::run(&paths)?,
        Cli::Proof(flags) => return proof::run(&flags),
        Cli::Web(flags) => web::run(&flags)?,
        Cli::Test { suites } => test::run(&suites)?,
        Cli::Snapshots => snapshots::regenerate()?,
        Cli::Ci => tools::run(&mut tools::command("bash", ".ci/run"))?,
        Cli::Release => release::run()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        let closed = |error: &std::io::Error| error.kind() == std::io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(closed) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
