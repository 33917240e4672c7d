//! Checkpoints on disk: locked while in use, and replaced only by a whole, synced file.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::job::{self, State, format};
use crate::limits::MAX_LENGTH;
use crate::{Error, Outcome};

/// Windows may refuse to replace a file while another program reads it: a virus scanner, or on some
/// file systems `slap status`. Neither holds it for long.
const RENAME_TRIES: u32 = if cfg!(windows) { 50 } else { 1 };

pub(super) struct Checkpoint {
    /// As the caller gave it.
    pub path: PathBuf,
    /// With links followed, so that a rename replaces the file and not a link to it.
    target: PathBuf,
    /// The file itself is replaced at each save, so the lock is on another beside it. The system
    /// releases it however the process ends.
    lock: File,
}

/// A process that was forked meanwhile shares the open file, so closing it here would leave it locked.
impl Drop for Checkpoint {
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

fn io_error<'a>(action: &'static str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    move |source| Error::Io {
        action,
        path: path.to_owned(),
        source,
    }
}

pub(super) fn refusal(path: &Path, cause: impl Into<String>) -> Error {
    Error::Checkpoint {
        path: path.to_owned(),
        cause: cause.into(),
    }
}

/// A lock on a file that is open fails only if it is taken or the file system has none to give. That
/// is ENOSYS on Lustre, ENOLCK on NFS and ENOTSUP elsewhere, which are not one `ErrorKind`.
fn lock_error(path: &Path, error: TryLockError) -> Error {
    let TryLockError::Error(error) = error else {
        return Error::InUse(path.to_owned());
    };
    let cause = format!(
        "its file system does not support locks, which keep two searches from sharing a checkpoint: \
         use another, or have locks turned on (on Lustre, the `flock` mount option): {error}"
    );
    io_error("lock", path)(io::Error::new(error.kind(), cause))
}

/// Makes up to `tries` attempts, a tenth of a second apart.
fn persist(tries: u32, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 1..tries {
        if attempt().is_ok() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    attempt()
}

/// A hidden file beside `path`, which a shell's `*` does not match.
fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = std::ffi::OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(suffix);
    path.with_file_name(name)
}

/// What a checkpoint holds so far, listing at most `limit` sequences. A search may have it open.
pub fn status(path: impl AsRef<Path>, limit: usize) -> Result<Outcome, Error> {
    read(path.as_ref())?.outcome(MAX_LENGTH, limit)
}

/// Joins the checkpoints of a search's shards, listing at most `limit` sequences.
///
/// It fails with [`Error::Incomplete`] unless every shard is there once, and finished.
pub fn merge(paths: &[impl AsRef<Path>], limit: usize) -> Result<Outcome, Error> {
    read_shards(paths)?.outcome(MAX_LENGTH, limit)
}

pub(super) fn read_shards(paths: &[impl AsRef<Path>]) -> Result<State, Error> {
    let paths = paths.iter().map(AsRef::as_ref);
    job::merge::join(paths.map(|path| Ok((path, read(path)?))), false)
}

/// Reads a checkpoint, whether or not a search has it open.
pub(super) fn read(path: &Path) -> Result<State, Error> {
    let failed = io_error("read", path);
    if !fs::metadata(path).map_err(&failed)?.is_file() {
        return Err(refusal(path, "it is not a regular file"));
    }
    // A large file of some other kind is refused from its first bytes.
    let mut file = File::open(path).map_err(&failed)?;
    let mut bytes = Vec::new();
    (&mut file)
        .take(64)
        .read_to_end(&mut bytes)
        .map_err(&failed)?;
    if bytes.starts_with(format::MAGIC.as_bytes()) {
        file.read_to_end(&mut bytes).map_err(&failed)?;
    }
    format::decode(&bytes).map_err(|cause| refusal(path, cause))
}

impl Checkpoint {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if names_folder || path.file_name().is_none() || path.exists() && !path.is_file() {
            return Err(refusal(path, "it is not a regular file"));
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // Windows cannot lock a file that is open only for appending, nor NFS one that is read-only.
        let mut how = File::options();
        how.write(true).create(true).truncate(false);
        let lock = how.open(beside(&target, ".lock"));
        let lock = lock.map_err(io_error("write", path))?;
        lock.try_lock().map_err(|error| lock_error(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            target,
            lock,
        })
    }

    /// The saved state, if there is one.
    pub fn load(&self) -> Result<Option<State>, Error> {
        let exists = self
            .path
            .try_exists()
            .map_err(io_error("read", &self.path))?;
        exists.then(|| read(&self.path)).transpose()
    }

    pub fn save(&self, state: &State) -> Result<(), Error> {
        // The lock makes one draft name safe, and a draft left by a kill is then reused.
        let draft = beside(&self.target, ".draft");
        let write = || {
            // The draft is closed before it is renamed.
            {
                let mut file = File::create(&draft)?;
                file.write_all(&format::encode(state))?;
                file.sync_all()?;
            }
            persist(RENAME_TRIES, || fs::rename(&draft, &self.target))
        };
        if let Err(error) = write() {
            let _ = fs::remove_file(&draft);
            return Err(io_error("write", &self.path)(error));
        }
        // Windows cannot open a folder so, and some file systems cannot sync one. Without that, a
        // power cut may only bring back the save before.
        let _ = File::open(Path::new(".").join(&self.target).with_file_name("."))
            .and_then(|folder| folder.sync_all());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;

    use super::*;

    #[test]
    fn a_file_system_without_locks_is_named_as_the_cause() {
        let unsupported = TryLockError::Error(io::ErrorKind::Unsupported.into());
        let error = lock_error(Path::new("run"), unsupported);
        assert_eq!(error.to_string(), "cannot lock run");
        assert!(
            error
                .source()
                .unwrap()
                .to_string()
                .contains("does not support locks")
        );
    }

    /// A copy of the descriptor is what a fork leaves in the child.
    #[test]
    fn the_lock_ends_with_the_search_though_a_child_has_its_file_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run");
        let first = Checkpoint::open(&path).unwrap();
        let _in_the_child = first.lock.try_clone().unwrap();
        assert!(matches!(Checkpoint::open(&path), Err(Error::InUse(_))));
        drop(first);
        assert!(Checkpoint::open(&path).is_ok());
    }

    #[test]
    fn a_rename_is_tried_until_it_works_or_the_tries_run_out() {
        for (tries, works) in [(1, false), (2, false), (3, true), (50, true)] {
            let mut attempts = 0;
            let result = persist(tries, || {
                attempts += 1;
                (attempts == 3)
                    .then_some(())
                    .ok_or(io::ErrorKind::PermissionDenied.into())
            });
            assert_eq!((result.is_ok(), attempts), (works, tries.min(3)));
        }
    }
}
