//! The fast solvers against the plain ones.

use make24::{Control, Deck, Expr, Game, Rules, Show, Value, reference};
use num_rational::BigRational;
use num_traits::Signed;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{self, any_card, seeded};

fn exact(value: &Value) -> BigRational {
    value.to_string().parse().unwrap()
}

#[track_caller]
fn assert_makes(rules: &Rules, cards: &[i64], expr: &Expr, value: &Value) {
    assert_eq!(expr.value().as_ref(), Some(value), "{expr}");
    let mut left = cards.to_vec();
    for number in expr.numbers() {
        let place = left.iter().position(|&card| card as u64 == number);
        left.swap_remove(place.unwrap());
    }
    let countdown = rules.game() == Game::Countdown;
    assert!(countdown || left.is_empty(), "{expr}");
    for step in expr.steps().unwrap() {
        assert!(rules.operations().contains(step.op), "{expr}");
        let whole = step.result.is_whole() && !step.result.is_negative();
        assert!(whole || !rules.whole_steps(), "{expr}");
        assert!(!countdown || step.result != 0.into(), "{expr}");
    }
}

fn compare_hand(rules: Rules, cards: &[i64], targets: Vec<i64>) {
    let control = Control::new();
    let values = reference::values(&rules, cards).unwrap();
    let exact_values: Vec<_> = values.iter().map(|value| (exact(value), value)).collect();
    let hits = values
        .iter()
        .step_by(values.len() / 8 + 1)
        .map(Value::to_string);
    let near = targets
        .iter()
        .flat_map(|target| [target.to_string(), format!("{target}/7")]);
    let targets = near
        .chain(hits)
        .filter_map(|text| text.parse::<make24::Target>().ok());
    for rules in targets.filter_map(|t| rules.with_target(t).ok()) {
        let target = Value::from(rules.target());
        let one = make24::solve(&rules, cards, &control).unwrap();
        let all = make24::solve_all(&rules, cards, &control).unwrap();
        assert_eq!(one.solvable, values.contains(&target), "{rules:?}");
        assert_eq!(one.solutions.first(), all.solutions.first(), "{rules:?}");
        for solution in &all.solutions {
            assert_makes(&rules, cards, solution, &target);
        }
        if !one.solvable {
            let goal = exact(&target);
            let miss = |x: &BigRational| ((x - &goal).abs(), x.abs(), x.is_negative());
            let nearest = exact_values.iter().min_by_key(|(x, _)| miss(x)).unwrap().1;
            assert_eq!(one.closest.as_ref(), Some(nearest), "{rules:?}");
            assert_makes(&rules, cards, &one.closest_expression.unwrap(), nearest);
        }
    }
}

fn any_deck(most: usize) -> impl Strategy<Value = Deck> {
    (vec(any_card(), 4..=most), 1..=4usize).prop_map(|(cards, k)| Deck::new(&cards, k).unwrap())
}

/// Any rules, half of the time with some operations left out.
fn any_rules() -> impl Strategy<Value = Rules> {
    let some = prop::sample::select(vec!["+", "*", "+-", "*/", "+*", "+-*", "+*/"]);
    (support::any_rules(), prop_oneof![Just("+-*/"), some])
        .prop_map(|(rules, signs)| rules.with_operations(signs.parse().unwrap()))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_hands(rules in any_rules(), cards in vec(any_card(), 1..=4), targets in vec(-60..200i64, 3)) {
        compare_hand(rules, &cards, [targets, vec![0]].concat());
    }
}

proptest! {
    #![proptest_config(seeded(14))]

    #[test]
    fn hands_of_five(rules in any_rules(), cards in vec(any_card(), 5), targets in vec(-900..3000i64, 2)) {
        compare_hand(rules, &cards, targets);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn odds_and_hands(rules in any_rules(), deck in any_deck(6), low in -30..30i64) {
        let (control, rules) = (Control::new(), rules.with_target(low + 6).unwrap());
        let deals = reference::deals(&deck);
        let values: Vec<_> = deals.keys().map(|hand| reference::values(&rules, hand).unwrap()).collect();
        for odds in make24::odds(&rules, &deck, low..=low + 40, &control).unwrap().targets {
            let hits = deals.values().zip(&values).filter(|(_, made)| made.contains(&odds.target.into()));
            let hits: Vec<u128> = hits.map(|(&ways, _)| ways).collect();
            prop_assert_eq!(odds.solvable_hands, hits.len() as u64, "{}", odds.target);
            prop_assert_eq!(odds.solvable_deals, hits.iter().sum::<u128>());
            prop_assert_eq!((odds.hands, odds.deals), (deals.len() as u64, deals.values().sum()));
        }
        let hands = make24::hands(&rules, &deck, Show::All, &control).unwrap();
        prop_assert!(hands.iter().map(|hand| &hand.cards).eq(deals.keys()));
        for (hand, made) in hands.iter().zip(&values) {
            prop_assert_eq!(hand.solvable, made.contains(&rules.target().into()));
            prop_assert_eq!(hand.solvable, hand.solutions > 0);
        }
    }

    #[test]
    fn safe_decks(rules in any_rules(), cards in vec(0..7i64, 4..=11), k in 1..=3usize, target in -2..9i64) {
        let (rules, deck) = (rules.with_target(target).unwrap(), Deck::new(&cards, k).unwrap());
        let found = make24::safe_deck(&rules, &deck, &Control::new()).unwrap();
        prop_assert!(found.proved);
        prop_assert_eq!(found.decks, reference::safe_deck(&rules, &deck).unwrap());
    }
}

/// Hands too large for the plain solver: shared tables and the search within a hand are separate
/// code, so they check each other.
#[test]
fn the_census_agrees_with_solve_on_six_cards() {
    let (control, classic) = (Control::new(), Rules::default());
    let countdown = classic.with_game(Game::Countdown);
    for rules in [classic, classic.with_whole_steps(true), countdown] {
        for cards in [[1, 1, 2, 3, 7, 10], [0, 2, 2, 9, 25, 75]] {
            let deck = Deck::new(&cards, 6).unwrap();
            for odds in make24::odds(&rules, &deck, 690..=740, &control)
                .unwrap()
                .targets
            {
                let rules = rules.with_target(odds.target).unwrap();
                let solved = make24::solve(&rules, &cards, &control).unwrap();
                assert_eq!(solved.solvable, odds.solvable_hands == 1, "{rules:?}");
            }
        }
    }
}
