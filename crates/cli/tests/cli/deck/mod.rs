//! `cardsharp deck`.

mod certificates;
mod files;
mod snapshots;
mod stopping;

use crate::support::{assert_refused, cardsharp, command, json};

/// The puzzle's own answer to its warm-up.
const WINNER: &str = "3 4 5 6 7 8 7 6 5 4 3 2 1 2 8 1";
/// The same with two cards swapped.
const LOSER: &str = "3 4 5 6 7 8 7 6 5 8 3 2 1 2 4 1";

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (args, cause) in [
        ("check", "required"),
        ("check 3 4 5 6 7 8 7 6 5 4 3 2 1 2 8", "missing 1"),
        (
            "check 3 4 5 6 7 8 7 6 5 4 3 2 1 2 8 8",
            "extra 8; missing 1",
        ),
        ("check 1 2 --d 2", "--d"),
        (
            "complete 2 2 2",
            "extra 2 (the deck is --ranks 8 --copies 2)",
        ),
        ("complete K", "no card 13"),
        ("complete -3", "no card -3"),
        ("count five", "`five` is not a card"),
        ("count --ranks 0", "ranks must be from 1 to 64, not 0"),
        ("count --ranks 65", "ranks must be from 1 to 64, not 65"),
        ("count --ranks 23 --copies 7", "from 1 to 160, not 161"),
        ("count --starts 17", "starts must be from 1 to 16, not 17"),
        ("count --rule ace", "final-ace, any-ace"),
        ("count --memory-limit lots", "give a size"),
        ("count --time-limit soon", "give a number of seconds"),
        ("upstart --d 0", "d must be from 1 to 8, not 0"),
        ("upstart --d 9", "d must be from 1 to 8, not 9"),
        ("upstart --count", "--d"),
        ("upstart --witnesses - --json", "would share stdout"),
        ("upstart --d 2 --witnesses -", "681080400 orders"),
        ("kruskal --faces 0", "faces must be from 1"),
        ("kruskal --trials 0", "trials must be from 1"),
        ("kruskal --trials 1000000000001", "trials must be from 1"),
    ] {
        assert_refused(&mut cardsharp(&format!("deck {args}")), cause);
    }
}

#[test]
fn every_spelling_of_the_cards_gives_one_answer() {
    let expected = json(&mut cardsharp("deck complete 5 2 10 1 --ranks 10"), 0);
    for cards in ["[5, 2, 10, 1]", "5;2;t;a", "5♥ 2S 10♠ AH"] {
        let mut spelled = command(["deck", "complete", cards, "--ranks", "10"]);
        assert_eq!(json(&mut spelled, 0), expected, "{cards}");
    }
}

#[test]
fn a_completed_52_card_deck_passes_check() {
    let rules = "--ranks 13 --copies 4";
    let found = json(
        &mut cardsharp(&format!("deck complete K 5 Q A 9 9 J {rules}")),
        0,
    );
    let mut check = cardsharp(&format!("deck check {} {rules}", found["deck"]));
    assert_eq!(json(&mut check, 0)["wins"], true);
    assert_eq!(found["inserted"].as_array().unwrap().len(), 45);
}
