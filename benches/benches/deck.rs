//! The deck solvers on all cores, and against brute force on one. Each asserts its answer.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use deck_stack::{Budget, Control, Goal, Rules, Trick, reference};

const GOALS: [Goal; 2] = [Goal::FinalAce, Goal::AnyAce];

/// An order of the 52-card deck's threes and above that loses under final-ace.
const UNWINNABLE: &str = "3 4 5 4 6 J Q 6 9 5 3 T Q 7 8 6 7 3 J 8 8 T K K 3 6 5 J 9 J 9 8 7 5 7 \
    4 4 Q K K Q T 9 T";
/// The slowest order to complete that a hill climb on running time found, under any-ace.
const SLOW: &str = "A A A A 2 2 2 3 3 4 4 9 5 5 4 5 T 6 6 6 6 7 8 5 3 7 2 7 8 8 8 Q 9 9 9";

fn deck(ranks: usize, copies: usize, goal: Goal) -> Rules {
    Rules::new(ranks, copies).unwrap().with_goal(goal)
}

fn measure(criterion: &mut Criterion, name: &str, work: impl Fn(&Budget, &Control)) {
    let mut group = criterion.benchmark_group("deck");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(100));
    group.measurement_time(Duration::from_millis(500));
    group.bench_function(name, |bencher| {
        bencher.iter(|| work(&Budget::default(), &Control::new()));
    });
}

fn assert_least_d(rules: &Rules, least: usize, budget: &Budget, control: &Control) {
    assert_eq!(
        deck_stack::upstart(rules, budget, control).min_d,
        Some(least)
    );
}

fn upstart(criterion: &mut Criterion) {
    for (ranks, least) in [(8, 4), (9, 4), (10, 5), (11, 5)] {
        for goal in GOALS {
            let name = format!("upstart/{ranks} ranks/{goal}");
            measure(criterion, &name, |budget, control| {
                assert_least_d(&deck(ranks, 2, goal), least, budget, control);
            });
        }
    }
    for (goal, unwinnable) in GOALS.into_iter().zip([755_391u32, 11_554]) {
        let name = format!("upstart --d 3 --count/{goal}");
        measure(criterion, &name, |budget, control| {
            let count = deck_stack::count_unwinnable(&deck(8, 2, goal), 3, budget, control);
            assert_eq!(count.unwrap().unwinnable, unwinnable.into());
        });
    }
}

fn complete(criterion: &mut Criterion) {
    for (name, goal, order, winnable) in [
        ("no order", Goal::FinalAce, "", true),
        ("unwinnable", Goal::FinalAce, UNWINNABLE, false),
        ("slow order", Goal::AnyAce, SLOW, true),
    ] {
        let rules = deck(13, 4, goal);
        let order = rules.parse(order).unwrap();
        let name = format!("complete/52 cards/{name}");
        measure(criterion, &name, |budget, control| {
            let found = deck_stack::complete(&rules, &order, budget, control).unwrap();
            let wins = found
                .deck
                .map(|deck| deck_stack::check(&rules, &deck).unwrap().wins);
            assert_eq!(wins, winnable.then_some(true));
        });
    }
}

fn count(criterion: &mut Criterion) {
    let answers = [1_241_795_016_848u64, 5_471_509_302_687];
    for (goal, winning) in GOALS.into_iter().zip(answers) {
        measure(
            criterion,
            &format!("count/10 ranks/{goal}"),
            |budget, control| {
                let count = deck_stack::count(&deck(10, 2, goal), &[], budget, control);
                assert_eq!(count.unwrap().winning, winning.into());
            },
        );
    }
}

fn kruskal(criterion: &mut Criterion) {
    measure(criterion, "kruskal/a million shuffles", |_, control| {
        let estimate = deck_stack::kruskal(&Trick::new(5).unwrap(), 1_000_000, 0, control);
        assert!((estimate.unwrap().probability - 0.854).abs() < 0.002);
    });
}

/// Runs that are too long to sample ten times, timed once. A filter on names skips them.
fn single_runs() {
    if std::env::args().skip(1).any(|arg| arg != "--bench") {
        return;
    }
    let (budget, control) = (Budget::default(), Control::new());
    for (goal, least) in GOALS.into_iter().zip([4, 3]) {
        let ((), time) = timed(|| assert_least_d(&deck(13, 4, goal), least, &budget, &control));
        println!("deck/upstart/52 cards/{goal}: {time:.2?}");
    }

    let rules = deck(6, 2, Goal::FinalAce);
    benches::pool(1).install(|| {
        let decks = reference::decks(&rules, &[]).unwrap();
        let (expected, plain) = timed(|| decks.filter(|(_, wins)| *wins).count());
        let (count, fast) = timed(|| deck_stack::count(&rules, &[], &budget, &control));
        assert_eq!(count.unwrap().winning, expected.into());
        let ratio = plain.div_duration_f64(fast);
        println!("deck/count/6 ranks, one core: {fast:.2?}, brute force {plain:.2?} ({ratio:.0}x)");
    });
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    upstart(&mut criterion);
    complete(&mut criterion);
    count(&mut criterion);
    kruskal(&mut criterion);
    single_runs();
    criterion.final_summary();
}
