//! The ways of cutting a search into units. `docs/pruning.md` proves that each covers what it must.

use std::fmt;

use super::pivot::Pivot;
use super::unit::{Family, Layout, STOP};
use crate::chain::End;
use crate::simd::{Lanes, Portable};
use crate::steps::Steps;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    /// A unit covers the sequences that start with its path.
    Prefix,
    /// A unit covers the sequences whose middle is its path, played right and left in turn.
    MiddleOut,
    /// A unit covers the sequences that start with its path, and those that renaming their cards gives.
    /// No renaming makes the first `head` cards of a path come sooner.
    Orbits { head: usize },
    /// A unit covers the sequences, of at least the bound, that grow from their [`Pivot`] by its path,
    /// once they are turned and renamed.
    Pivoted(Pivot),
    /// A unit covers the sequences, of at least the bound, that grow from their anchor by its path.
    Anchored(Anchor),
    /// A main unit covers the sequences of sum `span` or more that have a *skeleton* which grows from
    /// its anchor by the path. A skeleton is what is left when neighbouring cards are merged for as
    /// long as their sum is a card. A dense unit covers the sequences of smaller sum whose [`Walk`]
    /// starts with the path.
    Thinned {
        anchor: Anchor,
        span: i32,
        walk: Walk,
    },
}

/// A sequence's anchor is the window of least rank among those with `margin` to spare on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Anchor {
    /// Cards in a window, from 1 to 7.
    pub window: i32,
    /// In cards, or in cells for a skeleton.
    pub margin: i32,
    pub multiplier: i32,
}

impl Anchor {
    /// Moves a window on by a card. A window's code is the low four bits of each step, newest lowest.
    #[inline(always)]
    pub fn slide<L: Lanes>(&self, code: L, step: L) -> L {
        let moved = code.shl(L::splat(4)) | step & L::splat(15);
        moved & L::splat((1 << (4 * self.window)) - 1)
    }

    #[inline(always)]
    pub fn reversed<L: Lanes>(&self, code: L) -> L {
        code.mirrored(false).shr(L::splat(32 - 4 * self.window))
    }

    /// A scrambled order of windows, in which a window and its reverse tie.
    #[inline(always)]
    pub fn rank<L: Lanes>(&self, code: L) -> L {
        code.min(self.reversed(code))
            .times(L::splat(self.multiplier))
    }

    pub fn is_second_opinion(&self) -> bool {
        self.multiplier == MULTIPLIERS[1]
    }

    fn faces_forward(&self, steps: impl Iterator<Item = i32>) -> bool {
        let slide = |code, step| self.slide(code, Portable(step));
        let code = steps.fold(Portable(0), slide);
        code.0 <= self.reversed(code).0
    }
}

/// A run of at least `cards` cards that ends where the sequence does, and whose *height*, the sum of
/// `16 * step - mean`, obeys two rules: it never passes the greater of 0 and its deepest dip so far
/// less `deficit`, and it ends at `-deficit` or below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Walk {
    pub cards: i32,
    pub mean: i32,
    pub deficit: i32,
}

impl Walk {
    /// The walk that every sequence of `bound` cards or more and a sum below `span` has.
    pub fn new(bound: usize, span: i32, mean: i32) -> Self {
        Self {
            cards: bound.div_ceil(2) as i32,
            mean,
            deficit: mean * bound as i32 - 16 * (span - 1),
        }
    }

    /// Walks are fewest when the deficit is about a fifth of a cell for each card.
    fn tuned(bound: usize, span: i32) -> Self {
        Self::new(bound, span, (32 * (span - 1) / bound as i32 + 7) / 2)
    }
}

/// The orders of windows for a search and for its second opinion.
const MULTIPLIERS: [i32; 2] = [0x9e37_79b1_u32 as i32, 0x85eb_ca6b_u32 as i32];

/// Below this N, thinning saves less than it costs.
const THINNING_PAYS: i32 = 9;

impl Scheme {
    /// The quickest scheme for sequences of `bound` cards or more, given that one of `known` exists.
    pub fn quickest(steps: &Steps, bound: usize, known: usize) -> Self {
        // Under a low bound nearly every skeleton would qualify.
        let close = (known.saturating_sub(2)..known * 2).contains(&bound);
        let thin = steps.is_full() && steps.reach >= THINNING_PAYS && close;
        let thinned = thin.then(|| Self::thinned(steps, bound)).flatten();
        thinned.unwrap_or_else(|| Self::anchored(bound, 4, MULTIPLIERS[0]))
    }

    /// A scheme that cuts the same search differently, for a double check.
    pub fn second_opinion(&self, bound: usize) -> Self {
        match self {
            Self::Prefix | Self::Orbits { .. } => Self::MiddleOut,
            Self::Pivoted(pivot) => Self::Pivoted(pivot.second_opinion(bound)),
            Self::MiddleOut => Self::Prefix,
            Self::Anchored(_) => Self::anchored(bound, 5, MULTIPLIERS[1]),
            // A higher threshold keeps the scheme sound, and moves some sequences to the other family.
            &Self::Thinned { anchor, span, .. } => {
                let (span, multiplier) = (span + span / 64 + 1, MULTIPLIERS[1]);
                Self::Thinned {
                    anchor: Anchor {
                        multiplier,
                        ..anchor
                    },
                    span,
                    walk: Walk::tuned(bound, span),
                }
            }
        }
    }

    /// About a fifth of the sequence is left in the middle for the anchor to be chosen from.
    pub fn anchored(bound: usize, window: i32, multiplier: i32) -> Self {
        let window = window.min(bound as i32);
        Self::Anchored(Anchor {
            window,
            margin: (bound as i32 - window) * 2 / 5,
            multiplier,
        })
    }

    /// The proportions here were tuned by measuring N = 9 to 11. Any that pass
    /// [`is_sound`](Self::is_sound) give the same answer.
    pub fn thinned(steps: &Steps, bound: usize) -> Option<Self> {
        let span = bound as i32 * (45 + 47 * steps.reach) / 100;
        let window = (span / steps.reach / 3).clamp(1, if steps.reach < 10 { 4 } else { 5 });
        let margin = (span / 3).min((span - (window + 1) * steps.reach) / 2);
        let scheme = Self::Thinned {
            anchor: Anchor {
                window,
                margin,
                multiplier: MULTIPLIERS[0],
            },
            span,
            walk: Walk::tuned(bound, span),
        };
        scheme.is_sound(Some(steps), bound).then_some(scheme)
    }

    /// Whether the units cover every sequence of `bound` cards or more.
    pub fn is_sound(&self, steps: Option<&Steps>, bound: usize) -> bool {
        const LARGEST: i32 = 1 << 24;
        let (Some(anchor), bound) = (self.anchor(), bound as i32) else {
            return true;
        };
        let Some(steps) = steps else { return false };
        if !(1..=7).contains(&anchor.window) || !(0..LARGEST).contains(&anchor.margin) {
            return false;
        }
        match *self {
            Self::Thinned { span, walk, .. } => {
                steps.is_full()
                    && (2 * anchor.margin + (anchor.window + 1) * steps.reach..LARGEST)
                        .contains(&span)
                    && walk.deficit >= 0
            }
            _ => 2 * anchor.margin + anchor.window <= bound,
        }
    }

    pub fn anchor(&self) -> Option<&Anchor> {
        match self {
            Self::Prefix | Self::MiddleOut | Self::Orbits { .. } | Self::Pivoted(_) => None,
            Self::Anchored(anchor) | Self::Thinned { anchor, .. } => Some(anchor),
        }
    }

    /// Whether a stop closes only the end whose turn it is.
    pub fn stops_each_end(&self) -> bool {
        self.anchor().is_some() || matches!(self, Self::Pivoted(_))
    }

    pub fn families(&self) -> &'static [Family] {
        match self {
            Self::Thinned { .. } => &[Family::Main, Family::Dense],
            _ => &[Family::Main],
        }
    }

    /// The end at which move number `index`, from 0, is played, unless that end has stopped.
    pub fn turn(&self, family: Family, index: usize) -> End {
        let turns = match (self.anchor(), family) {
            (Some(anchor), Family::Main) => index.saturating_sub(anchor.window as usize),
            (None, _) if *self == Self::MiddleOut => index,
            _ => 0,
        };
        if turns % 2 == 0 {
            End::Right
        } else {
            End::Left
        }
    }

    /// Drops the moves at `end` that no sequence covered by an anchored scheme makes.
    pub(super) fn restrict(
        &self,
        family: Family,
        steps: &Steps,
        layout: &Layout,
        end: End,
        moves: &mut Vec<u8>,
    ) {
        let played = |end| layout.cards(end).map(|symbol| steps.of(symbol));
        if let (Self::Thinned { walk, .. }, Family::Dense) = (self, family) {
            let (mut height, mut ceiling) = (0, 0);
            for step in played(End::Right) {
                height += 16 * step - walk.mean;
                ceiling = i32::max(ceiling, -height - walk.deficit);
            }
            let may_stop =
                played(End::Right).count() as i32 >= walk.cards && height <= -walk.deficit;
            return moves.retain(|&symbol| match (end, symbol) {
                (End::Left, _) => true,
                (End::Right, STOP) => may_stop,
                (End::Right, _) => height + 16 * steps.of(symbol) - walk.mean <= ceiling,
            });
        }
        let Some(anchor) = self.anchor() else { return };
        let thin = matches!(self, Self::Thinned { .. });
        let window = anchor.window as usize;
        let outward = played(end).skip(if end == End::Right { window } else { 0 });
        let extent: i32 = outward.map(|step| if thin { step } else { 1 }).sum();
        let neighbour = played(end).next_back().or(played(End::Right).next());
        moves.retain(|&symbol| {
            if symbol == STOP {
                return layout.moves.len() >= window && extent >= anchor.margin;
            }
            let step = steps.of(symbol);
            let merges = thin && neighbour.is_some_and(|last| last + step <= steps.reach);
            // A sequence's reverse is reported with it, so one orientation of the anchor is enough.
            let backward = layout.moves.len() + 1 == window
                && !anchor.faces_forward(played(End::Right).chain([step]));
            !merges && !backward
        });
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prefix => write!(f, "prefix"),
            Self::MiddleOut => write!(f, "middle-out"),
            Self::Orbits { head } => write!(f, "orbits (head {head})"),
            Self::Pivoted(Pivot { window, margin, .. }) => {
                write!(f, "pivoted (window {window}, margin {margin})")
            }
            Self::Anchored(Anchor { window, margin, .. }) => {
                write!(f, "anchored (window {window}, margin {margin})")
            }
            Self::Thinned {
                anchor: Anchor { window, margin, .. },
                span,
                ..
            } => {
                write!(f, "thinned (window {window}, margin {margin}, span {span})")
            }
        }
    }
}
