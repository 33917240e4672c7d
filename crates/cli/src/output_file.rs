//! Writing a result to a file that the user named.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use report::Request;

use crate::context::Context;

/// The flag of the commands that have a picture.
#[derive(clap::Args)]
pub struct Plot {
    /// Draw the result in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<OutputFile>,
}

impl Plot {
    pub fn is_wanted(&self) -> bool {
        self.plot.is_some()
    }

    /// Draws a result, if that is wanted.
    pub fn draw<R: Request>(&self, request: &R, found: &R::Found, context: &Context) -> Result<()> {
        let Some(file) = &self.plot else {
            return Ok(());
        };
        match request.picture(found)? {
            Some(picture) => file.draw(&picture)?,
            None => context.note("There is nothing to draw, so no picture was written."),
        }
        Ok(())
    }
}

/// A file that a result will go to. An existing file is replaced only by a complete new one.
///
/// Every flag of this type is checked before its command starts, so that a bad path costs no time.
#[derive(Clone)]
pub struct OutputFile {
    /// As the user wrote it, for messages.
    pub(crate) name: PathBuf,
    /// With links followed, so that a link is not replaced.
    path: PathBuf,
}

impl From<OsString> for OutputFile {
    fn from(name: OsString) -> Self {
        let name = PathBuf::from(name);
        let path = name.canonicalize().unwrap_or_else(|_| name.clone());
        Self { name, path }
    }
}

impl OutputFile {
    /// Checks that the file can be written, and that it is neither a checkpoint nor one of `inputs`.
    pub fn require_writable(&self, inputs: &[&Path]) -> Result<()> {
        let check = || {
            let name = self.name.to_string_lossy();
            let is_folder = self.path.is_dir() || name.ends_with(std::path::is_separator);
            ensure!(!is_folder, "it names a folder");
            if self.is_stream() {
                return Ok(());
            }
            let is_input = inputs.iter().any(|input| is_same(input, &self.path));
            ensure!(!is_input, "this command also uses it for something else");
            let is_checkpoint = slap_search::status(&self.path, 1).is_ok();
            ensure!(!is_checkpoint, "it is a checkpoint");
            self.replace(None)
        };
        check().with_context(|| format!("cannot write {}", self.name.display()))
    }

    /// Fills the file with what `write` gives.
    pub fn save(&self, mut write: impl FnMut(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut fill = |file: &File| -> Result<()> {
            let mut out = BufWriter::new(file);
            write(&mut out)?;
            Ok(out.flush()?)
        };
        let mut save = || match self.is_stream() {
            true => fill(&File::create(&self.path)?),
            false => self.replace(Some(&mut fill)),
        };
        save().with_context(|| format!("cannot write {}", self.name.display()))
    }

    /// Fills the file with a picture.
    pub fn draw(&self, picture: &str) -> Result<()> {
        self.save(|out| Ok(out.write_all(picture.as_bytes())?))
    }

    /// A pipe or a device is written in place; renaming over it would destroy it. On macOS
    /// `/dev/stdout` leads into `/dev/fd`, even when it is a file.
    pub(crate) fn is_stream(&self) -> bool {
        self.path.starts_with("/dev/fd") || (self.path.exists() && !self.path.is_file())
    }

    /// Makes a draft beside the file and, if there is something to `fill` it, puts it in the file's place.
    #[cfg(feature = "full")]
    fn replace(&self, fill: Option<&mut Fill>) -> Result<()> {
        // `create_new` gives the usual permissions, where tempfile's own files are private.
        let draft =
            tempfile::Builder::new().make_in(folder(&self.path), |path| File::create_new(path));
        // Only the cause is kept: the draft's random name would mean nothing to the user.
        let draft = draft.map_err(|error| io::Error::from(error.kind()))?;
        if let Some(fill) = fill {
            fill(draft.as_file())?;
            draft.persist(&self.path)?;
        }
        Ok(())
    }

    #[cfg(not(feature = "full"))]
    fn replace(&self, _: Option<&mut Fill>) -> Result<()> {
        anyhow::bail!("this build draws no pictures: --plot needs the feature `full`")
    }
}

type Fill<'a> = dyn FnMut(&File) -> Result<()> + 'a;

fn folder(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file, which need not exist yet.
fn is_same(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let unmade = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(unmade)
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}
