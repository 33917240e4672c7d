//! Known answers.

use std::fs;

use serde_json::{Value, json};
use slap_search::{
    Backend, Control, Options, Outcome, Rules, Simd, Unproved, check, count, estimate_count,
    estimate_search, reference, status,
};

use crate::{cards, exact, fixture, longest, plain, search, squares};

fn known(key: &str) -> Vec<Value> {
    let all: Value = serde_json::from_slice(&fs::read(fixture("known.json")).unwrap()).unwrap();
    all[key].as_array().unwrap().clone()
}

fn assert_unslapped(n: usize, cards: &[i64]) {
    assert_eq!(check(&plain(n), cards).unwrap(), None);
    assert!((1..=cards.len()).all(|at| !reference::ends_in_slap(&plain(n), &cards[..at])));
}

#[test]
fn searches_give_the_known_lengths_and_sequences() {
    for (n, row) in (1..=9).zip(known("plain")) {
        let found = search(&plain(n), &Options::new().with_double_check(n < 9));
        assert!(found.proved);
        assert_eq!(row["longest"], found.longest);
        assert!(row["count"].is_null() || row["count"] == found.count);
        assert_eq!(found.sequences, longest(n));
    }
}

#[test]
fn counts_give_the_known_totals() {
    for (n, row) in (1..=7).zip(known("plain")) {
        let options = Options::new().with_double_check(n < 7);
        let counts = count(&plain(n), &options, &Control::new()).unwrap().counts;
        assert_eq!(row["total"], counts.iter().sum::<u64>());
        assert_eq!(row["longest"], counts.len());
        assert_eq!(row["count"], counts[counts.len() - 1]);
        assert!(n != 4 || known("by_length_for_4") == counts);
    }
}

#[test]
fn other_rules_give_their_published_values() {
    for row in known("other_rules") {
        let rules: Rules = serde_json::from_value(row["rule"].clone()).unwrap();
        let found = search(&rules, &Options::new());
        assert!(found.proved && row["longest"] == found.longest, "{row}");
        assert!(
            row["count"].is_null() || row["count"] == found.count,
            "{row}"
        );
    }
}

#[test]
fn abelian_rules_give_their_published_counts() {
    for row in known("counts") {
        let (rules, from, expected): (Rules, usize, Vec<u64>) =
            serde_json::from_value(json!([row["rule"], row["from"], row["counts"]])).unwrap();
        let options = Options::new().with_max_length(from - 1 + expected.len());
        let counted = count(&rules, &options, &Control::new()).unwrap();
        assert!(
            counted.proved && counted.counts[from - 1..] == expected,
            "{row}"
        );
    }
}

#[test]
fn every_listed_longest_sequence_obeys_the_definition() {
    for n in 1..=11 {
        let sequences = longest(n);
        assert!(!sequences.is_empty() && sequences.is_sorted_by(|a, b| a < b));
        for cards in &sequences {
            assert_eq!(cards.len(), sequences[0].len());
            assert_unslapped(n, cards);
            assert!(sequences.contains(&cards.iter().rev().copied().collect()));
        }
    }
}

#[test]
fn sliding_a_longest_sequence_along_gives_only_listed_ones() {
    for n in 2..=11 {
        let (rules, sequences) = (plain(n), longest(n));
        for cards in &sequences {
            for card in 1..=n as i64 {
                let longer = [cards.as_slice(), &[card]].concat();
                assert!(reference::ends_in_slap(&rules, &longer));
                let slid = longer[1..].to_vec();
                assert!(reference::ends_in_slap(&rules, &slid) || sequences.contains(&slid));
            }
        }
    }
}

#[test]
fn both_searches_for_eleven_are_finished_and_hold_the_listed_sequences() {
    let Outcome::Search(found) = status(fixture("longest/11.ckpt"), 10_000).unwrap() else {
        panic!("it is a search");
    };
    assert_eq!(
        (found.proved, found.work.done, found.bound),
        (true, 1.0, 69)
    );
    assert_eq!(found.work.runs.len(), 2);
    assert_eq!((found.rule, found.sequences), (plain(11), longest(11)));
}

#[test]
fn every_record_obeys_the_definition() {
    let records = fs::read_to_string(fixture("records.txt")).unwrap();
    let mut ns = Vec::new();
    for line in records.lines().filter(|line| !line.starts_with('#')) {
        let (head, sequence) = line.split_once(':').unwrap();
        let [n, length] = cards(head)[..] else {
            panic!("{line}")
        };
        assert_eq!(cards(sequence).len(), length as usize);
        assert_unslapped(n as usize, &cards(sequence));
        ns.push(n);
    }
    assert_eq!(ns, Vec::from_iter(12..=20));
}

#[test]
fn every_record_under_another_rule_obeys_the_definition() {
    let records = fs::read_to_string(fixture("other-records.jsonl")).unwrap();
    assert!(records.lines().count() >= 4);
    for line in records.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (rules, sequences): (Rules, Vec<Vec<i64>>) =
            serde_json::from_value(json!([row["rule"], row["sequences"]])).unwrap();
        assert!(!sequences.is_empty());
        for cards in sequences {
            assert!(row["longest"] == cards.len() && check(&rules, &cards).unwrap().is_none());
            let mut ends = 1..=cards.len().min(100);
            assert!(ends.all(|at| !reference::ends_in_slap(&rules, &cards[..at])));
        }
    }
}

/// The terms of a b-file, which must be strictly in the OEIS's format.
fn b_file(name: &str, offset: usize) -> Vec<u64> {
    let text = fs::read_to_string(fixture(&format!("oeis/{name}.txt"))).unwrap();
    assert!(text.is_ascii() && text.ends_with("\n\n"));
    let lines = text
        .trim_end()
        .split('\n')
        .filter(|line| !line.starts_with('#'));
    let term = |(line, n): (&str, usize)| line.strip_prefix(&format!("{n} "))?.parse().ok();
    lines
        .zip(offset..)
        .map(|line| term(line).unwrap())
        .collect()
}

#[test]
fn the_b_files_agree_with_the_other_fixtures() {
    let sizes = |n| (longest(n)[0].len() as u64, longest(n).len() as u64);
    let (lengths, counts) = (1..=11).map(sizes).unzip();
    assert_eq!(
        (b_file("h-length", 1), b_file("h-count", 1)),
        (lengths, counts)
    );

    let is_of_means =
        |row: &&Value| row["rule"]["equal_mean"] == true && row["rule"]["blocks"] == 2;
    let records = fs::read_to_string(fixture("other-records.jsonl")).unwrap();
    let mut rows = known("other_rules");
    rows.push(serde_json::from_str(records.lines().next().unwrap()).unwrap());
    for row in rows.iter().filter(is_of_means) {
        let n = row["rule"]["cards"].as_array().unwrap().len();
        assert_eq!(row["longest"], b_file("b379914", 1)[n - 1]);
        assert_eq!(row["count"], b_file("b379999", 1)[n - 1]);
    }

    let published = known("counts")[0]["counts"].as_array().unwrap().clone();
    assert_eq!(published, b_file("b096168", 0)[1..=published.len()]);
}

#[test]
fn the_longest_sequences_for_three_blocks_obey_the_definition() {
    let rules = plain(4).with_blocks(3).unwrap();
    let text = fs::read_to_string(fixture("longest/4-three-blocks.txt")).unwrap();
    let sequences: Vec<_> = text.lines().map(cards).collect();
    assert_eq!(sequences.len(), 4);
    for cards in &sequences {
        assert_eq!((cards.len(), check(&rules, cards).unwrap()), (73, None));
        assert!((1..=73).all(|at| !reference::ends_in_slap(&rules, &cards[..at])));
        assert!(sequences.contains(&cards.iter().rev().copied().collect()));
    }
}

#[test]
fn threads_instructions_and_bounds_change_no_answer() {
    let expected = search(&plain(7), &Options::new());
    for (simd, threads) in Simd::available().into_iter().zip([1, 3, 8]) {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        for bound in [1, 5, 20, expected.longest] {
            let options = Options::new()
                .with_backend(Backend::Cpu(Some(simd)))
                .with_bound(bound);
            assert_eq!(
                exact(&pool.install(|| search(&plain(7), &options))),
                exact(&expected)
            );
        }
    }
}

#[test]
fn too_high_a_bound_is_no_proof() {
    for rules in [plain(5), plain(9), squares([0, 1, 2, 3])] {
        let found = search(
            &rules,
            &Options::new().with_bound(if rules == plain(9) { 2000 } else { 51 }),
        );
        assert_eq!(
            (found.proved, found.unproved),
            (false, Some(Unproved::BoundTooHigh))
        );
    }
}

#[test]
fn an_endless_rule_reaches_a_great_length_on_a_small_stack() {
    let rules = Rules::new([0, 1])
        .unwrap()
        .with_blocks(20)
        .unwrap()
        .with_equal_length(true);
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(512 << 10)
        .build()
        .unwrap();
    let found = pool.install(|| search(&rules, &Options::new().with_max_length(100_000)));
    assert_eq!(
        (found.longest, found.unproved),
        (100_000, Some(Unproved::MaxLength))
    );
    assert_eq!(found.sequences[0].len(), 100_000);
}

#[test]
fn estimates_of_nodes_are_close() {
    let (options, control) = (Options::new(), Control::new());
    let counted = count(&plain(7), &options, &control).unwrap().work.nodes;
    let pairs = [
        (
            estimate_search(&plain(8), &options, &control),
            search(&plain(8), &options).work.nodes,
        ),
        (estimate_count(&plain(7), &options, &control), counted),
    ];
    for (estimate, nodes) in pairs {
        let ratio = estimate.unwrap().nodes / nodes as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
