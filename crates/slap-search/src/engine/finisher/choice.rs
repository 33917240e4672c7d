//! One step of the finisher: whether a set of points can be completed, and where to branch.

use super::cells::{Cells, List, Mirror};
use super::stub::Stub;
use crate::engine::base::ENDLESS;
use crate::simd::{Lanes, Vectorized};
use crate::steps::Steps;

/// How far beyond an end to look for a wall. Missing one only costs time.
const HORIZON: i32 = 96;

/// What to do with a set of points.
pub(super) enum Choice {
    /// No completion is long enough.
    Prune,
    /// Nothing can be added.
    Report,
    /// Step outward from the point `from` at this end, 0 or 1, by one of these steps, or stop there.
    Extend { end: usize, from: i32, steps: u64 },
    /// Add this inner point, or rule it out.
    Fill(i32),
}

/// The cells around some points. The lowest point is at cell `HORIZON`.
pub(super) struct Window<'a> {
    pub steps: &'a Steps,
    mirror: Mirror,
    points: List,
    free: Cells,
    inner: List,
}

/// Where a window's points lie, and how they may be added to.
struct Frame<'a> {
    lowest: i32,
    span: i32,
    room: [i32; 2],
    fill: bool,
    excluded: &'a [i32],
}

impl<'a> Window<'a> {
    pub fn new(steps: &'a Steps) -> Self {
        Self {
            steps,
            mirror: Mirror::default(),
            points: List::default(),
            free: Cells::default(),
            inner: List::default(),
        }
    }

    #[inline(always)]
    fn clear(&mut self, span: i32, room: [i32; 2]) {
        self.mirror
            .points
            .reset((HORIZON + span + room[1].min(HORIZON)) as usize);
    }

    /// The free cells before an end's first wall, given 64 cells at a time outward from it.
    #[inline(always)]
    fn gain(&self, cells: [u64; 2], room: i32) -> usize {
        let (reach, seen) = (self.steps.reach, room.min(HORIZON));
        let free = (u128::from(cells[0]) | u128::from(cells[1]) << 64) & ((1 << seen) - 1);
        let wall = self.steps.walls(!free).trailing_zeros() as i32;
        let unbounded = (room > seen) & (wall + reach > seen);
        (free & ((1 << wall) - 1)).count_ones() as usize + usize::from(unbounded) * ENDLESS as usize
    }

    /// Chooses for the points in the mirror, when completions must have `bar` cards.
    #[inline(always)]
    fn choose<L: Lanes>(&mut self, frame: &Frame, bar: usize) -> Choice {
        let (left, right) = (HORIZON as usize, (HORIZON + frame.span + 1) as usize);
        self.mirror.points.list::<L>(left, right, &mut self.points);
        if !self.mirror.survey(&self.points, &mut self.free) {
            return Choice::Prune;
        }
        for &point in frame.excluded {
            self.free.remove((point - frame.lowest + HORIZON) as usize);
        }
        let outward = [
            [self.free.before(left), self.free.before(left - 64)],
            [self.free.from(right), self.free.from(right + 64)],
        ];
        let gains = [
            self.gain(outward[0], frame.room[0]),
            self.gain(outward[1], frame.room[1]),
        ];

        // Every further point needs a free cell, inside or before a wall.
        let lacking = bar.saturating_sub(self.points.len - 1 + gains[0] + gains[1]);
        let (mut inside, mut last_inside) = (0, None);
        if frame.fill && (lacking > 0 || gains == [0, 0]) && self.free.count(left, right) >= lacking
        {
            self.free.list::<L>(left, right, &mut self.inner);
            for &cell in self.inner.cells() {
                let is_free = !self.mirror.is_midpoint(cell);
                inside += usize::from(is_free);
                last_inside = std::hint::select_unpredictable(is_free, Some(cell), last_inside);
            }
        }
        if inside < lacking {
            return Choice::Prune;
        }
        if gains == [0, 0] {
            return last_inside.map_or(Choice::Report, |cell| {
                Choice::Fill(frame.lowest + cell - HORIZON)
            });
        }
        let end = usize::from(gains[1] > gains[0]);
        let within_room = (1 << frame.room[end].min(32)) - 1;
        Choice::Extend {
            end,
            from: frame.lowest + [0, frame.span][end],
            steps: outward[end][0] & self.steps.mask as u64 & within_room,
        }
    }
}

/// Chooses for a stub.
pub(super) struct Choose<'a, 'b> {
    pub window: &'b mut Window<'a>,
    pub stub: &'b Stub,
    /// Points that have been ruled out.
    pub excluded: &'b [i32],
    pub bar: usize,
}

impl Vectorized for Choose<'_, '_> {
    type Output = Choice;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Choice {
        let Stub {
            ref points,
            room,
            fill,
        } = *self.stub;
        let lowest = points.iter().copied().min().unwrap_or(0);
        let span = points.iter().copied().max().unwrap_or(0) - lowest;
        self.window.clear(span, room);
        for point in points {
            self.window
                .mirror
                .points
                .insert((point - lowest + HORIZON) as usize, 1);
        }
        self.window.choose::<L>(
            &Frame {
                lowest,
                span,
                room,
                fill,
                excluded: self.excluded,
            },
            self.bar,
        )
    }
}

/// Makes the first choice for each of a kernel's ripe nodes, straight from its masks, and returns the
/// few that are not pruned.
pub(super) struct Sift<'a, 'b> {
    pub window: &'b mut Window<'a>,
    /// Each node's span, its two rooms, and its two `behind` masks.
    pub rows: std::slice::ChunksExact<'b, i32>,
    pub fill: bool,
    pub bar: usize,
}

impl Vectorized for Sift<'_, '_> {
    type Output = Vec<Stub>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Vec<Stub> {
        let Self {
            window,
            rows,
            fill,
            bar,
        } = self;
        let mut stubs = Vec::new();
        for row in rows {
            // A room in cards says nothing of cells, unless it is 0.
            let cells = |room| if fill || room == 0 { room } else { ENDLESS };
            let (span, room) = (row[0], [cells(row[1]), cells(row[2])]);
            let (from_left, from_right) = row[3..].split_at((row.len() - 3) / 2);
            window.clear(span, room);
            let (left, right) = (HORIZON as usize, (HORIZON + span) as usize);
            let points = &mut window.mirror.points;
            for i in 0..from_left.len() {
                points.insert(left + 1 + 32 * i, (from_left[i] as u32).into());
                points.insert(
                    right.saturating_sub(32 * (i + 1)),
                    (from_right[i] as u32).reverse_bits().into(),
                );
            }
            points.insert(left, 1);
            points.insert(right, 1);
            if !matches!(
                window.choose::<L>(
                    &Frame {
                        lowest: 0,
                        span,
                        room,
                        fill,
                        excluded: &[]
                    },
                    bar
                ),
                Choice::Prune
            ) {
                stubs.push(Stub {
                    points: window.points.cells().to_vec(),
                    room,
                    fill,
                });
            }
        }
        stubs
    }
}
