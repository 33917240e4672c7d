//! The pruned search: sequences grown at both ends, a vector of nodes at a time.
//!
//! The kernel discards what cannot reach the goal, and the few nodes that do reach it go to the exact
//! [`Finisher`].

mod kernel;
mod node;

pub(crate) use kernel::{Kernel, Root};
pub(crate) use node::ENDLESS;
#[cfg(feature = "gpu")]
pub(crate) use node::{DENSE, SKELETON};

use self::kernel::Burst;
use super::levels::{Level, Levels};
use super::{Ending, Engine, Finisher, Slice};
use crate::line::Line;
use crate::tally::Tally;
use crate::units::{Space, Unit};
use crate::{Error, Simd};

/// The roots of those units that are in a kernel's family.
pub(crate) struct Roots<'a> {
    space: &'a Space,
    units: Vec<Unit>,
    line: Line,
}

impl<'a> Roots<'a> {
    pub fn new(space: &'a Space, units: &[Unit], kernel: &Kernel) -> Self {
        let in_family = units.iter().filter(|unit| unit.family == kernel.family);
        Self {
            space,
            units: in_family.cloned().collect(),
            line: Line::new(&space.rules),
        }
    }

    pub fn next(&mut self, kernel: &mut Kernel) -> Option<Root> {
        loop {
            let unit = self.units.pop()?;
            if !kernel.can_plant(&unit) {
                self.units.extend(self.space.split(&unit, &mut self.line));
            } else if let Some(root) = kernel.plant(&unit) {
                return Some(root);
            }
        }
    }
}

/// The search of one family.
struct Branch<'a> {
    kernel: Kernel<'a>,
    levels: Levels,
    ripe: Level,
    finisher: Finisher<'a>,
}

pub(super) struct TwoEnded<'a> {
    space: &'a Space,
    simd: Simd,
    branches: Vec<Branch<'a>>,
}

impl<'a> TwoEnded<'a> {
    pub fn new(space: &'a Space, bar: usize, simd: Simd) -> Option<Self> {
        let branch = |&family| {
            let kernel = Kernel::new(space, family, bar)?;
            Some(Branch {
                levels: Levels::new(kernel.words.0),
                ripe: Level::new(kernel.words.1),
                finisher: Finisher::new(kernel.steps, simd),
                kernel,
            })
        };
        let branches = space
            .scheme
            .families()
            .iter()
            .map(branch)
            .collect::<Option<_>>()?;
        Some(Self {
            space,
            simd,
            branches,
        })
    }
}

impl Branch<'_> {
    /// Returns false if the slice ran out.
    fn search(&mut self, mut roots: Roots, simd: Simd, tally: &mut Tally, slice: &Slice) -> bool {
        self.levels.clear();
        let mut rows = Vec::new();
        let (mut dry, mut drain) = (true, false);
        while !(dry && drain) {
            self.kernel.aim(tally.bar);
            while dry && !drain {
                let root = roots.next(&mut self.kernel);
                tally.nodes += u64::from(root.is_some());
                match root {
                    Some(Root::Open(words)) => dry = !self.levels.push(0, words),
                    Some(Root::Ripe(mut stub)) => {
                        if !self.finisher.finish(&mut stub, tally, slice) {
                            return false;
                        }
                    }
                    None => drain = true,
                }
            }
            self.ripe.len = 0;
            let burst = Burst {
                setting: self.kernel.setting,
                levels: &mut self.levels,
                ripe: &mut self.ripe,
                drain,
            };
            let nodes;
            (nodes, dry) = self.kernel.burst(simd, burst);
            tally.nodes += nodes;
            rows.clear();
            for row in 0..self.ripe.len {
                rows.extend(self.ripe.columns.iter().map(|column| column[row]));
            }
            if !self.finisher.finish_rows(&self.kernel, &rows, tally, slice) {
                return false;
            }
            if !(dry && drain) && slice.is_over(tally) {
                return false;
            }
        }
        true
    }
}

impl Engine for TwoEnded<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        for branch in &mut self.branches {
            let roots = Roots::new(self.space, units, &branch.kernel);
            if !branch.search(roots, self.simd, tally, slice) {
                return Ok(Ending::Abandoned);
            }
        }
        Ok(Ending::FINISHED)
    }
}
