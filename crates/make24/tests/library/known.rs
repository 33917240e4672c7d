//! Known answers, faults seen in other solvers, and the limits.

use std::time::Duration;

use make24::{Control, Deck, Error, Game, Rules, Show, Stop, limits};
use serde_json::{Value, json};

fn known(name: &str) -> Value {
    let all: Value =
        serde_json::from_str(include_str!("../../../../fixtures/make24/known.json")).unwrap();
    all[name].clone()
}

fn solution(rules: &Rules, cards: &[i64]) -> Option<String> {
    let solved = make24::solve(rules, cards, &Control::new()).unwrap();
    solved.solutions.first().map(ToString::to_string)
}

#[test]
fn odds() {
    for case in known("odds").as_array().unwrap() {
        let deck = match case["deck"].as_str().unwrap() {
            "pips" => Deck::pips(),
            "tens" => Deck::tens(),
            "standard" => Deck::standard(),
            _ => Deck::countdown(),
        };
        let rules =
            Rules::default().with_game(serde_json::from_value(case["rules"].clone()).unwrap());
        let [low, high] = [0, 1].map(|i| case["targets"][i].as_i64().unwrap());
        let odds = make24::odds(&rules, &deck, low..=high, &Control::new()).unwrap();
        assert_eq!(case["games"], odds.solvable_games, "{case}");
        for (key, found) in [
            ("deals", odds.targets[0].solvable_deals as u64),
            ("making_all", odds.hands_making_all),
        ] {
            assert!(case[key].is_null() || case[key] == found, "{case}");
        }
    }
}

#[test]
fn the_standard_decks_solutions() {
    let hands = |rules| make24::hands(&rules, &Deck::standard(), Show::Solvable, &Control::new());
    let all = hands(Rules::default()).unwrap();
    let solutions: u64 = all.iter().map(|hand| hand.solutions).sum();
    assert_eq!(known("distinct_solutions")["standard"], solutions);
    let whole = hands(Rules::default().with_whole_steps(true)).unwrap();
    assert_eq!(
        known("only_through_fractions")["standard"],
        all.len() - whole.len()
    );
}

#[test]
fn safe_decks() {
    let safe = make24::safe_deck(&Rules::default(), &Deck::pips(), &Control::new()).unwrap();
    assert_eq!(json!(safe.decks), known("safe_decks")["pips"]);
}

#[test]
fn hands_that_other_solvers_get_wrong() {
    for (cards, simplest) in [
        ([3, 3, 8, 8], "8/(3-8/3)"),
        ([8, 1, 6, 6], "6/(1-6/8)"),
        ([1, 5, 5, 5], "(5-1/5)*5"),
        ([5, 5, 5, 5], "5*5-5/5"),
        ([7, 2, 2, 2], "(2*7-2)*2"),
        ([65536, 65536, 24, 1], "1*65536+24-65536"),
    ] {
        assert_eq!(solution(&Rules::default(), &cards).unwrap(), simplest);
    }
}

#[test]
fn values_past_128_bits_on_the_way() {
    // The nearest value to 0 divides by the product of the other six.
    let cards = [
        999_999_937,
        871_234_567,
        712_345_679,
        533_311_117,
        314_159_269,
        271_828_183,
        1,
    ];
    let solved = make24::solve(&Rules::new(0).unwrap(), &cards, &Control::new()).unwrap();
    let product: num_bigint::BigUint = cards.iter().map(|&card| card as u64).product();
    assert!(product.bits() > 128);
    assert_eq!(solved.closest.unwrap().to_string(), format!("1/{product}"));
}

#[test]
fn nine_cards_and_negative_targets() {
    let rules = Rules::new(-40_320).unwrap();
    let solved = make24::solve(&rules, &[1, 2, 3, 4, 5, 6, 7, 8, 0], &Control::new()).unwrap();
    assert_eq!(solved.solutions[0].value(), Some((-40_320).into()));
    assert_eq!(solved.solutions[0].numbers().count(), 9);
    assert_eq!(
        solution(&rules.with_game(Game::Countdown), &[1, 40_321]),
        None
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let (rules, control) = (Rules::default(), Control::new());
    let solve = |cards: &[i64]| make24::solve(&rules, cards, &control).map(drop);
    assert_eq!(solve(&[]), Err(Error::NoCards));
    assert_eq!(solve(&[limits::CARD]), Ok(()));
    for card in [-1, limits::CARD + 1] {
        assert_eq!(solve(&[card]), Err(Error::CardOutOfRange(card)));
    }
    let too_large = |cards, limit| Err(Error::HandTooLarge { cards, limit });
    assert_eq!(solve(&[1; 10]), too_large(10, 9));
    assert_eq!(
        make24::solve_all(&rules, &[1; 9], &control).map(drop),
        too_large(9, 8)
    );
    assert_eq!(Rules::new(i64::MIN), Err(Error::TargetOutOfRange(i64::MIN)));
    let wide = Deck::new(&Vec::from_iter(1..=1000), 4).unwrap();
    let odds = make24::odds(&rules, &wide, 24..=24, &control);
    assert_eq!(odds, Err(Error::TooManyHands(41_417_124_750)));
    let odds = make24::odds(
        &rules,
        &Deck::pips(),
        -limits::TARGET..=limits::TARGET,
        &control,
    );
    assert_eq!(
        odds,
        Err(Error::TooManyTargets(2 * limits::TARGET as u64 + 1))
    );
}

#[test]
fn stopped_work_gives_no_answer() {
    let (rules, spent) = (
        Rules::default(),
        Control::new().with_time_limit(Duration::ZERO),
    );
    let stopped = Err(Error::Stopped(Stop::TimeLimit));
    assert_eq!(make24::solve(&rules, &[1; 8], &spent).map(drop), stopped);
    assert_eq!(
        make24::odds(&rules, &Deck::pips(), 0..=9, &spent).map(drop),
        stopped
    );
    assert_eq!(
        make24::safe_deck(&rules, &Deck::pips(), &spent).map(drop),
        stopped
    );
}
