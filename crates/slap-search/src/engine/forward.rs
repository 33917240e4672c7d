//! Counting under a plain rule: every sequence, left to right, a vector at a time.
//!
//! A node has two masks over the distance `d` from its last point, at bit `d - 1`: `behind` marks its
//! points, and `barred` the cells ahead that would end a progression. They are exact while the node's
//! sum is at most twice their width. A node that outgrows them has the batch run again, wider.

use super::backtrack::Backtrack;
use super::base::{Ending, Engine, Level, Levels, Slice};
use crate::simd::{Lanes, Portable, Vectorized, shift_down, shift_up};
use crate::steps::Steps;
use crate::tally::Tally;
use crate::units::{Space, Unit};
use crate::{Error, Simd};

const BATCHES_BETWEEN_LOOKS: usize = 4096;

#[derive(Clone, Copy)]
struct Node<L, const W: usize> {
    span: L,
    /// The steps still to be tried.
    untried: L,
    behind: [L; W],
    barred: [L; W],
}

impl<L: Lanes, const W: usize> Node<L, W> {
    const WORDS: usize = 2 + 2 * W;

    #[inline(always)]
    fn play(&mut self, step: L, steps: &Steps) {
        self.span = self.span + step;
        shift_up(&mut self.behind, step);
        self.behind[0] = self.behind[0] | L::splat(1).shl(step - L::splat(1));
        shift_down(&mut self.barred, step);
        for i in 0..W {
            self.barred[i] = self.barred[i] | self.behind[i];
        }
        self.untried = L::splat(steps.mask).without(self.barred[0]);
    }

    /// The lanes whose next step the masks might misjudge.
    #[inline(always)]
    fn too_wide(&self, steps: &Steps) -> u32 {
        L::bits(L::splat(64 * W as i32 - steps.reach).lt(self.span))
    }

    /// Appends the lanes in `keep` that have steps to try.
    #[inline(always)]
    fn append(&self, level: &mut Level, keep: u32) {
        let mut to = level.append(keep & L::bits(!self.untried.is_zero()), Self::WORDS);
        to.put(self.behind);
        to.put(self.barred);
        to.put([self.span, self.untried]);
    }
}

/// Counts a batch of units with masks of `W` words. The output is `None` when they are too narrow.
struct Count<'a, const W: usize> {
    steps: &'a Steps,
    cut: usize,
    levels: &'a mut Levels,
    units: &'a [&'a Unit],
    tally: &'a mut Tally,
    slice: &'a Slice<'a>,
}

impl<const W: usize> Vectorized for Count<'_, W> {
    type Output = Option<Ending>;

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Self::Output {
        let (mut units, mut drain, mut batches) = (self.units.iter(), false, 0);
        loop {
            while let Some((length, level, next)) = self.levels.next(drain) {
                let children = expand::<L, W>(level, next, self.steps)?;
                self.tally.add_count(length + 1, children);
                self.tally.nodes += children;
                if length + 1 == self.cut {
                    next.len = 0;
                }
                batches += 1;
                if batches % BATCHES_BETWEEN_LOOKS == 0 && self.slice.is_over(self.tally) {
                    return Some(Ending::Abandoned);
                }
            }
            match units.next() {
                Some(unit) => self.plant(unit)?,
                None if drain => return Some(Ending::FINISHED),
                None => drain = true,
            }
        }
    }
}

impl<const W: usize> Count<'_, W> {
    fn plant(&mut self, unit: &Unit) -> Option<()> {
        let zero = Portable([0]);
        let mut node = Node {
            span: zero,
            untried: zero,
            behind: [zero; W],
            barred: [zero; W],
        };
        for &symbol in &unit.path {
            node.play(Portable([self.steps.of(symbol)]), self.steps);
        }
        self.tally.add_count(unit.path.len(), 1);
        self.tally.nodes += 1;
        if node.untried.0 != [0] && unit.path.len() < self.cut {
            let words = node
                .behind
                .into_iter()
                .chain(node.barred)
                .chain([node.span, node.untried]);
            self.levels
                .push(unit.path.len(), words.map(|word| word.0[0]));
        }
        (node.too_wide(self.steps) == 0).then_some(())
    }
}

/// Plays one step from each node of a batch, and returns how many that was, unless it needs wider masks.
#[inline(always)]
fn expand<L: Lanes, const W: usize>(
    level: &mut Level,
    next: &mut Level,
    steps: &Steps,
) -> Option<u64> {
    let batch = level.take();
    for at in batch.clone().step_by(L::COUNT) {
        let lanes = (1 << (batch.end - at).min(L::COUNT)) - 1;
        let mut from = level.read::<L>(at, Node::<L, W>::WORDS);
        let (behind, barred, [span, steps_left]) = (from.get(), from.get(), from.get());
        let untried = steps_left & (steps_left - L::splat(1));
        let mut node = Node::<L, W> {
            behind,
            barred,
            span,
            untried,
        };
        node.append(level, lanes);
        node.play(steps_left.trailing_zeros() + L::splat(1), steps);
        node.append(next, lanes);
        if lanes & node.too_wide(steps) != 0 {
            return None;
        }
    }
    Some(batch.len() as u64)
}

pub(super) struct Forward<'a> {
    space: &'a Space,
    steps: &'a Steps,
    simd: Simd,
    /// Words in a mask.
    width: usize,
    levels: Levels,
    general: Backtrack<'a>,
}

impl<'a> Forward<'a> {
    pub fn new(space: &'a Space, steps: &'a Steps, simd: Simd) -> Self {
        Self {
            space,
            steps,
            simd,
            width: 2,
            levels: Levels::new(Node::<Portable<1>, 2>::WORDS),
            general: Backtrack::new(space),
        }
    }

    fn count<const W: usize>(
        &mut self,
        units: &[&Unit],
        tally: &mut Tally,
        slice: &Slice,
    ) -> Option<Ending> {
        if self.width != W {
            (self.width, self.levels) = (W, Levels::new(Node::<Portable<1>, W>::WORDS));
        }
        self.levels.clear();
        *tally = tally.fresh();
        self.simd.run(Count::<W> {
            steps: self.steps,
            cut: self.space.cut,
            levels: &mut self.levels,
            units,
            tally,
            slice,
        })
    }
}

impl Engine for Forward<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        let (trees, mut others): (Vec<&Unit>, Vec<&Unit>) =
            units.iter().partition(|unit| unit.is_whole_tree());
        let mut counted = tally.fresh();
        let mut width = self.width;
        let ending = loop {
            let (ending, wider) = match width {
                2 => (self.count::<2>(&trees, &mut counted, slice), 4),
                4 => (self.count::<4>(&trees, &mut counted, slice), 6),
                6 => (self.count::<6>(&trees, &mut counted, slice), 9),
                9 => (self.count::<9>(&trees, &mut counted, slice), 20),
                20 => (self.count::<20>(&trees, &mut counted, slice), usize::MAX),
                _ => {
                    others.extend(trees);
                    counted = tally.fresh();
                    break Ending::FINISHED;
                }
            };
            match ending {
                Some(ending) => break ending,
                None => width = wider,
            }
        };
        let finish = |unit| self.general.finish(unit, &mut counted, slice);
        if ending == Ending::Abandoned || !others.into_iter().all(finish) {
            return Ok(Ending::Abandoned);
        }
        tally.merge(counted)?;
        Ok(ending)
    }
}
