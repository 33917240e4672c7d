//! What Slurm says of its site and of a run's jobs.
//!
//! The queue itself is the record of what was submitted: a run's jobs are those whose script is in its
//! folder. So a job is known even if `sbatch` timed out, or was interrupted, after queueing it.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

/// The states in which a job will not run again. In any other, a shard is left alone.
const ENDED: [&str; 9] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "TIMEOUT",
];

/// One of Slurm's commands, without the variables by which a user may have narrowed what it sees.
fn unfiltered(name: &str) -> Command {
    let (mut command, prefix) = (Command::new(name), name.to_uppercase() + "_");
    for (variable, _) in std::env::vars_os() {
        if variable.to_string_lossy().starts_with(&prefix) {
            command.env_remove(variable);
        }
    }
    command
}

pub struct Site {
    pub name: String,
    /// The most tasks in an array that is numbered from 1.
    pub array_size: u32,
}

impl Site {
    pub fn ask() -> Result<Self> {
        let config = tools::output(Command::new("scontrol").args(["show", "config"]));
        Self::read(&config.context("cannot reach Slurm")?)
    }

    fn read(config: &str) -> Result<Self> {
        let setting = |key: &str| {
            let mut pairs = config.lines().filter_map(|line| line.split_once('='));
            pairs.find_map(|(name, value)| (name.trim() == key).then(|| value.trim()))
        };
        let numbers: u32 = setting("MaxArraySize")
            .and_then(|size| size.parse().ok())
            .context("`scontrol show config` gives no MaxArraySize")?;
        let tasks = setting("SchedulerParameters")
            .unwrap_or_default()
            .split(',')
            .find_map(|part| part.strip_prefix("max_array_tasks=")?.parse().ok());
        let array_size = numbers.saturating_sub(1).min(tasks.unwrap_or(u32::MAX));
        ensure!(
            array_size > 0,
            "this cluster allows no job arrays (its MaxArraySize is {numbers}): \
            submit `cardsharp slap search --shard I/M` in jobs of your own"
        );
        Ok(Self {
            name: setting("ClusterName").unwrap_or_default().to_owned(),
            array_size,
        })
    }
}

pub const MERGE_SCRIPT: &str = "merge.sh";

/// The script of an array whose task 1 is the shard after `offset`.
pub fn shard_script(offset: u32) -> String {
    match offset {
        0 => "shard.sh".to_owned(),
        _ => format!("shard+{offset}.sh"),
    }
}

/// A job of a run that is waiting, running or suspended.
#[derive(Debug, PartialEq)]
pub struct Queued {
    /// Its array, if it is in one.
    pub job: u64,
    /// The merge has none.
    pub shard: Option<u32>,
}

/// The user's jobs for the run in `folder`, which must be canonical.
pub fn queue(folder: &Path) -> Result<Vec<Queued>> {
    let mut squeue = unfiltered("squeue");
    squeue.args(["--me", "--all", "--states=all", "--array", "--noheader"]);
    let listing = tools::output(squeue.arg("--format=%F %K %T %o"))?;
    let folder = format!("{}/", folder.display());
    let tasks = listing.lines().filter_map(|line| task(line, &folder));
    Ok(tasks.collect())
}

fn task(line: &str, folder: &str) -> Option<Queued> {
    let [job, number, state, command] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    // Some releases of Slurm give the script's arguments too.
    let script = command.strip_prefix(folder)?.split(' ').next()?;
    let shard = match script.strip_suffix(".sh")?.strip_prefix("shard") {
        Some("") => Some(number.parse().ok()?),
        Some(offset) => Some(offset.parse::<u32>().ok()? + number.parse::<u32>().ok()?),
        None if script == MERGE_SCRIPT => None,
        None => return None,
    };
    let job = job.parse().ok()?;
    (!ENDED.contains(&state)).then_some(Queued { job, shard })
}

/// The job's number in what `sbatch --parsable` printed, which is `NUMBER` or `NUMBER;CLUSTER` on a
/// line of its own. Some sites print a banner around that line.
pub fn job_number(reply: &str) -> Option<u64> {
    (reply.lines().rev()).find_map(|line| line.trim().split(';').next()?.parse().ok())
}

/// Cancels these tasks' jobs. One that has just ended needs nothing more, so no failure is told.
pub fn cancel<'a>(tasks: impl IntoIterator<Item = &'a Queued>) {
    let jobs = BTreeSet::from_iter(tasks.into_iter().map(|task| task.job.to_string()));
    if !jobs.is_empty() {
        let _ = unfiltered("scancel").args(jobs).output();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_keeps_within_both_limits() {
        let size = |config| Site::read(config).map(|site| site.array_size);
        assert_eq!(size("MaxArraySize    = 1001\n").unwrap(), 1000);
        let fewer =
            "MaxArraySize = 1001\nSchedulerParameters = defer,max_array_tasks=50,bf_continue";
        assert_eq!(size(fewer).unwrap(), 50);
        let none = size("MaxArraySize = 0\nSchedulerParameters = (null)");
        assert!(none.unwrap_err().to_string().contains("no job arrays"));
    }

    #[test]
    fn a_jobs_number_is_found_among_a_sites_banner() {
        let banner = "\n-----\n  Welcome to Cluster 3\n-----\n--> Checking 2 quotas...OK\n";
        for (reply, number) in [
            ("41\n".to_owned(), Some(41)),
            (format!("{banner}41;north\n"), Some(41)),
            (format!("41\r\n{banner}"), Some(41)),
            (banner.to_owned(), None),
        ] {
            assert_eq!(job_number(&reply), number, "{reply}");
        }
    }

    #[test]
    fn a_runs_jobs_are_known_by_their_scripts() {
        let cases = [
            ("7 3 PENDING /my runs/a/shard.sh", Some(Some(3))),
            ("7 3 SUSPENDED /my runs/a/shard+100.sh", Some(Some(103))),
            ("7 3 COMPLETING /my runs/a/shard.sh 0 8", Some(Some(3))),
            ("7 3 A_NEW_STATE /my runs/a/shard.sh", Some(Some(3))),
            ("7 N/A PENDING /my runs/a/merge.sh", Some(None)),
            ("7 3 PREEMPTED /my runs/a/shard.sh", None),
            ("7 3 RUNNING /my runs/ab/shard.sh", None),
            ("7 3 RUNNING /my runs/a/b/shard.sh", None),
            ("7 N/A RUNNING /my runs/a/mine.sh", None),
            ("CLUSTER: other", None),
        ];
        for (line, shard) in cases {
            let expected = shard.map(|shard| Queued { job: 7, shard });
            assert_eq!(task(line, "/my runs/a/"), expected, "{line}");
        }
    }
}
