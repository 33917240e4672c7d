//! `cargo xtask proof`: building the checker that is proved in Lean, and running it on a list.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Args;
use report::text::spaced;

use crate::search;
use crate::tools::{self, command};

#[derive(Args)]
#[command(
    after_help = "The status is 0 if the list is exactly the longest sequences, and 1 if it is not. \
    Run the same command again to resume a check that was stopped."
)]
pub struct Flags {
    /// The cards are 1..N
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=16))]
    n: u8,
    /// A file with a sequence on each line [default: what `slap search --all` finds]
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// The folder for the record of finished parts [default: runs/proof]
    #[arg(long, value_name = "FOLDER")]
    run_dir: Option<PathBuf>,
}

fn package() -> PathBuf {
    tools::root().join("crates/slap-search/proof")
}

/// Lean's build tool, at the version that the proof names: from the PATH, or else from conda-forge.
fn lake() -> Result<Command> {
    let toolchain = std::fs::read_to_string(package().join("lean-toolchain"))?;
    let version = toolchain.trim().trim_start_matches("leanprover/lean4:v");
    let found = command("lake", "--version").current_dir(package()).output();
    if found.is_ok_and(|found| String::from_utf8_lossy(&found.stdout).contains(version)) {
        return Ok(Command::new("lake"));
    }

    let cache = env::var_os("XDG_CACHE_HOME")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("there is no home folder to install Lean in")?;
    let prefix = cache.join(format!("cardsharp/lean-{version}"));
    if !prefix.join("installed").exists() {
        eprintln!("Lean {version} is not on the PATH, so it is fetched with micromamba.");
        // An install that was cut short would be in the way.
        let _ = std::fs::remove_dir_all(&prefix);
        let create = format!("create --quiet --yes --channel conda-forge lean4={version} --prefix");
        tools::output(command("micromamba", &create).arg(&prefix)).with_context(|| {
            format!(
                "the proof needs Lean {version}: install elan (https://lean-lang.org/install) or \
                 micromamba, and either will fetch it"
            )
        })?;
        std::fs::write(prefix.join("installed"), "")?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(prefix.join("bin")).chain(env::split_paths(&path));
    let mut lake = Command::new(prefix.join("bin/lake"));
    lake.env("PATH", env::join_paths(folders)?);
    Ok(lake)
}

/// Runs the Rust search, and writes its longest sequences to a file in `folder`.
fn searched_list(n: u8, threads: NonZeroUsize, folder: &Path) -> Result<PathBuf> {
    let arguments = format!("slap search --n {n} --threads {threads} --all --json");
    let printed = tools::output(&mut command(tools::build_binary(&[])?, &arguments))?;
    let mut found: serde_json::Value = serde_json::from_str(&printed)?;
    let sequences: Vec<Vec<u8>> = serde_json::from_value(found["sequences"].take())?;
    let lines = String::from_iter(sequences.iter().map(|cards| spaced(cards) + "\n"));
    let path = folder.join(format!("n{n}.txt"));
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(&path, lines))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

pub fn run(flags: &Flags) -> Result<ExitCode> {
    if let Some(list) = &flags.list {
        std::fs::read_to_string(list).with_context(|| format!("cannot read {}", list.display()))?;
    }
    // This checks the proof as well, and prints its axioms.
    let mut build = lake()?;
    build.arg("build").current_dir(package());
    tools::output(build.stdout(std::io::stderr())).context("the proof does not build")?;

    let threads = (flags.threads).map_or_else(std::thread::available_parallelism, Ok)?;
    let folder = flags.run_dir.clone();
    let folder = folder.unwrap_or_else(|| search::runs().join("proof"));
    let list = match &flags.list {
        Some(list) => list.clone(),
        None => searched_list(flags.n, threads, &folder)?,
    };
    let mut check = Command::new(package().join(".lake/build/bin/check"));
    check.env("LEAN_NUM_THREADS", threads.to_string());
    tools::become_command(check.arg(flags.n.to_string()).arg(list).arg(folder))
}
