//! Solving from part way, following steps, and dealing data sets.

use std::collections::{BTreeMap, BTreeSet};

use make24::StepStatus::{DeadEnd, Illegal, OnTrack};
use make24::{
    Checker, Control, DealOptions, Deck, Error, Game, Level, Row, Rules, Target, Trail, Value,
    reference,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{self, seeded};

fn any_rules() -> impl Strategy<Value = Rules> {
    let signs = prop::sample::select(&["+-*/", "+-*/", "+-*/", "+-", "*", "*/", "+*", "+-*"][..]);
    (support::any_rules(), signs)
        .prop_map(|(rules, signs)| rules.with_operations(signs.parse().unwrap()))
}

fn any_number() -> impl Strategy<Value = Target> {
    let fraction = (-9..10, 1..4).prop_map(|(n, d)| format!("{n}/{d}").parse().unwrap());
    prop_oneof![(-2..3i64).prop_map(Target::from), fraction]
}

fn targets<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<Target> {
    Vec::from_iter(values.into_iter().map(|it| it.to_string().parse().unwrap()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_numbers_are_solved_as_the_reference_does(
        rules in any_rules(),
        numbers in vec(any_number(), 1..=4),
        other in any_number(),
    ) {
        let values = reference::values_of_numbers(&rules, &numbers).unwrap();
        let hits = targets(values.iter().step_by(values.len() / 6 + 1));
        for target in hits.into_iter().chain([other, 0.into()]) {
            let rules = rules.with_target(target).unwrap();
            let solved = make24::solve_numbers(&rules, &numbers, &Control::new()).unwrap();
            prop_assert_eq!(solved.solvable, values.contains(&target.into()), "{}", target);
            for solution in solved.solutions {
                prop_assert_eq!(solution.value(), Some(target.into()));
            }
            if let Some(closest) = solved.closest {
                let (low, high) = (closest.clone().min(target.into()), closest.clone().max(target.into()));
                prop_assert_eq!(Vec::from_iter(values.range(low..=high)), [&closest]);
                prop_assert_eq!(solved.closest_expression.unwrap().value(), Some(closest));
            }
        }
    }

    #[test]
    fn a_step_is_on_track_when_the_reference_reaches_the_target(
        rules in any_rules(),
        cards in vec(0..10i64, 4),
        signs in vec(prop::sample::select(&['+', '-', '*', '/'][..]), 3),
        target in 0..12i64,
    ) {
        let rules = rules.with_target(target).unwrap();
        let ([a, b, c, d], [x, y, z]) = (<[_; 4]>::try_from(&cards[..]).unwrap(), <[_; 3]>::try_from(signs).unwrap());
        let trail = follow(&rules, &cards, &format!("({a}{x}{b}){y}({c}{z}{d})"));
        prop_assert!(!trail.steps.is_empty() && trail.progress < 1.0);
        for (done, step) in (1..).zip(&trail.steps).filter(|(_, step)| step.status != Illegal) {
            let values = reference::values_of_numbers(&rules, &targets(&step.left)).unwrap();
            prop_assert_eq!(step.left.len(), 4 - done);
            prop_assert_eq!(step.status == OnTrack, values.contains(&target.into()));
        }
    }
}

#[test]
fn larger_hands_are_solved_with_a_fraction_as_they_are_without() {
    // Half of each card makes half of every sum and difference.
    let rules = Rules::default().with_operations("+-".parse().unwrap());
    let cards = [1, 4, 9, 25, 49, 121, 170];
    let halves = cards.map(|card| format!("{card}/2").parse().unwrap());
    let solvable = Vec::from_iter((0..40).map(|target| {
        let half = rules
            .with_target(format!("{target}/2").parse::<Target>().unwrap())
            .unwrap();
        let whole = make24::solve(&rules.with_target(target).unwrap(), &cards, &Control::new());
        let solved = make24::solve_numbers(&half, &halves, &Control::new()).unwrap();
        assert_eq!(solved.solvable, whole.unwrap().solvable, "{target}");
        solved.solvable
    }));
    assert!(solvable.contains(&true) && solvable.contains(&false));
}

fn follow(rules: &Rules, cards: &[i64], text: &str) -> Trail {
    Checker::default().steps(rules, cards, text).unwrap()
}

#[test]
fn only_the_first_steps_of_one_chain_make_progress() {
    for (text, statuses, thirds) in [
        ("", &[][..], 0),
        ("11-5=6", &[OnTrack], 1),
        ("11 - 5 = 6 (left: 2 6 8)", &[OnTrack], 1),
        ("11+5=16, 16*8=128", &[OnTrack, DeadEnd], 1),
        ("11*5=55, 8/2=4", &[DeadEnd, DeadEnd], 0),
        ("(11-5)*8+2", &[OnTrack, OnTrack, DeadEnd], 2),
        ("11-5=6*8=48", &[OnTrack, OnTrack], 2),
        ("Step 1: 11-5=6\nStep 2: 8/2=4", &[OnTrack; 2], 2),
        ("11-5=6\n\n8/2=5", &[OnTrack, Illegal], 1),
        ("Try 11*5=55.\n\nOr 11-5=6", &[OnTrack], 1),
        ("11-5=7", &[Illegal], 0),
        ("11-5=6, 11-5=6, 11-5=6", &[OnTrack, Illegal], 1),
        ("11-5=6, 6*1=6, 6*8=48", &[OnTrack, Illegal], 1),
        ("11-5=6, 6=6, 6=6", &[OnTrack], 1),
        ("11-5=6, 8/2=4, 6*4=24", &[OnTrack; 3], 2),
        ("11-5=6, 8/2=4, 6*4=25", &[OnTrack, OnTrack, Illegal], 2),
    ] {
        let trail = follow(&Rules::default(), &[2, 5, 8, 11], text);
        let found = Vec::from_iter(trail.steps.iter().map(|step| step.status));
        assert_eq!(
            (&found[..], trail.progress),
            (statuses, f64::from(thirds) / 3.0),
            "{text}"
        );
    }
}

#[test]
fn spending_spare_cards_is_no_progress() {
    let rules = Rules::new(907).unwrap().with_game(Game::Countdown);
    let cards = [100, 9, 7, 1, 1, 1];
    let padded = follow(&rules, &cards, "1+1=2, 2+1=3");
    assert_eq!((padded.steps[1].status, padded.progress), (OnTrack, 0.0));
    assert_eq!(follow(&rules, &cards, "100*9=900").progress, 0.5);
}

#[test]
fn a_level_is_the_same_band_for_every_size_of_hand() {
    let (rules, control) = (Rules::default(), Control::new());
    for size in 3..=5 {
        let deck = Deck::standard().with_hand_size(size).unwrap();
        for (level, band) in [
            (Level::Easy, -9.0..5.695),
            (Level::Medium, 5.695..6.875),
            (Level::Hard, 6.875..99.0),
        ] {
            let options = DealOptions {
                level: Some(level),
                ..DealOptions::new(3, 1)
            };
            for puzzle in make24::deal(&rules, &deck, &options, &control).unwrap() {
                assert!(band.contains(&puzzle.difficulty));
                assert_eq!(
                    make24::level(&rules, &puzzle.cards, &control),
                    Ok(Some(level))
                );
            }
        }
    }
    assert_eq!(make24::level(&rules, &[1, 1, 1, 1], &control), Ok(None));
}

fn pips(
    hand_sizes: &[usize],
    options: &DealOptions,
    sizes: &[usize],
    unsolvable: f64,
) -> Result<Vec<Vec<Row>>, Error> {
    let decks = Vec::from_iter(
        hand_sizes
            .iter()
            .map(|&size| Deck::pips().with_hand_size(size).unwrap()),
    );
    make24::dataset(
        &Rules::default(),
        &decks,
        options,
        sizes,
        unsolvable,
        &Control::new(),
    )
}

#[test]
fn no_hand_is_in_two_splits_and_no_puzzle_comes_twice() {
    let mut options = DealOptions::new(0, 5).with_targets(1..=40);
    options.excluded.push((vec![3, 2, 1], 999.into()));
    let splits = pips(&[2, 3], &options, &[201, 40, 20], 0.25).unwrap();
    let (mut owners, mut puzzles) = (BTreeMap::new(), BTreeSet::new());
    for (at, (rows, counts)) in splits
        .iter()
        .zip([(201, 50, 100), (40, 10, 20), (20, 5, 10)])
        .enumerate()
    {
        let count = |is: fn(&&Row) -> bool| rows.iter().filter(is).count();
        assert_eq!(
            (
                rows.len(),
                count(|it| it.solved.is_none()),
                count(|it| it.cards.len() == 3)
            ),
            counts
        );
        for row in rows {
            assert_eq!(*owners.entry(&row.cards).or_insert(at), at);
            assert!(puzzles.insert((&row.cards, row.target)) && *row.cards != [1, 2, 3]);
            let values = reference::values(&Rules::default(), &row.cards).unwrap();
            assert_eq!(values.contains(&row.target.into()), row.solved.is_some());
        }
    }
    assert!(owners.len() < puzzles.len());
}

#[test]
fn every_puzzle_can_be_had_and_one_more_is_refused() {
    let options = DealOptions::new(0, 1);
    for (solvable, exist, share) in [(true, 566, 0.0), (false, 149, 1.0)] {
        assert_eq!(
            pips(&[4], &options, &[exist - 9, 9], share).unwrap()[0].len(),
            exist - 9
        );
        let refusal = Error::TooFewRows {
            solvable,
            hand_size: 4,
            wanted: exist + 1,
            exist,
        };
        assert_eq!(pips(&[4], &options, &[exist, 1], share), Err(refusal));
    }
}
