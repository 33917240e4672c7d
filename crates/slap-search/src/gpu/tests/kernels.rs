//! The real kernels against the CPU's.

use card_core::Control;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{device, space};
use crate::chain::Chain;
use crate::engine::tests::{random_units, run_to_end};
use crate::engine::{self, Ending, Engine, Planter, Slice};
use crate::gpu::Device;
use crate::gpu::search::kernel;
use crate::steps::Steps;
use crate::tally::{Keep, Tally};
use crate::testing::longest_known;
use crate::units::{Family, Scheme, Space, Unit, Walk};
use crate::{Backend, Options, Rules, Simd};

fn longest(n: usize) -> Vec<u8> {
    longest_known(n).remove(0)
}

fn second_opinion(n: usize, bound: usize) -> Space {
    space(n, |_| thinned(n, bound).scheme.second_opinion(bound))
}

fn thinned(n: usize, bound: usize) -> Space {
    space(n, |steps| Scheme::thinned(steps, bound).unwrap())
}

/// The CPU engine whose tree the GPU walks in a family.
fn twin<'a>(space: &'a Space, family: Family, start: &Tally) -> Box<dyn Engine + 'a> {
    match family {
        Family::Main => engine::choose(space, start, Simd::fastest()),
        Family::Dense => engine::plain(space, start, Simd::fastest()),
    }
}

/// Requires the CPU's sequences and nodes from units of one family, and says how many sequences.
fn compare(gpu: &mut dyn Engine, space: &Space, units: &[Unit], bar: usize) -> usize {
    let (family, start) = (units[0].family, Tally::new(Keep::Every, bar));
    let expected = run_to_end(&mut *twin(space, family, &start), units, start.fresh());
    let found = run_to_end(gpu, units, start);
    let case = format!("{}, {}, {family:?}, bar {bar}", space.rules, space.scheme);
    assert!(found.sequences == expected.sequences, "{case}");
    assert_eq!(found.nodes, expected.nodes, "{case}");
    found.sequences.len()
}

/// An even sample of `count` units from the deepest level of a family at which they have so many
/// `nodes` in all, and the number of units that each stands for.
fn sample(space: &Space, family: Family, bar: usize, count: usize, nodes: u64) -> (Vec<Unit>, f64) {
    let (mut random, mut line) = (ChaCha8Rng::seed_from_u64(0), Chain::new(&space.rules));
    let mut levels = vec![(vec![Unit::root(family)], 1.0)];
    for level in 0..bar / 2 {
        let (parents, times) = &levels[level];
        let parents = parents.iter().filter(|unit| !space.is_leaf(unit));
        let mut units = Vec::from_iter(parents.flat_map(|unit| space.split(unit, &mut line)));
        let times = times * (units.len() as f64 / count as f64).max(1.0);
        units.shuffle(&mut random);
        units.truncate(count);
        levels.push((units, times));
    }
    let start = Tally::new(Keep::Every, bar);
    let mut cpu = twin(space, family, &start);
    let mut is_large = |units: &[Unit]| run_to_end(&mut *cpu, units, start.fresh()).nodes >= nodes;
    (levels.into_iter().rfind(|level| is_large(&level.0))).unwrap()
}

#[test]
fn the_gpu_gives_the_cpus_sequences_up_to_seven() {
    for n in 1..=7 {
        let run = |backend| {
            let options = Options::new().with_backend(backend);
            let found =
                crate::search(&Rules::up_to(n).unwrap(), &options, &Control::new()).unwrap();
            (found.proved, found.longest, found.count, found.sequences)
        };
        assert_eq!(run(Backend::Gpu(None)), run(Backend::Cpu(None)));
    }
}

#[test]
fn every_kernel_walks_the_same_tree_as_the_cpus() {
    let dense = |steps: &Steps| match Scheme::thinned(steps, 18) {
        Some(Scheme::Thinned { anchor, .. }) => Scheme::Thinned {
            anchor,
            span: 70,
            walk: Walk::new(18, 70, 66),
        },
        _ => panic!("18 cards can be thinned"),
    };
    let spaces = [
        (space(6, dense), 18),
        (thinned(7, 28), 28),
        (second_opinion(7, 28), 28),
        (space(7, |steps| Scheme::quickest(steps, 28, 28)), 28),
    ];
    let (device, control) = (device(), Control::new());
    for (space, bound) in spaces {
        let mut gpu = device.engine(&space, bound, &control).unwrap();
        let in_family = |&family| {
            let mut units = random_units(&space, 200, 0);
            units.retain(|unit| unit.family == family);
            compare(&mut *gpu, &space, &units, bound)
        };
        let found: usize = space.scheme.families().iter().map(in_family).sum();
        assert!(found > 100, "{}", space.scheme);
    }
}

/// Searches a unit of some thousands of nodes that holds `cards`. The finisher is kept to that one
/// sequence, since its own search from a large skeleton is long.
fn plant(gpu: &mut dyn Engine, space: &Space, cards: &[u8]) {
    let mut slice = Slice::endless();
    let both_ways = [cards.to_vec(), cards.iter().rev().copied().collect()];
    let steps = space.steps.as_ref().unwrap();
    slice.sought = both_ways.iter().map(|cards| steps.points(cards)).collect();
    let start = Tally::new(Keep::Every, cards.len());
    let run = |engine: &mut dyn Engine, unit: &Unit| {
        let mut tally = start.fresh();
        let ending = engine.run(std::slice::from_ref(unit), &mut tally, &slice);
        assert_eq!(ending.unwrap(), Ending::FINISHED);
        (tally.nodes, tally.sequences)
    };
    let mut unit = space.owner(cards).unwrap();
    let mut cpu = twin(space, unit.family, &start);
    let shader = kernel(space, unit.family, cards.len()).unwrap().shader();
    // The whole path comes first: it may run off the board.
    for least in [0, 10_000] {
        while run(&mut *cpu, &unit).0 < least {
            unit.path.pop();
        }
        let ((nodes, found), (cpu_nodes, expected)) = (run(gpu, &unit), run(&mut *cpu, &unit));
        let case = format!("{}, {unit:?}: {nodes} for {cpu_nodes}", space.scheme);
        assert!(found.contains(cards) && found == expected, "{case}");
        // The sift counts cells beyond the finisher's horizon, so it drops a few more stubs.
        let dropped = if shader.sifts { cpu_nodes / 100 } else { 0 };
        assert!((cpu_nodes - dropped..=cpu_nodes).contains(&nodes), "{case}");
    }
}

/// N=15 has the longest steps that a board takes. N=16 and the second opinions run on the two-ended
/// kernel, and go through its sift.
#[test]
fn deep_units_have_the_cpus_tree_on_both_sizes_of_board() {
    let (device, control, mut sides) = (device(), Control::new(), Vec::new());
    let firsts = [9, 10, 11, 12, 15, 16].map(|n| (n, thinned(n, longest(n).len())));
    let seconds = [9, 11].map(|n| (n, second_opinion(n, longest(n).len())));
    for (n, space) in firsts.into_iter().chain(seconds) {
        let (cards, bound) = (longest(n), longest(n).len());
        sides.extend(Planter::new(&space).map(|planter| planter.side));
        let mut gpu = device.engine(&space, bound, &control).unwrap();
        plant(&mut *gpu, &space, &cards);
        if n > 12 {
            continue;
        }
        for &family in space.scheme.families() {
            let (units, _) = sample(&space, family, bound, 50, 50_000);
            device.totals.take();
            compare(&mut *gpu, &space, &units, bound);
            let [nodes, stubs] = device.totals.take();
            assert!(nodes > 200 * stubs, "{}: {nodes}, {stubs}", space.scheme);
        }
    }
    assert!(sides.contains(&256) && sides.contains(&512), "{sides:?}");
}

/// Prints how many of a device's nodes go back to the host, which limits what a GPU can gain.
#[test]
#[ignore = "a measurement"]
fn the_share_of_nodes_that_reach_the_host() {
    let (device, control) = (device(), Control::new());
    let firsts = [9, 10, 11].map(|n| (n, thinned(n, longest(n).len())));
    let others = [
        (10, second_opinion(10, longest(10).len())),
        (
            9,
            space(9, |_| Scheme::anchored(longest(9).len(), 4, 77777)),
        ),
    ];
    for (n, space) in firsts.into_iter().chain(others) {
        let bound = longest(n).len();
        let mut gpu = device.engine(&space, bound, &control).unwrap();
        for &family in space.scheme.families() {
            let (units, times) = sample(&space, family, bound, 1000, 2_000_000);
            let all = run_to_end(&mut *gpu, &units, Tally::new(Keep::Every, bound)).nodes;
            let [on_device, stubs] = device.totals.take();
            assert!(on_device > 100 * stubs);
            println!(
                "N={n}, {}, {family:?}: {} units, each for {times:.0}; {on_device} nodes on the \
                 device, {stubs} handed back, {} on the host",
                space.scheme,
                units.len(),
                all - on_device,
            );
        }
    }
}

#[test]
fn an_unknown_adapter_is_refused_with_a_list() {
    let error = Device::open(Some("no such card"), &Options::new())
        .err()
        .unwrap();
    assert!(error.to_string().contains("There are:\n  0: "), "{error}");
}
