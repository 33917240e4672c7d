//! Judging a vector of boards: which are dead or ripe, and which points the others get next.
//!
//! A *stretch* is `reach` cells in a row. No step is longer, so a sequence has a point in every
//! stretch that starts between its ends. A stretch with no free cell is a wall, and one with a single
//! free cell forces a point there. `docs/pruning.md` proves each rule here.

use super::board::{ANCHOR, CODE, FRONT, LIMIT};
use crate::engine::base::ENDLESS;
use crate::simd::{Lanes, shift_down};
use crate::units::Anchor;

/// The move that stops an end, among the steps to try.
pub(super) const STOP_BIT: i32 = i32::MIN;

/// A board's capacity is counted once its fronts are within this many cells of the span.
pub(super) const LATE: i32 = 80;

/// What every board of a search shares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    /// The longest step, up to 15.
    pub reach: i32,
    pub anchor: Anchor,
    /// The sum that a skeleton must reach.
    pub span: i32,
    /// The farthest front from which every step stays on the board.
    pub last_front: i32,
}

/// One side of each board. Its masks run over the distance `d` from the front, at bit `d - 1`.
pub(super) struct Side<L> {
    pub row: [L; 4],
    barred: [L; 3],
    /// The forced points.
    points: [L; 2],
    /// Not zero where a point is in a barred cell.
    clashes: L,
}

/// What a side offers, once it is known how far the side must grow.
struct Offer<L: Lanes> {
    /// The nearest forced point, or else the shortest step's.
    position: L,
    is_forced: L::Mask,
    /// Whether the front has yet to move over a point.
    lags: L::Mask,
    /// The moves after the shortest step.
    other_moves: L,
    /// Branching goes to the side where this is less. No answer depends on it.
    cost: L,
}

/// What becomes of each board. Sets of lanes are bits, and pairs are left then right.
pub(super) struct Verdict<L> {
    pub open: u32,
    /// The lanes for the finisher.
    pub ripe: u32,
    /// The open or ripe lanes whose capacity is worth counting.
    pub counts: u32,
    /// The open lanes that get a point at `positions`.
    pub adds: [u32; 2],
    pub positions: [L; 2],
    /// The open lanes that also have `other_moves`, each for a copy of the board.
    pub branches: u32,
    /// 0 where those moves are on the left, and 1 on the right.
    pub side: L,
    pub other_moves: L,
}

/// The first words of a row of cells that runs backward in memory.
#[inline(always)]
pub(super) fn turned<L: Lanes>([a, b, c, d]: [L; 4]) -> [L; 4] {
    [
        d.reverse_bits(),
        c.reverse_bits(),
        b.reverse_bits(),
        a.reverse_bits(),
    ]
}

#[inline(always)]
fn shifted<L: Lanes, const W: usize>(mut words: [L; W], by: L) -> [L; W] {
    shift_down(&mut words, by);
    words
}

/// The stretches of some length, each at the bit of its first cell. Those that pass the end of the
/// masks are left out.
#[derive(Clone, Copy)]
struct Stretches<L> {
    /// Those whose every cell is barred.
    closed: [L; 3],
    /// Those with no point, and at most one cell that is not barred.
    narrow: [L; 2],
}

impl<L: Lanes> Stretches<L> {
    /// The stretches of `length`, when these are single cells.
    #[inline(always)]
    fn of_length(self, length: i32) -> Self {
        let mut stretches = self;
        for bit in (0..length.ilog2()).rev() {
            stretches = stretches.then(length >> (bit + 1), stretches);
            if length >> bit & 1 == 1 {
                stretches = self.then(1, stretches);
            }
        }
        stretches
    }

    /// Each of these stretches, `length` cells long, with the one of `next` that follows it.
    #[inline(always)]
    fn then(mut self, length: i32, next: Self) -> Self {
        let closed = shifted(next.closed, L::splat(length));
        let narrow = shifted(next.narrow, L::splat(length));
        for i in 0..2 {
            self.narrow[i] = self.closed[i] & narrow[i] | self.narrow[i] & closed[i];
        }
        for (word, next) in self.closed.iter_mut().zip(closed) {
            *word = *word & next;
        }
        self
    }
}

impl<L: Lanes> Side<L> {
    /// Takes the cells from the byte of the front outward, and moves the front over the next point
    /// if that is known.
    #[inline(always)]
    pub fn new(
        mut row: [L; 4],
        barred: [L; 4],
        points: [L; 4],
        rank: L,
        setting: &Setting,
    ) -> Self {
        let Setting { reach, anchor, .. } = *setting;
        let (zero, one) = (L::splat(0), L::splat(1));

        // A point within reach is the next one: the skeleton would not have kept a point between.
        let past_front = (row[FRONT] & L::splat(7)) + one;
        let next = points[0].shr(past_front) & L::splat((1 << reach) - 1);
        let step = L::select(next.is_zero(), zero, next.trailing_zeros() + one);
        row[FRONT] = row[FRONT] + step;
        row[CODE] = L::select(next.is_zero(), row[CODE], anchor.slide(row[CODE], step));

        // A lesser window would be the anchor, unless it is within the margin of its end.
        let within_margin = row[LIMIT].min(row[FRONT] + L::splat(anchor.margin - 1));
        row[LIMIT] = L::select(anchor.rank(row[CODE]).lt(rank), within_margin, row[LIMIT]);

        let clashes = barred[0] & points[0] | barred[1] & points[1];
        let [near, middle, far, _] = shifted(barred, past_front + step);
        let [near_points, far_points, ..] = shifted(points, past_front + step);
        // In a skeleton, no two neighbouring steps could be merged into one.
        let near = near | (one.shl(L::splat(reach) - (row[CODE] & L::splat(15))) - one);
        Self {
            row,
            barred: [near, middle, far],
            points: [near_points, far_points],
            clashes: clashes | near & near_points,
        }
    }

    /// Lowers the limit to the first wall, and returns the narrow stretches.
    #[inline(always)]
    fn survey(&mut self, reach: i32) -> [L; 2] {
        let all = L::splat(-1);
        let cells = Stretches {
            closed: self.barred,
            narrow: [all.without(self.points[0]), all.without(self.points[1])],
        };
        // Shifts by constants are quicker, so the sizes that are searched in earnest have their own code.
        let stretches = match reach {
            9 => cells.of_length(9),
            10 => cells.of_length(10),
            11 => cells.of_length(11),
            _ => cells.of_length(reach),
        };
        let (mut walls, mut start) = (L::splat(0), L::splat(ENDLESS));
        for i in (0..3).rev() {
            let none = stretches.closed[i].is_zero();
            walls = L::select(none, walls, stretches.closed[i]);
            start = L::select(none, start, L::splat(32 * i as i32));
        }
        self.row[LIMIT] = self.row[LIMIT].min(self.row[FRONT] + start + walls.trailing_zeros());
        stretches.narrow
    }

    /// What this side offers, when the sequence must end at the position `goal` or beyond.
    #[inline(always)]
    fn offer(&self, narrow: [L; 2], goal: L, setting: &Setting) -> Offer<L> {
        let (zero, one) = (L::splat(0), L::splat(1));
        let (front, within_reach) = (self.row[FRONT], L::splat((1 << setting.reach) - 1));

        // The first narrow stretch forces a point if it starts by the goal, and ends on the board.
        let is_far = narrow[0].is_zero();
        let bit = L::select(is_far, narrow[1], narrow[0]).trailing_zeros();
        let start = bit + L::select(is_far, L::splat(32), zero);
        let last_start = goal.min(L::splat(setting.last_front + 1)) - front;
        let is_forced = start.lt(last_start.min(L::splat(64)));
        let low = L::select(is_far, self.barred[1], self.barred[0]);
        let high = L::select(is_far, self.barred[2], self.barred[1]);
        let barred = L::select(is_forced, low.shr_from(high, bit), self.barred[0]);
        let free = within_reach.without(barred);
        let position = front + one + L::select(is_forced, start, zero) + free.trailing_zeros();

        // The side with fewer ways to go, now and a step later, makes the smaller tree, and so does
        // the shorter side. A side that may stop has one more child, and goes last.
        let soon = L::splat((1 << (2 * setting.reach)) - 1).without(self.barred[0]);
        let must_grow = front.lt(goal);
        let cost = free.count_ones_with(soon).shl(L::splat(3)) + front;
        let reluctant = L::select(front.lt(self.row[LIMIT]), L::splat(1000), L::splat(ENDLESS));
        Offer {
            position,
            is_forced,
            lags: !(self.points[0] & within_reach).is_zero(),
            other_moves: free & (free - one) | L::select(must_grow, zero, L::splat(STOP_BIT)),
            cost: cost + L::select(must_grow, zero, reluctant),
        }
    }
}

/// Prunes, and chooses the next points. It lowers the limits in the sides' rows.
#[inline(always)]
pub(super) fn judge<L: Lanes>([left, right]: &mut [Side<L>; 2], setting: &Setting) -> Verdict<L> {
    let (zero, one) = (L::splat(0), L::splat(1));
    let narrow = [left.survey(setting.reach), right.survey(setting.reach)];
    let fronts = [left.row[FRONT], right.row[FRONT]];
    let limits = [left.row[LIMIT], right.row[LIMIT]];

    // Each side must have its margin beyond the anchor, and the two together must reach the span.
    let (width, margin) = (right.row[ANCHOR], L::splat(setting.anchor.margin));
    let margins = [(width - one).shr(one) + margin, width.shr(one) + margin];
    let both = L::splat(setting.span - 1);
    let goals = [
        margins[0].max(both - limits[1]),
        margins[1].max(both - limits[0]),
    ];
    let dead = limits[0].lt(goals[0].max(fronts[0]))
        | limits[1].lt(goals[1].max(fronts[1]))
        | !(left.clashes | right.clashes).is_zero();

    let short =
        (fronts[0] + fronts[1]).lt(both) | fronts[0].lt(margins[0]) | fronts[1].lt(margins[1]);
    let ripe = !short | L::splat(setting.last_front).lt(fronts[0].max(fronts[1]));
    let open = L::bits(!(dead | ripe));

    let left = left.offer(narrow[0], goals[0], setting);
    let right = right.offer(narrow[1], goals[1], setting);
    let chooses = open & L::bits(!(left.is_forced | right.is_forced | left.lags | right.lags));
    let on_left = left.cost.lt(right.cost);
    let other_moves = L::select(on_left, left.other_moves, right.other_moves);
    let ripe = L::bits(ripe & !dead);

    // Few cells are left free only when the skeleton is nearly whole. No answer depends on this.
    let late = L::bits(L::splat(setting.span - LATE).lt(fronts[0] + fronts[1]));
    let bounded = L::bits(
        limits[0]
            .max(limits[1])
            .lt(L::splat(setting.last_front + setting.reach + 1)),
    );
    Verdict {
        open,
        ripe,
        counts: (open | ripe) & late & bounded,
        adds: [
            open & L::bits(left.is_forced) | chooses & L::bits(on_left),
            open & L::bits(right.is_forced) | chooses & !L::bits(on_left),
        ],
        positions: [left.position, right.position],
        branches: chooses & !L::bits(other_moves.is_zero()),
        side: L::select(on_left, zero, one),
        other_moves,
    }
}
