//! A node of the two-ended search, and the two steps that it takes: play, then judge.
//!
//! Running sums are points on a line, and a slap is three points in arithmetic progression. Each end
//! has three masks over the distance `d` from it, at bit `d - 1`:
//!
//! ```text
//!    other end                       this end
//!        o-----o---o-------o----o--------O . x . . x x . x . . x
//!        <---------- behind ------------   ------- barred ----->
//!                                          -------- far ------->
//! ```
//!
//! - `behind`: the points.
//! - `barred`: the cells where a new point would end a progression.
//! - `far`: the other end's reflections in every point, which is what its next move will bar here.
//!
//! Masks are cut off at a fixed width. That only forgets constraints, so no sequence is lost, and
//! the finisher checks exactly whatever gets through. `two_ended.wgsl` repeats this file for the GPU.

use crate::engine::base::{BeforeWall, ENDLESS, Level, Reader};
use crate::simd::{Lanes, shift_down, shift_up};
use crate::units::{Anchor, Walk};

/// Grows whole sequences from an anchor, and measures them in cards.
pub(crate) const WHOLE: u8 = 0;
/// Grows skeletons from an anchor, and measures them in cells.
pub(crate) const SKELETON: u8 = 1;
/// Grows whole sequences from the start of a walk, and measures them in cards.
pub(crate) const DENSE: u8 = 2;

/// The move that stops an end, among the steps to try.
const STOP_BIT: i32 = i32::MIN;

/// What every node of a search shares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    /// Bit `s - 1` for each step `s`.
    pub steps: i32,
    /// The longest step.
    pub reach: i32,
    pub anchor: Anchor,
    pub walk: Walk,
    /// The sum that parts skeletons from dense sequences.
    pub span: i32,
    /// The size that a node must reach.
    pub goal: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Side<L, const W: usize, const B: usize> {
    pub behind: [L; B],
    pub barred: [L; W],
    pub far: [L; W],
    /// The most that this end can still grow.
    pub room: L,
    /// How far it has grown, less the least that it must.
    pub surplus: L,
    /// The code of its last window, or the height of its walk. An end with no walk has `-ENDLESS`.
    pub code: L,
}

/// The end that plays next is `active`.
#[derive(Clone, Copy)]
pub(super) struct Node<L, const MODE: u8, const W: usize, const B: usize> {
    pub span: L,
    pub active: Side<L, W, B>,
    pub other: Side<L, W, B>,
    /// The anchor's rank, or the walk's ceiling.
    pub mark: L,
    /// The moves still to be tried.
    pub untried: L,
}

/// What becomes of a node.
pub(super) struct Verdict {
    /// The lanes to search on.
    pub open: u32,
    /// The lanes to hand to the finisher.
    pub ripe: u32,
}

impl<L: Lanes, const W: usize, const B: usize> Side<L, W, B> {
    /// Updates the room, and returns the steps that this end can play.
    #[inline(always)]
    fn survey<const MODE: u8>(&mut self, mark: L, setting: &Setting) -> L {
        let before_wall = BeforeWall::new([self.barred[0], self.barred[1]], setting.reach);
        let room = self.room.min(match MODE {
            SKELETON => before_wall.room_in_cells(),
            _ => before_wall.room_in_cards(),
        });
        let longest = match MODE {
            SKELETON => room,
            WHOLE => L::select(room.is_zero(), room, L::splat(31)),
            _ => {
                let rise = (mark - self.code + L::splat(setting.walk.mean)).shr(L::splat(4));
                L::select(room.is_zero(), room, rise)
            }
        };
        let legal = (longest.low_bits() & L::splat(setting.steps)).without(self.barred[0]);
        self.room = L::select(legal.is_zero(), room.min(L::splat(0)), room);
        legal
    }

    /// This end's moves, and the cost of taking them next, when the other end can make up `slack`
    /// more than the node lacks.
    #[inline(always)]
    fn options<const MODE: u8>(&self, legal: L, slack: L, setting: &Setting) -> (L, L) {
        let mut must_grow = self.surplus.min(slack).lt(L::splat(0));
        if MODE == DENSE {
            must_grow = must_grow | L::splat(-setting.walk.deficit).lt(self.code);
        }
        // The end with fewer ways to go, now and a step later, makes the smaller tree, and so does the
        // shorter end. One count gives the first twice the weight of the second. No answer depends on it.
        let later = L::splat(setting.steps).without(self.barred[0].shr(L::splat(setting.reach)));
        let ways = (legal | legal.shl(L::splat(11)) | later.shl(L::splat(22))).count_ones();
        let cost = ways.shl(L::splat(if MODE == SKELETON { 3 } else { 1 })) + self.surplus;
        // An end that may stop has one more child, and goes last.
        let reluctant = L::select(legal.is_zero(), L::splat(ENDLESS), cost + L::splat(1000));
        let moves = L::select(must_grow, legal, legal | L::splat(STOP_BIT));
        (moves, L::select(must_grow, cost, reluctant))
    }

    #[inline(always)]
    fn select(mask: L::Mask, yes: &Self, no: &Self) -> Self {
        let mut side = *no;
        for i in 0..B {
            side.behind[i] = L::select(mask, yes.behind[i], no.behind[i]);
        }
        for i in 0..W {
            side.barred[i] = L::select(mask, yes.barred[i], no.barred[i]);
            side.far[i] = L::select(mask, yes.far[i], no.far[i]);
        }
        side.room = L::select(mask, yes.room, no.room);
        side.surplus = L::select(mask, yes.surplus, no.surplus);
        side.code = L::select(mask, yes.code, no.code);
        side
    }

    #[inline(always)]
    fn read(room: L, behind: [L; B], from: &mut Reader<L>) -> Self {
        let (barred, far, [surplus, code]) = (from.get(), from.get(), from.get());
        Self {
            behind,
            barred,
            far,
            room,
            surplus,
            code,
        }
    }
}

impl<L: Lanes, const MODE: u8, const W: usize, const B: usize> Node<L, MODE, W, B> {
    pub const WORDS: usize = 9 + 4 * W + 2 * B;
    /// The leading words, which are all that the finisher needs.
    pub const STUB_WORDS: usize = 3 + 2 * B;

    /// Plays a step at the active end. A step of 0 is a stop.
    #[inline(always)]
    pub fn play(&mut self, step: L, setting: &Setting) {
        let (zero, one) = (L::splat(0), L::splat(1));
        let (this, other) = (&mut self.active, &mut self.other);
        self.span = self.span + step;

        // Reflections that lay just beyond this end pass over to the other.
        let crossing = this.far[0].reverse_bits().shr(L::splat(33) - step);
        shift_up(&mut other.far, step);
        other.far[0] = other.far[0] | crossing;
        shift_down(&mut this.far, step);
        shift_down(&mut this.barred, step);
        shift_up(&mut this.behind, step);
        this.behind[0] = this.behind[0] | one.shl(step - one);
        for i in 0..B {
            let whole_span = one.shl(self.span - L::splat(32 * i as i32 + 1));
            other.behind[i] = other.behind[i] | whole_span;
            if i < W {
                this.far[i] = this.far[i] | whole_span;
                this.barred[i] = this.barred[i] | this.behind[i];
                other.barred[i] = other.barred[i] | other.far[i];
            }
        }

        let growth = if MODE == SKELETON {
            step
        } else {
            step.min(one)
        };
        this.surplus = this.surplus + growth;
        this.room = this.room - growth;
        if MODE == SKELETON {
            // In a skeleton, no two neighbouring steps could be merged into one.
            this.barred[0] = this.barred[0] | (L::splat(setting.reach) - step).low_bits();
        }
        if MODE == DENSE {
            let walk = &setting.walk;
            let rise = step.shl(L::splat(4)) - L::splat(walk.mean);
            this.code = this.code + L::select(step.is_zero(), zero, rise);
            let dip = L::splat(-walk.deficit) - this.code;
            let walks = L::splat(-ENDLESS / 2).lt(this.code);
            self.mark = L::select(walks, self.mark.max(dip), self.mark);
        } else {
            // A lesser window would be the anchor, unless it is within the margin of its end.
            this.code = setting.anchor.slide(this.code, step);
            let lesser = setting.anchor.rank(this.code).lt(self.mark);
            let within_margin = this.room.min(L::splat(setting.anchor.margin - 1));
            this.room = L::select(lesser, within_margin, this.room);
        }
        this.room = L::select(step.is_zero(), zero, this.room);
    }

    /// Prunes, then makes the better end active and lists its moves.
    #[inline(always)]
    pub fn judge(&mut self, setting: &Setting) -> Verdict {
        let (this, other) = (&mut self.active, &mut self.other);
        let this_legal = this.survey::<MODE>(self.mark, setting);
        let other_legal = other.survey::<MODE>(self.mark, setting);
        let size = if MODE == SKELETON {
            self.span
        } else {
            this.surplus + other.surplus
        };
        let excess = size - L::splat(setting.goal);

        // Each end must be able to grow as far as it has to, and the two together to the goal.
        let ends = (this.room + this.surplus.min(L::splat(0)))
            .min(other.room + other.surplus.min(L::splat(0)));
        let mut dead = ends.min(excess + this.room + other.room).lt(L::splat(0));
        if MODE == DENSE {
            dead = dead | L::splat(setting.span - 1).lt(self.span);
        }
        if L::skips(L::bits(!dead)) {
            return Verdict { open: 0, ripe: 0 };
        }
        // Past this span the two `behind` masks might not hold all of a child's points.
        let too_wide = L::splat(64 * B as i32 - setting.reach).lt(self.span);
        let ripe = too_wide | !excess.min(this.surplus).min(other.surplus).lt(L::splat(0));

        let (this_moves, this_cost) =
            this.options::<MODE>(this_legal, excess + other.room, setting);
        let (other_moves, other_cost) =
            other.options::<MODE>(other_legal, excess + this.room, setting);
        let swap = other_cost.lt(this_cost);
        self.untried = L::select(swap, other_moves, this_moves);
        (*this, *other) = (
            Side::select(swap, other, this),
            Side::select(swap, this, other),
        );
        Verdict {
            open: L::bits(!(dead | ripe | self.untried.is_zero())),
            ripe: L::bits(ripe & !dead),
        }
    }

    #[inline(always)]
    pub fn read(mut from: Reader<L>) -> Self {
        let [span, active_room, other_room] = from.get();
        let (active_behind, other_behind) = (from.get(), from.get());
        let active = Side::read(active_room, active_behind, &mut from);
        let other = Side::read(other_room, other_behind, &mut from);
        let [mark, untried] = from.get();
        Self {
            span,
            active,
            other,
            mark,
            untried,
        }
    }

    /// Appends the lanes in `keep`: whole, or only their stubs.
    #[inline(always)]
    pub fn append(&self, level: &mut Level, keep: u32, whole: bool) {
        let mut to = level.append(keep, if whole { Self::WORDS } else { Self::STUB_WORDS });
        to.put([self.span, self.active.room, self.other.room]);
        to.put(self.active.behind);
        to.put(self.other.behind);
        if whole {
            to.put(self.active.barred);
            to.put(self.active.far);
            to.put([self.active.surplus, self.active.code]);
            to.put(self.other.barred);
            to.put(self.other.far);
            to.put([self.other.surplus, self.other.code, self.mark, self.untried]);
        }
    }
}
