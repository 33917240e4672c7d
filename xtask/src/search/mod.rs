//! `cargo xtask search`.

pub mod passed;
pub mod slurm;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use report::slap::RuleFields;
use slap_search::limits::MAX_SHARDS;

use self::passed::Passed;
use crate::{saved, tools};

#[derive(Args)]
#[command(after_help = "`--backend gpu` also turns on the gpu feature.\n\n\
    Examples:\n  cargo xtask search --n 6\n  \
    cargo xtask search --n 11 --slurm --shards 200 -- --time=4:00:00 --cpus-per-task=16")]
pub struct Flags {
    /// Run `slap count`, not `slap search`
    #[arg(long)]
    count: bool,
    /// The folder for checkpoints [default: one under runs/, named after the search]
    #[arg(long, value_name = "FOLDER")]
    run_dir: Option<PathBuf>,
    /// Neither save nor resume
    #[arg(long, conflicts_with_all = ["run_dir", "slurm"])]
    no_checkpoint: bool,
    /// Submit the unfinished shards as a Slurm job array, and a merge that waits for them
    #[arg(long, requires = "shards")]
    slurm: bool,
    /// How many shards to submit
    #[arg(long, value_name = "M", requires = "slurm", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SHARDS)))]
    shards: Option<u32>,
    /// Options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTIONS", requires = "slurm")]
    sbatch: Vec<String>,
}

/// Where runs are kept unless the user says otherwise.
pub fn runs() -> PathBuf {
    tools::root().join("runs")
}

pub fn run(flags: &Flags, passed: Passed) -> Result<ExitCode> {
    let is_range = RuleFields::from_arg_matches(passed.0)?.is_range();
    ensure!(
        passed.has("n") || passed.has("cards"),
        "say which cards to use, with --n or --cards"
    );
    let verb = if flags.count { "count" } else { "search" };
    let usual = runs().join(passed.run_name(flags.count, flags.shards));
    let folder = flags.run_dir.clone().unwrap_or(usual);
    if flags.slurm {
        ensure!(
            !is_range && !passed.has("shard") && !passed.has("like") && !passed.has("checkpoint"),
            "--slurm takes no range of N, --shard, --like or --checkpoint"
        );
        slurm::require_usable(&flags.sbatch)?;
    }
    let gpu = (passed.text("backend") == Some("gpu")).then_some("gpu");
    let pictures = passed.has("plot").then_some("full");
    let binary = tools::build_binary(&Vec::from_iter(gpu.into_iter().chain(pictures)))?;

    let mut search = Command::new(&binary);
    search.args(["slap", verb]).args(passed.only(|_| true));
    if flags.no_checkpoint || is_range || passed.has("checkpoint") {
        return tools::become_command(&mut search);
    }
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    if let Some(shards) = flags.shards {
        let run = slurm::Run {
            folder: folder.canonicalize()?,
            verb,
            passed,
            shards,
            sbatch: &flags.sbatch,
        };
        return run.submit(&binary);
    }
    let file = match passed.shard() {
        Some(shard) => saved::shard_file(shard.index()),
        None => format!("{verb}.ckpt"),
    };
    tools::become_command(search.arg("--checkpoint").arg(folder.join(file)))
}
