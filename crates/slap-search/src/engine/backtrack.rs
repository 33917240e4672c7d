//! The general engine: a depth-first search for any rule, with its stack on the heap.

use super::base::{Ending, Engine, Slice};
use crate::Error;
use crate::chain::{Chain, Symbols};
use crate::tally::{Keep, Tally};
use crate::units::{Family, STOP, Space, Unit};

/// Work, as [`Chain::cost`] counts it, between looks at the slice.
const WORK_BETWEEN_LOOKS: usize = 50_000;

pub(super) struct Backtrack<'a> {
    space: &'a Space,
    chain: Chain,
    /// For each card played past the unit's path, the cards to try in its place. They are worked
    /// out on the way back for the cards that a resumed unit replays.
    untried: Vec<Option<Symbols>>,
    work: usize,
}

impl<'a> Backtrack<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self {
            space,
            chain: Chain::new(&space.rules),
            untried: Vec::new(),
            work: 0,
        }
    }

    fn play(&mut self, symbol: u8) {
        let end = self.space.scheme.turn(Family::Main, self.chain.len());
        self.chain.push(end, symbol);
    }

    fn legal(&mut self) -> Symbols {
        let length = self.chain.len();
        self.work += self.chain.cost();
        if length >= self.space.cut {
            return Symbols::default();
        }
        self.chain
            .legal(self.space.scheme.turn(Family::Main, length))
    }

    fn should_stop(&mut self, tally: &Tally, slice: &Slice, may_pause: bool) -> bool {
        let due = self.work > WORK_BETWEEN_LOOKS;
        if due {
            self.work = 0;
        }
        let ask = if may_pause {
            Slice::should_pause
        } else {
            Slice::is_over
        };
        self.chain.len() >= slice.enough || due && ask(slice, tally)
    }

    /// Searches a unit, and returns what is left of it if the slice ends first.
    pub fn search(
        &mut self,
        unit: &Unit,
        tally: &mut Tally,
        slice: &Slice,
        may_pause: bool,
    ) -> Option<Unit> {
        self.chain.truncate(0);
        for &symbol in unit
            .path
            .iter()
            .chain(&unit.resume)
            .filter(|&&symbol| symbol != STOP)
        {
            self.play(symbol);
        }
        self.untried.clear();
        self.untried.resize(unit.resume.len(), None);
        let is_leaf = self.space.is_leaf(unit);
        loop {
            if self.should_stop(tally, slice, may_pause) {
                tally.see(&self.chain.symbols());
                let resume = self.chain.played().skip(unit.path.len()).collect();
                return Some(Unit {
                    resume,
                    ..unit.clone()
                });
            }
            let length = self.chain.len();
            let mut next = if is_leaf {
                Symbols::default()
            } else {
                self.legal()
            };
            tally.nodes += 1;
            if tally.keep == Keep::Counts && length > 0 {
                tally.add_count(length, 1);
            } else if next.0 == 0 && tally.wants(length) {
                // A sequence that can go on is not a longest one.
                tally.record(self.chain.symbols());
            }
            let symbol = loop {
                if let Some(symbol) = next.next() {
                    break symbol;
                }
                let untried = self.untried.pop()?;
                let last = self.chain.pop()?;
                next = untried.unwrap_or_else(|| self.legal().above(last));
            };
            self.untried.push(Some(next));
            self.play(symbol);
        }
    }

    /// Searches a unit to its end for another engine. Returns false if the slice ran out.
    pub fn finish(&mut self, unit: &Unit, tally: &mut Tally, slice: &Slice) -> bool {
        self.search(unit, tally, slice, false).is_none()
    }
}

impl Engine for Backtrack<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        for (i, unit) in units.iter().enumerate() {
            if let Some(rest) = self.search(unit, tally, slice, true) {
                return Ok(Ending::Left([&[rest], &units[i + 1..]].concat()));
            }
        }
        Ok(Ending::FINISHED)
    }

    fn pauses(&self) -> bool {
        true
    }
}
