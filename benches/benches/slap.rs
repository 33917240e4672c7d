//! The slap engines beside the plain programs that they must beat. Each asserts its answer.

use std::time::{Duration, Instant};

use benches::pool;
use criterion::{Criterion, SamplingMode};
use slap_search::{Backend, Control, Options, Rules, Shard, Simd};

/// The plain search visits this many times as many sequences at N = 9 as at N = 8.
const PLAIN_9_OVER_8: f64 = 208_428_331_053.0 / 987_327_045.0;
const SQUARE_CARDS: [i64; 4] = [0, 1, 2, 4];
const SQUARE_FREE: u64 = 19_097_777;

/// Every unslapped sequence on 1 to `n`, left to right, on bit masks, with no pruning. It is exact
/// up to N = 8, where sums stay under 256.
fn plain_masks(n: u32) -> u64 {
    /// Bit `d` marks a point `d` behind the last, and a cell `d` ahead of it that would slap.
    fn visit(behind: u128, barred: u128, cards: u32) -> u64 {
        let (mut open, mut visited) = (cards & !barred as u32, 1);
        while open != 0 {
            let card = open.trailing_zeros() % 32;
            open &= open - 1;
            let behind = (behind | 1) << card;
            visited += visit(behind, barred >> card | behind, cards);
        }
        visited
    }
    visit(0, 0, (2 << n) - 2) - 1
}

/// Every sequence with no additive square, by backtracking on prefix sums.
fn plain_squares(cards: &[i64]) -> u64 {
    fn visit(sums: &mut [i64; 128], end: usize, cards: &[i64]) -> u64 {
        let mut visited = 1;
        for card in cards {
            sums[end] = sums[end - 1] + card;
            if (1..end / 2 + 1).all(|h| sums[end] + sums[end - 2 * h] != 2 * sums[end - h]) {
                visited += visit(sums, end + 1, cards);
            }
        }
        visited
    }
    visit(&mut [0; 128], 1, cards) - 1
}

/// Every sequence on 0 to `n - 1` with no adjacent blocks of equal mean, by cross-multiplying.
fn plain_means(n: i32) -> u64 {
    fn visit(sums: &mut [i32; 64], end: usize, n: i32) -> u64 {
        let mut visited = 1;
        for card in 0..n {
            sums[end] = sums[end - 1] + card;
            let slaps = |cut: usize| {
                let (sum, cards) = (sums[end] - sums[cut], (end - cut) as i32);
                (0..cut)
                    .any(|start| (sums[cut] - sums[start]) * cards == sum * (cut - start) as i32)
            };
            if !(1..end).rev().any(slaps) {
                visited += visit(sums, end + 1, n);
            }
        }
        visited
    }
    visit(&mut [0; 64], 1, n) - 1
}

/// Every word of three letters, up to `longest`, with no `K` blocks of `SHORTEST` or more that are
/// rearrangements of each other. Each letter is counted in a byte of the sums.
fn plain_abelian<const K: usize, const SHORTEST: usize>(
    sums: &mut [u32; 64],
    end: usize,
    longest: usize,
) -> u64 {
    let mut visited = 0;
    for letter in [1, 1 << 8, 1 << 16] {
        sums[end] = sums[end - 1] + letter;
        let block = |i: usize, h: usize| sums[end - i * h] - sums[end - (i + 1) * h];
        if !(SHORTEST..end / K + 1).any(|h| (1..K).all(|i| block(i, h) == block(0, h))) {
            visited += 1;
            if end < longest {
                visited += plain_abelian::<K, SHORTEST>(sums, end + 1, longest);
            }
        }
    }
    visited
}

fn on(simd: Simd) -> Options {
    Options::new().with_backend(Backend::Cpu(Some(simd)))
}

fn search(rules: &Rules, options: &Options, longest: usize) -> u64 {
    let found = slap_search::search(rules, options, &Control::new()).unwrap();
    assert_eq!((found.longest, found.proved), (longest, true));
    found.work.nodes
}

fn count(rules: &Rules, options: &Options) -> u64 {
    slap_search::count(rules, options, &Control::new())
        .unwrap()
        .counts
        .iter()
        .sum()
}

fn plain(n: usize) -> Rules {
    Rules::up_to(n).unwrap()
}

fn squares() -> Rules {
    Rules::new(SQUARE_CARDS).unwrap().with_equal_length(true)
}

/// The quick cases, with criterion's statistics, on one thread.
fn statistics(criterion: &mut Criterion) {
    let one = pool(1);
    let mut group = criterion.benchmark_group("slap");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(2));
    let mut measure = |name: &str, work: &(dyn Fn() + Sync)| {
        group.bench_function(name, |bencher| bencher.iter(|| one.install(work)));
    };
    measure("plain masks/7", &|| {
        assert_eq!(plain_masks(std::hint::black_box(7)), 9_699_463)
    });
    measure("count/7", &|| {
        assert_eq!(count(&plain(7), &Options::new()), 9_699_463)
    });
    for simd in Simd::available() {
        measure(&format!("search/8/{simd}"), &|| {
            assert!(search(&plain(8), &on(simd), 35) > 0)
        });
    }
    measure("plain squares", &|| {
        assert_eq!(plain_squares(&SQUARE_CARDS), SQUARE_FREE)
    });
    measure("count/squares", &|| {
        assert_eq!(count(&squares(), &Options::new()), SQUARE_FREE)
    });
}

/// The best of some runs of `work`, in seconds, and the nodes that it visited.
fn time(threads: usize, runs: usize, work: impl Fn() -> u64 + Sync) -> (f64, u64) {
    let (pool, mut best) = (pool(threads), (f64::INFINITY, 0));
    for _ in 0..runs {
        let started = Instant::now();
        let nodes = pool.install(&work);
        best = (best.0.min(started.elapsed().as_secs_f64()), nodes);
    }
    best
}

fn report(name: &str, (seconds, nodes): (f64, u64), baseline: f64) -> f64 {
    println!(
        "{name:34} {seconds:7.3} s {nodes:>11} nodes {:7.2}x",
        baseline / seconds
    );
    seconds
}

/// Equal means and abelian powers, each beside its plain backtracker.
fn rules() {
    let means = Rules::new(0..8).unwrap().with_equal_mean(true).unwrap();
    let baseline = time(1, 1, || plain_means(std::hint::black_box(8)));
    assert_eq!(baseline.1, 23_699_852);
    report("plain means, n = 8", baseline, baseline.0);
    let found = time(1, 3, || search(&means, &Options::new(), 31));
    report("search, means, n = 8", found, baseline.0);

    type Plain = fn(&mut [u32; 64], usize, usize) -> u64;
    for (name, blocks, min_block, longest, plain) in [
        ("abelian cubes", 3, 1, 20, plain_abelian::<3, 1> as Plain),
        ("Mäkelä's words", 2, 2, 28, plain_abelian::<2, 2>),
    ] {
        let rules = Rules::up_to(3).unwrap().with_abelian(true).unwrap();
        let rules = rules
            .with_blocks(blocks)
            .unwrap()
            .with_min_block(min_block)
            .unwrap();
        let baseline = time(1, 1, || plain(&mut [0; 64], 1, longest));
        let counted = time(1, 3, || {
            count(&rules, &Options::new().with_max_length(longest))
        });
        assert_eq!(counted.1, baseline.1);
        report(&format!("plain {name}"), baseline, baseline.0);
        report(&format!("count, {name}"), counted, baseline.0);
    }
}

/// The headline ratios, whose baselines are too slow for ten samples.
fn ratios() {
    let masks = time(1, 1, || plain_masks(std::hint::black_box(8)));
    let backtracker = time(1, 3, || plain_squares(&SQUARE_CARDS));
    assert_eq!((masks.1, backtracker.1), (987_327_045, SQUARE_FREE));
    report("plain masks, N = 8", masks, masks.0);
    report("plain backtracker, squares", backtracker, backtracker.0);
    for simd in Simd::available()
        .into_iter()
        .filter(|&simd| simd != Simd::Portable)
    {
        let options = on(simd);
        report(
            &format!("{simd}: search, N = 8"),
            time(1, 3, || search(&plain(8), &options, 35)),
            masks.0,
        );
        let nine = || search(&plain(9), &options, 47);
        let one = report(
            &format!("{simd}: search, N = 9"),
            time(1, 1, nine),
            masks.0 * PLAIN_9_OVER_8,
        );
        report(
            &format!("{simd}: the same, two threads"),
            time(2, 1, nine),
            one,
        );
        let counted = time(1, 1, || count(&plain(8), &options));
        let squares = time(1, 3, || count(&squares(), &options));
        assert_eq!((counted.1, squares.1), (masks.1, SQUARE_FREE));
        report(&format!("{simd}: count, N = 8"), counted, masks.0);
        report(&format!("{simd}: count, squares"), squares, backtracker.0);
    }
}

/// How even 64 shards of N = 9 are.
fn shards() {
    let nodes = |index| {
        let options = Options::new().with_shard(Shard::new(index, 64).unwrap());
        slap_search::search(&plain(9), &options, &Control::new())
            .unwrap()
            .work
            .nodes as f64
    };
    let sizes: Vec<f64> = (1..=64).map(nodes).collect();
    let (largest, mean) = (
        sizes.iter().copied().fold(0.0, f64::max),
        sizes.iter().sum::<f64>() / 64.0,
    );
    println!(
        "the largest of 64 shards at N = 9 has {:.2}x the mean of {mean:.0} nodes",
        largest / mean
    );
}

/// `ratios`, `rules` and `shards` run when they are named, or when nothing is.
fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let named = |name: &str| words == ["--bench"] || words.iter().any(|word| word == name);
    if named("ratios") {
        ratios();
    }
    if named("rules") {
        rules();
    }
    if named("shards") {
        shards();
    }
    let mut criterion = Criterion::default().configure_from_args();
    statistics(&mut criterion);
    criterion.final_summary();
}
