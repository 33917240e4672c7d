//! Long work that ends early.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{cardsharp, json};

#[test]
fn a_time_limit_leaves_true_bounds() {
    let found = json(
        &mut cardsharp("deck upstart --ranks 16 --time-limit 0.2"),
        3,
    );
    assert_eq!(
        (&found["proved"], &found["stopped"]),
        (&false.into(), &"time-limit".into())
    );
    assert!(found["min_d"].is_null());
    assert!(found["bounds"][0].as_u64() < found["bounds"][1].as_u64());
    if let order @ serde_json::Value::Array(_) = &found["counterexample"] {
        let mut complete = cardsharp(&format!("deck complete {order} --ranks 16"));
        assert_eq!(json(&mut complete, 1)["winnable"], false);
    }
}

#[test]
fn a_time_limit_leaves_an_estimate() {
    let mut long = cardsharp("deck kruskal --trials 1000000000000 --time-limit 0 --threads 1");
    let cut = json(&mut long, 3);
    let whole = json(
        &mut cardsharp(&format!("deck kruskal --trials {}", cut["trials"])),
        0,
    );
    assert_eq!(cut["interval"], whole["interval"]);
}

#[test]
fn a_closed_pipe_ends_the_witnesses_quietly() {
    let mut command = cardsharp("deck upstart --witnesses -");
    let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().split(' ').count(), 16);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_work_with_its_own_status() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let mut command = cardsharp("deck upstart --ranks 9 --witnesses - --threads 1");
        let command = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        // The first deck shows that the work has begun.
        lines.next().unwrap().unwrap();
        let kill = format!("kill -{signal} {}", child.id());
        let sent = std::process::Command::new("sh")
            .args(["-c", &kill])
            .status();
        assert!(sent.unwrap().success());
        lines.for_each(drop);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains("were not finished"));
    }
}
