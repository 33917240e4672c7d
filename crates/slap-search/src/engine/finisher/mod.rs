//! The exact end of the search: every long enough sequence that holds a given set of points.
//!
//! It assumes no cap on sum or length, and trusts nothing that a kernel worked out but how far each
//! end may grow.

mod cells;
mod choice;
mod stub;

use std::slice::ChunksExact;

pub(crate) use stub::Stub;

use self::choice::{Choice, Choose, Sift, Window};
use crate::Simd;
use crate::engine::base::Slice;
use crate::steps::Steps;
use crate::tally::Tally;

const NODES_BETWEEN_LOOKS: u64 = 4096;

pub(crate) struct Finisher<'a> {
    window: Window<'a>,
    simd: Simd,
    /// Cells that have been ruled out.
    excluded: Vec<i32>,
    calls: u64,
    /// It gives up once a tally has this many nodes.
    pub budget: u64,
}

impl<'a> Finisher<'a> {
    pub fn new(steps: &'a Steps, simd: Simd) -> Self {
        Self {
            window: Window::new(steps),
            simd,
            excluded: Vec::new(),
            calls: 0,
            budget: u64::MAX,
        }
    }

    /// Finishes the ripe nodes of the two-ended kernel, given as rows of their leading words.
    pub fn finish_rows(
        &mut self,
        rows: ChunksExact<i32>,
        fill: bool,
        tally: &mut Tally,
        slice: &Slice,
    ) -> bool {
        let stubs = self.simd.run(Sift {
            window: &mut self.window,
            rows,
            fill,
            bar: tally.bar,
        });
        stubs
            .into_iter()
            .all(|mut stub| self.finish(&mut stub, tally, slice))
    }

    /// Records each completion of `stub` that the tally wants, and its reverse. Returns false if the
    /// slice or the budget ran out.
    pub fn finish(&mut self, stub: &mut Stub, tally: &mut Tally, slice: &Slice) -> bool {
        tally.nodes += 1;
        self.calls += 1;
        if tally.nodes >= self.budget
            || self.calls.is_multiple_of(NODES_BETWEEN_LOOKS) && slice.is_over(tally)
        {
            return false;
        }
        #[cfg(test)]
        if !slice.sought.is_empty() && !slice.sought.iter().any(|points| stub.is_part_of(points)) {
            return true;
        }
        let (room, excluded) = (stub.room, self.excluded.len());
        let choose = Choose {
            window: &mut self.window,
            stub,
            excluded: &self.excluded,
            bar: tally.bar,
        };
        let finished = match self.simd.run(choose) {
            Choice::Prune => true,
            Choice::Report => {
                let mut points = stub.points.clone();
                points.sort_unstable();
                if let Some(symbols) = self.window.steps.between(&points) {
                    tally.record(symbols.iter().rev().copied().collect());
                    tally.record(symbols);
                }
                true
            }
            Choice::Fill(cell) => {
                self.finish_with(cell, stub, tally, slice) && {
                    self.excluded.push(cell);
                    self.finish(stub, tally, slice)
                }
            }
            Choice::Extend { end, from, steps } => {
                // When filling, this chooses the farthest point in reach and leaves nearer ones open.
                let mut steps = (1..=self.window.steps.reach)
                    .rev()
                    .filter(|step| steps >> (step - 1) & 1 == 1);
                steps.all(|step| {
                    let cell = if end == 0 { from - step } else { from + step };
                    stub.room[end] = room[end] - step;
                    let finished = self.finish_with(cell, stub, tally, slice);
                    self.excluded.extend(stub.fill.then_some(cell));
                    finished
                }) && {
                    stub.room[end] = 0;
                    self.finish(stub, tally, slice)
                }
            }
        };
        stub.room = room;
        self.excluded.truncate(excluded);
        finished
    }

    fn finish_with(
        &mut self,
        point: i32,
        stub: &mut Stub,
        tally: &mut Tally,
        slice: &Slice,
    ) -> bool {
        stub.points.push(point);
        let finished = self.finish(stub, tally, slice);
        stub.points.pop();
        finished
    }
}
