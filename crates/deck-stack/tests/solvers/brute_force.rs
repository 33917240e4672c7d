//! Every solver against trying every deck.

use deck_stack::{Audit, BigUint, Error, Rules, reference};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{GOALS, ample};

/// Ranks and copies.
const SHAPES: &[(usize, usize)] = &[
    (1, 1),
    (1, 4),
    (2, 2),
    (2, 4),
    (2, 6),
    (3, 2),
    (3, 3),
    (3, 4),
    (4, 1),
    (4, 2),
    (5, 2),
    (7, 1),
];

fn small_rules() -> impl Strategy<Value = Rules> {
    (select(SHAPES), select(&GOALS[..])).prop_flat_map(|((ranks, copies), goal)| {
        let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
        let starts = prop_oneof![Just(ranks), 1..=rules.cards()];
        starts.prop_map(move |starts| rules.with_starts(starts).unwrap())
    })
}

/// Some of the deck's cards, in any order.
fn with_order(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = (Rules, Vec<u8>)> {
    rules.prop_flat_map(|rules| {
        let deck = (1..=rules.ranks() as u8).cycle().take(rules.cards());
        let order = proptest::sample::subsequence(deck.collect::<Vec<_>>(), 0..=rules.cards());
        (Just(rules), order.prop_shuffle())
    })
}

/// Requires `complete` to give a winning deck around `order` exactly when there is one.
fn check_completion(rules: &Rules, order: &[u8], winnable: bool) {
    let (budget, control) = ample();
    let found = deck_stack::complete(rules, order, &budget, &control).unwrap();
    assert_eq!((found.winnable, found.deck.is_some()), (winnable, winnable));
    if let Some(deck) = found.deck {
        assert!(deck_stack::check(rules, &deck).unwrap().wins);
        let theirs = (1..)
            .zip(deck)
            .filter(|(at, _)| !found.inserted.contains(at));
        assert_eq!(theirs.map(|(_, card)| card).collect::<Vec<_>>(), order);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn check_count_and_complete_agree((rules, order) in with_order(small_rules())) {
        let (budget, control) = ample();
        let decks: Vec<_> = reference::decks(&rules, &order).unwrap().collect();
        let winning = decks.iter().filter(|(_, wins)| *wins).count();
        for (deck, wins) in decks.iter().step_by(decks.len().div_ceil(200)) {
            prop_assert_eq!(deck_stack::check(&rules, deck).unwrap().wins, *wins);
        }
        let count = deck_stack::count(&rules, &order, &budget, &control).unwrap();
        prop_assert_eq!((count.winning, count.total), (winning.into(), decks.len().into()));
        check_completion(&rules, &order, winning > 0);
    }

    /// Too large for brute force, but one solver works from the top and the other from the bottom.
    #[test]
    fn count_and_complete_agree_on_larger_decks(
        (rules, order) in with_order(
            (select(&[(8, 2), (6, 3), (5, 4), (12, 1)][..]), select(&GOALS[..]))
                .prop_map(|((ranks, copies), goal)| Rules::new(ranks, copies).unwrap().with_goal(goal))
        )
    ) {
        let (budget, control) = ample();
        let count = deck_stack::count(&rules, &order, &budget, &control).unwrap();
        check_completion(&rules, &order, count.winning != BigUint::ZERO);
    }
}

/// Requires every question about `d` to agree with brute force, and gives the first lost order.
fn check_d(rules: &Rules, d: usize) -> Option<Vec<u8>> {
    let (budget, control) = ample();
    let lost = reference::unwinnable(rules, d).unwrap();
    let decision = deck_stack::decide(rules, d, &budget, &control).unwrap();
    assert_eq!(decision.always_wins, lost.is_empty(), "{rules}, {d}");
    assert_eq!(
        decision.counterexample.as_ref(),
        lost.first(),
        "{rules}, {d}"
    );
    let count = deck_stack::count_unwinnable(rules, d, &budget, &control).unwrap();
    assert_eq!(count.unwinnable, lost.len().into(), "{rules}, {d}");
    if count.orders < 3000u32.into() {
        let mut audit = Audit::new(rules, Some(d), &budget).unwrap();
        for witness in deck_stack::witnesses(rules, d, &budget, &control).unwrap() {
            match witness {
                Ok(deck) => assert!(audit.add(&deck).unwrap()),
                Err(Error::Unwinnable(order)) => assert!(lost.contains(&order)),
                Err(error) => panic!("{error}"),
            }
        }
        let report = audit.findings();
        assert_eq!(report.covered, Some(lost.is_empty()), "{rules}, {d}");
        assert_eq!(report.missing.as_ref(), lost.first(), "{rules}, {d}");
    }
    lost.into_iter().next()
}

#[test]
fn the_upstarts_agree() {
    let (budget, control) = ample();
    for (&(ranks, copies), goal) in SHAPES
        .iter()
        .flat_map(|shape| GOALS.map(|goal| (shape, goal)))
    {
        let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
        let lost: Vec<_> = (1..=ranks).filter_map(|d| check_d(&rules, d)).collect();
        let least = lost.len() + 1;
        let found = deck_stack::upstart(&rules, &budget, &control);
        assert_eq!((found.proved, found.bounds), (true, [least; 2]), "{rules}");
        assert_eq!(found.min_d, (least <= ranks).then_some(least), "{rules}");
        assert_eq!(found.counterexample.as_ref(), lost.last(), "{rules}");
    }
}

/// With one start and any ace, a deck of aces and twos loses when play meets only twos. Such
/// decks are easy to count directly, at sizes that need 64-bit, 128-bit and larger tallies.
#[test]
fn large_counts_match_a_formula() {
    let (budget, control) = ample();
    for copies in [10, 40, 80] {
        let rules = Rules::new(2, copies).unwrap().with_goal(GOALS[1]);
        let count = deck_stack::count(&rules.with_starts(1).unwrap(), &[], &budget, &control);
        // The twos must fill every odd position, which one deck does.
        let total = num_integer::binomial(BigUint::from(2 * copies), copies.into());
        assert_eq!(count.unwrap().winning, total - 1u8);
    }
}
