//! Engines: the code that searches units. Any engine may search any unit that it is sound for.

mod backtrack;
mod cells;
mod choice;
mod finisher;
mod forward;
mod levels;
mod squares;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod two_ended;

use std::time::{Duration, Instant};

use card_core::Control;
pub(crate) use finisher::{Finisher, Stub};

use crate::tally::{Keep, Tally};
use crate::units::{Scheme, Space, Unit};
use crate::{Error, Simd};

/// The time that an engine has for a batch of units.
pub(crate) struct Slice<'a> {
    pub control: &'a Control,
    /// An engine that can pause does so here.
    pub pause: Instant,
    /// Any other gives up here.
    pub deadline: Instant,
    /// A sequence of this length ends the work at once.
    pub enough: usize,
}

impl<'a> Slice<'a> {
    pub fn new(control: &'a Control, pause: Duration, patience: Duration, enough: usize) -> Self {
        let now = Instant::now();
        Self {
            control,
            pause: now + pause,
            deadline: now + patience,
            enough,
        }
    }

    pub fn is_over(&self, tally: &Tally) -> bool {
        tally.witness.len() >= self.enough
            || Instant::now() >= self.deadline
            || self.control.stopped().is_some()
    }
}

/// How a batch ended.
#[derive(Debug, PartialEq)]
pub(crate) enum Ending {
    /// The tally is exact for all of the batch but these units.
    Left(Vec<Unit>),
    /// The batch was too large. Of the tally only the witness means anything.
    Abandoned,
}

impl Ending {
    pub const FINISHED: Self = Self::Left(Vec::new());
}

pub(crate) trait Engine {
    /// Searches `units`, adding what they hold to `tally`.
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error>;

    /// Whether it can stop inside a unit and lose nothing, so that large units need not be split.
    fn pauses(&self) -> bool {
        false
    }

    /// How long a batch should take: enough to hide the cost of starting one.
    fn stride(&self) -> Duration {
        Duration::from_millis(15)
    }
}

/// The fastest CPU engine that is sound for these units.
pub(crate) fn choose<'a>(space: &'a Space, tally: &Tally, simd: Simd) -> Box<dyn Engine + 'a> {
    if let Some(engine) = two_ended::TwoEnded::new(space, tally.bar, simd) {
        return Box::new(engine);
    }
    if space.scheme == Scheme::Prefix {
        if let (Some(steps), Keep::Counts) = (&space.steps, tally.keep) {
            return Box::new(forward::Forward::new(space, steps, simd));
        }
        if let Some(engine) = squares::Squares::new(space, simd) {
            return Box::new(engine);
        }
    }
    Box::new(backtrack::Backtrack::new(space))
}
