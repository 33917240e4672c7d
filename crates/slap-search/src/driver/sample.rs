//! The cost of a space, from searching a sample of its units.
//!
//! The tree of units is descended a level at a time, keeping an evenly spaced sample of each level,
//! until the units are small. As many of those as time allows are then searched for real.

use std::time::Duration;

use card_core::{Control, Instant};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::clock::CpuClock;
use crate::Simd;
use crate::chain::Chain;
use crate::engine::{self, Ending, Engine, Slice};
use crate::tally::Tally;
use crate::units::{Family, Space, Unit};

/// Units kept at each level, for each second of the budget.
const SAMPLES_PER_SECOND: f64 = 8000.0;
const BATCH: usize = 64;

#[derive(Default)]
pub(super) struct Cost {
    pub nodes: f64,
    pub cpu_seconds: f64,
    pub at_least: bool,
}

impl Cost {
    pub fn add(&mut self, other: &Self, times: f64) {
        self.nodes += other.nodes * times;
        self.cpu_seconds += other.cpu_seconds * times;
        self.at_least |= other.at_least;
    }
}

/// The cost of a whole space, sampled on this thread in about `budget`.
pub(super) fn cost(
    space: &Space,
    start: &Tally,
    simd: Simd,
    budget: Duration,
    control: &Control,
) -> Cost {
    let families = space.scheme.families();
    let mut sampler = Sampler {
        space,
        engine: engine::choose(space, start, simd),
        start: start.fresh(),
        budget: budget / families.len() as u32,
        random: ChaCha8Rng::seed_from_u64(0),
        control,
    };
    let mut cost = Cost::default();
    for &family in families {
        cost.add(&sampler.family(family), 1.0);
    }
    cost
}

struct Sampler<'a> {
    space: &'a Space,
    engine: Box<dyn Engine + 'a>,
    start: Tally,
    budget: Duration,
    random: ChaCha8Rng,
    control: &'a Control,
}

impl Sampler<'_> {
    fn family(&mut self, family: Family) -> Cost {
        let started = Instant::now();
        let size = (SAMPLES_PER_SECOND * self.budget.as_secs_f64()) as usize;
        let pilot_time = self.budget.mul_f64(BATCH as f64 / size as f64 / 2.0);
        let mut chain = Chain::new(&self.space.rules);
        // Each sample stands for `times` units.
        let (mut units, mut times) = (vec![Unit::root(family)], 1.0);
        let mut cost = Cost::default();
        loop {
            let pilot: Vec<Unit> = units
                .iter()
                .step_by(units.len() / BATCH + 1)
                .cloned()
                .collect();
            let late = started.elapsed() > 2 * self.budget || self.control.stopped().is_some();
            if late || !self.search(&pilot, pilot_time).at_least {
                break;
            }
            cost.nodes += times * units.len() as f64;
            let children = units
                .iter()
                .flat_map(|unit| self.space.split(unit, &mut chain));
            let children: Vec<Unit> = children.filter(|unit| !self.space.is_leaf(unit)).collect();
            let gap = (children.len() as f64 / size as f64).max(1.0);
            let pick = |i| {
                children[((i as f64 + self.random.random::<f64>()) * gap) as usize % children.len()]
                    .clone()
            };
            units = (0..children.len().min(size)).map(pick).collect();
            times *= gap;
        }

        units.shuffle(&mut self.random);
        let (started, mut searched, mut sum) = (Instant::now(), 0, Cost::default());
        for batch in units.chunks(BATCH) {
            sum.add(&self.search(batch, self.budget), 1.0);
            searched += batch.len();
            if started.elapsed() > self.budget || self.control.stopped().is_some() {
                break;
            }
        }
        cost.add(&sum, times * units.len() as f64 / searched.max(1) as f64);
        cost
    }

    fn search(&mut self, units: &[Unit], time: Duration) -> Cost {
        let (mut clock, mut tally) = (CpuClock::start(), self.start.fresh());
        let (started, control) = (Instant::now(), self.control);
        let slice = Slice::until(|| started.elapsed() >= time || control.stopped().is_some());
        let ending = self.engine.run(units, &mut tally, &slice);
        self.start = tally.fresh();
        Cost {
            nodes: tally.nodes as f64,
            cpu_seconds: clock.lap().as_secs_f64(),
            at_least: ending.ok() != Some(Ending::FINISHED),
        }
    }
}
