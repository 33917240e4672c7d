//! Counting under a plain rule: every sequence, left to right, a vector at a time.
//!
//! A node has two masks over the distance `d` from its last point, at bit `d - 1`: `behind` marks its
//! points, and `barred` the cells ahead that would end a progression. They are exact for the cells up
//! to twice their width from the first point. A node that outgrows them has the batch run again, wider.
//!
//! Most nodes lie just before a wall. What grows from one of those stays within the first word of
//! each mask, so it is counted as a *narrow* node, which has no other words.

use std::mem::take;

use super::backtrack::Backtrack;
use super::base::{Ending, Engine, Level, Levels, Slice, room};
use crate::simd::{Lanes, Portable, Vectorized, shift_down, shift_up};
use crate::steps::Steps;
use crate::tally::Tally;
use crate::units::{Space, Unit};
use crate::{Error, Simd};

const BATCHES_BETWEEN_LOOKS: usize = 1024;
/// A node is so little work that batches must be large to pay for choosing them.
const ROOM: usize = room(512);

#[derive(Clone, Copy)]
struct Node<L, const W: usize> {
    behind: [L; W],
    barred: [L; W],
    sum: L,
}

impl<L: Lanes, const W: usize> Node<L, W> {
    /// In a level, a wide node has its sum after its masks.
    const WORDS: usize = 2 * W + (W > 1) as usize;

    #[inline(always)]
    fn fits(level: &Level<ROOM>) -> bool {
        level.columns.len() == Self::WORDS
    }

    #[inline(always)]
    fn read(level: &Level<ROOM>, at: usize) -> Self {
        let mut from = level.read(at, Self::WORDS);
        let (behind, barred) = (from.get(), from.get());
        let [sum] = if W > 1 { from.get() } else { [L::splat(0)] };
        Self {
            behind,
            barred,
            sum,
        }
    }

    #[inline(always)]
    fn append(&self, level: &mut Level<ROOM>, keep: L::Mask) {
        let mut to = level.append(L::bits(keep), Self::WORDS);
        to.put(self.behind);
        to.put(self.barred);
        if W > 1 {
            to.put([self.sum]);
        }
    }

    #[inline(always)]
    fn child(mut self, step: L) -> Self {
        let nearest = self.behind[0].shl_from(L::splat(i32::MIN), step);
        // The cells past a narrow node's word are beyond its wall.
        let narrow = self.barred[0].shr_from(L::splat(-1), step);
        shift_up(&mut self.behind, step);
        shift_down(&mut self.barred, step);
        (self.behind[0], self.sum) = (nearest, self.sum + step);
        if W == 1 {
            self.barred[0] = narrow;
        }
        for i in 0..W {
            self.barred[i] = self.barred[i] | self.behind[i];
        }
        self
    }

    /// Gives the shortest step that is left, and bars its cell, which the longer steps pass over.
    #[inline(always)]
    fn next_step(&mut self, steps: L) -> L {
        let free = steps.without(self.barred[0]);
        let below = free - L::splat(1);
        self.barred[0] = self.barred[0] | free.without(below);
        (free | below).without(free & below).count_ones()
    }

    /// The lanes that have steps to try.
    #[inline(always)]
    fn open(&self, steps: L) -> L::Mask {
        !steps.without(self.barred[0]).is_zero()
    }
}

/// The greatest sum at which the first word of `barred` is sure to be exact.
const fn widest(words: usize) -> i32 {
    64 * words as i32 - 32
}

/// Counts a batch of units with masks of `W` words. The output is `None` when they are too narrow.
struct Count<'a, const W: usize> {
    steps: &'a Steps,
    cut: usize,
    wide: &'a mut Levels<ROOM>,
    narrow: &'a mut Levels<ROOM>,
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
            while let Some((length, level, next)) = self.wide.next(drain) {
                let narrow = self.narrow.enter(length + 1);
                let children = expand::<L, W>([level, next, narrow], self.steps)?;
                add(self.tally, length + 1, children);
                if length + 1 == self.cut {
                    (next.len, narrow.len) = (0, 0);
                }
                if narrow.is_full() && !self.count_narrow::<L>(false, &mut batches) {
                    return Some(Ending::Abandoned);
                }
                if self.is_over(&mut batches) {
                    return Some(Ending::Abandoned);
                }
            }
            match units.next() {
                Some(unit) => self.plant(unit)?,
                None if drain => break,
                None => drain = true,
            }
        }
        let finished = self.count_narrow::<L>(true, &mut batches);
        Some(Ending::finished_if(finished))
    }
}

impl<const W: usize> Count<'_, W> {
    fn plant(&mut self, unit: &Unit) -> Option<()> {
        let (zero, length) = ([Portable(0); W], unit.path.len());
        let mut node = Node {
            behind: zero,
            barred: zero,
            sum: zero[0],
        };
        for &symbol in &unit.path {
            node = node.child(Portable(self.steps.of(symbol)));
        }
        add(self.tally, length, 1);
        if self.steps.mask & !node.barred[0].0 != 0 && length < self.cut {
            let masks = node.behind.into_iter().chain(node.barred);
            self.wide
                .push(length, masks.chain([node.sum]).map(|word| word.0));
        }
        (node.sum.0 <= widest(W)).then_some(())
    }

    #[inline(always)]
    fn is_over(&self, batches: &mut usize) -> bool {
        *batches += 1;
        batches.is_multiple_of(BATCHES_BETWEEN_LOOKS) && self.slice.is_over(self.tally)
    }

    /// Works until no narrow level is full or, to `drain` them, in use. Returns false if the slice ran out.
    #[inline(always)]
    fn count_narrow<L: Lanes>(&mut self, drain: bool, batches: &mut usize) -> bool {
        let steps = L::splat(self.steps.mask);
        while let Some((length, level, next)) = self.narrow.next(drain) {
            let children = expand_narrow(level, next, steps);
            add(self.tally, length + 1, children);
            if length + 1 == self.cut {
                next.len = 0;
            }
            if self.is_over(batches) {
                return false;
            }
        }
        true
    }
}

#[inline(always)]
fn add(tally: &mut Tally, length: usize, sequences: usize) {
    tally.add_count(length, sequences as u64);
    tally.nodes += sequences as u64;
}

/// Plays one step from each wide node of a batch, and returns how many that was, unless it needs
/// wider masks. The levels are the parents', the wide children's and the narrow children's.
#[inline(always)]
fn expand<L: Lanes, const W: usize>(levels: [&mut Level<ROOM>; 3], steps: &Steps) -> Option<usize> {
    // As locals, the levels' lengths stay in registers, and the assertion takes checks out of the loop.
    let [mut level, mut next, mut narrow] = [take(levels[0]), take(levels[1]), take(levels[2])];
    let (batch, reach, steps) = (level.take(), steps.reach, L::splat(steps.mask));
    assert!(Node::<L, W>::fits(&level) && Node::<L, W>::fits(&next) && Node::<L, 1>::fits(&narrow));
    let mut greatest_sum = L::splat(0);
    for at in batch.clone().step_by(L::COUNT) {
        let lanes = L::places().lt(L::splat((batch.end - at) as i32));
        let mut node = Node::<L, W>::read(&level, at);
        let step = node.next_step(steps);
        let child = node.child(step);
        // Shifts by constants are quicker, so the largest size that is counted in seconds has its own code.
        let [walls, _] = match reach {
            8 => L::runs_of_ones([child.barred[0], child.barred[1]], 8),
            _ => L::runs_of_ones([child.barred[0], child.barred[1]], reach),
        };
        let (open, is_wide) = (lanes & child.open(steps), walls.is_zero());
        let first_words = Node {
            behind: [child.behind[0]],
            barred: [child.barred[0]],
            sum: child.sum,
        };
        first_words.append(&mut narrow, open & !is_wide);
        node.append(&mut level, lanes & node.open(steps));
        child.append(&mut next, open & is_wide);
        greatest_sum = L::select(open, greatest_sum.max(child.sum), greatest_sum);
    }
    [*levels[0], *levels[1], *levels[2]] = [level, next, narrow];
    (L::bits(L::splat(widest(W)).lt(greatest_sum)) == 0).then_some(batch.len())
}

/// The same for narrow nodes, whose children are narrow too.
#[inline(always)]
fn expand_narrow<L: Lanes>(
    parents: &mut Level<ROOM>,
    children: &mut Level<ROOM>,
    steps: L,
) -> usize {
    let (mut level, mut next) = (take(parents), take(children));
    assert!(Node::<L, 1>::fits(&level) && Node::<L, 1>::fits(&next));
    let batch = level.take();
    for at in batch.clone().step_by(L::COUNT) {
        let lanes = L::places().lt(L::splat((batch.end - at) as i32));
        let mut node = Node::<L, 1>::read(&level, at);
        let step = node.next_step(steps);
        node.append(&mut level, lanes & node.open(steps));
        let child = node.child(step);
        child.append(&mut next, lanes & child.open(steps));
    }
    (*parents, *children) = (level, next);
    batch.len()
}

pub(super) struct Forward<'a> {
    space: &'a Space,
    steps: &'a Steps,
    simd: Simd,
    /// Words in a mask.
    width: usize,
    wide: Levels<ROOM>,
    narrow: Levels<ROOM>,
    general: Backtrack<'a>,
}

impl<'a> Forward<'a> {
    pub fn new(space: &'a Space, steps: &'a Steps, simd: Simd) -> Self {
        Self {
            space,
            steps,
            simd,
            width: 4,
            wide: Levels::new(Node::<Portable, 4>::WORDS),
            narrow: Levels::new(Node::<Portable, 1>::WORDS),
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
            (self.width, self.wide) = (W, Levels::new(Node::<Portable, W>::WORDS));
        }
        self.wide.clear();
        self.narrow.clear();
        *tally = tally.fresh();
        self.simd.run(Count::<W> {
            steps: self.steps,
            cut: self.space.cut,
            wide: &mut self.wide,
            narrow: &mut self.narrow,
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
