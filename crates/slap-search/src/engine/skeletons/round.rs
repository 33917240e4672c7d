//! One round of work on a batch of boards: judge them in lanes, copy those that branch, and add the
//! new points.
//!
//! Each step is a loop of its own over a list that the one before packed, so none has a branch that
//! depends on a board. Most boards get a forced point, and never move in memory.

use super::board::{ANCHOR, Board, FRONT, LIMIT};
use super::judge::{STOP_BIT, Setting, Side, judge, turned};
use crate::chain::End::{self, Left, Right};
use crate::simd::{Lanes, MAX_LANES, Row};

/// Few enough for a batch's boards to stay in the nearest cache.
pub(super) const BATCH: usize = 32;
/// A board has up to 15 steps and a stop.
pub(super) const MOST_CHILDREN: usize = 16 * BATCH;
/// An entry in a list of points is a board's number above this many bits for the position.
const POSITION_BITS: i32 = 10;
const POSITION_MASK: i32 = (1 << POSITION_BITS) - 1;

/// Numbers, in a buffer that has room for them and for a whole vector more.
pub(super) struct List<'a> {
    pub entries: &'a mut [i32],
    pub len: usize,
}

impl<'a> List<'a> {
    #[inline(always)]
    fn new(entries: &'a mut [i32]) -> Self {
        Self { entries, len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, keep: bool, entry: i32) {
        self.entries[self.len] = entry;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    fn pack<L: Lanes>(&mut self, keep: u32, entries: L) {
        entries.store_packed(L::packing(keep), &mut self.entries[self.len..]);
        self.len += keep.count_ones() as usize;
    }
}

/// The buffers of a round.
pub(super) struct Scratch {
    /// For each board, each side's row, barred cells and points.
    views: [[[Row; 2]; 3]; BATCH],
    adds: [[i32; MOST_CHILDREN + MAX_LANES]; 2],
    branches: [[i32; BATCH + MAX_LANES]; 2],
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            views: [Default::default(); _],
            adds: [[0; _]; 2],
            branches: [[0; _]; 2],
        }
    }
}

/// Boards go by their places in `boards`. Board 0 is never a node: it fills the lanes that a short
/// batch leaves over.
pub(super) struct Round<'a, const H: usize> {
    pub boards: &'a mut [Board<H>],
    pub waiting: List<'a>,
    /// At least [`MOST_CHILDREN`] boards that are not in use.
    pub spare: List<'a>,
    pub ripe: &'a mut Vec<Board<H>>,
}

impl<const H: usize> Round<'_, H> {
    /// Works on the boards that were last to wait, and returns how many that was.
    #[inline(always)]
    pub fn play<L: Lanes>(&mut self, scratch: &mut Scratch, setting: &Setting, bar: i32) -> usize {
        let (batch, count) = self.take();
        for (view, &number) in scratch.views.iter_mut().zip(&batch[..count]) {
            let board = &self.boards[number as usize];
            let ahead = [board.ahead(Left), board.ahead(Right)];
            for end in [Left, Right] {
                view[0][end as usize] = *board.row(end);
                view[1][end as usize] = *ahead[end as usize][0];
                view[2][end as usize] = *ahead[end as usize][1];
            }
        }

        let mut adds = scratch.adds.each_mut().map(|buffer| List::new(buffer));
        let [mut parents, mut moves] = scratch.branches.each_mut().map(|buffer| List::new(buffer));
        let mut ripe = 0_u64;
        for at in (0..count).step_by(L::COUNT) {
            let lanes = (1 << (count - at).min(L::COUNT)) - 1;
            let numbers = &batch[at..][..L::COUNT];
            let mut sides = sides::<L>(&scratch.views[at..][..L::COUNT], setting);
            let verdict = judge(&mut sides, setting);
            for end in [Left, Right] {
                L::store_rows(sides[end as usize].row, |lane, row| {
                    *self.boards[numbers[lane] as usize].row_mut(end) = row;
                });
            }

            let (number, in_use) = (L::load(numbers), lanes);
            let lanes = lanes & !self.too_small(numbers, lanes & verdict.counts, bar);
            self.waiting.pack(lanes & verdict.open, number);
            self.spare.pack(in_use & !(lanes & verdict.open), number);
            let entry = number.shl(L::splat(POSITION_BITS));
            adds[0].pack(lanes & verdict.adds[0], entry | verdict.positions[0]);
            adds[1].pack(lanes & verdict.adds[1], entry | verdict.positions[1]);
            parents.pack(lanes & verdict.branches, number + number + verdict.side);
            moves.pack(lanes & verdict.branches, verdict.other_moves);
            ripe |= u64::from(lanes & verdict.ripe) << at;
        }

        while ripe != 0 {
            let number = batch[ripe.trailing_zeros() as usize];
            self.ripe.push(self.boards[number as usize].clone());
            ripe &= ripe - 1;
        }
        self.branch(&parents, &moves, &mut adds);
        self.add_points(Left, &adds[0]);
        self.add_points(Right, &adds[1]);
        count
    }

    #[inline(always)]
    fn take(&mut self) -> ([i32; BATCH], usize) {
        let waiting = &self.waiting.entries[..self.waiting.len];
        let (mut batch, count) = ([0; BATCH], waiting.len().min(BATCH));
        match waiting.last_chunk() {
            Some(&last) => batch = last,
            None => batch[..count].copy_from_slice(waiting),
        }
        self.waiting.len -= count;
        (batch, count)
    }

    /// Those of `lanes` whose boards cannot hold `bar` cards, which take one more point than that.
    #[inline(always)]
    fn too_small(&self, numbers: &[i32], mut lanes: u32, bar: i32) -> u32 {
        let mut too_small = 0;
        while lanes != 0 {
            let lane = lanes.trailing_zeros();
            let board = &self.boards[numbers[lane as usize] as usize];
            too_small |= u32::from(board.capacity() <= bar) << lane;
            lanes &= lanes - 1;
        }
        too_small
    }

    /// Gives each of the moves of each parent to a copy of it. A parent is listed as twice its
    /// number, plus 1 if the moves are on the right.
    #[inline(always)]
    fn branch(&mut self, parents: &List, moves: &List, adds: &mut [List; 2]) {
        let (mut at, mut untried) = (0, moves.entries[0]);
        while at < parents.len {
            self.spare.len -= 1;
            let (parent, number) = (parents.entries[at], self.spare.entries[self.spare.len]);
            let end = if parent & 1 == 0 { Left } else { Right };
            let [child, parent] = (self.boards)
                .get_disjoint_mut([number as usize, parent as usize >> 1])
                .expect("a spare board is not in use");
            child.copy_from(parent);
            let (front, stops) = (parent.get(end, FRONT), untried == STOP_BIT);
            if stops {
                child.set(end, LIMIT, front);
            }
            let position = front + 1 + untried.trailing_zeros() as i32;
            adds[end as usize].push_if(!stops, number << POSITION_BITS | position);
            self.waiting.push_if(true, number);

            untried &= untried.wrapping_sub(1);
            let next = moves.entries[at + 1];
            at += usize::from(untried == 0);
            untried = std::hint::select_unpredictable(untried == 0, next, untried);
        }
    }

    #[inline(always)]
    fn add_points(&mut self, end: End, adds: &List) {
        // Some hosts forbid a load to pass a store whose address is unknown. Reading entries early
        // keeps each point from waiting on the last.
        let mut ahead = [adds.entries[0], adds.entries[1]];
        for &later in &adds.entries[2..][..adds.len] {
            let (number, position) = (ahead[0] as u32 >> POSITION_BITS, ahead[0] & POSITION_MASK);
            self.boards[number as usize].add(end, position);
            ahead = [ahead[1], later];
        }
    }
}

#[inline(always)]
fn sides<L: Lanes>(views: &[[[Row; 2]; 3]], setting: &Setting) -> [Side<L>; 2] {
    let left_row = L::load_rows(|lane| &views[lane][0][0]);
    [
        Side::new(
            left_row,
            turned(L::load_rows(|lane| &views[lane][1][0])),
            L::load_rows(|lane| &views[lane][2][0]),
            left_row[ANCHOR],
            setting,
        ),
        Side::new(
            L::load_rows(|lane| &views[lane][0][1]),
            L::load_rows(|lane| &views[lane][1][1]),
            turned(L::load_rows(|lane| &views[lane][2][1])),
            left_row[ANCHOR],
            setting,
        ),
    ]
}
