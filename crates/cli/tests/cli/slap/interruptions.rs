//! Searches that are signalled and killed.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::support::{cardsharp, json};

fn saved_in(folder: &Path, arguments: &str) -> Command {
    let mut command = cardsharp(&format!("slap {arguments} --quiet --checkpoint run"));
    command.current_dir(folder);
    command
}

fn exact(result: &Value) -> [Value; 5] {
    ["proved", "longest", "count", "sequences", "counts"].map(|key| result[key].clone())
}

fn signal(name: &str, process: u32) {
    let kill = format!("kill -{name} {process}");
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn random_signals_change_no_answer() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for arguments in [
        "search --n 8 --double-check",
        "count --n 8 --max-length 15",
        "count --cards 0,1,2,4 --equal-length",
    ] {
        let folder = tempfile::tempdir().unwrap();
        for round in 1.. {
            let mut command = saved_in(
                folder.path(),
                &format!("{arguments} --threads {}", random.random_range(1..5)),
            );
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            sleep(Duration::from_millis(random.random_range(0..20 * round)));
            signal(
                ["KILL", "INT", "TERM"][random.random_range(0..3)],
                child.id(),
            );
            let status = child.wait().unwrap().code();
            assert!(matches!(status, None | Some(0 | 130 | 143)), "{status:?}");
            if status == Some(0) {
                break;
            }
        }
        let resumed = json(&mut saved_in(folder.path(), arguments), 0);
        assert_eq!(
            exact(&resumed),
            exact(&json(&mut cardsharp(&format!("slap {arguments}")), 0))
        );
    }
}

#[test]
fn a_signal_saves_the_work_and_a_kill_keeps_what_was_saved_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = || {
        let output = cardsharp("slap status run --json")
            .current_dir(folder.path())
            .output()
            .unwrap();
        let status: Value = serde_json::from_slice(&output.stdout).unwrap();
        status["checkpoints"][0]["nodes"].as_u64().unwrap_or(0)
    };
    for (name, code) in [("KILL", None), ("INT", Some(130)), ("TERM", Some(143))] {
        let before = nodes();
        let child = saved_in(folder.path(), "count --n 11 --threads 1 --json")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        while nodes() == before {
            sleep(Duration::from_millis(200));
        }
        signal(name, child.id());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        assert!(nodes() > before);
        if code.is_some() {
            let result: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(
                (&result["proved"], result["nodes"].as_u64()),
                (&false.into(), Some(nodes()))
            );
        }
    }
}

#[test]
fn a_run_of_days_says_so_at_its_start() {
    let mut search = cardsharp("slap search --n 12 --threads 1 --time-limit 120");
    let mut child = search.stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let warning = notes.find(|note| note.starts_with("This will take more than an hour"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(warning.unwrap().contains("--checkpoint"));
}

#[cfg(feature = "gpu")]
#[test]
fn a_search_passes_between_the_gpu_and_the_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let backends = ["gpu", "cpu --simd portable --threads 1"]
        .into_iter()
        .cycle();
    let mut used = 0;
    for (backend, round) in backends.zip(1..) {
        // The CPU is much the faster of the two on a software driver, and gets less time.
        let limit = f64::from(round) * if backend == "gpu" { 0.5 } else { 0.05 };
        let arguments = format!("search --n 8 --backend {backend} --time-limit {limit} --json");
        let output = saved_in(folder.path(), &arguments).output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        used = result["versions"].as_array().unwrap().len();
        if output.status.code() != Some(3) {
            assert_eq!(
                exact(&result),
                exact(&json(&mut cardsharp("slap search --n 8"), 0))
            );
            break;
        }
    }
    // A real GPU may finish in its first turn.
    assert!((1..=2).contains(&used));
}
