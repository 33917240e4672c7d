//! The crate as a caller sees it.

mod bounds;
mod checkpoints;
mod known;
mod one_thread;
mod other_rules;
mod released;
mod shards;
mod spot;

use std::fs;
use std::path::{Path, PathBuf};

use slap_search::{Control, Options, Rules, Search};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures/slap", name]
        .iter()
        .collect()
}

fn cards(line: &str) -> Vec<i64> {
    line.split_whitespace()
        .map(|card| card.parse().unwrap())
        .collect()
}

fn longest(n: usize) -> Vec<Vec<i64>> {
    let text = fs::read_to_string(fixture(&format!("longest/{n}.txt"))).unwrap();
    text.lines().map(cards).collect()
}

fn plain(n: usize) -> Rules {
    Rules::up_to(n).unwrap()
}

fn squares(cards: [i64; 4]) -> Rules {
    Rules::new(cards).unwrap().with_equal_length(true)
}

fn search(rules: &Rules, options: &Options) -> Search {
    slap_search::search(rules, options, &Control::new()).unwrap()
}

/// The part of a result that is the same however it was come by.
fn exact(found: &Search) -> (bool, usize, u64, &[Vec<i64>]) {
    (found.proved, found.longest, found.count, &found.sequences)
}

fn stopped() -> Control {
    let control = Control::new();
    control.cancel();
    control
}

fn saved_in(path: &Path) -> Options {
    Options::new().with_checkpoint(path)
}

fn body(bytes: &[u8]) -> serde_json::Value {
    serde_json::from_slice(bytes.splitn(2, |&byte| byte == b'\n').nth(1).unwrap()).unwrap()
}

/// A checkpoint's bytes with its JSON changed and its header put right.
fn forged(bytes: &[u8], change: impl FnOnce(&mut serde_json::Value)) -> Vec<u8> {
    let mut body = body(bytes);
    change(&mut body);
    let body = body.to_string();
    format!(
        "cardsharp-slap-checkpoint 1 {} {:08x}\n{body}",
        body.len(),
        crc32fast::hash(body.as_bytes())
    )
    .into_bytes()
}
