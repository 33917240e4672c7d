//! Running a search's shards as Slurm job arrays, with a merge that waits for them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::words::Words;
use crate::{status, tools};

/// Slurm's usual limit on a task's number. More shards than this go in several arrays.
const ARRAY_SIZE: u32 = 1000;
/// Flags for the merge and not the shards.
const PRESENTATION: [&str; 4] = ["--all", "--format", "--json", "--plot"];

pub fn shard_file(index: &dyn std::fmt::Display) -> String {
    format!("shard-{index}.ckpt")
}

/// A run's own copy of the binary, which later builds leave alone.
pub fn binary(folder: &Path) -> PathBuf {
    folder.join("cardsharp")
}

/// The jobs submitted for a run.
#[derive(Default, Serialize, Deserialize)]
pub struct Queue {
    /// Each array's job, and what is added to its task numbers to give shards.
    arrays: Vec<(u64, u32)>,
    merge: Option<u64>,
}

impl Queue {
    const FILE: &str = "jobs.json";

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_slice(&fs::read(&path)?)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    fn save(&self, folder: &Path) -> Result<()> {
        replace(&folder.join(Self::FILE), |draft| {
            fs::write(draft, serde_json::to_vec(self)?)
        })
    }

    /// Each shard that is queued or running, with its array.
    pub fn shards(&self) -> Result<Vec<(u32, u64)>> {
        if self.arrays.is_empty() {
            return Ok(Vec::new());
        }
        let tasks = tools::output(Command::new("squeue").args([
            "--me",
            "--noheader",
            "--array",
            "--format=%F %K",
        ]))?;
        let shard = |line: &str| {
            let (job, task) = line.trim().split_once(' ')?;
            let &(job, offset) = self
                .arrays
                .iter()
                .find(|array| job.parse() == Ok(array.0))?;
            Some((offset + task.parse::<u32>().ok()?, job))
        };
        Ok(tasks.lines().filter_map(shard).collect())
    }
}

/// Replaces a file whole, so that a running job never sees half of it.
fn replace(path: &Path, write: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let draft = path.with_extension("draft");
    write(&draft)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub struct Run<'a> {
    pub folder: PathBuf,
    pub verb: &'a str,
    pub words: Words,
    pub shards: u32,
    pub sbatch: &'a [String],
}

impl Run<'_> {
    /// Submits what is neither finished nor queued. When all is finished, it merges here.
    pub fn submit(&self, built: &Path) -> Result<ExitCode> {
        let lock = File::create(self.folder.join(".submit.lock"))?;
        lock.try_lock()
            .context("another submission of this run is under way")?;
        let mut queue = Queue::load(&self.folder)?;
        // A shard that ends between these two looks is seen by one of them.
        let queued = queue.shards()?;
        let checkpoints = self.checkpoints(built)?;
        let enough = self
            .words
            .value("--max-length")
            .filter(|_| self.verb == "search");
        let enough = enough.and_then(|length| length.parse().ok());
        let reached = |saved: &&status::Checkpoint| enough.is_some() && saved.longest >= enough;
        if let Some(saved) = checkpoints.iter().find(reached) {
            // One such sequence is the whole result, and the shards need never finish.
            let shown = self.open(built, saved.shard().0, true)?;
            return Ok(tools::exit_code(shown));
        }
        let checked_enough = |runs: usize| runs > 1 || !self.words.has("--double-check");
        let finished = checkpoints
            .iter()
            .filter(|saved| saved.done == 1.0 && checked_enough(saved.runs.len()));
        let finished: BTreeSet<u32> = finished.map(|saved| saved.shard().0).collect();

        let own = binary(&self.folder);
        replace(&own, |draft| fs::copy(built, draft).map(drop))?;
        let mut merge = vec![
            own.display().to_string(),
            "slap".to_owned(),
            "merge".to_owned(),
        ];
        merge.extend(
            self.words
                .only(|flag| PRESENTATION.contains(&flag) || flag == "--limit"),
        );
        if finished.len() == self.shards as usize {
            let files = (1..=self.shards).map(|index| shard_file(&index));
            return tools::become_command(
                Command::new(&own)
                    .args(&merge[1..])
                    .args(files)
                    .current_dir(&self.folder),
            );
        }

        let mut search = vec![
            own.display().to_string(),
            "slap".to_owned(),
            self.verb.to_owned(),
        ];
        search.extend(
            self.words
                .only(|flag| !PRESENTATION.contains(&flag) && flag != "--bound"),
        );
        search.extend(
            checkpoints
                .first()
                .and_then(|saved| saved.bound)
                .map(|bound| format!("--bound={bound}")),
        );
        let busy: BTreeSet<u32> = queued.iter().map(|&(shard, _)| shard).collect();
        let wanted: Vec<u32> = (1..=self.shards)
            .filter(|shard| !finished.contains(shard) && !busy.contains(shard))
            .collect();
        queue
            .arrays
            .retain(|array| queued.iter().any(|&(_, job)| job == array.0));
        for shards in wanted.chunk_by(|a, b| (a - 1) / ARRAY_SIZE == (b - 1) / ARRAY_SIZE) {
            let offset = (shards[0] - 1) / ARRAY_SIZE * ARRAY_SIZE;
            let stretch = |stretch: &[u32]| {
                format!(
                    "{}-{}",
                    stretch[0] - offset,
                    stretch[stretch.len() - 1] - offset
                )
            };
            let tasks: Vec<String> = shards.chunk_by(|a, b| a + 1 == *b).map(stretch).collect();
            let options = [
                format!("--array={}", tasks.join(",")),
                "--signal=B:USR1@40".to_owned(),
                "--output=logs/%A_%a.log".to_owned(),
            ];
            let arguments = [&[offset.to_string(), self.shards.to_string()], &search[..]].concat();
            queue.arrays.push((
                self.sbatch("shard", include_str!("shard.sh"), &options, &arguments)?,
                offset,
            ));
            queue.save(&self.folder)?;
        }

        if let Some(job) = queue.merge {
            // It may have ended already, and the name keeps a reused number from hitting another job.
            let _ = Command::new("scancel")
                .arg("--name=cardsharp-merge")
                .arg(job.to_string())
                .stderr(Stdio::null())
                .status();
        }
        let after: String = queue
            .arrays
            .iter()
            .map(|array| format!(":{}", array.0))
            .collect();
        let options = [
            format!("--dependency=afterany{after}"),
            "--output=logs/merge-%j.log".to_owned(),
        ];
        queue.merge = Some(self.sbatch("merge", include_str!("merge.sh"), &options, &merge)?);
        queue.save(&self.folder)?;
        eprintln!(
            "Submitted {} of {} shards ({} finished, {} already queued). The merge will write {}.",
            wanted.len(),
            self.shards,
            finished.len(),
            busy.difference(&finished).count(),
            self.folder.join("result.txt").display()
        );
        Ok(ExitCode::SUCCESS)
    }

    /// The run's checkpoints. The first shard is opened here and stopped at once, which checks the
    /// flags and the folder before anything is queued, and settles the bound for every shard.
    fn checkpoints(&self, binary: &Path) -> Result<Vec<status::Checkpoint>> {
        ensure!(
            matches!(self.open(binary, 1, false)?.code(), Some(0 | 3)),
            "{} cannot be run with these flags",
            self.folder.display()
        );
        status::checkpoints(binary, &self.folder)
    }

    /// Runs a shard here for no time at all, and prints what it holds if that is to be `shown`.
    fn open(&self, binary: &Path, shard: u32, shown: bool) -> Result<ExitStatus> {
        let elsewhere = [
            "--backend",
            "--adapter",
            "--simd",
            "--time-limit",
            "--quiet",
        ];
        let mut file = self.folder.join(shard_file(&shard));
        // A shard that has started may be running, so it is a copy that is opened.
        let spare = tempfile::tempdir()?;
        if file.exists() {
            let copy = spare.path().join(shard_file(&shard));
            fs::copy(&file, &copy)?;
            file = copy;
        }
        let passed =
            |flag: &str| (shown || !PRESENTATION.contains(&flag)) && !elsewhere.contains(&flag);
        let mut open = Command::new(binary);
        open.args(["slap", self.verb]).args(self.words.only(passed));
        open.args(["--quiet", "--time-limit=0", "--checkpoint"])
            .arg(&file);
        open.arg(format!("--shard={shard}/{}", self.shards));
        Ok(open
            .stdout(if shown {
                Stdio::inherit()
            } else {
                Stdio::null()
            })
            .status()?)
    }

    /// Submits a script. The user's options come last, and so win.
    fn sbatch(
        &self,
        name: &str,
        script: &str,
        options: &[String],
        arguments: &[String],
    ) -> Result<u64> {
        let path = self.folder.join(name).with_extension("sh");
        replace(&path, |draft| fs::write(draft, script))?;
        fs::create_dir_all(self.folder.join("logs"))?;
        let mut sbatch = Command::new("sbatch");
        sbatch
            .current_dir(&self.folder)
            .args(["--parsable", "--requeue", "--open-mode=append"]);
        sbatch
            .arg(format!("--job-name=cardsharp-{name}"))
            .args(options)
            .args(self.sbatch);
        let reply = tools::output(sbatch.arg(path).args(arguments))?;
        let job = reply
            .trim()
            .split(';')
            .next()
            .and_then(|job| job.parse().ok());
        job.with_context(|| format!("sbatch gave no job number, but `{}`", reply.trim()))
    }
}
