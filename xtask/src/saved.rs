//! The checkpoints of a run.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use slap_search::{Outcome, Rules, Shard, Work};

use crate::tools;

pub fn shard_file(index: impl Display) -> String {
    format!("shard-{index}.ckpt")
}

/// What one checkpoint holds, of a search or a count.
pub struct Saved {
    pub file: PathBuf,
    pub work: Work,
    pub proved: bool,
    rule: Rules,
    /// A count has neither of these.
    pub longest: Option<usize>,
    bound: Option<usize>,
}

impl Saved {
    pub fn read(file: &Path) -> Result<Self> {
        let (work, proved, rule, lengths) = match slap_search::status(file, 1)? {
            Outcome::Search(it) => (it.work, it.proved, it.rule, Some((it.longest, it.bound))),
            Outcome::Count(it) => (it.work, it.proved, it.rule, None),
        };
        let (longest, bound) = lengths.unzip();
        Ok(Self {
            file: file.to_owned(),
            work,
            proved,
            rule,
            longest,
            bound,
        })
    }

    pub fn shard(&self) -> u32 {
        self.work.shard.map_or(1, Shard::index)
    }

    pub fn shards(&self) -> u32 {
        self.work.shard.map_or(1, Shard::count)
    }

    pub fn is_finished(&self) -> bool {
        self.work.done == 1.0
    }

    /// Whether the two could be shards of one search.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.rule, self.bound, self.shards()) == (&other.rule, other.bound, other.shards())
    }
}

/// Every checkpoint in a folder. A damaged one is an error.
pub fn in_folder(folder: &Path) -> Result<Vec<Saved>> {
    let files = tools::entries(folder)?;
    let is_checkpoint = |file: &&PathBuf| file.extension().is_some_and(|ending| ending == "ckpt");
    let checkpoints = files.iter().filter(is_checkpoint);
    checkpoints.map(|file| Saved::read(file)).collect()
}
