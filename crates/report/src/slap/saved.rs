//! `slap merge` and `slap status`, which read checkpoints.

use std::path::{Path, PathBuf};

use card_core::Control;
use serde::{Deserialize, Serialize};
use slap_search::{Options, Outcome};

use crate::error::Error;
use crate::request::Request;

/// Joins the checkpoints of a search's shards into one result.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MergeRequest {
    /// The checkpoint of every shard
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// List at most this many sequences; all are still counted [default: 10000]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    limit: Option<usize>,
}

impl Request for MergeRequest {
    const COMMAND: &str = "slap merge";
    type Found = Outcome;

    fn run(&self, _: &Control) -> Result<Outcome, Error> {
        let limit = self.limit.unwrap_or(Options::DEFAULT_LIMIT);
        Ok(slap_search::merge(&self.files, limit)?)
    }

    #[cfg(feature = "full")]
    fn picture(&self, outcome: &Outcome) -> Result<Option<String>, Error> {
        match outcome {
            Outcome::Count(counted) => crate::Screen::Wide.count_chart(counted).map(Some),
            _ => Ok(None),
        }
    }
}

/// Shows how far checkpoints have come, without running them.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatusRequest {
    /// Checkpoints, which may be in use
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

/// What one checkpoint holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checkpoint {
    /// The result so far.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The file's name.
    pub file: String,
}

impl Checkpoint {
    /// Reads a checkpoint, which may be in use.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let outcome = slap_search::status(path, 1)?;
        let file = path.to_string_lossy().into_owned();
        Ok(Self { outcome, file })
    }
}

/// The result of `slap status`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checkpoints {
    /// One for each file that could be read.
    pub checkpoints: Vec<Checkpoint>,
}

impl Request for StatusRequest {
    const COMMAND: &str = "slap status";
    type Found = Checkpoints;

    fn run(&self, _: &Control) -> Result<Checkpoints, Error> {
        let checkpoints = self.files.iter().map(|path| Checkpoint::read(path));
        let checkpoints = checkpoints.collect::<Result<_, _>>()?;
        Ok(Checkpoints { checkpoints })
    }
}
