//! Reading checkpoints without running them, and joining shards into one result.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::job::{self, Job};
use crate::{Error, Outcome, Shard};

/// Why some checkpoints are not one whole search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gaps {
    /// How many shards the search has.
    pub shards: u32,
    /// The shards for which there is no file.
    pub missing: Vec<u32>,
    /// The shards with work left.
    pub unfinished: Vec<u32>,
    /// The shards for which there are several files.
    pub repeated: Vec<u32>,
    /// The files from another search than most, and how each differs.
    pub foreign: Vec<(PathBuf, String)>,
}

impl fmt::Display for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "they do not cover the search exactly once")?;
        let kinds = [
            ("missing", &self.missing),
            ("unfinished", &self.unfinished),
            ("repeated", &self.repeated),
        ];
        for (kind, indices) in kinds.into_iter().filter(|kind| !kind.1.is_empty()) {
            let name = |index: &u32| format!("{index}/{}", self.shards);
            let stretch = |stretch: &[u32]| match stretch {
                [first, _, _, .., last] => format!("{} to {}", name(first), name(last)),
                _ => stretch.iter().map(name).collect::<Vec<_>>().join(", "),
            };
            let stretches: Vec<_> = indices.chunk_by(|a, b| a + 1 == *b).map(stretch).collect();
            write!(f, "\n  {kind}: {}", stretches.join(", "))?;
        }
        for (path, cause) in &self.foreign {
            write!(f, "\n  from another search: {} ({cause})", path.display())?;
        }
        Ok(())
    }
}

/// What a checkpoint holds so far, listing at most `limit` sequences. A search may have it open.
pub fn status(path: impl AsRef<Path>, limit: usize) -> Result<Outcome, Error> {
    job::read(path.as_ref())?.outcome(limit)
}

/// Joins the checkpoints of a search's shards, listing at most `limit` sequences.
///
/// It fails with [`Error::Incomplete`] unless every shard is there once, and finished.
pub fn merge(paths: &[impl AsRef<Path>], limit: usize) -> Result<Outcome, Error> {
    // Files are folded in as they are read, since there may be very many.
    let mut searches: Vec<Group> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let job = job::read(path)?;
        let file = File {
            path: path.to_owned(),
            index: job.plan.shard.index(),
            finished: job.is_finished(),
        };
        match searches
            .iter_mut()
            .find(|group| difference(&job, &group.sum).is_none())
        {
            Some(group) => group.add(job, file)?,
            None => searches.push(Group {
                sum: job,
                files: vec![file],
            }),
        }
    }
    searches.sort_by_key(|group| std::cmp::Reverse(group.files.len()));
    let mut searches = searches.into_iter();
    let Group { mut sum, files } = searches
        .next()
        .ok_or(Error::Options("there are no checkpoints to merge"))?;

    let mut gaps = Gaps {
        shards: sum.plan.shard.count(),
        ..Gaps::default()
    };
    let mut by_index: BTreeMap<u32, Vec<&File>> = BTreeMap::new();
    for file in &files {
        by_index.entry(file.index).or_default().push(file);
    }
    for index in 1..=gaps.shards {
        match by_index.get(&index).map(Vec::as_slice) {
            None => gaps.missing.push(index),
            Some([file]) if file.finished => {}
            Some([_]) => gaps.unfinished.push(index),
            Some(_) => gaps.repeated.push(index),
        }
    }
    for other in searches {
        let cause = difference(&other.sum, &sum).unwrap_or_default();
        gaps.foreign.extend(
            other
                .files
                .into_iter()
                .map(|file| (file.path, cause.clone())),
        );
    }
    if gaps
        != (Gaps {
            shards: gaps.shards,
            ..Gaps::default()
        })
    {
        return Err(Error::Incomplete(Box::new(gaps)));
    }
    sum.plan.shard = Shard::WHOLE;
    sum.outcome(limit)
}

struct File {
    path: PathBuf,
    index: u32,
    finished: bool,
}

/// The files of one search.
struct Group {
    sum: Job,
    files: Vec<File>,
}

impl Group {
    fn add(&mut self, job: Job, file: File) -> Result<(), Error> {
        self.files.push(file);
        job.effort
            .into_iter()
            .for_each(|effort| self.sum.add_effort(effort));
        let mut runs = self.sum.runs.iter_mut().zip(job.runs);
        runs.try_for_each(|(sum, run)| sum.tally.merge(run.tally))
    }
}

/// Why `job` cannot be a shard of the same search as `other`.
fn difference(job: &Job, other: &Job) -> Option<String> {
    let (plan, shards) = (&job.plan, job.plan.shard.count());
    let units = |job: &Job| -> Vec<_> {
        job.runs
            .iter()
            .map(|run| (run.scheme, run.deal_depths.clone()))
            .collect()
    };
    plan.differs(&other.plan.rules, other.plan.goal)
        .or_else(|| {
            Some(if shards != other.plan.shard.count() {
                format!("it is one of {shards} shards")
            } else if plan.bound != other.plan.bound {
                format!("its bound is {}", plan.bound)
            } else if job.runs.len() != other.runs.len() {
                format!(
                    "it has {} double check",
                    if job.runs.len() > 1 { "a" } else { "no" }
                )
            } else if units(job) != units(other) {
                "it is cut into other units".to_owned()
            } else {
                return None;
            })
        })
}
