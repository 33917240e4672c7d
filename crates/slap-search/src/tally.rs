//! What some units have yielded. Tallies merge in any order, with the same result.

use std::collections::BTreeSet;

use crate::Error;
use crate::limits::MAX_LISTED_CARDS;

/// Which sequences a tally holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only how many there are of each length.
    Counts,
    /// The first so many of the longest. Units are disjoint, so their counts add.
    First(usize),
    /// All of the longest. Units overlap, so the count is the size of their union.
    All,
    /// Every sequence that reaches the bar, which stays where it is.
    #[cfg(test)]
    Every,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub keep: Keep,
    pub nodes: u64,
    /// How many sequences have each length, from 1.
    pub counts: Vec<u64>,
    /// Shorter sequences are of no interest: they are under the bound, or a longer one is known.
    pub bar: usize,
    /// How many sequences have exactly `bar` cards.
    pub count: u64,
    pub sequences: BTreeSet<Vec<u8>>,
    /// The longest sequence seen, which may come from a unit that is not finished.
    pub witness: Vec<u8>,
}

impl Tally {
    pub fn new(keep: Keep, bar: usize) -> Self {
        Self {
            keep,
            nodes: 0,
            counts: Vec::new(),
            bar,
            count: 0,
            sequences: BTreeSet::new(),
            witness: Vec::new(),
        }
    }

    /// An empty tally for more work on the same search.
    pub fn fresh(&self) -> Self {
        Self::new(self.keep, self.bar)
    }

    pub fn add_count(&mut self, length: usize, count: u64) {
        if count > 0 {
            self.counts.resize(self.counts.len().max(length), 0);
            self.counts[length - 1] += count;
        }
    }

    pub fn wants(&self, length: usize) -> bool {
        self.keep != Keep::Counts && length >= self.bar
    }

    /// Adds a sequence that is [wanted](Self::wants).
    pub fn record(&mut self, symbols: Vec<u8>) {
        self.see(&symbols);
        self.count += 1;
        self.sequences.insert(symbols);
        self.trim();
    }

    /// Notes that a sequence exists, without counting it.
    pub fn see(&mut self, symbols: &[u8]) {
        if self.keep != Keep::Counts && symbols.len() > self.witness.len() {
            self.witness = symbols.to_vec();
            self.raise(symbols.len());
        }
    }

    pub fn merge(&mut self, mut other: Self) -> Result<(), Error> {
        let add = |a: u64, b: u64| a.checked_add(b).ok_or(Error::Overflow);
        if let (Keep::First(mine), Keep::First(theirs)) = (&mut self.keep, other.keep) {
            // Past the shorter list, the union might have holes.
            *mine = theirs.min(*mine);
        }
        self.nodes = add(self.nodes, other.nodes)?;
        self.counts
            .resize(self.counts.len().max(other.counts.len()), 0);
        for (mine, &theirs) in self.counts.iter_mut().zip(&other.counts) {
            *mine = add(*mine, theirs)?;
        }
        self.see(&other.witness);
        self.raise(other.bar);
        other.raise(self.bar);
        self.count = add(self.count, other.count)?;
        self.sequences.extend(other.sequences);
        self.trim();
        Ok(())
    }

    fn raise(&mut self, bar: usize) {
        #[cfg(test)]
        if self.keep == Keep::Every {
            return;
        }
        if bar > self.bar {
            (self.bar, self.count) = (bar, 0);
            self.sequences.clear();
        }
    }

    fn trim(&mut self) {
        match self.keep {
            Keep::All => self.count = self.sequences.len() as u64,
            Keep::First(limit) => {
                while self.sequences.len() > limit.min(MAX_LISTED_CARDS / self.bar) {
                    self.sequences.pop_last();
                }
            }
            _ => {}
        }
    }
}
