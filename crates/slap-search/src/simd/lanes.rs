//! What every instruction set gives a kernel.

use std::ops::{Add, BitAnd, BitOr, Not, Sub};

/// The most lanes that any vector has.
pub(crate) const MAX_LANES: usize = 16;

/// Four words of one lane, as they lie in memory: little-endian.
pub(crate) type Row = [u8; 16];

/// Work to be compiled once for each instruction set.
pub(crate) trait Vectorized {
    type Output;
    /// Without double shifts or counts of ones, one build of it serves every generation of AVX-512.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const GAINS_FROM_LATER: bool = true;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Signed 32-bit lanes. Arithmetic wraps, and shifts bring in zeros.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self>
{
    const COUNT: usize;
    /// A yes or no for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;
    /// Which lanes to keep, prepared for [`store_packed`](Self::store_packed).
    type Packing: Copy;

    fn splat(value: i32) -> Self;
    fn load(from: &[i32]) -> Self;
    /// Each lane takes the lane that `places` names there, modulo `COUNT`.
    fn pick(self, places: Self) -> Self;
    /// Prepares to keep the lanes whose bits are set.
    fn packing(keep: u32) -> Self::Packing;
    /// Writes the kept lanes in order. The rest of the first `COUNT` places get any values.
    fn store_packed(self, packing: Self::Packing, to: &mut [i32]);
    /// Reads a row for each lane, and gives each of its four words as a vector.
    fn load_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4];
    /// The inverse of [`load_rows`](Self::load_rows): gives `put` each lane's number and row.
    fn store_rows(words: [Self; 4], put: impl FnMut(usize, Row));

    /// Zero where `by` is negative or 32 or more.
    fn shl(self, by: Self) -> Self;
    /// Zero where `by` is negative or 32 or more.
    fn shr(self, by: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// Each lane's nibbles in reverse order, and with `bits` each nibble's bits too.
    fn mirrored(self, bits: bool) -> Self;

    fn lt(self, other: Self) -> Self::Mask;
    fn eq(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// One bit for each lane.
    fn bits(mask: Self::Mask) -> u32;

    /// Whether to skip work that only the lanes in `needed` need. A lone lane gains more by that than
    /// it loses to missed branches, but in a vector some lane nearly always needs the work.
    #[inline(always)]
    fn skips(needed: u32) -> bool {
        Self::COUNT == 1 && needed & 1 == 0
    }

    /// Each lane's number.
    #[inline(always)]
    fn places() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    #[inline(always)]
    fn reverse_bits(self) -> Self {
        self.mirrored(true)
    }

    /// The place of the lowest set bit, and 32 for zero.
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        self.below_lowest().count_ones()
    }

    /// A left shift by 0 to 31 that brings in the top of the word `below`.
    #[inline(always)]
    fn shl_from(self, below: Self, by: Self) -> Self {
        self.shl(by) | below.shr(Self::splat(32) - by)
    }

    /// A right shift by 0 to 31 that brings in the bottom of the word `above`.
    #[inline(always)]
    fn shr_from(self, above: Self, by: Self) -> Self {
        self.shr(by) | above.shl(Self::splat(32) - by)
    }

    /// The bits of two words, lowest first, at which `length` ones in a row start. It is from 1 to 32.
    #[inline(always)]
    fn runs_of_ones(mut words: [Self; 2], length: i32) -> [Self; 2] {
        let mut run = 1;
        while run < length {
            let mut shifted = words;
            shift_down(&mut shifted, Self::splat(Ord::min(run, length - run)));
            words = [words[0] & shifted[0], words[1] & shifted[1]];
            run *= 2;
        }
        words
    }

    /// The set bits of two words together.
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        self.count_ones() + other.count_ones()
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.eq(Self::splat(0))
    }

    /// Ones below the lowest set bit; all ones for zero.
    #[inline(always)]
    fn below_lowest(self) -> Self {
        (self - Self::splat(1)).without(self)
    }

    /// The lowest `self` bits set: none for a negative count, all for 32 or more.
    #[inline(always)]
    fn low_bits(self) -> Self {
        Self::splat(1).shl(self.max(Self::splat(0))) - Self::splat(1)
    }
}

/// Shifts a mask of several words, lowest first, to the left by 0 to 31.
#[inline(always)]
pub(crate) fn shift_up<L: Lanes, const W: usize>(words: &mut [L; W], by: L) {
    for i in (1..W).rev() {
        words[i] = words[i].shl_from(words[i - 1], by);
    }
    words[0] = words[0].shl(by);
}

/// Shifts a mask of several words, lowest first, to the right by 0 to 31.
#[inline(always)]
pub(crate) fn shift_down<L: Lanes, const W: usize>(words: &mut [L; W], by: L) {
    for i in 0..W - 1 {
        words[i] = words[i].shr_from(words[i + 1], by);
    }
    words[W - 1] = words[W - 1].shr(by);
}
