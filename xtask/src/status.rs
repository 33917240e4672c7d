//! `cargo xtask status`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::saved::{self, Saved};
use crate::search::{self, slurm};
use crate::tools;

pub fn run(paths: &[PathBuf]) -> Result<()> {
    let mut paths = paths.to_vec();
    if paths.is_empty() && search::runs().exists() {
        paths = tools::entries(&search::runs())?;
        paths.retain(|path| path.is_dir());
    }
    if paths.is_empty() {
        writeln!(io::stdout(), "There are no runs.")?;
    }
    let mut failures = 0;
    for path in &paths {
        match lines(path) {
            Ok(lines) => writeln!(io::stdout(), "{}", lines.join("\n"))?,
            Err(error) => {
                eprintln!("error: {error:#}");
                failures += 1;
            }
        }
    }
    let runs = paths.len();
    ensure!(failures == 0, "{failures} of {runs} runs could not be read");
    Ok(())
}

fn name(path: &Path) -> String {
    let short = path.strip_prefix(tools::root()).unwrap_or(path);
    short.display().to_string()
}

/// A line for a checkpoint, or for each search in a folder.
fn lines(path: &Path) -> Result<Vec<String>> {
    if !path.is_dir() {
        let saved = Saved::read(path)?;
        let shard = saved.work.shard.map(|shard| format!(" (shard {shard})"));
        let (shard, progress) = (shard.unwrap_or_default(), describe(&[saved], 1, None));
        return Ok(vec![format!("{}{shard}: {progress}", name(path))]);
    }
    let searches = searches(saved::in_folder(path)?);
    if searches.is_empty() {
        return Ok(vec![format!("{}: not started", name(path))]);
    }
    let line = |all: &Vec<Saved>| {
        let (title, busy) = match (searches.len(), all.len() - 1) {
            (1, _) => (name(path), slurm::busy_shards(path)),
            (_, 0) => (name(&all[0].file), None),
            (_, more) => (format!("{} and {more} more", name(&all[0].file)), None),
        };
        format!("{title}: {}", describe(all, all[0].shards(), busy))
    };
    Ok(searches.iter().map(line).collect())
}

/// Puts the shards of each search together.
fn searches(checkpoints: Vec<Saved>) -> Vec<Vec<Saved>> {
    let mut searches: Vec<Vec<Saved>> = Vec::new();
    for saved in checkpoints {
        let lacks_it = |all: &&mut Vec<Saved>| {
            all[0].is_like(&saved) && all.iter().all(|other| other.shard() != saved.shard())
        };
        match searches.iter_mut().find(lacks_it) {
            Some(all) => all.push(saved),
            None => searches.push(vec![saved]),
        }
    }
    searches
}

/// The progress of work in so many `shards`, of which Slurm has the `busy` ones.
fn describe(all: &[Saved], shards: u32, busy: Option<BTreeSet<u32>>) -> String {
    let sum = |part: fn(&Saved) -> f64| all.iter().map(part).sum::<f64>();
    let done = sum(|saved| saved.work.done) / f64::from(shards);
    let mut text = format!("{} done", report::text::percent(done));
    let finished = all.iter().filter(|saved| saved.is_finished());
    let finished: BTreeSet<u32> = finished.map(Saved::shard).collect();
    if shards > 1 {
        text += &format!(", {} of {shards} shards finished", finished.len());
    }
    if let Some(busy) = busy {
        if !busy.is_empty() {
            text += &format!(", {} queued or running", busy.len());
        }
        let stopped = (shards as usize).saturating_sub(finished.union(&busy).count());
        if stopped > 0 {
            text += &format!(", {stopped} not queued (see logs/)");
        }
    }
    if let Some(longest) = all.iter().filter_map(|saved| saved.longest).max() {
        let doubt = if all[0].proved { "" } else { "at least " };
        text += &format!("; the longest is {doubt}{longest}");
    }
    let nodes = sum(|saved| saved.work.nodes as f64);
    let seconds = sum(|saved| saved.work.cpu_seconds);
    text += &format!("; {nodes:.2e} nodes in {seconds:.0} CPU-seconds");
    if 0.0 < done && done < 1.0 {
        text += &format!(", roughly {:.0} more to go", seconds * (1.0 - done) / done);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_a_line_for_each_search_and_a_file_its_own() {
        let folder = tools::root().join("fixtures/slap/checkpoints");
        let title = |line: &String| line.split_once(": ").unwrap().0.replace(&name(&folder), "");
        let titles = |path: &Path| lines(path).unwrap().iter().map(title).collect::<Vec<_>>();
        let mut released = titles(&folder);
        released.retain(|title| title[1..].starts_with("v1-"));
        assert_eq!(
            released.iter().map(|title| &title[1..]).collect::<Vec<_>>(),
            [
                "v1-count.ckpt",
                "v1-general.ckpt",
                "v1-shard-1.ckpt and 1 more",
                "v1-thinned.ckpt"
            ]
        );
        let shard = titles(&folder.join("v1-shard-2.ckpt"));
        assert!(shard[0].ends_with("v1-shard-2.ckpt (shard 2/2)"));
    }
}
