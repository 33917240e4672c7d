//! Engines: the code that searches units. Any engine may search any unit that it is sound for.

mod anchored;
mod backtrack;
mod base;
mod dive;
mod finisher;
mod forward;
mod orbits;
mod skeletons;
mod squares;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod two_ended;

#[cfg(feature = "gpu")]
pub(crate) use base::ENDLESS;
pub(crate) use base::{Cue, Ending, Engine, Slice};
pub(crate) use dive::{Follower, first_sequence};
pub(crate) use finisher::{Finisher, Stub};
#[cfg(feature = "gpu")]
pub(crate) use skeletons::planter::Planter;

use crate::Simd;
use crate::tally::{Keep, Tally};
use crate::units::{Scheme, Space};

/// The fastest CPU engine that is sound for these units.
pub(crate) fn choose<'a>(space: &'a Space, tally: &Tally, simd: Simd) -> Box<dyn Engine + 'a> {
    if let Some(engine) = anchored::quickest(space, tally.bar, simd) {
        return Box::new(engine);
    }
    match space.scheme {
        Scheme::Pivoted(pivot) => Box::new(dive::Pivoted::new(space, pivot, simd, false)),
        Scheme::Prefix => from_the_left(space, tally.keep, simd),
        Scheme::Orbits { head } => {
            let inner = from_the_left(space, tally.keep, simd);
            Box::new(orbits::Orbits { space, head, inner })
        }
        _ => Box::new(backtrack::Backtrack::new(space)),
    }
}

/// The fastest engine for the sequences that start with a unit's path.
fn from_the_left<'a>(space: &'a Space, keep: Keep, simd: Simd) -> Box<dyn Engine + 'a> {
    if keep == Keep::Counts {
        if let Some(steps) = &space.steps {
            return Box::new(forward::Forward::new(space, steps, simd));
        }
        if let Some(engine) = squares::Squares::new(space, simd) {
            return Box::new(engine);
        }
    }
    // A witness is checked after a time limit has passed. With equal sums of any lengths, the kernel could
    // find one that takes longer to check than to find.
    let general = keep != Keep::Counts && space.rules.is_uneven();
    Box::new(dive::Prefixes::new(space, simd, general))
}

/// An engine for the same units with fewer pruning rules, for a spot check. From an anchored unit it
/// yields every sequence that the unit owns, and maybe others.
pub(crate) fn plain<'a>(space: &'a Space, tally: &Tally, simd: Simd) -> Box<dyn Engine + 'a> {
    if let Some(engine) = anchored::plain(space, tally.bar, simd) {
        return Box::new(engine);
    }
    let inner = Box::new(backtrack::Backtrack::new(space));
    match space.scheme {
        Scheme::Pivoted(pivot) => Box::new(dive::Pivoted::new(space, pivot, simd, true)),
        Scheme::Orbits { head } => Box::new(orbits::Orbits { space, head, inner }),
        _ => inner,
    }
}
