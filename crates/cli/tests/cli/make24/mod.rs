//! `cardsharp make24`.

mod answers;
mod data_sets;
mod files;
mod runs;
mod solving;
mod training;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use crate::support::cardsharp;

fn make24(args: &str) -> Command {
    cardsharp(&format!("make24 {args}"))
}

/// Runs the command with `input` on stdin.
fn fed(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A command may refuse its input without reading all of it.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    })
}

/// What a terminal would show of one run, with its exit status.
fn shown(args: &str, output: &Output) -> String {
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let notes: String = stderr.lines().map(|line| format!("! {line}\n")).collect();
    format!(
        "$ {args}\n{stdout}{notes}[status {}]\n\n",
        output.status.code().unwrap()
    )
}

/// Runs each of these in turn, with `input` on stdin.
fn transcript(runs: &[&str], input: &str) -> String {
    let run = |args: &&str| shown(args, &fed(&mut make24(args), input.as_bytes()));
    runs.iter().map(run).collect()
}
