//! One unit, whatever its scheme.

use crate::Shard;
use crate::chain::End;

/// The move that says that the sequence ends here, on the side whose turn it is.
pub(crate) const STOP: u8 = 0;

/// A tree of units. A scheme has one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Main,
    /// The sequences whose sum is too small for [`Scheme::Thinned`]'s main family.
    Dense,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unit {
    pub family: Family,
    pub path: Vec<u8>,
    /// Further moves. The unit leaves out what comes before `path` + `resume` in lexicographic order.
    pub resume: Vec<u8>,
    /// The share of the whole search that this unit is guessed to be.
    pub weight: f64,
}

impl Unit {
    pub fn root(family: Family) -> Self {
        Self {
            family,
            path: Vec::new(),
            resume: Vec::new(),
            weight: 1.0,
        }
    }

    /// Whether it is dealt to this shard. Checkpoints depend on this hash: never change it.
    pub fn is_dealt_to(&self, shard: Shard) -> bool {
        let mix = |hash: u64, &symbol: &u8| {
            let product = (hash + u64::from(symbol) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32) >> 1
        };
        let moves = self.path.iter().chain(&[0, 0]);
        let hash = moves.fold(self.family as u64, mix);
        hash % u64::from(shard.count()) + 1 == u64::from(shard.index())
    }

    /// Whether a prefix unit is one sequence with all its extensions, which a vector kernel can start from.
    pub fn is_whole_tree(&self) -> bool {
        self.resume.is_empty() && self.path.last().is_some_and(|&last| last != STOP)
    }
}

/// A unit's path with each move's end.
pub(crate) struct Layout {
    pub moves: Vec<(End, u8)>,
    /// Where the next move is played, or `None` when the path is complete.
    pub next: Option<End>,
}

impl Layout {
    /// The cards played at `end`, in order.
    pub(super) fn cards(&self, end: End) -> impl DoubleEndedIterator<Item = u8> {
        let at_end = self
            .moves
            .iter()
            .filter(move |play| play.0 == end && play.1 != STOP);
        at_end.map(|play| play.1)
    }
}
