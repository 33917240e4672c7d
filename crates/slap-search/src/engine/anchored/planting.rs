//! The pruned engines at the sizes that are published, N = 9 to 12, where no whole search is quick.
//!
//! A known sequence is *planted* by searching a unit that must yield it, at a bound equal to its
//! length. A rule that prunes too much loses some of them.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use card_core::Control;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::walks::Walks;
use super::{boxed, plain, quickest};
use crate::chain::{Chain, End};
use crate::engine::base::{Ending, Engine, Slice};
use crate::engine::skeletons::Skeletons;
use crate::engine::two_ended::{Kernel, TwoEnded};
use crate::limits::MAX_LENGTH;
use crate::steps::Steps;
use crate::tally::{Keep, Tally};
use crate::testing::longest_known;
use crate::units::{Anchor, Family, STOP, Scheme, Space, Unit, Walk};
use crate::{Rules, Simd, hunt};

const SIZES: [usize; 4] = [9, 10, 11, 12];

type Sequences = BTreeSet<Vec<u8>>;

/// Sequences on the cards 1..N, whose symbols are their cards.
struct Garden {
    rules: Rules,
    steps: Steps,
    random: ChaCha8Rng,
}

fn sum(cards: &[u8]) -> i32 {
    cards.iter().copied().map(i32::from).sum()
}

fn reversed(cards: &[u8]) -> Vec<u8> {
    cards.iter().rev().copied().collect()
}

impl Garden {
    fn new(n: usize) -> Self {
        let rules = Rules::up_to(n).unwrap();
        Self {
            steps: Steps::new(&rules).unwrap(),
            rules,
            random: ChaCha8Rng::seed_from_u64(n as u64),
        }
    }

    fn space(&self, scheme: Scheme) -> Space {
        Space::new(&self.rules, scheme, MAX_LENGTH)
    }

    /// The hunt's best, and parts of it.
    fn hunted(&mut self, count: usize) -> Vec<Vec<u8>> {
        static BEST: [OnceLock<Vec<u8>>; 13] = [const { OnceLock::new() }; 13];
        let scout = || hunt::scout(&self.steps, &Control::new());
        let best = BEST[self.steps.reach as usize].get_or_init(scout);
        let mut parts = vec![best.clone()];
        parts.extend((1..count).map(|_| {
            let [left, right] = [0; 2].map(|_| self.random.random_range(0..5));
            best[left..best.len() - right].to_vec()
        }));
        parts
    }

    /// The longest that a short random search finds among the sequences whose every start has a mean
    /// of at most `mean`, or a little more early on.
    fn grown(&mut self, mean: f64) -> Vec<u8> {
        let (mut chain, mut best) = (Chain::new(&self.rules), Vec::new());
        let mut untried: Vec<Vec<u8>> = Vec::new();
        for _ in 0..4000 {
            let cards = chain.symbols();
            if cards.len() > best.len() {
                best.clone_from(&cards);
            }
            let most = (mean * (cards.len() + 2) as f64) as i32 - sum(&cards);
            let legal = chain
                .legal(End::Right)
                .filter(|&card| i32::from(card) <= most);
            let mut legal: Vec<u8> = legal.collect();
            legal.shuffle(&mut self.random);
            untried.push(legal);
            while untried.last().is_some_and(Vec::is_empty) {
                untried.pop();
                chain.pop();
            }
            let Some(card) = untried.last_mut().and_then(Vec::pop) else {
                break;
            };
            chain.push(End::Right, card);
        }
        best
    }

    /// Long sequences of every density, and their reverses.
    fn sequences(&mut self, hunted: usize, grown: usize) -> Vec<Vec<u8>> {
        let mut sequences = self.hunted(hunted);
        for _ in 0..grown {
            let mean = f64::from(self.steps.reach) * self.random.random_range(0.42..0.8);
            sequences.push(self.grown(mean));
        }
        let mut all: Vec<Vec<u8>> = sequences.iter().map(|cards| reversed(cards)).collect();
        all.extend(sequences);
        all.sort();
        all.dedup();
        all
    }

    /// A sound thinned scheme with this threshold, and otherwise random. The margins are wide, so that
    /// anchors and lesser windows often lie right at them.
    fn thinned(&mut self, span: i32, bound: usize) -> Scheme {
        let window = self.random.random_range(2..=6);
        let widest = (span - (window + 1) * self.steps.reach) / 2;
        let anchor = Anchor {
            window,
            margin: self.random.random_range(widest / 2..=widest),
            multiplier: self.random.random(),
        };
        let least_mean = (16 * (span - 1) - 1) / bound as i32 + 1;
        let walk = Walk::new(bound, span, least_mean + self.random.random_range(0..4));
        let scheme = Scheme::Thinned { anchor, span, walk };
        assert!(scheme.is_sound(Some(&self.steps), bound));
        scheme
    }

    /// Requires both engines to find `cards` from its owner, and from ever larger units above that
    /// for as long as those are quick. Returns the owner's family.
    fn plant(&mut self, cards: &[u8], scheme: Scheme) -> Family {
        let (space, bound) = (self.space(scheme), cards.len());
        let owner = space.owner(cards).expect("each sequence has an owner");
        assert!(
            space.holds(&owner, &mut Chain::new(&self.rules)),
            "{cards:?}, {scheme:?}"
        );
        let simd = Simd::fastest();
        let quickest = quickest(&space, bound, simd).unwrap();
        for mut engine in [quickest, plain(&space, bound, simd).unwrap()] {
            let mut unit = owner.clone();
            let sought = Sequences::from([cards.to_vec()]);
            while find(&mut engine, &space, &unit, bound, &sought) < 1000 && unit.path.len() > 4 {
                unit.path
                    .truncate(unit.path.len() - self.random.random_range(1..4));
            }
        }
        owner.family
    }
}

/// Requires a unit to yield each of the `sought` sequences, and returns the nodes that it took.
fn find(
    engine: &mut dyn Engine,
    space: &Space,
    unit: &Unit,
    bound: usize,
    sought: &Sequences,
) -> u64 {
    let (mut slice, mut tally) = (Slice::endless(), Tally::new(Keep::Every, bound));
    let both_ways = sought
        .iter()
        .flat_map(|cards| [cards.clone(), reversed(cards)]);
    slice.sought = both_ways
        .map(|cards| space.steps.as_ref().unwrap().points(&cards))
        .collect();
    let ending = engine.run(std::slice::from_ref(unit), &mut tally, &slice);
    assert_eq!(ending.unwrap(), Ending::FINISHED);
    let lost = sought.difference(&tally.sequences).next();
    assert_eq!(lost, None, "{}, {:?}, {unit:?}", space.rules, space.scheme);
    tally.nodes
}

#[test]
fn the_schemes_in_use_find_planted_sequences() {
    for n in SIZES {
        let (mut garden, mut families) = (Garden::new(n), Vec::new());
        for cards in garden.sequences(4, 10) {
            let first = Scheme::thinned(&garden.steps, cards.len()).unwrap();
            let unthinned = Scheme::anchored(cards.len(), 4, garden.random.random());
            families.push(garden.plant(&cards, first));
            garden.plant(&cards, first.second_opinion(cards.len()));
            garden.plant(&cards, unthinned);
        }
        assert!(families.contains(&Family::Main) && families.contains(&Family::Dense));
    }
}

#[test]
fn both_passes_find_every_published_sequence() {
    for n in 9..=11 {
        let mut garden = Garden::new(n);
        for cards in longest_known(n) {
            let first = Scheme::thinned(&garden.steps, cards.len()).unwrap();
            garden.plant(&cards, first);
            garden.plant(&cards, first.second_opinion(cards.len()));
        }
    }
}

#[test]
fn skeletons_hand_over_to_walks_exactly_at_the_threshold() {
    for n in SIZES {
        let mut garden = Garden::new(n);
        for cards in garden.sequences(3, 20) {
            for (above, family) in [(-1, Family::Main), (0, Family::Main), (1, Family::Dense)] {
                let scheme = garden.thinned(sum(&cards) + above, cards.len());
                assert_eq!(garden.plant(&cards, scheme), family);
            }
        }
    }
}

#[test]
fn a_walk_with_no_card_or_height_to_spare_is_found() {
    for n in SIZES {
        let mut garden = Garden::new(n);
        for cards in garden.sequences(1, 12) {
            let run = &cards[garden.random.random_range(1..cards.len() / 2)..];
            let means =
                (1..=run.len()).map(|length| (16 * sum(&run[..length]) - 1) / length as i32 + 1);
            let (mean, length) = (means.max().unwrap(), run.len() as i32);
            let walk = Walk {
                cards: length,
                mean,
                deficit: mean * length - 16 * sum(run),
            };
            let span = sum(&cards) + 1;
            let anchor = *garden.thinned(span, cards.len()).anchor().unwrap();
            assert_eq!(
                garden.plant(&cards, Scheme::Thinned { anchor, span, walk }),
                Family::Dense
            );
        }
    }
}

/// The plain search: the sequences of all the complete units within `unit`, unless they are many.
fn leaves(space: &Space, unit: &Unit) -> Option<Sequences> {
    let (mut open, mut chain) = (vec![unit.clone()], Chain::new(&space.rules));
    let mut sequences = Sequences::new();
    for _ in 0..1500 {
        let Some(unit) = open.pop() else {
            return Some(sequences);
        };
        open.extend(space.split(&unit, &mut chain));
        if space.is_leaf(&unit) {
            chain.truncate(0);
            let moves = space.layout(unit.family, &unit.path).moves.into_iter();
            moves
                .filter(|play| play.1 != STOP)
                .for_each(|(end, card)| chain.push(end, card));
            sequences.insert(chain.symbols());
        }
    }
    None
}

/// An engine of each kind and width that can search a family.
fn every_engine(
    space: &Space,
    family: Family,
    bound: usize,
    simd: Simd,
) -> Vec<Box<dyn Engine + '_>> {
    let kernels = Kernel::every_width(space, family, bound).into_iter();
    let two_ended = kernels.map(|kernel| boxed(Some(TwoEnded::with_kernel(space, kernel, simd))));
    let others = match family {
        Family::Main => [
            boxed(Skeletons::<32>::new(space, simd)),
            boxed(Skeletons::<64>::new(space, simd)),
        ],
        Family::Dense => [
            boxed(Walks::<7>::new(space, bound, simd)),
            boxed(Walks::<12>::new(space, bound, simd)),
        ],
    };
    two_ended.chain(others).flatten().collect()
}

/// Searches the largest unit above the owner of `cards` that the plain search can finish. Returns how
/// many of the sequences that it owns were looked for.
fn compare_with_the_plain_search(space: &Space, cards: &[u8], bound: usize) -> usize {
    let mut unit = space.owner(cards).unwrap();
    let mut all = leaves(space, &unit).unwrap();
    loop {
        let path = unit.path[..unit.path.len() - 2].to_vec();
        let larger = Unit {
            path,
            ..unit.clone()
        };
        let Some(more) = leaves(space, &larger) else {
            break;
        };
        (unit, all) = (larger, more);
    }
    let is_within = |owner: Unit| owner.family == unit.family && owner.path.starts_with(&unit.path);
    let mut owned: Sequences = all.iter().map(|cards| reversed(cards)).collect();
    owned.extend(all);
    owned.insert(cards.to_vec());
    owned.retain(|cards| cards.len() >= bound && space.owner(cards).is_some_and(is_within));

    let owned: Sequences = owned
        .iter()
        .step_by(owned.len() / 12 + 1)
        .cloned()
        .collect();
    let nodes = |simd| -> Vec<u64> {
        let engines = every_engine(space, unit.family, bound, simd).into_iter();
        engines
            .map(|mut engine| find(&mut *engine, space, &unit, bound, &owned))
            .collect()
    };
    let trees: BTreeSet<_> = Simd::available().into_iter().map(nodes).collect();
    assert_eq!(
        trees.len(),
        1,
        "each instruction set searches the same tree"
    );
    owned.len()
}

#[test]
fn every_width_and_instruction_set_finds_what_the_plain_search_does() {
    for n in SIZES {
        let (mut garden, mut owned) = (Garden::new(n), [0; 3]);
        for cards in garden.sequences(1, 3) {
            let (bound, sum) = (cards.len() - 1, sum(&cards));
            let schemes = [
                garden.thinned(sum - 10, bound),
                garden.thinned(sum + 10, bound),
                Scheme::anchored(bound, 4, garden.random.random()),
            ];
            for (scheme, owned) in schemes.into_iter().zip(&mut owned) {
                *owned += compare_with_the_plain_search(&garden.space(scheme), &cards, bound);
            }
        }
        assert!(owned.iter().all(|&count| count > 7), "{owned:?}");
    }
}
