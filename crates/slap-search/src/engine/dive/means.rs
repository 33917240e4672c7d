//! Blocks of equal mean, on cards that lie close together: a line in each lane.
//!
//! Plot the running sums against their places. Adjacent blocks of equal mean are points in line, so a
//! line that already has as many points as a slap has blocks is *full*, and bars the point that it meets
//! at any later place. Each new point adds the lines that it fills to a list.
//!
//! Heights and slopes are fixed-point numbers, and a slope is rounded up. A line through points `d`
//! places apart has only heights that are multiples of `1/d`, and `a` places on, the rounding has
//! raised it by less than `a` units. While `a` and `d` are at most [`SLACK`], whose square is 1, a height
//! is therefore whole exactly when its fraction is below `SLACK`. Two different slopes stay different.

use super::kernel::{Kernel, union};
use crate::Rules;
use crate::simd::{Lanes, MAX_LANES};

const FRACTION_BITS: i32 = 18;
const SLACK: i32 = 1 << (FRACTION_BITS / 2);
/// The sums of two cards must fit a lane's 32 bits. Then no line strays so far from the sums that the
/// 14 bits of its whole part wrap round to meet them.
const WIDEST: u8 = 15;
/// The most cards for which it is exact.
pub(super) const EXACT_LENGTH: usize = SLACK as usize - 2;
const ROOM: usize = EXACT_LENGTH + MAX_LANES;

#[derive(Clone, Copy, Default)]
struct Place {
    /// How many lines the points up to here have filled.
    lines: usize,
    /// The sums of the next two cards that those lines do not bar.
    free: u64,
}

#[derive(Clone)]
pub(super) struct Means {
    /// Each symbol's slot, which is its card's value.
    pub slots: Vec<u8>,
    cards: u64,
    blocks: usize,
    places: Vec<Place>,
    sums: [i32; ROOM],
    /// `1/d` with 16 bits more of fraction, rounded up, at `EXACT_LENGTH - d`: its high and its low part.
    inverses: [[i32; ROOM]; 2],
    /// Scratch: the slope from each earlier point to the newest.
    to_newest: [i32; ROOM],
    /// The full lines' slopes, and their heights at place 0.
    slopes: Vec<i32>,
    starts: Vec<i32>,
}

/// For each lane whose height is a whole number below 32, that bit.
#[inline(always)]
fn bit_if_whole<L: Lanes>(height: L) -> L {
    let fraction = height & L::splat((1 << FRACTION_BITS) - SLACK);
    L::splat(1).shl(height.shr(L::splat(FRACTION_BITS)) | fraction)
}

impl Means {
    pub fn new(rules: &Rules) -> Option<Self> {
        let slots = rules.heights(WIDEST).filter(|_| rules.equal_mean())?;
        let inverse = |at: usize| {
            let distance = EXACT_LENGTH.saturating_sub(at).max(1);
            (1_u64 << (FRACTION_BITS + 16)).div_ceil(distance as u64)
        };
        Some(Self {
            cards: slots.iter().map(|slot| 1 << slot).sum(),
            slots,
            blocks: rules.blocks(),
            places: vec![Place::default(); EXACT_LENGTH + 1],
            sums: [0; ROOM],
            inverses: [
                std::array::from_fn(|at| (inverse(at) >> 16) as i32),
                std::array::from_fn(|at| (inverse(at) & 0xffff) as i32),
            ],
            to_newest: [0; ROOM],
            slopes: Vec::new(),
            starts: Vec::new(),
        })
    }

    /// The slopes, rounded up, from the points at `first` and after to the one at `place`.
    #[inline(always)]
    fn slopes_to<L: Lanes>(&self, first: usize, place: usize, sum: i32) -> L {
        let rise = L::splat(sum) - L::load(&self.sums[first..]);
        let run = L::splat((place - first) as i32) - L::places();
        let at = EXACT_LENGTH + first - place;
        let (high, low) = (
            L::load(&self.inverses[0][at..]),
            L::load(&self.inverses[1][at..]),
        );
        // This is the true slope rounded one way or the other, and the remainder tells which.
        let near = rise.times(high) + rise.times(low).shr(L::splat(16));
        let remainder = rise.shl(L::splat(FRACTION_BITS)) - near.times(run);
        L::select(L::splat(0).lt(remainder), near + L::splat(1), near)
    }

    /// Adds a point and the lines that it fills. Gives, in any lanes, the cards that those bar next.
    #[inline(always)]
    fn add<L: Lanes>(&mut self, place: usize, slot: u8) -> L {
        let sum = self.sums[place - 1] + i32::from(slot);
        let mut lines = self.places[place - 1].lines;
        if lines + place + MAX_LANES > self.slopes.len() {
            self.slopes.resize(2 * (lines + place + MAX_LANES), 0);
            self.starts.resize(self.slopes.len(), 0);
        }
        let all_lanes = L::packing((1 << L::COUNT) - 1);
        if self.blocks > 2 {
            for first in (0..place).step_by(L::COUNT) {
                let slopes = self.slopes_to::<L>(first, place, sum);
                slopes.store_packed(all_lanes, &mut self.to_newest[first..]);
            }
        }
        let (zero, mut barred) = (L::splat(0), L::splat(0));
        for first in (0..place).step_by(L::COUNT) {
            let slopes = self.slopes_to::<L>(first, place, sum);
            let mut is_full = L::places().lt(L::splat((place - first) as i32));
            let mut packing = all_lanes;
            if self.blocks > 2 {
                // A line is listed from the vector that holds its first point, once for each point there.
                let mut points = L::splat(1);
                for &other in &self.to_newest[first..place] {
                    points = L::select(slopes.eq(L::splat(other)), points + L::splat(1), points);
                }
                is_full = is_full & !points.lt(L::splat(self.blocks as i32));
                packing = L::packing(L::bits(is_full));
            }
            let starts = L::splat(sum << FRACTION_BITS) - slopes.times(L::splat(place as i32));
            slopes.store_packed(packing, &mut self.slopes[lines..]);
            starts.store_packed(packing, &mut self.starts[lines..]);
            lines += L::bits(is_full).count_ones() as usize;
            barred = barred | L::select(is_full, bit_if_whole(slopes), zero);
        }
        (self.sums[place], self.places[place].lines) = (sum, lines);
        barred
    }
}

impl Kernel for Means {
    #[inline(always)]
    fn put<L: Lanes>(&mut self, length: usize, slot: u8) {
        self.add::<L>(length, slot);
    }

    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, length: usize) {
        let lines = self.places[length].lines;
        let place = L::splat(length as i32 + 2);
        let base = L::splat(self.sums[length] << FRACTION_BITS);
        let mut barred = L::splat(0);
        for first in (0..lines).step_by(L::COUNT) {
            let rise = L::load(&self.slopes[first..]).times(place);
            let bits = bit_if_whole(L::load(&self.starts[first..]) + rise - base);
            let is_line = L::places().lt(L::splat((lines - first) as i32));
            barred = barred | L::select(is_line, bits, L::splat(0));
        }
        self.places[length].free = !union(barred);
    }

    #[inline(always)]
    fn play<L: Lanes>(&mut self, length: usize, slot: u8) -> u64 {
        let free = self.places[length - 1].free >> slot & self.cards;
        free & !union(self.add::<L>(length, slot))
    }

    #[inline(always)]
    fn cost(&self, length: usize) -> usize {
        20 + length * length / 32
    }
}
