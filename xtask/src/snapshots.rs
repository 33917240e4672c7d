//! Regenerating and checking the insta snapshots.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::tools::{self, cargo};

/// Those of snapshots, accepted or pending.
const ENDINGS: [&str; 3] = [".snap", ".snap.new", ".pending-snap"];

/// Every snapshot under `folder`.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in tools::entries(folder)? {
        let is_snapshot = |end| path.to_string_lossy().ends_with(end);
        if path.is_dir() {
            found.extend(files(&path)?);
        } else if ENDINGS.into_iter().any(is_snapshot) {
            found.push(path.canonicalize()?);
        }
    }
    Ok(found)
}

/// Runs the tests, and returns the snapshots that are pending or that none of them used.
fn test(update: &str) -> Result<Vec<PathBuf>> {
    let scratch = tools::Scratch::new()?;
    let log = scratch.0.join("used");
    fs::write(&log, "")?;
    let mut tests = cargo("test --workspace --locked");
    tests.env("INSTA_SNAPSHOT_REFERENCES_FILE", &log);
    tools::run(tests.env("INSTA_UPDATE", update))?;
    let used = Vec::from_iter(fs::read_to_string(&log)?.lines().flat_map(fs::canonicalize));
    ensure!(!used.is_empty(), "the tests used no snapshot");
    let mut stray = files(&tools::root().join("crates"))?;
    stray.retain(|path| !used.contains(path));
    Ok(stray)
}

pub fn regenerate() -> Result<()> {
    for path in test("always")? {
        eprintln!("Deleting {}", path.display());
        fs::remove_file(path)?;
    }
    Ok(())
}

/// Runs the tests, and fails if a snapshot differs, is pending or is unused.
pub fn check() -> Result<()> {
    let stray = test("no")?;
    ensure!(stray.is_empty(), "pending or unused snapshots: {stray:#?}");
    Ok(())
}
