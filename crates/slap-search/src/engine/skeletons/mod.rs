//! The skeleton search with forced points.
//!
//! Wherever the cells ahead of an end leave a skeleton one way through, that point is added at once,
//! and bars more cells. The search branches only when nothing is forced, which is one node in six.

mod board;
mod judge;
#[cfg(feature = "gpu")]
pub(super) mod planter;
mod round;
mod stack;

use self::board::{ANCHOR, Board, CODE, FRONT, LIMIT};
use self::judge::Setting;
use self::round::BATCH;
use self::stack::{Burst, Stack};
use crate::chain::End;
use crate::engine::base::{ENDLESS, Ending, Engine, Slice};
use crate::engine::finisher::{Finisher, Stub};
use crate::simd::Portable;
use crate::tally::Tally;
use crate::units::{Anchor, Family, Scheme, Space, Unit};
use crate::{Error, Simd};

/// A window's code must hold its last step whole.
const LONGEST_STEP: i32 = 15;

/// Whether one side so often passes 256 positions that 512 are quicker.
pub(super) fn needs_wide_boards(anchor: Anchor, span: i32) -> bool {
    span - anchor.margin > 275
}

/// The engine for the main family of a thinned scheme, on boards of `8 * H` positions a side.
pub(super) struct Skeletons<'a, const H: usize> {
    space: &'a Space,
    setting: Setting,
    simd: Simd,
    stack: Stack<H>,
    finisher: Finisher<'a>,
}

impl<'a, const H: usize> Skeletons<'a, H> {
    pub fn new(space: &'a Space, simd: Simd) -> Option<Self> {
        let (Some(steps), Scheme::Thinned { anchor, span, .. }) = (&space.steps, space.scheme)
        else {
            return None;
        };
        (steps.reach <= LONGEST_STEP).then(|| Self {
            space,
            setting: Setting {
                reach: steps.reach,
                anchor,
                span,
                last_front: Board::<H>::SIDE as i32 - 1 - steps.reach,
            },
            simd,
            stack: Stack::new(),
            finisher: Finisher::new(steps, simd),
        })
    }

    /// The board after a unit's moves, unless they run off it. A step of 0 is a stop.
    fn plant(&self, moves: &[(End, i32)]) -> Option<Board<H>> {
        let anchor = self.setting.anchor;
        let (window, moves) = moves.split_at(anchor.window as usize);
        let slide = |code, step| anchor.slide(Portable(code), Portable(step)).0;
        let rank = |code| anchor.rank(Portable(code)).0;
        let width: i32 = window.iter().map(|play| play.1).sum();
        let code = window.iter().fold(0, |code, play| slide(code, play.1));
        let mut rows = [
            [
                (width - 1) / 2,
                ENDLESS,
                anchor.reversed(Portable(code)).0,
                rank(code),
            ],
            [width / 2, ENDLESS, code, width],
        ];

        let (mut board, mut offset) = (Board::EMPTY, -1 - rows[0][FRONT]);
        for step in [0].into_iter().chain(window.iter().map(|play| play.1)) {
            offset += step;
            match offset {
                ..0 => board.add(End::Left, -1 - offset),
                _ => board.add(End::Right, offset),
            }
        }
        for &(end, step) in moves {
            let row = &mut rows[end as usize];
            if step == 0 {
                row[LIMIT] = row[LIMIT].min(row[FRONT]);
                continue;
            }
            (row[FRONT], row[CODE]) = (row[FRONT] + step, slide(row[CODE], step));
            if row[FRONT] > self.setting.last_front {
                return None;
            }
            // The judge applies this rule to the windows that come later.
            if rank(row[CODE]) < rank(code) {
                row[LIMIT] = row[LIMIT].min(row[FRONT] + anchor.margin - 1);
            }
            board.add(end, row[FRONT]);
        }
        for end in [End::Left, End::Right] {
            for word in [FRONT, LIMIT, CODE, ANCHOR] {
                board.set(end, word, rows[end as usize][word]);
            }
        }
        Some(board)
    }

    /// Returns false if the slice ran out.
    fn search(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> bool {
        self.stack.clear();
        let window = self.setting.anchor.window as usize;
        let (mut roots, mut drain) = (self.space.roots(units, Family::Main, window), false);
        loop {
            while self.stack.len() < BATCH && !drain {
                let Some(moves) = roots.next() else {
                    drain = true;
                    break;
                };
                if let Some(board) = self.plant(&moves) {
                    self.stack.push(board);
                } else if !(self.finisher).finish(&mut Stub::from_moves(&moves, true), tally, slice)
                {
                    return false;
                }
            }
            tally.nodes += self.simd.run(Burst {
                stack: &mut self.stack,
                setting: self.setting,
                bar: tally.bar as i32,
                least: if drain { 1 } else { BATCH },
            });
            let mut stubs = self.stack.ripe.drain(..).map(|board| stub(&board));
            if !stubs.all(|mut stub| self.finisher.finish(&mut stub, tally, slice)) {
                return false;
            }
            drop(stubs);
            if drain && self.stack.len() == 0 {
                return true;
            }
            if slice.is_over(tally) {
                return false;
            }
        }
    }
}

fn stub<const H: usize>(board: &Board<H>) -> Stub {
    Stub {
        points: board.points(),
        room: [End::Left, End::Right].map(|end| board.get(end, LIMIT) - board.get(end, FRONT)),
        fill: true,
    }
}

impl<const H: usize> Engine for Skeletons<'_, H> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        Ok(Ending::finished_if(self.search(units, tally, slice)))
    }
}
