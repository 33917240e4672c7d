//! What every engine is given, and what it gives back. No engine reads a clock: its host does.

use std::time::Duration;

use crate::Error;
use crate::tally::Tally;
use crate::units::Unit;

/// What a host answers when an engine asks whether to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    GoOn,
    /// An engine that [can pause](Engine::pauses) does so. Any other goes on.
    Pause,
    Stop,
}

/// How long an engine may work on a batch of units. Asking may be slow, so engines ask about once
/// a millisecond.
pub(crate) struct Slice<'a> {
    cue: Box<dyn Fn() -> Cue + Sync + 'a>,
    /// A sequence of this length ends the work at once.
    pub enough: usize,
    /// Sets of points. If there are any, the finisher passes over stubs that are part of none, which
    /// lets a test look for a short sequence without listing all that are longer.
    #[cfg(test)]
    pub sought: Vec<Vec<i32>>,
}

impl<'a> Slice<'a> {
    pub fn new(cue: impl Fn() -> Cue + Sync + 'a, enough: usize) -> Self {
        let cue = Box::new(cue);
        Self {
            cue,
            enough,
            #[cfg(test)]
            sought: Vec::new(),
        }
    }

    #[cfg(test)]
    pub fn endless() -> Self {
        Self::new(|| Cue::GoOn, usize::MAX)
    }

    pub fn until(is_over: impl Fn() -> bool + Sync + 'a) -> Self {
        let cue = move || if is_over() { Cue::Stop } else { Cue::GoOn };
        Self::new(cue, usize::MAX)
    }

    pub fn is_over(&self, tally: &Tally) -> bool {
        tally.witness.len() >= self.enough || (self.cue)() == Cue::Stop
    }

    /// [`is_over`](Self::is_over), for an engine that loses nothing by stopping sooner.
    pub fn should_pause(&self, tally: &Tally) -> bool {
        tally.witness.len() >= self.enough || (self.cue)() != Cue::GoOn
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

    /// For an engine that either finishes its batch or gives it up.
    pub fn finished_if(finished: bool) -> Self {
        if finished {
            Self::FINISHED
        } else {
            Self::Abandoned
        }
    }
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
