//! Running cargo and other programs.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}

/// A program at the top of the checkout, with arguments split at spaces.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command.current_dir(root());
    command
}

pub fn cargo(arguments: &str) -> Command {
    let program = std::env::var_os("CARGO").unwrap_or("cargo".into());
    command(program, arguments)
}

/// A command's program and its first argument, in quotes.
fn name(command: &Command) -> String {
    let first = command.get_args().next().unwrap_or_default();
    format!("`{} {}`", command.get_program().display(), first.display())
}

/// The command that installs a program on this system. On Linux it is Debian's.
pub fn install(brew: &str, winget: &str, apt: &str) -> String {
    match std::env::consts::OS {
        "macos" => format!("brew install {brew}"),
        "windows" => format!("winget install {winget}"),
        _ => format!("sudo apt-get install {apt}"),
    }
}

/// Runs a command, which must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command, which must succeed, and returns its stdout.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {}", name(command)))?;
    let status = output.status;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Lets a command take this process's place, so that signals and the exit status are its own.
pub fn become_command(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    let status: std::io::Result<_> = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let status = command.status();
    let status = status.with_context(|| format!("cannot run {}", name(command)))?;
    Ok(exit_code(status))
}

/// A command's exit code as our own, or 2 if a signal ended it.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().map_or(2, |code| code as u8))
}

/// Builds the main job's binary, and returns where it is.
///
/// It has slap's `search`, `count`, `estimate`, `merge` and `status`, and whatever these cargo
/// `features` of the `cardsharp` package add: `gpu`, or `full` for `--plot` and every other command.
pub fn build_binary(features: &[&str]) -> Result<PathBuf> {
    // Naming xtask too gives each dependency the features that it was just built with for xtask.
    let mut build = cargo(
        "build --locked --profile search --no-default-features -p cardsharp -p xtask \
         --bin cardsharp --message-format json-render-diagnostics",
    );
    for name in features {
        build.arg(format!("--features=cardsharp/{name}"));
    }
    let built = executables(&mut build)?.pop();
    built.context("cargo built no binary")
}

/// Runs a `cargo build` whose messages are JSON, and returns where its programs are.
pub fn executables(build: &mut Command) -> Result<Vec<PathBuf>> {
    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    Ok(output(build)?.lines().filter_map(executable).collect())
}

/// The entries of a folder, in order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let read =
        || -> std::io::Result<Vec<_>> { folder.read_dir()?.map(|it| Ok(it?.path())).collect() };
    let mut paths = read().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// A new folder outside the checkout, which is removed with this value.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        let unguessable = RandomState::new().hash_one(());
        let path = std::env::temp_dir().join(format!("cardsharp-{unguessable:x}"));
        std::fs::create_dir(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}
