//! Which engine searches each family of an anchored scheme.

#[cfg(test)]
mod planting;
mod walks;

use self::walks::Walks;
use super::skeletons::{Skeletons, needs_wide_boards};
use super::two_ended::TwoEnded;
use crate::engine::base::{Ending, Engine, Slice};
use crate::tally::Tally;
use crate::units::{Family, Scheme, Space, Unit};
use crate::{Error, Simd};

/// An engine for each family. Each passes over the units of the others.
pub(super) struct Families<'a>(Vec<Box<dyn Engine + 'a>>);

impl Engine for Families<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        for engine in &mut self.0 {
            if engine.run(units, tally, slice)? == Ending::Abandoned {
                return Ok(Ending::Abandoned);
            }
        }
        Ok(Ending::FINISHED)
    }
}

fn boxed<'a>(engine: Option<impl Engine + 'a>) -> Option<Box<dyn Engine + 'a>> {
    engine.map(|engine| Box::new(engine) as _)
}

/// Forced points for skeletons, and one end for walks. Narrow nodes are quicker, and any width is
/// sound: what outgrows one is handed on. A second opinion does without both.
pub(super) fn quickest(space: &Space, bar: usize, simd: Simd) -> Option<Families<'_>> {
    let (anchor, span) = match space.scheme {
        Scheme::Thinned { anchor, span, .. } if !anchor.is_second_opinion() => (anchor, span),
        _ => return plain(space, bar, simd),
    };
    let skeletons = match needs_wide_boards(anchor, span) {
        false => boxed(Skeletons::<32>::new(space, simd)),
        true => boxed(Skeletons::<64>::new(space, simd)),
    };
    let walks = match span {
        ..=400 => boxed(Walks::<7>::new(space, bar, simd)),
        _ => boxed(Walks::<12>::new(space, bar, simd)),
    };
    let skeletons = skeletons.or_else(|| boxed(TwoEnded::new(space, Family::Main, bar, simd)));
    Some(Families(vec![skeletons?, walks?]))
}

/// The two-ended kernel for every family.
pub(super) fn plain(space: &Space, bar: usize, simd: Simd) -> Option<Families<'_>> {
    let families = space.scheme.families().iter();
    let engines = families.map(|&family| boxed(TwoEnded::new(space, family, bar, simd)));
    engines.collect::<Option<_>>().map(Families)
}
