//! The make24 solvers on one core.
//!
//! If `INRUST` names the program of the `inrust` crate, it is measured beside them.

use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use make24::{Control, DealOptions, Deck, Game, Rules};

/// Measures `work` on one thread, and then inrust with `rival` as its arguments.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    rival: Option<&str>,
    work: impl Fn(&Control) + Sync,
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    let pool = benches::pool(1);
    group.bench_function("make24", |b| {
        b.iter(|| pool.install(|| work(&Control::new())))
    });
    if let (Some(args), Some(program)) = (rival, std::env::var_os("INRUST")) {
        let mut inrust = Command::new(program);
        inrust
            .args(args.split(' '))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        group.bench_function("inrust", |b| {
            b.iter(|| assert!(inrust.status().unwrap().success()))
        });
    }
}

fn solvers(criterion: &mut Criterion) {
    let classic = Rules::default();
    measure(criterion, "odds-standard-0..100", Some("-G 0"), |control| {
        let odds = make24::odds(&classic, &Deck::standard(), 0..=100, control).unwrap();
        assert_eq!(odds.targets[24].solvable_hands, 1362);
    });
    measure(
        criterion,
        "all-of-1..7",
        Some("-G 24 1 2 3 4 5 6 7"),
        |control| {
            let solved = make24::solve_all(&classic, &[1, 2, 3, 4, 5, 6, 7], control).unwrap();
            // inrust prints its solutions, so these are written out too.
            let lines = Vec::from_iter(solved.solutions.iter().map(ToString::to_string));
            assert_eq!(std::hint::black_box(lines).len(), 13_420);
        },
    );
    measure(criterion, "deal-20000-from-1..100", None, |control| {
        let deck = Deck::new(&Vec::from_iter(1..=100).repeat(4), 4).unwrap();
        let options = DealOptions::new(20_000, 1).with_targets(10..=100);
        let puzzles = make24::deal(
            &classic,
            &deck,
            &DealOptions {
                unique: true,
                ..options
            },
            control,
        );
        assert_eq!(puzzles.unwrap().len(), 20_000);
    });
    measure(criterion, "countdown-census", None, |control| {
        let rules = classic.with_game(Game::Countdown);
        let odds = make24::odds(&rules, &Deck::countdown(), 101..=999, control).unwrap();
        assert_eq!(odds.solvable_games, 10_858_746);
    });
    measure(criterion, "safe-deck-standard", None, |control| {
        let safe = make24::safe_deck(&classic, &Deck::standard(), control).unwrap();
        assert_eq!((safe.size, safe.proved), (15, true));
    });
    measure(criterion, "unsolvable-8-cards", None, |control| {
        let rules = Rules::new(29_999).unwrap();
        let solved = make24::solve(&rules, &[1, 2, 3, 4, 5, 6, 7, 8], control).unwrap();
        assert!(!solved.solvable);
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    solvers(&mut criterion);
    criterion.final_summary();
}
