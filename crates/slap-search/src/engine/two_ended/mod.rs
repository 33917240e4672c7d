//! Sequences and skeletons grown a card at a time at both ends, a vector of nodes at a time.
//!
//! The kernel discards what cannot reach the goal, and the few nodes that do reach it go to the exact
//! [`Finisher`]. It serves every anchored scheme, and shares no pruning code with the quicker engine
//! for skeletons, so it also checks that one.

mod kernel;
mod node;

pub(crate) use kernel::{Kernel, Root};
#[cfg(feature = "gpu")]
pub(crate) use node::{DENSE, SKELETON};

use self::kernel::Burst;
use super::finisher::Finisher;
use crate::engine::base::{Ending, Engine, Level, Levels, Slice};
use crate::tally::Tally;
use crate::units::{Family, Space, Unit};
use crate::{Error, Simd};

/// The engine for one family of an anchored scheme.
pub(super) struct TwoEnded<'a> {
    space: &'a Space,
    simd: Simd,
    kernel: Kernel<'a>,
    levels: Levels,
    ripe: Level,
    finisher: Finisher<'a>,
}

impl<'a> TwoEnded<'a> {
    pub fn new(space: &'a Space, family: Family, bar: usize, simd: Simd) -> Option<Self> {
        Kernel::new(space, family, bar).map(|kernel| Self::with_kernel(space, kernel, simd))
    }

    pub fn with_kernel(space: &'a Space, kernel: Kernel<'a>, simd: Simd) -> Self {
        Self {
            space,
            simd,
            levels: Levels::new(kernel.words.0),
            ripe: Level::new(kernel.words.1),
            finisher: Finisher::new(kernel.steps, simd),
            kernel,
        }
    }

    /// Returns false if the slice ran out.
    fn search(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> bool {
        self.levels.clear();
        let mut roots = (self.space).roots(units, self.kernel.family, self.kernel.opening());
        let (mut dry, mut drain, mut rows) = (true, false, Vec::new());
        while !(dry && drain) {
            self.kernel.aim(tally.bar);
            while dry && !drain {
                let root = roots.find_map(|moves| self.kernel.plant(&moves));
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
            (nodes, dry) = (self.kernel.burst)(self.simd, burst);
            tally.nodes += nodes;
            rows.clear();
            for row in 0..self.ripe.len {
                rows.extend(self.ripe.columns.iter().map(|column| column.0[row]));
            }
            let rows = rows.chunks_exact(self.kernel.words.1);
            if !self
                .finisher
                .finish_rows(rows, self.kernel.fills(), tally, slice)
            {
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
        Ok(Ending::finished_if(self.search(units, tally, slice)))
    }
}
