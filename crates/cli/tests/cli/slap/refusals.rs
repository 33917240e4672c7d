//! Bad input, and each limit from just inside and just outside.

use crate::support::{assert_refused, cardsharp, json};

#[test]
fn bad_input_is_refused_with_its_cause() {
    let many: Vec<String> = (0..65).map(|card| card.to_string()).collect();
    for (arguments, cause) in [
        ("search", "--n or --cards"),
        ("search --n 0", "N must be from 1 to 64"),
        ("search --n -3", "N must be from 1 to 64"),
        ("search --n 65", "N must be from 1 to 64"),
        ("search --n six", "`six`"),
        ("search --n 5..3", "the range is empty"),
        ("search --n 3 --cards 1,2", "give --n or --cards, not both"),
        ("search --cards 1,two", "`two`"),
        ("search --cards 1,2,1", "the card 1 is listed twice"),
        ("search --cards []", "from 1 to 64 cards, not 0"),
        (
            &format!("search --cards {}", many.join(",")),
            "from 1 to 64 cards, not 65",
        ),
        ("search --n 3 --blocks 1", "from 2 to 100 blocks"),
        ("search --n 3 --blocks 101", "from 2 to 100 blocks"),
        (
            "search --n 3 --equal-mean --abelian",
            "--equal-mean: an abelian",
        ),
        ("search --n 3 --equal-mean --mod 5", "--mod: a mean"),
        ("count --n 3 --min-block 2", "--min-block: a minimum"),
        ("search --n 3 --mod 0", "the modulus must be at least 1"),
        (
            "search --n 3 --bound 0",
            "the bound must be from 1 to 250000",
        ),
        (
            "search --n 3 --max-length 250001",
            "the maximum length must be from 1 to 250000",
        ),
        (
            "search --n 3 --max-length 4 --bound 5",
            "the bound is above the maximum length",
        ),
        ("search --n 3 --time-limit -1", "a number of seconds"),
        ("search --n 3 --shard 0/4", "is not a shard"),
        ("search --n 3 --shard 5/4", "is not a shard"),
        ("search --n 3 --shard 1/100001", "is not a shard"),
        ("search --n 1..3 --checkpoint x", "not a range"),
        (
            "search --n 3 --checkpoint no/such/folder",
            "cannot write no/such/folder",
        ),
        ("search --n 3 --checkpoint .", "not a regular file"),
        ("search --cards 2,5 --format bfile", "needs --n"),
        ("search --n 3 --format bfile --json", "cannot both"),
        ("search --n 3 --adapter 0", "needs --backend gpu"),
        (
            "search --n 3 --equal-length --backend gpu",
            "only searches under the plain rule",
        ),
        ("count --n 1..3", "--n: only a search takes a range"),
        (
            "count --n 12 --plot no/such/plot.svg",
            "cannot write no/such/plot.svg",
        ),
        ("check 1 two 3", "`two`"),
        ("check []", "no cards"),
        (
            "check 1 5 --n 4",
            "the card 5 is not one of the rule's cards",
        ),
        ("hunt --n 4 --from 1 2 3", "slapped at card 3"),
        ("hunt --n 4 --from 1 7", "the card 7"),
        ("search --n 4 --from 1 2 3", "slapped at card 3"),
        ("search --n 4 --from 1 x", "--from: `x`"),
        ("search --n 1..4 --from 1", "not a range"),
        ("search --n 4 --like x", "--shard"),
        ("search --n 4 --shard 1/2", "--shard needs --checkpoint"),
        ("count --n 4 --shard 1/2", "--shard needs --checkpoint"),
        (
            "search --n 4 --shard 1/1 --like Cargo.toml",
            "not a cardsharp checkpoint",
        ),
        (
            "estimate --n 4 --count --from 1",
            "give --count or --from, not both",
        ),
        ("spot-check Cargo.toml", "not a cardsharp checkpoint"),
        ("spot-check x --share 5", "above 0 and at most 1"),
        ("spot-check x --share half", "such as 0.05 or 5%"),
        ("merge no-such-file", "cannot read no-such-file"),
        ("status Cargo.toml", "not a cardsharp checkpoint"),
    ] {
        assert_refused(&mut cardsharp(&format!("slap {arguments}")), cause);
    }
}

#[test]
fn the_largest_inputs_work() {
    let extremes = format!("{},{},0", i64::MIN, i64::MAX);
    for (arguments, longest) in [
        ("--n 64 --max-length 20".to_owned(), 20),
        ("--n 31 --max-length 20".to_owned(), 20),
        ("--n 1 --blocks 100".to_owned(), 99),
        ("--n 2 --max-length 250000".to_owned(), 3),
        (
            format!("--cards {extremes} --equal-length --mod {}", i64::MAX),
            3,
        ),
    ] {
        assert_eq!(
            json(&mut cardsharp(&format!("slap search {arguments}")), 0)["longest"],
            longest,
            "{arguments}"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let mut last = cardsharp("slap search --n 4 --shard 100000/100000 --checkpoint last");
    assert_eq!(json(last.current_dir(&folder), 0)["unproved"], "shard");
    let wrapping = format!("slap check {} 1 {}", i64::MAX, i64::MIN);
    assert_eq!(json(&mut cardsharp(&wrapping), 0)["slapped"], false);
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_missing_back_end_says_how_to_get_it() {
    assert_refused(
        &mut cardsharp("slap search --n 3 --backend gpu"),
        "`gpu` feature",
    );
}

#[cfg(feature = "gpu")]
#[test]
fn a_missing_gpu_is_a_clear_error() {
    let mut command = cardsharp("slap search --n 3 --backend gpu");
    assert_refused(
        command.env("WGPU_BACKEND", "noop"),
        "no GPU adapter was found",
    );
}
