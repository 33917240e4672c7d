//! Playing by hand agrees with the solvers.

#![cfg(feature = "full")]

use cardsharp_report::play::{self, Hint, Round};
use make24::{Control, DealOptions, Deck, Game, Op, Reason, Rules};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn games() -> [Rules; 3] {
    let classic = Rules::default();
    let countdown = classic.with_game(Game::Countdown);
    [classic, classic.with_whole_steps(true), countdown]
}

fn round(rules: &Rules, cards: &[i64], moves: &str) -> Round {
    play::round(rules, cards, moves).unwrap()
}

fn hint(rules: &Rules, cards: &[i64], moves: &str) -> Hint {
    let moves = round(rules, cards, moves).moves;
    play::hint(rules, cards, &moves, &Control::new()).unwrap()
}

/// Each way of playing one more move.
fn continuations(rules: &Rules, cards: &[i64], moves: &str) -> Vec<String> {
    let pairs = (1..=cards.len()).flat_map(|from| (1..=cards.len()).map(move |onto| (from, onto)));
    let all = pairs.flat_map(|(from, onto)| {
        ['p', 'm', 'x', 'd'].map(|letter| format!("{moves}.{from}{letter}{onto}"))
    });
    all.filter(|moves| round(rules, cards, moves).refused.is_none())
        .collect()
}

/// The plain reference: tries every sequence of moves.
fn can_win(rules: &Rules, cards: &[i64], moves: &str) -> bool {
    match round(rules, cards, moves).verdict {
        Some(verdict) => verdict.correct,
        None => (continuations(rules, cards, moves).iter()).any(|on| can_win(rules, cards, on)),
    }
}

fn follow_hints(rules: &Rules, cards: &[i64], mut moves: String) -> Round {
    while let Hint::Step { step, from, onto } = hint(rules, cards, &moves) {
        let letter = match step.op {
            Op::Add => 'p',
            Op::Subtract => 'm',
            Op::Multiply => 'x',
            _ => 'd',
        };
        moves += &format!(".{}{letter}{}", from + 1, onto + 1);
        assert_eq!(round(rules, cards, &moves).steps.last(), Some(&step));
    }
    round(rules, cards, &moves)
}

#[test]
fn moves_are_exact() {
    let played = round(&Rules::default(), &[3, 3, 8, 8], "3d1.2m1.4d1");
    let results = Vec::from_iter(played.steps.iter().map(|step| step.result.to_string()));
    assert_eq!(results, ["8/3", "1/3", "24"]);
    assert_eq!(played.verdict.unwrap().extracted, "8/(3-8/3)");
    let wrong = round(&Rules::default(), &[1, 2, 3, 4], "1p2.2p3.3p4");
    assert_eq!(wrong.verdict.unwrap().reason, Reason::WrongValue);
}

#[test]
fn a_refused_move_keeps_those_before_it() {
    let [classic, whole, countdown] = games();
    let sums = classic.with_operations("+-".parse().unwrap());
    for (rules, moves, why) in [
        (sums, "1p2.2x3", "4 × 5 uses an operation"),
        (classic, "1m2.3d2", "5 ÷ 0 divides by zero"),
        (whole, "1p2.3d2", "5 ÷ 4 is a fraction"),
        (whole, "1p2.2m3", "4 − 5 is below zero"),
        (countdown, "1p2.2m4", "4 − 4 is zero"),
        (classic, "1p2.1p3", "the move `1p3` does not join"),
        (classic, "1p2.3p3", "the move `3p3` does not join"),
        (classic, "1p2.3p9.3p4", "the move `3p9` does not join"),
        (classic, "1p2.0p1", "`0p1` is not a move"),
    ] {
        let played = round(&rules, &[2, 2, 5, 4], moves);
        assert_eq!(played.moves.len(), 1, "{moves}");
        assert!(played.refused.unwrap().starts_with(why), "{moves}");
    }
}

#[test]
fn hints_agree_with_trying_every_move() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut won, mut lost) = (0, 0);
    let sums = Rules::default().with_operations("+-".parse().unwrap());
    for rules in games().into_iter().chain([sums]).cycle().take(160) {
        let rules = rules.with_target(random.random_range(-4..20)).unwrap();
        let cards = [(); 4].map(|()| random.random_range(1..=9));
        let mut choices = continuations(&rules, &cards, "");
        let moves = choices.swap_remove(random.random_range(0..choices.len()));
        if can_win(&rules, &cards, &moves) {
            won += 1;
            let verdict = follow_hints(&rules, &cards, moves).verdict;
            assert!(verdict.unwrap().correct, "{cards:?} under {rules}");
        } else {
            lost += 1;
            let solved = make24::solve(&rules, &cards, &Control::new()).unwrap();
            let expected = match solved.solvable {
                true => Hint::Undo { moves: 1 },
                false => Hint::Unsolvable,
            };
            assert_eq!(hint(&rules, &cards, &moves), expected, "{cards:?} {moves}");
        }
    }
    assert!(won > 30 && lost > 30, "{won} won and {lost} lost");
}

#[test]
fn hints_alone_win_dealt_puzzles() {
    let [classic, whole, countdown] = games();
    let (options, control) = (DealOptions::new(20, 1), Control::new());
    for (rules, deck, targets) in [
        (classic, Deck::standard(), 24..=24),
        (whole, Deck::pips(), 24..=24),
        (countdown, Deck::countdown(), 101..=999),
    ] {
        let options = options.clone().with_targets(targets);
        for puzzle in make24::deal(&rules, &deck, &options, &control).unwrap() {
            let rules = rules.with_target(puzzle.target).unwrap();
            let verdict = follow_hints(&rules, &puzzle.cards, String::new()).verdict;
            assert!(verdict.unwrap().correct, "{puzzle:?}");
        }
    }
}

#[test]
fn countdown_gives_points_for_being_near() {
    let [classic, _, countdown] = games();
    let cards = [75, 6, 3, 2];
    for (rules, target, moves, typed, away, points) in [
        (countdown, 450, "1x2", "", Some(0), 10),
        (countdown, 455, "1x2", "", Some(5), 7),
        (countdown, 456, "1x2", "", Some(6), 5),
        (countdown, 461, "1x2", "", Some(11), 0),
        // A number that was passed on the way still counts.
        (countdown, 451, "1x2.2x3", "", Some(1), 7),
        (countdown, 455, "", "75*6+3", Some(2), 7),
        (countdown, 455, "", "75*6+4", Some(380), 0),
        (classic, 455, "", "75*6+3+2", None, 10),
        (classic, 456, "1x2.2p3.3p4", "", None, 0),
    ] {
        let rules = rules.with_target(target).unwrap();
        let typed = make24::check(&rules, &cards, typed).unwrap();
        let score = play::score(&rules, &round(&rules, &cards, moves), Some(&typed));
        assert_eq!((score.away, score.points), (away, points), "{target}");
        assert_eq!(score.won, points == 10);
    }
}

#[test]
fn a_player_chooses_how_many_tiles_are_large() {
    for large in 0..=4 {
        let tiles = play::tiles(large, 1);
        let drawn = tiles.iter().filter(|&&tile| tile > 10).count();
        assert_eq!((tiles.len(), drawn), (6, large));
    }
}

#[test]
fn a_pile_names_its_barred_cards_and_its_blocks() {
    let rules = slap_search::Rules::up_to(4).unwrap();
    let open = play::pile(&rules, &[3, 2, 3, 4], true).unwrap();
    let barred = Vec::from_iter(open.next.iter().map(|next| next.barred));
    assert_eq!(
        (open.unslapped, barred),
        (4, vec![true, false, false, true])
    );

    let slapped = play::pile(&rules, &[3, 2, 3, 4, 1, 2], false).unwrap();
    let blocks = slapped.blocks.iter().map(|it| (it.start, it.end, &*it.sum));
    assert_eq!(Vec::from_iter(blocks), [(1, 3, "5"), (3, 5, "5")]);
    assert_eq!((slapped.unslapped, slapped.next.len()), (4, 0));
}

#[test]
fn a_shuffle_holds_the_high_cards() {
    let rules = deck_stack::Rules::default();
    let mut cards = play::shuffled(&rules, 6, 1).unwrap();
    assert_ne!(cards, play::shuffled(&rules, 6, 2).unwrap());
    cards.sort_unstable();
    assert_eq!(cards, [6, 6, 7, 7, 8, 8]);
    assert!(play::shuffled(&rules, 9, 1).is_err());
}

#[test]
fn performances_work_as_often_as_the_simulation_says() {
    for faces in [5, 10] {
        let trick = deck_stack::Trick::new(faces).unwrap();
        let paths = (0..2000).flat_map(|seed| play::perform(&trick, seed).paths);
        let share = paths.filter(|path| path.works).count() as f64 / 20_000.0;
        let estimate = deck_stack::kruskal(&trick, 50_000, 0, &Control::new()).unwrap();
        assert!((share - estimate.probability).abs() < 0.02, "{share}");
    }
}
