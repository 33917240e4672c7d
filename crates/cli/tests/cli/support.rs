//! Running the binary from tests.

use std::process::Command;

/// The binary with these arguments.
pub fn command<'a>(args: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(insta_cmd::get_cargo_bin("cardsharp"));
    command
        .args(args)
        .env("NO_COLOR", "1")
        .env("COLUMNS", "100");
    command
}

/// The binary with these arguments, split at spaces.
pub fn cardsharp(args: &str) -> Command {
    command(args.split_whitespace())
}

/// Runs the command with `--json`, requires the exit status, and returns what it printed.
#[track_caller]
pub fn json(command: &mut Command, status: i32) -> serde_json::Value {
    let output = command.arg("--json").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {stderr}");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Requires status 2, nothing on stdout, and a message that holds `cause`.
#[track_caller]
pub fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{command:?}: {stderr}");
    assert!(stderr.contains(cause), "{command:?}: {stderr}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "", "{command:?}");
}
