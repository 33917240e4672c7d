//! Bad input, budgets, threads and stored results.

use std::time::Duration;

use deck_stack::{Budget, Control, Error, Rules, Stop, Trick, Upstart, limits};

use crate::{GOALS, ample};

#[test]
fn each_limit_is_allowed_and_one_more_is_not() {
    let widest = Rules::new(limits::RANKS, 2).unwrap();
    assert!(widest.with_starts(limits::STARTS).is_ok());
    assert!(Rules::new(1, limits::CARDS).is_ok());
    for (refused, name) in [
        (Rules::new(0, 2), "ranks"),
        (Rules::new(limits::RANKS + 1, 1), "ranks"),
        (Rules::new(8, 0), "copies"),
        (Rules::new(2, usize::MAX), "copies"),
        (Rules::new(23, 7), "cards"),
        (widest.with_starts(limits::STARTS + 1), "starts"),
        (Rules::default().with_starts(17), "starts"),
    ] {
        assert!(refused.unwrap_err().to_string().starts_with(name));
    }
}

#[test]
fn the_largest_decks_are_completed() {
    let (budget, control) = ample();
    for (ranks, copies) in [(64, 2), (40, 4), (13, 12), (1, 160)] {
        for goal in GOALS {
            let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
            let found = deck_stack::complete(&rules, &[], &budget, &control).unwrap();
            assert!(
                deck_stack::check(&rules, &found.deck.unwrap())
                    .unwrap()
                    .wins
            );
        }
    }
}

#[test]
fn wrong_cards_are_named() {
    let rules = Rules::new(3, 2).unwrap();
    for (deck, message) in [
        (&[1, 1, 2, 2, 3][..], "missing 3"),
        (&[1, 1, 2, 2, 3, 3, 1], "extra 1"),
        (&[1, 2, 2, 2, 3, 3], "extra 2; missing 1"),
        (&[1, 1, 2, 2, 3, 4], "no card 4 in a deck of ranks 1 to 3"),
        (&[0, 1, 2, 2, 3, 3], "no card 0 in a deck of ranks 1 to 3"),
    ] {
        let error = deck_stack::check(&rules, deck).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn spent_budgets_stop_every_solver() {
    let rules = Rules::default();
    let cancelled = Control::new();
    cancelled.cancel();
    let late = Control::new().with_time_limit(Duration::ZERO);
    let plenty = Budget::default();
    for (budget, control, stop) in [
        (plenty, cancelled, Stop::Cancelled),
        (plenty, late, Stop::TimeLimit),
        (plenty.with_memory(10), Control::new(), Stop::MemoryLimit),
    ] {
        let mut witnesses = deck_stack::witnesses(&rules, 4, &budget, &control).unwrap();
        for error in [
            deck_stack::complete(&rules, &[], &budget, &control).err(),
            deck_stack::count(&rules, &[], &budget, &control).err(),
            deck_stack::decide(&rules, 3, &budget, &control).err(),
            deck_stack::count_unwinnable(&rules, 3, &budget, &control).err(),
            witnesses.next().unwrap().err(),
        ] {
            assert_eq!(error, Some(Error::Stopped(stop)));
        }
        assert_eq!(witnesses.next(), None);
        let found = deck_stack::upstart(&rules, &budget, &control);
        assert_eq!(
            (found.min_d, found.proved, found.stopped),
            (None, false, Some(stop))
        );
    }
}

#[test]
fn the_bounds_hold_under_any_memory_budget() {
    let (budget, control) = ample();
    let rules = Rules::new(6, 2).unwrap();
    let least = deck_stack::upstart(&rules, &budget, &control)
        .min_d
        .unwrap();
    for bits in 0..24 {
        let found = deck_stack::upstart(&rules, &budget.with_memory(1 << bits), &control);
        let [low, high] = found.bounds;
        assert!((low..=high).contains(&least), "{found:?}");
        assert_eq!(found.stopped.is_none(), low == high);
    }
}

#[test]
fn answers_do_not_depend_on_the_threads() {
    let answers = |threads| {
        let (budget, control) = ample();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| {
            let rules = Rules::new(11, 2).unwrap();
            (
                GOALS.map(|goal| deck_stack::upstart(&rules.with_goal(goal), &budget, &control)),
                deck_stack::complete(&rules, &[1, 11, 2, 10, 10, 3], &budget, &control),
                deck_stack::kruskal(&Trick::new(5).unwrap(), 140_000, 9, &control),
            )
        })
    };
    assert_eq!(answers(1), answers(5));
}

#[test]
fn results_survive_json_and_stored_rules_are_checked() {
    let (budget, control) = ample();
    let found = deck_stack::upstart(&Rules::default(), &budget, &control);
    let text = serde_json::to_string(&found).unwrap();
    assert_eq!(serde_json::from_str::<Upstart>(&text).unwrap(), found);
    let damaged = text.replace(r#""ranks":8"#, r#""ranks":0"#);
    assert!(serde_json::from_str::<Upstart>(&damaged).is_err());
}
