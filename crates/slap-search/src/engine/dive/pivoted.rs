//! Growing sequences from their pivots: to the right, and then, turned about, to the left.
//!
//! A node is turned only if it could reach the bar. It cannot if even as many cards again on its left
//! are too few. Nor can it if some prefix of it was turned and gained too few, since more cards on the
//! right leave no more room on the left. So most branches are turned once.

use std::ops::ControlFlow;

use super::ranks::Ranks;
use super::stack::{Stack, UNKNOWN, Watch};
use crate::engine::base::{Ending, Engine, Slice};
use crate::tally::Tally;
use crate::units::{Pivot, STOP, Space, Unit};
use crate::{Error, Simd};

pub(in crate::engine) struct Pivoted<'a> {
    space: &'a Space,
    pivot: Pivot,
    /// Whether to turn every node that is long enough, and to use the general kernel.
    plain: bool,
    right: Stack,
    /// It holds a sequence from right to left.
    left: Stack,
    ranks: Ranks<'a>,
}

impl<'a> Pivoted<'a> {
    pub fn new(space: &'a Space, pivot: Pivot, simd: Simd, plain: bool) -> Self {
        let stack = Stack::new(&space.rules, simd, plain);
        Self {
            space,
            pivot,
            plain,
            right: stack.clone(),
            left: stack,
            ranks: Ranks::new(Some(pivot), &space.symmetries, space.rules.alphabet().len()),
        }
    }

    /// Searches a unit that holds its whole pivot. It breaks if the slice runs out.
    fn search(&mut self, unit: &Unit, tally: &mut Tally, slice: &Slice) -> ControlFlow<()> {
        let code = self.ranks.code(unit.path[..self.pivot.window].iter().rev());
        self.ranks.least = self.ranks.of(code);
        let mut sides = unit.path.split(|&symbol| symbol == STOP);
        let right = sides.next().unwrap_or_default();
        if let Some(left) = sides.next() {
            let cards = right.iter().rev().chain(left).copied();
            self.left.plant(cards, &self.ranks);
            if self.space.is_leaf(unit) {
                self.left.path.prune();
            }
            return self.grow_left(right.len(), tally, slice).map_continue(drop);
        }
        self.right.plant(right.iter().copied(), &self.ranks);
        loop {
            let path = &mut self.right.path;
            if path.is_due() && slice.is_over(tally) {
                return ControlFlow::Break(());
            }
            let length = path.length;
            if self.pivot.longest(length).min(length + path.room()) >= tally.bar {
                self.left.plant_reversed(path, code);
                let room = self.grow_left(length, tally, slice)?;
                (self.right.path).limit_room(if self.plain { UNKNOWN } else { room });
            }
            let watch = Watch::new((tally.bar + self.pivot.window).div_ceil(2), tally.bar);
            if !self.right.advance(watch, &mut self.ranks) {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Searches below the left stack's root, which has `right` cards from the start of its pivot.
    /// Gives the most cards that can lie before the pivot, if the search shows that.
    fn grow_left(
        &mut self,
        right: usize,
        tally: &mut Tally,
        slice: &Slice,
    ) -> ControlFlow<(), usize> {
        let longest = self.pivot.longest(right);
        while tally.bar <= longest {
            let length = self.left.path.length;
            if length > longest {
                // This belongs to a unit that grows it the other way, but it raises the bar.
                tally.see(&self.left.path.symbols().collect::<Vec<_>>());
                self.left.path.prune();
            } else if tally.wants(length) {
                self.report(length - right, tally);
            }
            let is_due = self.left.path.is_due() || tally.witness.len() >= slice.enough;
            if is_due && slice.is_over(tally) {
                return ControlFlow::Break(());
            }
            if !self.left.advance(Watch::new(tally.bar, 0), &mut self.ranks) {
                let deepest = self.left.path.deepest;
                return ControlFlow::Continue(if deepest > longest {
                    UNKNOWN
                } else {
                    deepest - right
                });
            }
        }
        ControlFlow::Continue(UNKNOWN)
    }

    /// Records what the left stack's node stands for. Its pivot is `at` cards from its left end.
    fn report(&mut self, at: usize, tally: &mut Tally) {
        let symbols: Vec<u8> = self.left.path.symbols().rev().collect();
        tally.see(&symbols);
        let windows = symbols.windows(self.pivot.window).enumerate();
        let ties = windows.filter(|(_, window)| self.ranks.of_window(window) == self.ranks.least);
        let ties: Vec<usize> = ties.map(|(start, _)| start).collect();
        let reported = (self.pivot).reported(&self.space.symmetries, &symbols, at, &ties);
        (self.left.path).charge((20 + 10 * reported.len()) * symbols.len());
        reported
            .into_iter()
            .for_each(|symbols| tally.record(symbols));
    }
}

impl Engine for Pivoted<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        let units = self.space.deepened(units, self.pivot.window);
        let searched = (units.iter()).try_for_each(|unit| self.search(unit, tally, slice));
        self.right.path.flush(tally);
        self.left.path.flush(tally);
        Ok(Ending::finished_if(searched.is_continue()))
    }
}
