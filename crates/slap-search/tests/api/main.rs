//! The crate as a caller sees it.

mod checkpoints;
mod known;
mod shards;

use std::path::PathBuf;

use slap_search::{Control, Options, Rules, Search};

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures/slap", name]
        .iter()
        .collect()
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
