//! Dealing puzzles and rating them.

use make24::{Control, DealOptions, Deck, Error, Game, Level, Puzzle, Rules};

fn deal(rules: &Rules, deck: &Deck, options: DealOptions) -> Result<Vec<Puzzle>, Error> {
    make24::deal(rules, deck, &options, &Control::new())
}

fn pips(options: DealOptions) -> Result<Vec<Puzzle>, Error> {
    deal(&Rules::default(), &Deck::pips(), options)
}

#[test]
fn every_puzzle_comes_with_an_answer_that_checks() {
    let classic = Rules::default();
    for (rules, deck, targets) in [
        (classic, Deck::standard(), -50..=50),
        (
            classic.with_whole_steps(true),
            Deck::pips(),
            -1_000_000_000..=30,
        ),
        (
            classic.with_game(Game::Countdown),
            Deck::countdown(),
            101..=999,
        ),
    ] {
        for puzzle in deal(
            &rules,
            &deck,
            DealOptions::new(60, 1).with_targets(targets.clone()),
        )
        .unwrap()
        {
            let rules = rules.with_target(puzzle.target).unwrap();
            let verdict = make24::check(&rules, &puzzle.cards, &puzzle.solution.to_string());
            assert!(
                verdict.unwrap().correct && targets.contains(&puzzle.target),
                "{puzzle:?}"
            );
            let rated = make24::difficulty(&rules, &puzzle.cards, &Control::new());
            assert_eq!(rated, Ok(Some(puzzle.difficulty)));
        }
    }
}

#[test]
fn a_seed_fixes_the_puzzles_for_any_count_and_threads() {
    let on = |threads, count| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            pips(DealOptions {
                unique: true,
                ..DealOptions::new(count, 7)
            })
            .unwrap()
        })
    };
    let all = on(1, 566);
    assert_eq!(on(3, 565), all[..565]);
    assert_eq!(on(2, 10), all[..10]);
    let hands = std::collections::BTreeSet::from_iter(all.iter().map(|puzzle| &puzzle.cards));
    assert_eq!(hands.len(), 566);
}

#[test]
fn rare_puzzles_are_found_and_missing_ones_reported() {
    let rare = pips(DealOptions::new(3, 0).with_targets(10_000..=10_000)).unwrap();
    assert!(rare.iter().all(|puzzle| puzzle.cards == [10; 4]));
    assert_eq!(
        pips(DealOptions {
            unique: true,
            ..DealOptions::new(567, 0)
        }),
        Err(Error::TooFewPuzzles(566))
    );
    for target in [9_999, 1_000_000] {
        let none = pips(DealOptions::new(1, 0).with_targets(target..=target));
        assert_eq!(none, Err(Error::TooFewPuzzles(0)));
    }
    assert_eq!(
        pips(DealOptions::new(usize::MAX, 0)),
        Err(Error::TooManyPuzzles(usize::MAX))
    );
}

#[test]
fn excluding_a_seeds_first_puzzles_deals_its_next_ones() {
    // These hands are too many to list, and the first puzzles take more draws than a dealer will miss.
    let deck = Deck::new(&Vec::from_iter(1..=1000), 4).unwrap();
    let options = |count| DealOptions::new(count, 1).with_targets(1..=999);
    let deal = |options| make24::deal(&Rules::default(), &deck, &options, &Control::new()).unwrap();
    let all = deal(options(1002));
    let first = all[..1000]
        .iter()
        .map(|it| (it.cards.clone(), it.target.into()));
    let excluded = first.collect();
    assert_eq!(
        deal(DealOptions {
            excluded,
            ..options(2)
        }),
        all[1000..]
    );
}

#[test]
fn levels_do_not_overlap() {
    let levels = [Level::Easy, Level::Medium, Level::Hard];
    let options = |level| DealOptions {
        level: Some(level),
        ..DealOptions::new(50, 3)
    };
    let dealt = levels.map(|level| pips(options(level)).unwrap());
    for pair in dealt.windows(2) {
        assert!(
            pair[0]
                .iter()
                .all(|a| pair[1].iter().all(|b| a.difficulty < b.difficulty))
        );
    }
}

#[test]
fn a_fraction_is_harder_than_a_plain_product() {
    let rate =
        |cards: [i64; 4]| make24::difficulty(&Rules::default(), &cards, &Control::new()).unwrap();
    assert!(rate([1, 1, 4, 6]) < rate([2, 3, 5, 7]) && rate([1, 2, 3, 4]) < rate([3, 3, 8, 8]));
    assert_eq!(rate([8, 3, 8, 3]), rate([3, 3, 8, 8]));
    assert_eq!(rate([1, 1, 1, 1]), None);
}
