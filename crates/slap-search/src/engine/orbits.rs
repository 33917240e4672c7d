//! Counting with a rule's symmetries: each sequence stands for those that renaming its head gives.

use super::base::{Ending, Engine, Slice};
use crate::Error;
use crate::tally::Tally;
use crate::units::{STOP, Space, Unit};

pub(super) struct Orbits<'a> {
    pub space: &'a Space,
    /// Cards in a head.
    pub head: usize,
    /// An engine that counts the sequences that start with a unit's path.
    pub inner: Box<dyn Engine + 'a>,
}

impl Engine for Orbits<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        let times = |unit: &Unit| {
            let cards = unit.path.strip_suffix(&[STOP]).unwrap_or(&unit.path);
            (self.space.symmetries).orbit(&cards[..cards.len().min(self.head)])
        };
        let mut units = self.space.deepened(units, self.head);
        units.sort_by_cached_key(times);
        let mut rest = &units[..];
        while let Some(first) = rest.first().map(times) {
            let alike;
            (alike, rest) = rest.split_at(rest.partition_point(|unit| times(unit) == first));
            let mut part = tally.fresh();
            let Ending::Left(left) = self.inner.run(alike, &mut part, slice)? else {
                return Ok(Ending::Abandoned);
            };
            for count in &mut part.counts {
                *count = count.checked_mul(first).ok_or(Error::Overflow)?;
            }
            tally.merge(part)?;
            if !left.is_empty() {
                return Ok(Ending::Left([&left, rest].concat()));
            }
        }
        Ok(Ending::FINISHED)
    }

    fn pauses(&self) -> bool {
        self.inner.pauses()
    }
}
