//! Each part of the upstart solver on its own, since a small deck reaches few of them through
//! the public functions.

use super::*;
use crate::{Goal, reference};

pub(super) fn solver(rules: &Rules) -> Solver {
    Solver::new(rules, &Budget::default(), &Control::new())
}

/// Decks of these shapes under both goals, with the usual starts, fewer and more.
fn rule_sets(shapes: &[(usize, usize)]) -> Vec<Rules> {
    let mut all = Vec::new();
    for &(ranks, copies) in shapes {
        for goal in [Goal::FinalAce, Goal::AnyAce] {
            let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
            let starts = [2, ranks, ranks + 1].map(|starts| rules.with_starts(starts));
            all.extend(starts.into_iter().flatten());
        }
    }
    all
}

/// Requires every method to agree with the list of the unwinnable orders at `d`.
fn agree(rules: &Rules, d: usize, unwinnable: &[Vec<u8>]) {
    let solver = solver(rules);
    let case = format!("{rules}, d = {d}");
    let game = Game::solve(&solver, d).unwrap();
    if game.won_outright() || wins_by_tail(rules, d) {
        assert!(unwinnable.is_empty(), "{case}");
    }
    let first = survey::first_unwinnable(&solver, &game).unwrap();
    assert_eq!(first.as_ref(), unwinnable.first(), "{case}");
    let counted = survey::count_unwinnable(&solver, &game).unwrap();
    assert_eq!(counted, unwinnable.len() as u128, "{case}");
    let guessed = refute::guess(&solver, d).unwrap();
    let beamed = refute::beam(&solver, &game).unwrap();
    for order in guessed.iter().chain(&beamed) {
        assert!(unwinnable.contains(order), "{case}: {order:?}");
    }
}

#[test]
fn every_search_agrees_with_brute_force() {
    for rules in rule_sets(&[(1, 1), (1, 3), (6, 1), (4, 2), (3, 3), (2, 4), (3, 4)]) {
        for d in 1..=rules.ranks() {
            agree(&rules, d, &reference::unwinnable(&rules, d).unwrap());
        }
    }
}

#[test]
fn every_search_agrees_with_completing_each_order() {
    for (ranks, copies, d) in [(6, 2, 3), (7, 2, 4), (5, 3, 3), (4, 4, 2), (9, 1, 4)] {
        for rules in rule_sets(&[(ranks, copies)]) {
            let trials = trials(solver(&rules), d).map(Result::unwrap);
            let lost = trials.filter_map(|(order, deck)| deck.is_none().then_some(order));
            agree(&rules, d, &lost.collect::<Vec<_>>());
        }
    }
}

#[test]
fn climbing_reaches_a_rare_unwinnable_order() {
    let rules = Rules::default().with_goal(Goal::AnyAce);
    let wins = |order: &[u8]| winning_deck(&solver(&rules), order, None).unwrap();
    assert!(wins(&orders::first(&rules, 3)).is_some());
    let order = refute::climb(&solver(&rules), 3).unwrap().unwrap();
    assert_eq!(wins(&order), None);
}

#[test]
fn a_walk_with_little_room_to_remember_counts_the_same() {
    let solver = solver(&Rules::new(6, 2).unwrap());
    let budget = solver.budget;
    let game = Game::solve(&solver, 2).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let count =
        |budget| pool.install(|| survey::count_unwinnable(&solver.within(budget), &game).unwrap());
    assert_eq!(count(budget.with_memory(100_000)), count(budget));
}
