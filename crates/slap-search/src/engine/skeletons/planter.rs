//! The boards at which units start, for a kernel that lays a board out in its own way.

use super::board::{ANCHOR, Board, CODE, FRONT, LIMIT};
use super::{Skeletons, judge, needs_wide_boards};
use crate::Simd;
use crate::chain::End;
use crate::steps::Steps;
use crate::units::{Anchor, Scheme, Space};

/// All that a board says.
pub(crate) struct Planted {
    /// The fronts, the limits, the codes, and the anchor's rank and width. Pairs are left then right.
    pub rows: [[i32; 2]; 4],
    /// Each set runs from left to right, 32 cells to a word.
    pub points: Vec<i32>,
    pub barred: Vec<i32>,
}

type Plant<'a> = Box<dyn Fn(&[(End, i32)]) -> Option<Planted> + Sync + 'a>;

/// Plants boards of the size that the CPU would search.
pub(crate) struct Planter<'a> {
    pub steps: &'a Steps,
    pub anchor: Anchor,
    pub span: i32,
    /// The positions on each side of a board.
    pub side: usize,
    plant: Plant<'a>,
}

impl<'a> Planter<'a> {
    pub const LATE: i32 = judge::LATE;

    /// There is none where the CPU has no boards.
    pub fn new(space: &'a Space) -> Option<Self> {
        let Scheme::Thinned { anchor, span, .. } = space.scheme else {
            return None;
        };
        match needs_wide_boards(anchor, span) {
            _ if anchor.is_second_opinion() => None,
            false => Self::of_size::<32>(space),
            true => Self::of_size::<64>(space),
        }
    }

    fn of_size<const H: usize>(space: &'a Space) -> Option<Self> {
        let skeletons = Skeletons::<H>::new(space, Simd::fastest())?;
        Some(Self {
            steps: space.steps.as_ref()?,
            anchor: skeletons.setting.anchor,
            span: skeletons.setting.span,
            side: Board::<H>::SIDE,
            plant: Box::new(move |moves| skeletons.plant(moves).as_ref().map(planted)),
        })
    }

    /// The board after a unit's moves, unless they run off it.
    pub fn plant(&self, moves: &[(End, i32)]) -> Option<Planted> {
        (self.plant)(moves)
    }
}

fn planted<const H: usize>(board: &Board<H>) -> Planted {
    let pair = |word| [End::Left, End::Right].map(|end| board.get(end, word));
    let [barred, mirrored] =
        (board.sets()).map(|set| (set.as_chunks().0.iter()).map(|&word| i32::from_le_bytes(word)));
    Planted {
        rows: [FRONT, LIMIT, CODE, ANCHOR].map(pair),
        points: mirrored.rev().map(i32::reverse_bits).collect(),
        barred: barred.collect(),
    }
}
