//! Refusing a command whose output would damage one of its own files.
//!
//! The files are found by their types among the flags, so a new flag is covered with no change here.

use std::any::Any;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ArgMatches;
use same_file::Handle;

use crate::output_file::OutputFile;

fn values<T: Any + Clone + Send + Sync>(flags: &ArgMatches) -> impl Iterator<Item = &T> {
    let of_this_type = |id: &clap::Id| flags.try_get_many(id.as_str()).ok().flatten();
    flags.ids().filter_map(of_this_type).flatten()
}

/// Requires that each output can be written, and that neither it nor stdout is another of the files.
pub fn require_none(flags: &ArgMatches) -> Result<()> {
    let mut files = Vec::from_iter(values::<PathBuf>(flags).map(PathBuf::as_path));
    let is_dash = |path: &Path| path == Path::new("-");
    for output in values::<OutputFile>(flags).filter(|output| !is_dash(&output.name)) {
        output.require_writable(&files)?;
        files.extend((!output.is_stream()).then_some(&*output.name));
    }
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(stdout) = Handle::stdout().ok().filter(is_file) else {
        return Ok(());
    };
    // Opening a named pipe would wait for its writer.
    files.retain(|path| is_dash(path) || path.is_file());
    for path in files {
        let (name, handle) = match is_dash(path) {
            true => ("stdin".into(), Handle::stdin()),
            false => (path.to_string_lossy(), Handle::from_path(path)),
        };
        ensure!(
            !handle.is_ok_and(|handle| handle == stdout),
            "the output goes to {name}, which this command also uses: send it to another file"
        );
    }
    Ok(())
}
