//! A node of the skeleton search, and how a point is added to it.

use crate::chain::End;
use crate::simd::Row;

/// A node: some points of a skeleton, on a line of `16 * H` cells with the anchor in the middle.
///
/// A *position* counts cells outward from the middle, on one side. A side's *front* is the last of
/// its points that are known to be neighbours in the skeleton. Forced points may lie beyond it.
///
/// ```text
///               left front      anchor       right front     forced
///     x . x x . x O------o---o--[--o-|-o--]--o-----o--O x . x x o x x . x
///     <---- position --------------- 0|0 --------------- position ---->
/// ```
///
/// A new point `q` bars the cells `2q - p`, `2p - q` and `(p + q) / 2` for each old point `p`. The
/// points are kept in three forms, so that each of those sets is one shift of one of them:
///
/// | blocks of `H` bytes | what they hold |
/// |---|---|
/// | 0 | a row of numbers for each side |
/// | 2, 3 | *barred*: the cells that would make a progression with two points |
/// | 5, 6 | *mirrored*: each point `p` at bit `16H - 1 - p` |
/// | 8 and 10 | *halved*: each even and each odd point `p` at bit `p / 2` |
/// | 12 to 15 | *doubled*: each point `p` at bit `2p` |
///
/// The other blocks stay zero, for shifts to read. The last two keep a board's size from being a
/// power of two, with which all boards would compete for a few sets of the cache.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Board<const H: usize>([[u8; H]; 18]);

const BARRED: usize = 2;
const MIRRORED: usize = 5;
const HALVED: usize = 8;
const DOUBLED: usize = 12;
const IN_USE: [usize; 11] = [0, 2, 3, 5, 6, 8, 10, 12, 13, 14, 15];

/// The words of a side's row.
pub(super) const FRONT: usize = 0;
/// The farthest position at which the sequence can end.
pub(super) const LIMIT: usize = 1;
/// The code of the window that ends at the front.
pub(super) const CODE: usize = 2;
/// In the left row the anchor's rank, and in the right row its width in cells.
pub(super) const ANCHOR: usize = 3;

/// A count of bits, in a type whose range the compiler knows, so that a shift needs no mask.
#[derive(Clone, Copy)]
#[repr(u64)]
#[rustfmt::skip]
enum Shift { By0, By1, By2, By3, By4, By5, By6, By7, By8 }

/// The part of adding a point that depends only on its cell modulo 16. Looking it up is quicker than
/// working it out.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Phase {
    /// For each form, the bit of a byte at which the shifted copy starts, and 8 less that.
    mirrored: [Shift; 2],
    halved: [Shift; 2],
    doubled: [Shift; 2],
    /// The point's own bit in a byte of each form.
    marks: [u8; 3],
}

const PHASES: &[Phase; 16] = &{
    const fn shifts(bit: usize) -> [Shift; 2] {
        use Shift::*;
        let all = [By0, By1, By2, By3, By4, By5, By6, By7, By8];
        [all[bit % 8], all[8 - bit % 8]]
    }
    const fn phase(point: usize) -> Phase {
        Phase {
            mirrored: shifts(31 - 2 * point),
            halved: shifts(8 - point.div_ceil(2)),
            doubled: shifts(point),
            marks: [0x80 >> (point % 8), 1 << (point / 2), 1 << (2 * point % 8)],
        }
    }
    let (mut phases, mut point) = ([phase(0); 16], 0);
    while point < 16 {
        phases[point] = phase(point);
        point += 1;
    }
    phases
};

/// Zeros, ones and zeros, each as long as two of the widest blocks. A part of it masks a run of bytes.
const RAMP: &[u8] = [[0; 128], [0xff; 128], [0; 128]].as_flattened();

impl<const H: usize> Board<H> {
    /// The positions on each side.
    pub const SIDE: usize = 8 * H;
    pub const EMPTY: Self = Self([[0; H]; _]);

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        for block in IN_USE {
            self.0[block] = other.0[block];
        }
    }

    #[inline(always)]
    pub fn row(&self, end: End) -> &Row {
        &self.0[0].as_chunks().0[end as usize]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, end: End) -> &mut Row {
        &mut self.0[0].as_chunks_mut().0[end as usize]
    }

    #[inline(always)]
    pub fn get(&self, end: End, word: usize) -> i32 {
        i32::from_le_bytes(self.row(end).as_chunks().0[word])
    }

    #[inline(always)]
    pub fn set(&mut self, end: End, word: usize, value: i32) {
        self.row_mut(end).as_chunks_mut().0[word] = value.to_le_bytes();
    }

    /// A position that is known to be on the board, in a form that needs no check of bounds.
    #[inline(always)]
    fn within(position: i32) -> usize {
        position as u32 as usize % Self::SIDE
    }

    #[inline(always)]
    fn cell(end: End, position: i32) -> usize {
        match end {
            End::Left => Self::SIDE - 1 - Self::within(position),
            End::Right => Self::SIDE + Self::within(position),
        }
    }

    /// Adds a point. It bars only cells on its own side, and reflections in other points on both.
    /// That leaves out a few midpoints near the anchor, which only forgets constraints.
    #[inline(always)]
    pub fn add(&mut self, end: End, position: i32) {
        let point = Self::cell(end, position);
        let (own, phase) = (end as usize, &PHASES[point % 16]);
        let halved = (HALVED + 2 * (point % 2)) * H;
        let mut barred = [self.0[BARRED], self.0[BARRED + 1]];
        let from_mirrored = (MIRRORED + 2 + own) * H - 1 - point / 4;
        let from_halved = halved + own * H - ((point + 15) >> 4);
        self.add_shifted(&mut barred[own], from_mirrored, phase.mirrored);
        self.add_shifted(&mut barred[own], from_halved, phase.halved);
        self.add_shifted(&mut barred[0], DOUBLED * H + point / 8, phase.doubled);
        self.add_shifted(&mut barred[1], (DOUBLED + 1) * H + point / 8, phase.doubled);
        [self.0[BARRED], self.0[BARRED + 1]] = barred;

        let bytes = self.0.as_flattened_mut();
        bytes[(MIRRORED + 2) * H - 1 - point / 8] |= phase.marks[0];
        bytes[halved + point / 16] |= phase.marks[1];
        bytes[DOUBLED * H + point / 4] |= phase.marks[2];
    }

    /// Adds to `block` the bits of the board from bit `down` of the byte `start`.
    #[inline(always)]
    fn add_shifted(&self, block: &mut [u8; H], start: usize, [down, up]: [Shift; 2]) {
        let bytes = &self.0.as_flattened()[start..][..H + 1];
        let (low, high) = (bytes.as_chunks().0, bytes[1..].as_chunks().0);
        let words = block.as_chunks_mut().0;
        for i in 0..H / 8 {
            let (low, high) = (u64::from_le_bytes(low[i]), u64::from_le_bytes(high[i]));
            let shifted = low >> down as u64 | high << up as u64;
            words[i] = (u64::from_le_bytes(words[i]) | shifted).to_le_bytes();
        }
    }

    /// The barred cells and the points, from the byte of a side's front outward. On the left the first
    /// run backward, and on the right the second.
    #[inline(always)]
    pub fn ahead(&self, end: End) -> [&Row; 2] {
        let bytes = Self::within(self.get(end, FRONT)) / 8;
        let outward = |block: usize, backward: bool| {
            let middle = (block + 1) * H;
            let start = if backward {
                middle - bytes - 16
            } else {
                middle + bytes
            };
            (self.0.as_flattened()[start..].first_chunk()).expect("a block of zeros is next")
        };
        [
            outward(BARRED, end == End::Left),
            outward(MIRRORED, end == End::Right),
        ]
    }

    /// No sequence between the limits has more points than this: one for each cell that is not
    /// barred. Each limit is rounded up to a whole byte of cells, and must be on the board.
    #[inline(always)]
    pub fn capacity(&self) -> i32 {
        let bytes = |end| Self::within(self.get(end, LIMIT)) / 8 + 1;
        let from_left = RAMP[RAMP.len() / 3 - H + bytes(End::Left)..].as_chunks().0;
        let to_right = RAMP[2 * RAMP.len() / 3 - H - bytes(End::Right)..]
            .as_chunks()
            .0;
        let barred = self.0[BARRED..BARRED + 2].as_flattened().as_chunks().0;
        let mut free = 0;
        for i in 0..H / 4 {
            let [barred, from_left, to_right] =
                [barred[i], from_left[i], to_right[i]].map(u64::from_le_bytes);
            free += (!barred & from_left & to_right).count_ones();
        }
        free as i32
    }

    /// The barred cells and the mirrored points. With the rows they are all that a board says.
    #[cfg(feature = "gpu")]
    pub fn sets(&self) -> [&[u8]; 2] {
        [BARRED, MIRRORED].map(|block| self.0[block..block + 2].as_flattened())
    }

    /// The points from one front to the other, as cells.
    pub fn points(&self) -> Vec<i32> {
        let [left, right] =
            [End::Left, End::Right].map(|end| Self::cell(end, self.get(end, FRONT)));
        let mut points = Vec::with_capacity(64);
        let words = self.0[MIRRORED..MIRRORED + 2].as_flattened().as_chunks().0;
        for (&word, start) in words.iter().rev().zip((0..).step_by(64)) {
            let mut cells = u64::from_le_bytes(word).reverse_bits();
            while cells != 0 {
                let cell = start + cells.trailing_zeros() as usize;
                points.extend((left..=right).contains(&cell).then_some(cell as i32));
                cells &= cells - 1;
            }
        }
        points
    }
}
