//! Running a search's shards as Slurm job arrays, with a merge that waits for them.

mod cluster;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, bail, ensure};

use self::cluster::{Queued, Site};
use super::passed::Passed;
use crate::saved::{self, Saved};
use crate::tools;

/// Flags for whatever prints the result, and not for the shards.
const PRESENTATION: [&str; 4] = ["all", "format", "json", "plot"];
/// Flags that settle how the first shard starts. The others start like it.
const START: [&str; 2] = ["bound", "from"];
/// Flags that speak of the nodes, and not of the machine that submits.
const FOR_THE_NODES: [&str; 6] = [
    "adapter",
    "backend",
    "quiet",
    "simd",
    "threads",
    "time_limit",
];
/// Names the cluster whose queue holds a run's jobs.
const CLUSTER_FILE: &str = "cluster";
const RESULT_FILE: &str = "result.txt";

/// The shards of the run in `folder` that are queued or running, if it is a run on this cluster.
pub fn busy_shards(folder: &Path) -> Option<BTreeSet<u32>> {
    let submitted_on = fs::read_to_string(folder.join(CLUSTER_FILE)).ok()?;
    (Site::ask().ok()?.name == submitted_on.trim()).then_some(())?;
    let queue = cluster::queue(&folder.canonicalize().ok()?).ok()?;
    Some(queue.iter().filter_map(|task| task.shard).collect())
}

/// Refuses the options for `sbatch` that would hide a job or change which shards it runs.
pub fn require_usable(sbatch: &[String]) -> Result<()> {
    let given = |names: [&str; 2]| {
        let is_named = |word: &String| names.iter().any(|name| word.starts_with(name));
        sbatch.iter().any(is_named)
    };
    ensure!(
        !given(["--array", "-a"]),
        "--array is set from --shards. To run fewer at once, use \
        `scontrol update JobId=JOB ArrayTaskThrottle=COUNT`"
    );
    ensure!(
        !given(["--clusters", "-M"]) && std::env::var_os("SBATCH_CLUSTERS").is_none(),
        "--clusters and SBATCH_CLUSTERS reach only sbatch. Name the one cluster in SLURM_CLUSTERS, \
        which squeue reads too"
    );
    Ok(())
}

/// Replaces a file whole, so that a running job never sees half of it.
fn replace(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let draft = path.with_extension("draft");
    write(&draft)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Ascending shards as arrays: for each, what is added to its task numbers, and those numbers.
fn arrays(shards: &[u32], size: u32) -> impl Iterator<Item = (u32, String)> {
    let array = move |shards: &[u32]| {
        let offset = (shards[0] - 1) / size * size;
        let stretch =
            |part: &[u32]| format!("{}-{}", part[0] - offset, part[part.len() - 1] - offset);
        let tasks: Vec<String> = shards.chunk_by(|a, b| a + 1 == *b).map(stretch).collect();
        (offset, tasks.join(","))
    };
    shards
        .chunk_by(move |a, b| (a - 1) / size == (b - 1) / size)
        .map(array)
}

pub struct Run<'a> {
    /// Canonical.
    pub folder: PathBuf,
    pub verb: &'a str,
    pub passed: Passed<'a>,
    pub shards: u32,
    pub sbatch: &'a [String],
}

impl Run<'_> {
    /// Submits what is neither finished nor queued, or gives the result if there is one.
    pub fn submit(&self, built: &Path) -> Result<ExitCode> {
        let _lock = self.lock()?;
        let site = self.site()?;
        // A shard that ends between these two looks is seen by one of them.
        let queue = cluster::queue(&self.folder)?;
        let checkpoints = self.checkpoints(built)?;

        if let Some(saved) = checkpoints.iter().find(|saved| self.is_long_enough(saved)) {
            let mut show = self.trial(built, saved.shard())?;
            return self.conclude(show.args(self.presentation()), &queue);
        }
        let is_checked =
            |saved: &Saved| saved.work.runs.len() > 1 || !self.passed.has("double_check");
        let finished =
            (checkpoints.iter()).filter(|saved| saved.is_finished() && is_checked(saved));
        let finished = BTreeSet::from_iter(finished.map(Saved::shard));
        if finished.len() == self.shards as usize {
            let files = (1..=self.shards).map(saved::shard_file);
            return self.conclude(Command::new(built).args(self.merge()).args(files), &queue);
        }

        let busy: BTreeSet<u32> = queue.iter().filter_map(|task| task.shard).collect();
        let wanted: Vec<u32> = (1..=self.shards)
            .filter(|shard| !finished.contains(shard) && !busy.contains(shard))
            .collect();
        self.enqueue(built, &site, &wanted, &checkpoints[0], &queue)?;
        eprintln!(
            "Submitted {} of {} shards ({} finished, {} already queued). The result will be in {}.",
            wanted.len(),
            self.shards,
            finished.len(),
            busy.difference(&finished).count(),
            self.folder.join(RESULT_FILE).display()
        );
        Ok(ExitCode::SUCCESS)
    }

    fn lock(&self) -> Result<File> {
        let folder = self.folder.display();
        let lock = File::create(self.folder.join(".submit.lock"))
            .with_context(|| format!("cannot write in {folder}"))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => bail!("another submission of this run is under way"),
            Err(TryLockError::Error(error)) => bail!(
                "the file system of {folder} does not support locks ({error}), which keep a shard \
                from running twice. Choose another with --run-dir; Lustre needs its `flock` mount option"
            ),
        }
    }

    /// Clusters often share a file system, and one cannot see which shards another is running.
    fn site(&self) -> Result<Site> {
        let (site, file) = (Site::ask()?, self.folder.join(CLUSTER_FILE));
        let earlier = fs::read_to_string(&file).unwrap_or_else(|_| site.name.clone());
        let (earlier, name, file) = (earlier.trim(), &site.name, file.display());
        ensure!(
            earlier == name,
            "this run was submitted on the cluster {earlier}, and this is {name}. \
            When none of its jobs is left there, delete {file}"
        );
        Ok(site)
    }

    /// The run's checkpoints, of which there is at least one. A shard is first tried here, which
    /// checks the flags before anything is queued, and settles the bound for every shard.
    fn checkpoints(&self, binary: &Path) -> Result<Vec<Saved>> {
        let exists = |&shard: &u32| self.folder.join(saved::shard_file(shard)).exists();
        let shard = (1..=self.shards).find(exists).unwrap_or(1);
        let status = self.trial(binary, shard)?.stdout(Stdio::null()).status()?;
        let folder = self.folder.display();
        ensure!(
            matches!(status.code(), Some(0 | 3)),
            "{folder} cannot be run with these flags"
        );
        let checkpoints = saved::in_folder(&self.folder)?;
        for saved in &checkpoints {
            ensure!(
                saved.shards() == self.shards && saved.is_like(&checkpoints[0]),
                "{folder} holds more than one search: see `cargo xtask status {folder}`"
            );
        }
        Ok(checkpoints)
    }

    /// A command that runs a shard here for no time at all.
    fn trial(&self, binary: &Path, shard: u32) -> Result<Command> {
        let mut file = self.folder.join(saved::shard_file(shard));
        // A shard that has started may be running, so it is a copy that is opened.
        if file.exists() {
            let spare = self.folder.join(".copy");
            let copy = spare.join(saved::shard_file(shard));
            fs::create_dir_all(&spare)
                .and_then(|()| fs::copy(&file, &copy))
                .with_context(|| format!("cannot copy {}", file.display()))?;
            file = copy;
        }
        let is_passed =
            |flag: &str| !PRESENTATION.contains(&flag) && !FOR_THE_NODES.contains(&flag);
        let mut trial = Command::new(binary);
        trial.args(["slap", self.verb]);
        trial.args(self.passed.only(is_passed));
        trial.arg(format!("--shard={shard}/{}", self.shards));
        trial.args(["--quiet", "--threads=1", "--time-limit=0", "--checkpoint"]);
        trial.arg(file);
        Ok(trial)
    }

    /// One sequence of the maximum length is the whole result, and the shards need never finish.
    fn is_long_enough(&self, saved: &Saved) -> bool {
        let enough = self.passed.0.get_one::<usize>("max_length").copied();
        enough.is_some() && saved.longest >= enough
    }

    fn presentation(&self) -> Vec<OsString> {
        self.passed.only(|flag| PRESENTATION.contains(&flag))
    }

    /// The merge's arguments, but for its files.
    fn merge(&self) -> Vec<OsString> {
        let listing = self.passed.only(|flag| ["digits", "limit"].contains(&flag));
        let command = ["slap", "merge"].map(OsString::from).to_vec();
        [command, self.presentation(), listing].concat()
    }

    /// Prints the result that `command` gives, keeps it, and cancels what is left of the run.
    fn conclude(&self, command: &mut Command, queue: &[Queued]) -> Result<ExitCode> {
        let command = command.current_dir(&self.folder).stderr(Stdio::inherit());
        let output = command.output()?;
        if output.status.success() {
            self.keep(RESULT_FILE, &output.stdout)?;
            cluster::cancel(queue);
        }
        io::stdout().write_all(&output.stdout)?;
        Ok(tools::exit_code(output.status))
    }

    /// A copy of the binary for the jobs. It is named after its bytes and never replaced, since on a
    /// shared file system that would crash the nodes that are running it.
    fn keep_binary(&self, built: &Path) -> Result<OsString> {
        if cfg!(target_feature = "avx") {
            eprintln!(
                "warning: this build is for one kind of processor, and older nodes cannot run it. \
                Without target-cpu in RUSTFLAGS, each node uses the fastest instructions that it has."
            );
        }
        let name = format!("cardsharp-{:08x}", crc32fast::hash(&fs::read(built)?));
        let own = self.folder.join(name);
        if !own.exists() {
            replace(&own, |draft| fs::copy(built, draft).map(drop))?;
        }
        Ok(own.into())
    }

    /// Submits the `wanted` shards, and a merge in place of any in the queue.
    fn enqueue(
        &self,
        built: &Path,
        site: &Site,
        wanted: &[u32],
        first: &Saved,
        queue: &[Queued],
    ) -> Result<()> {
        let binary = self.keep_binary(built)?;
        self.keep(CLUSTER_FILE, format!("{}\n", site.name))?;
        // It answers an earlier command, such as one with a maximum length or no double check.
        let result = self.folder.join(RESULT_FILE);
        if result.exists() {
            fs::rename(result, self.folder.join("earlier-result.txt"))?;
        }
        let (shards, merges): (Vec<&Queued>, _) =
            queue.iter().partition(|task| task.shard.is_some());
        let mut awaited: BTreeSet<u64> = shards.iter().map(|task| task.job).collect();

        let mut search = vec![binary.clone(), "slap".into(), self.verb.into()];
        let is_passed = |flag: &str| !PRESENTATION.contains(&flag) && !START.contains(&flag);
        search.extend(self.passed.only(is_passed));
        search.push(format!("--like={}", saved::shard_file(first.shard())).into());
        let presentation = self.presentation();
        for (offset, tasks) in arrays(wanted, site.array_size) {
            let numbers =
                [offset, self.shards, presentation.len() as u32].map(|n| n.to_string().into());
            let script = self.keep(&cluster::shard_script(offset), include_str!("shard.sh"))?;
            let arguments = [&numbers[..], &presentation, &search].concat();
            awaited.insert(self.sbatch(&format!("--array={tasks}"), &script, &arguments)?);
        }

        cluster::cancel(merges);
        let after: String = awaited.iter().map(|job| format!(":{job}")).collect();
        let script = self.keep(cluster::MERGE_SCRIPT, include_str!("merge.sh"))?;
        let arguments = [vec![binary], self.merge()].concat();
        self.sbatch(
            &format!("--dependency=afterany{after}"),
            &script,
            &arguments,
        )?;
        Ok(())
    }

    /// Puts a file in the run's folder.
    fn keep(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        replace(&path, |draft| fs::write(draft, bytes)).map(|()| path)
    }

    /// Submits a script. The user's options override those in it, and `option` overrides the user's.
    fn sbatch(&self, option: &str, script: &Path, arguments: &[OsString]) -> Result<u64> {
        fs::create_dir_all(self.folder.join("logs"))?;
        let mut sbatch = Command::new("sbatch");
        sbatch.current_dir(&self.folder);
        sbatch.args(["--requeue", "--open-mode=append"]);
        sbatch.args(self.sbatch);
        sbatch.args(["--parsable", option, "--chdir"]);
        sbatch.args([&self.folder, script]).args(arguments);
        let reply = tools::output(&mut sbatch).context(
            "Slurm did not take a job, for the reason above. What the site requires, such as \
            --account, --partition or --time, goes after `--`. Running the command again submits \
            only what is missing",
        )?;
        cluster::job_number(&reply)
            .with_context(|| format!("sbatch gave no job number, but `{}`", reply.trim()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_task_number_passes_the_array_size() {
        let arrays: Vec<_> = arrays(&[1, 2, 4, 5, 13, 14, 16], 4).collect();
        let expected = [(0, "1-2,4-4"), (4, "1-1"), (12, "1-2,4-4")];
        assert_eq!(arrays, expected.map(|(at, tasks)| (at, tasks.to_owned())));
    }
}
