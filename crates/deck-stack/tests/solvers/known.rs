//! The answers in `fixtures/deck`.

use deck_stack::{Audit, Goal, Rules, Trick};
use serde_json::{Value, from_value};

use crate::{GOALS, ample};

fn fixture(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/deck");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

fn answers(kind: &str) -> Vec<Value> {
    let mut all: Value = serde_json::from_str(&fixture("answers.json")).unwrap();
    from_value(all[kind].take()).unwrap()
}

fn rules_of(case: &Value) -> Rules {
    Rules::default().with_goal(from_value::<Goal>(case["goal"].clone()).unwrap())
}

#[test]
fn the_published_decks_win() {
    let rules = Rules::default();
    let text = fixture("published.txt");
    let wins = |line| {
        deck_stack::check(&rules, &rules.parse(line).unwrap())
            .unwrap()
            .wins
    };
    assert_eq!(
        text.lines().skip(1).map(wins).collect::<Vec<_>>(),
        [true; 3]
    );
}

#[test]
fn counts() {
    let (budget, control) = ample();
    for case in answers("counts") {
        let order: Vec<u8> = from_value(case["order"].clone()).unwrap();
        let count = deck_stack::count(&rules_of(&case), &order, &budget, &control).unwrap();
        assert_eq!(case["winning"], count.winning.to_string());
        if let Some(total) = case.get("total") {
            assert_eq!(*total, count.total.to_string());
        }
    }
}

#[test]
fn unwinnable_orders() {
    let (budget, control) = ample();
    for case in answers("unwinnable") {
        let (rules, d) = (rules_of(&case), case["d"].as_u64().unwrap() as usize);
        let count = deck_stack::count_unwinnable(&rules, d, &budget, &control).unwrap();
        assert_eq!(case["orders"], count.orders.to_string());
        assert_eq!(case["unwinnable"], count.unwinnable.to_string());
        let decision = deck_stack::decide(&rules, d, &budget, &control).unwrap();
        assert_eq!(case["first"], Value::from(decision.counterexample));
    }
}

#[test]
fn least_d() {
    let (budget, control) = ample();
    for case in answers("least_d") {
        for goal in GOALS {
            let rules = Rules::new(case["ranks"].as_u64().unwrap() as usize, 2).unwrap();
            let found = deck_stack::upstart(&rules.with_goal(goal), &budget, &control);
            assert_eq!(case[goal.to_string()], Value::from(found.min_d), "{case}");
        }
    }
}

#[test]
fn the_witnesses_of_the_published_deck_pass_an_audit() {
    let (budget, control) = ample();
    let rules = Rules::default();
    let mut audit = Audit::new(&rules, Some(4), &budget).unwrap();
    for deck in deck_stack::witnesses(&rules, 4, &budget, &control).unwrap() {
        audit.add(&deck.unwrap()).unwrap();
    }
    let report = audit.findings();
    assert_eq!((report.wins, report.covered), (true, Some(true)));
    assert_eq!(deck_stack::count_orders(&rules, 4), Ok(report.decks.into()));
}

#[test]
fn the_kruskal_count() {
    for case in answers("kruskal") {
        let trick = Trick::new(case["faces"].as_u64().unwrap() as u32).unwrap();
        let estimate = deck_stack::kruskal(&trick, 400_000, 1, &ample().1).unwrap();
        let [low, high] = estimate.interval;
        // The known figure is rounded to three places.
        let known = case["probability"].as_f64().unwrap();
        assert!(
            (low - 0.0005..high + 0.0005).contains(&known),
            "{estimate:?}"
        );
        assert!(high - low < 0.003, "{estimate:?}");
    }
}
