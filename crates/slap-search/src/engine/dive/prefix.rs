//! Visiting every sequence that starts with a unit's path. It can pause anywhere.

use std::cell::Cell;

use super::ranks::Ranks;
use super::stack::{Stack, Watch};
use crate::engine::base::{Cue, Ending, Engine, Slice};
use crate::limits::MAX_LENGTH;
use crate::tally::{Keep, Tally};
use crate::units::{Family, STOP, Scheme, Space, Unit};
use crate::{Error, Rules, Simd};

pub(in crate::engine) struct Prefixes<'a> {
    space: &'a Space,
    stack: Stack,
    ranks: Ranks<'a>,
}

impl<'a> Prefixes<'a> {
    /// With `general`, it uses no kernel that is made for one kind of rule.
    pub fn new(space: &'a Space, simd: Simd, general: bool) -> Self {
        Self {
            space,
            stack: Stack::new(&space.rules, simd, general),
            ranks: Ranks::new(None, &space.symmetries, space.rules.alphabet().len()),
        }
    }

    /// Searches a unit whose path is not empty, and returns what is left of it if `should_stop` first.
    fn search(
        &mut self,
        unit: &Unit,
        tally: &mut Tally,
        enough: usize,
        should_stop: &dyn Fn(&Tally) -> bool,
    ) -> Option<Unit> {
        let (stack, ranks, cut) = (&mut self.stack, &mut self.ranks, self.space.cut);
        let is_leaf = self.space.is_leaf(unit);
        let cards = unit.path.iter().chain(&unit.resume).copied();
        stack.plant(cards.filter(|&symbol| symbol != STOP), ranks);
        loop {
            let path = &mut stack.path;
            if is_leaf || path.length >= cut {
                path.prune();
            }
            // A sequence that can go on is not a longest one.
            if path.is_dead_end() && tally.wants(path.length) {
                tally.record(path.symbols().collect());
                path.charge(path.length);
            }
            let pauses = path.length >= enough || path.is_due() && should_stop(tally);
            if pauses {
                tally.see(&path.symbols().collect::<Vec<_>>());
            }
            let last = cut.saturating_sub(2);
            let watch = match tally.keep {
                Keep::Counts => Watch {
                    last,
                    ..Watch::new(last, 0)
                },
                _ => Watch::new(tally.bar.min(cut).min(enough), 0),
            };
            loop {
                if !pauses && stack.advance(watch, ranks) {
                    break;
                }
                if let Some(next) = stack.path.next_card() {
                    let resume = stack.path.symbols().skip(unit.path.len()).chain([next]);
                    return Some(Unit {
                        resume: resume.collect(),
                        ..unit.clone()
                    });
                }
                // The cards that a resumed unit replays get their siblings on the way back.
                if stack.path.root() <= unit.path.len() {
                    return None;
                }
                stack.back_out();
            }
        }
    }

    /// Searches a unit to its end for another engine. Returns false if the slice ran out.
    pub fn finish(&mut self, unit: &Unit, tally: &mut Tally, slice: &Slice) -> bool {
        let units = self.space.deepened(std::slice::from_ref(unit), 1);
        let is_over = |tally: &Tally| slice.is_over(tally);
        let finished =
            (units.iter()).all(|unit| self.search(unit, tally, slice.enough, &is_over).is_none());
        self.stack.path.flush(tally);
        finished
    }
}

impl Engine for Prefixes<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        let units = self.space.deepened(units, 1);
        let (mut units, mut left) = (units.into_iter(), Vec::new());
        // A unit may end just as a pause is due, and then the pause falls to the next one.
        let paused = Cell::new(false);
        let should_pause = |tally: &Tally| {
            let pause = slice.should_pause(tally);
            paused.set(pause);
            pause
        };
        while !paused.get()
            && left.is_empty()
            && let Some(unit) = units.next()
        {
            left.extend(self.search(&unit, tally, slice.enough, &should_pause));
        }
        self.stack.path.flush(tally);
        left.extend(units);
        Ok(Ending::Left(left))
    }

    fn pauses(&self) -> bool {
        true
    }
}

/// The longest sequence that a plain search meets before it has gone a moment without getting further,
/// or else one of `enough` cards. It depends on nothing else, and takes about a millisecond.
pub(crate) fn first_sequence(rules: &Rules, enough: usize) -> Result<Vec<u8>, Error> {
    let space = Space::new(rules, Scheme::Prefix, MAX_LENGTH);
    let mut engine = Prefixes::new(&space, Simd::fastest(), false);
    let (mut units, mut tally) = (
        vec![Unit::root(Family::Main)],
        Tally::new(Keep::First(0), 1),
    );
    let mut reached = None;
    while reached < Some(tally.witness.len()) && tally.witness.len() < enough {
        reached = Some(tally.witness.len());
        if let Ending::Left(left) =
            engine.run(&units, &mut tally, &Slice::new(|| Cue::Pause, enough))?
        {
            units = left;
        }
    }
    Ok(tally.witness)
}
