//! Certificates are accepted when they prove the least d, and rejected when they do not.

use std::collections::BTreeMap;

use deck_stack::{Certificate, Claim, Control, Error, Goal, Rejection, Rules};
use serde_json::json;

use crate::{GOALS, ample};

type Files = BTreeMap<&'static str, Vec<u8>>;

fn rules(ranks: usize, copies: usize, goal: Goal) -> Rules {
    Rules::new(ranks, copies).unwrap().with_goal(goal)
}

fn certify(rules: &Rules) -> Result<Certificate, Error> {
    let (budget, control) = ample();
    deck_stack::certify(rules, &budget, &control)
}

fn files(certificate: &Certificate) -> Files {
    let files = certificate.files.iter();
    files
        .map(|(name, pieces)| (*name, pieces.concat()))
        .collect()
}

fn verify(files: &Files) -> Result<Claim, Rejection> {
    deck_stack::verify(|name| Ok(&files[name][..]), &Control::new())
}

/// Why the certificate is rejected once the file `name` holds `bytes`.
#[track_caller]
fn rejection(files: &Files, name: &'static str, bytes: impl Into<Vec<u8>>) -> String {
    let mut files = files.clone();
    files.insert(name, bytes.into());
    match verify(&files) {
        Err(Rejection::Invalid(why)) => why,
        other => panic!("{name}: {other:?}"),
    }
}

/// A small certificate that needs many openings.
fn with_openings() -> Files {
    let files = files(&certify(&rules(9, 2, Goal::AnyAce)).unwrap());
    assert!(files["openings.txt"].len() > 1000);
    files
}

#[test]
fn the_verifier_imports_nothing_from_its_crate() {
    let source = include_str!("../../src/verify.rs");
    for path in ["crate::", "super::", "deck_stack", "mod ", "include"] {
        assert!(!source.contains(path), "{path}");
    }
}

#[test]
fn small_decks_are_certified_with_the_least_d_that_upstart_finds() {
    let (budget, control) = ample();
    let mut kinds = BTreeMap::new();
    for (ranks, copies) in (1..=8).flat_map(|ranks| (1..=3).map(move |copies| (ranks, copies))) {
        for (goal, starts) in GOALS
            .into_iter()
            .flat_map(|goal| [1, ranks, ranks + 2].map(|it| (goal, it)))
        {
            let Ok(rules) = rules(ranks, copies, goal).with_starts(starts) else {
                continue;
            };
            if ranks * copies > 18 {
                continue;
            }
            let certificate = certify(&rules).unwrap();
            let found = deck_stack::upstart(&rules, &budget, &control);
            assert_eq!(certificate.least_d, found, "{rules}");
            let files = files(&certificate);
            assert_eq!(verify(&files).unwrap().d, found.bounds[0], "{rules}");
            *kinds.entry(files["openings.txt"].len().min(2)).or_insert(0) += 1;
        }
    }
    // No d wins, the table alone wins, and openings are needed.
    assert!(
        kinds.len() == 3 && kinds.values().all(|&n| n >= 5),
        "{kinds:?}"
    );
}

#[test]
fn the_52_card_deck_is_certified_under_both_rules() {
    for (goal, d) in [(Goal::FinalAce, 4), (Goal::AnyAce, 3)] {
        let files = files(&certify(&rules(13, 4, goal)).unwrap());
        assert_eq!(verify(&files).unwrap().d, d);
    }
}

#[test]
fn a_certificate_that_would_be_too_large_is_refused() {
    for (rules, cause) in [
        (rules(40, 2, Goal::FinalAce), "would pass 90 MB"),
        (rules(16, 2, Goal::FinalAce), "would pass 90 MB"),
        (rules(8, 3, Goal::FinalAce), "over 200000 openings"),
    ] {
        let message = certify(&rules).unwrap_err().to_string();
        assert!(message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_runs_on_is_rejected() {
    let files = with_openings();
    for (&name, bytes) in &files {
        for length in (0..bytes.len())
            .rev()
            .step_by(bytes.len() / 50 + 1)
            .chain([0])
        {
            rejection(&files, name, &bytes[..length]);
        }
        rejection(&files, name, [bytes, &b"5\n"[..]].concat());
    }
}

#[test]
fn any_wrong_byte_in_the_table_is_rejected() {
    let files = files(&certify(&rules(5, 2, Goal::FinalAce)).unwrap());
    for place in 0..files["table.bin"].len() {
        let mut table = files["table.bin"].clone();
        table[place] ^= 1 << (place % 8);
        assert!(rejection(&files, "table.bin", table).contains("wrong in layer"));
    }
}

#[test]
fn every_opening_is_needed_and_must_win() {
    let files = with_openings();
    let text = String::from_utf8(files["openings.txt"].clone()).unwrap();
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    for (i, line) in lines.iter().enumerate().rev().step_by(43) {
        let with = |line: &str| [&lines[..i], &[line], &lines[i + 1..]].concat().concat();
        assert!(rejection(&files, "openings.txt", with("")).contains("nothing for the order"));
        for bad in ["0", "10", "x", "1 1 1", "5 5 5"] {
            let why = rejection(&files, "openings.txt", with(&format!("{bad} {line}")));
            assert!(why.contains(&format!("line {} ", i + 1)), "{why}");
        }
        // With both aces spent at the top, no start can win.
        let high = line.split(' ').filter(|&card| card != "1");
        let spent = format!("1 1 {}", Vec::from_iter(high).join(" "));
        assert!(rejection(&files, "openings.txt", with(&spent)).contains("not a winning"));
    }
    assert!(rejection(&files, "openings.txt", "\n").contains("not a winning"));
}

#[test]
fn a_false_claim_is_rejected() {
    let files = files(&certify(&Rules::default()).unwrap());
    for (key, value, cause) in [
        ("ranks", json!(9), "do not fit"),
        ("ranks", json!(0), "no deck"),
        ("copies", json!(3), "not the cards of rank 3"),
        ("copies", json!(u64::MAX), "no deck"),
        ("starts", json!(1), "can be won"),
        ("starts", json!(9), "where this deck needs"),
        ("goal", json!("any-ace"), "can be won"),
        ("goal", json!("any"), "no deck"),
        ("d", json!(3), "do not fit"),
        ("d", json!(0), "do not fit"),
        (
            "unwinnable",
            json!([8, 8, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3]),
            "can be won",
        ),
        (
            "unwinnable",
            json!([3, 3, 4, 4, 5, 5, 7, 6, 6, 7, 8]),
            "not the cards",
        ),
        ("prices", json!([9, 9, 9, 9, 9]), "wrong in layer"),
    ] {
        let mut claim: serde_json::Value = serde_json::from_slice(&files["claim.json"]).unwrap();
        claim[key] = value;
        let why = rejection(&files, "claim.json", claim.to_string());
        assert!(why.contains(cause), "{claim}: {why}");
    }
}

#[test]
fn a_file_from_another_decks_certificate_is_rejected() {
    let ours = files(&certify(&Rules::default()).unwrap());
    for other in [
        rules(8, 2, Goal::AnyAce),
        rules(7, 2, Goal::FinalAce),
        rules(5, 2, Goal::FinalAce),
    ] {
        let theirs = files(&certify(&other).unwrap());
        for name in ["claim.json", "table.bin"] {
            rejection(&ours, name, &theirs[name][..]);
        }
    }
}
